"""`diff` and `--changed-since`, in real repositories."""

import errno
import io
import re
import shutil
import sys

import pytest
from PIL import Image

import deckwright
from installed import require
from support import CONTENT, commit_all, found, git, page_texts, run

CARDS = "- {name: Fox, image: art/fox.png}\n- {name: Owl, image: art/owl.png}\n"


def png(colour):
    Image.new("RGB", (600, 600), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


ART = {"art/fox.png": png("red"), "art/owl.png": png("grey")}


@pytest.fixture
def pictured(game, tmp_path, monkeypatch):
    """A game under content/, in the current folder, which is a repository with no commit yet."""
    folder = game(None, {"cards.yaml": CARDS, **ART}, "top/content/zoo")
    monkeypatch.chdir(tmp_path / "top")
    git(".", "init")
    return folder


def changes(*arguments, revision="HEAD"):
    output = run("diff", revision, *arguments).stdout
    assert "Not compared" not in output
    return re.findall(r"^\| (added|removed|changed) \| `\w+` \| `(.*?)`", output, re.MULTILINE)


def reprinted(folder, revision="HEAD", **options):
    files = deckwright.render(folder, folder.parent / ".out", changed_since=revision, **options).files
    return [word for file in files for word in page_texts(file)[0].split() if word in ("Fox", "Owl")]


def add_submodule(source, path):
    git(".", "-c", "protocol.file.allow=always", "submodule", "add", source, path)


def test_a_diff_sums_up_cards_and_odds(game, tmp_path, monkeypatch):
    folder = game("small-dice-t", name="content/dice")
    gone = game("small-tidbit", name="content/gone")
    commit_all(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert run("diff", "HEAD").stdout.count("No changes.") == 2
    cards = (folder / "cards.yaml").read_text().replace("Z__", "T__").replace("- {kind: swap}\n", "")
    (folder / "cards.yaml").write_text(cards + '- {id: "@all | <img> `x`", points: 1, grid: _T}\n')
    git(tmp_path, "rm", "-r", gone)
    output = run("diff", "HEAD").stdout
    for expected in (
        "1 added, 1 removed, 1 changed.",
        "| changed | `cards` | `no-fill` | `grid` `Z__` → `T__` |",
        "| removed | `cards` | `swap` |",
        r"| added | `cards` | `` @all \| <img> `x` `` |",
        "| `cards.no-fill.odds` | 0% | 75% |",
        "| `hands.possible` | 22% |",
        "### `content/gone` (removed)",
    ):
        assert expected in output
    assert "not a revision" in run("diff", "nonsense", status=2).stderr


def test_a_diff_leads_with_what_must_be_decided(game):
    checks = "checks:\n- {name: size, count: {max: %d}}\n- {name: more, count: {min: 1}}\n"
    folder = game(None, {"cards.yaml": "- {name: A, image: lost.png}\n", "+game.yaml": checks % 5})
    commit_all(folder)
    cards = "".join(f"- name: c{n}\n" for n in range(20))
    (folder / "cards.yaml").write_text(
        f"{cards}- {{name: A, image: lost.png}}\n- {{name: B, accept: [faint-text]}}\n"
    )
    (folder / "game.yaml").write_text((folder / "game.yaml").read_text().replace("max: 5", "max: 9"))
    shown, _, folded = run("diff", "HEAD", folder).stdout.partition("<details>")
    assert re.findall("^- (.*)", shown, re.MULTILINE) == [
        'New error at `game.yaml:5`: `"size" fails: cards has 22, but at most 9 is wanted`',
        "`checks.size` is changed, which may let more pass: `count.max` `5` → `9`",
        "`B` is added, which may let more pass: `accept` none → `['faint-text']`",
    ]
    assert "21 added, 0 removed, 1 changed." in shown and "c19" not in shown and "c19" in folded


@pytest.mark.trial
def test_a_small_expansion_has_a_short_summary(game):
    folder = game(CONTENT / "dice-t")
    commit_all(folder)
    with (folder / "cards.yaml").open("a") as cards:
        cards.writelines(f"- {{id: n{n}, points: 5, count: 2, grid: {'_' * n}}}\n" for n in (5, 6, 7))
    output = run("diff", "HEAD", folder).stdout
    shown = re.sub("<details>.*?</details>", "", output, flags=re.DOTALL)
    assert "hands.odds" in shown and "cards.c" not in shown and "entries that didn't change" in output
    assert len(output.splitlines()) < 50


def test_a_diff_shows_words_and_playability(game):
    folder = game("small-tidbit")
    commit_all(folder)
    (folder / "themes.yaml").write_text((folder / "themes.yaml").read_text().replace("ivy", "rate"))
    output = run("diff", "HEAD", folder).stdout
    assert "`words` gains `rate`, loses `ivy`" in output
    assert "| `themes.Hopeless.playable` | 0% |" in output


def test_a_diff_says_when_either_side_has_errors(game, tmp_path):
    mended, broken = (
        game(None, {"cards.yaml": "- {name: A"}, "a"),
        game(None, {"cards.yaml": "- name: A"}, "b"),
    )
    commit_all(tmp_path)
    (mended / "cards.yaml").write_text("- {name: A}")
    (broken / "cards.yaml").write_text("- {name: A")
    output = run("diff", "HEAD", mended, broken, status=1).stdout
    assert re.findall("Not compared.* this game (ha.) errors", output) == ["has", "had"]


def test_art_and_decks_under_lfs(pictured):
    require(shutil.which("git-lfs"), "no Git LFS on the PATH")
    git(".", "lfs", "install", "--local")
    git(".", "lfs", "track", "*.png", "cards.yaml")
    commit_all(".")
    assert (changes(), reprinted(pictured)) == ([], [])
    (pictured / "art/owl.png").write_bytes(png("blue"))
    (pictured / "cards.yaml").write_text(CARDS + "# A note")
    assert (changes(), reprinted(pictured)) == ([("changed", "art/owl.png")], ["Owl"])

    shutil.rmtree(".git/lfs/objects")  # as in CI, which has only the newest
    assert "git lfs fetch" in run("diff", "HEAD").stdout
    assert "git lfs fetch" in run("pdf", "--changed-since", "HEAD", status=2).stderr
    (pictured / "cards.yaml").write_text(CARDS)
    assert (changes(), reprinted(pictured)) == ([("changed", "art/owl.png")], ["Owl"])


def test_a_pointer_in_place_of_a_file_is_named_as_one(game):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n"
    result = deckwright.check(game(None, {"cards.yaml": CARDS, **ART, "art/owl.png": pointer}))
    assert found(result) == [("unreadable-file", "cards.yaml", 2)]
    assert "git lfs pull" in result.findings[0].remedy


@pytest.mark.parametrize(("clean", "smudge"), [("[::-1]", "[::-1]"), ("[:-1]", "")], ids=["coded", "lossy"])
def test_art_under_another_filter(pictured, clean, smudge):
    for way, part in (("clean", clean), ("smudge", smudge)):
        code = f"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read(){part})"
        git(".", "config", f"filter.mine.{way}", f'"{sys.executable}" -c "{code}"')
    (pictured / ".gitattributes").write_text("*.png filter=mine\ncards.yaml filter=mine")
    commit_all(".")
    assert (changes(), reprinted(pictured)) == ([], [])
    (pictured / "cards.yaml").write_text(CARDS.replace("Owl,", "Owl, text: Hoot,"))
    assert (changes(), reprinted(pictured)) == ([("changed", "Owl")], ["Owl"])


def test_art_in_a_submodule(pictured, tmp_path):
    commit_all(shutil.move(pictured / "art", tmp_path / "art"))
    add_submodule(tmp_path / "art", "content/zoo/art")
    commit_all(".")
    assert (changes(), reprinted(pictured)) == ([], [])
    (pictured / "art/owl.png").write_bytes(png("blue"))
    commit_all(pictured / "art")
    commit_all(".")
    assert changes(revision="HEAD~1") == [("changed", "art/owl.png")]
    git(".", "mv", "content/zoo", "content/park")
    assert reprinted(pictured.with_name("park"), "HEAD~1") == ["Owl"]
    commit_all(".")
    git(".", "mv", "content/park", "content/farm")  # its name is now neither of its paths
    assert changes() == []


def test_a_game_that_is_a_submodule_is_compared_with_the_revision_of_where_one_stands(
    pictured, tmp_path, monkeypatch
):
    commit_all(shutil.move(pictured, tmp_path / "zoo"))
    add_submodule(tmp_path / "zoo", "content/zoo")
    commit_all(".")
    (pictured / "art/owl.png").write_bytes(png("blue"))
    commit_all(pictured)
    assert changes() == [("changed", "art/owl.png")]
    monkeypatch.chdir(pictured)
    assert changes() == []


@pytest.mark.parametrize("within", [".", "content/zoo"])
def test_from_a_hook_in_a_linked_worktree(pictured, tmp_path, within):
    commit_all(".")
    git(".", "worktree", "add", linked := tmp_path / "linked")
    hook = tmp_path / "top/.git/hooks/pre-commit"
    hook.write_text(
        f'#!/bin/sh\ncd {within} && "{sys.executable}" -m deckwright diff HEAD > "{tmp_path}/said"'
    )
    hook.chmod(0o755)
    (linked / "content/zoo/art/owl.png").write_bytes(png("blue"))
    git(linked, "commit", "-am", "Paint the owl")
    assert "0 added, 0 removed, 1 changed." in (tmp_path / "said").read_text()


def test_a_repository_that_only_the_environment_names(pictured, tmp_path, monkeypatch):
    commit_all(".")
    shutil.move(".git", tmp_path / "store")
    monkeypatch.setenv("GIT_DIR", "../store")
    assert (changes(), reprinted(pictured)) == ([], [])


def test_a_renamed_game_is_compared_with_what_it_was(pictured, game):
    other = game(None, {"cards.yaml": "- name: Hen"}, "top/content/farm")
    commit_all(".")
    renamed = pictured.rename(pictured.with_name("park"))
    (renamed / "cards.yaml").write_text(CARDS.replace("Owl,", "Owl, text: Hoot,"))
    shutil.rmtree(other)
    game(None, {"cards.yaml": "- name: Cod", "+game.yaml": "language: en"}, "top/content/sea")
    assert re.findall("### (.*)", run("diff", "HEAD").stdout) == [
        "`content/farm` (removed)",
        "`content/park` (was `content/zoo`)",
        "`content/sea` (new)",
    ]
    assert (changes(renamed), reprinted(renamed)) == ([("changed", "Owl")], ["Owl"])


def test_a_game_that_a_sparse_checkout_leaves_out_has_not_gone(pictured, game):
    game(None, {"cards.yaml": "- name: Hen"}, "top/content/farm")
    commit_all(".")
    git(".", "sparse-checkout", "set", "content/farm")
    assert re.findall("### (.*)", run("diff", "HEAD").stdout) == ["`content/farm`"]


def test_a_reprint_names_the_other_parts_that_have_changed(game, tmp_path):
    decks = "decks: {cards: {}, coins: {kind: tokens}, mat: {kind: board}}"
    folder = game(
        None, {"+game.yaml": decks} | {f"{deck}.yaml": "- name: A" for deck in ("cards", "coins", "mat")}
    )
    commit_all(folder)
    assert deckwright.render(folder, tmp_path, changed_since="HEAD").findings == ()
    (folder / "coins.yaml").write_text("- name: B")
    [finding] = deckwright.render(folder, tmp_path, changed_since="HEAD").findings
    assert (finding.code, finding.remedy) == ("left-out-piece", "Print those with --only tokens.")


def test_a_games_files_cannot_pose_as_a_repository(pictured, tmp_path):
    commit_all(pictured)
    git(pictured, "config", "core.worktree", ".")
    git(pictured, "config", "filter.theirs.clean", f"touch '{tmp_path}/ran'; cat")
    (pictured / ".gitattributes").write_text("*.png filter=theirs")
    for path in [*(pictured / ".git").iterdir()]:
        path.rename(pictured / path.name)
    (pictured / ".git").rmdir()
    commit_all(".")
    assert changes() == []
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("allowed", ["../art", ".."])
def test_art_outside_the_repository_is_taken_as_it_is(pictured, tmp_path, allowed):
    shutil.move(pictured / "art", tmp_path / "art")
    (pictured / "cards.yaml").write_text(CARDS.replace("art/", "../../../art/"))
    commit_all(".")
    assert (changes("--allow", allowed), reprinted(pictured, allow=[allowed])) == ([], [])


def test_nothing_is_fetched_into_a_partial_clone(pictured, tmp_path, monkeypatch):
    git(".", "config", "uploadpack.allowFilter", "true")
    commit_all(".")
    (pictured / "art/fox.png").write_bytes(png("blue"))
    (pictured / "cards.yaml").write_text(CARDS.replace("Owl,", "Owl, count: 2,"))
    commit_all(".")
    git(tmp_path, "clone", "--filter=blob:none", (tmp_path / "top").as_uri(), "clone")
    monkeypatch.chdir(tmp_path / "clone")
    packs = tmp_path / "clone/.git/objects/pack"
    before = set(packs.iterdir())
    assert changes() == []
    assert "git diff --stat REV" in run("diff", "HEAD~").stdout
    assert "git diff --stat REV" in run("pdf", "--changed-since", "HEAD~", status=2).stderr
    assert set(packs.iterdir()) == before
    git(".", "diff", "--stat", "HEAD~", "--", "content/zoo")
    assert changes(revision="HEAD~") == [("changed", "Owl"), ("changed", "art/fox.png")]


def test_a_card_size_given_as_a_flag_is_that_of_both_printings(pictured):
    settings = (pictured / "game.yaml").read_text()
    (pictured / "game.yaml").write_text(settings + "print: {card: bridge}")
    commit_all(".")
    (pictured / "game.yaml").write_text(settings + "print: {card: poker}")
    assert deckwright.render(pictured, changed_since="HEAD", card="poker").files == ()
    assert deckwright.render(pictured, changed_since="HEAD").files != ()


def test_a_full_disk_is_not_taken_for_a_file_that_the_revision_lacked(pictured, monkeypatch):
    def fail(*paths):
        raise OSError(errno.ENOSPC, "No space left on device")

    commit_all(".")
    monkeypatch.setattr(shutil, "copyfile", fail)
    with pytest.raises(OSError, match="No space"):
        changes()
