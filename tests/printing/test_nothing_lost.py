"""Outputs are replaced whole or not at all, and other people's files are left alone."""

import errno
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import deckwright
from deckwright.core.outputs import write_files, write_new_folder
from deckwright.output import pdf
from support import GAMES, page_texts, run


@pytest.fixture
def printed(game, tmp_path):
    """A game that was printed and then edited, and the folder of that printing."""
    folder = game(None, {"cards.yaml": "- name: Old"})
    run("pdf", folder, "--out", tmp_path / "out")
    (folder / "cards.yaml").write_text("- name: New")
    return folder, tmp_path / "out" / "game"


def contents(folder):
    """Return the bytes of each file in the folder, by name."""
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def failing_once(real, failure, on_call):
    """Wrap a function so that its call number `on_call` raises `failure`."""
    calls = []

    def call(*arguments, **options):
        calls.append(None)
        if len(calls) == on_call:
            raise failure
        return real(*arguments, **options)

    return call


@pytest.mark.parametrize(
    ("owner", "name", "failure", "status", "message"),
    [
        (pdf, "paint_pdf", KeyboardInterrupt(), 130, "Interrupted"),
        (Path, "replace", KeyboardInterrupt(), 130, "Interrupted"),
        (os, "fsync", OSError(errno.ENOSPC, "full"), 1, "no room on the disk"),
        (os, "fsync", OSError(errno.EROFS, "read-only"), 1, "read-only"),
        (Path, "replace", PermissionError(errno.EACCES, "held"), 1, "open in a viewer"),
    ],
)
def test_a_failure_at_the_second_file_leaves_the_earlier_output_whole(
    printed, monkeypatch, owner, name, failure, status, message
):
    folder, out = printed
    before = contents(out)
    monkeypatch.setattr(owner, name, failing_once(getattr(owner, name), failure, 2))
    assert message in run("pdf", folder, "--out", out.parent, status=status).stderr
    assert contents(out) == before


def test_runs_at_once_take_turns(tmp_path):
    def write(number):
        write_files(tmp_path, ((f"{n}.json", str(number).encode()) for n in range(30)), force=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(8)))
    assert len(contents(tmp_path)) == 30
    assert len(set(contents(tmp_path).values())) == 1


def test_stale_outputs_go_and_other_files_stay(printed):
    folder, out = printed
    deckwright.export(folder, "png", out.parent, dpi=20)
    shutil.copy(out / "cards.pdf", out / "my-copy.pdf")
    (out / "tokens.pdf").write_text("mine")
    (out / "png" / "mine.png").write_text("mine")
    write_files(out, [("stickers.pdf", pdf.paint_pdf([], "stickers.pdf"))])
    (folder / "cards.yaml").write_text("- name: Newer")
    run("pdf", folder, "--out", out.parent, "--only", "cards")
    assert (out / "stickers.pdf").exists()  # a partial run deletes nothing
    run("pdf", folder, "--out", out.parent)
    deckwright.export(folder, "png", out.parent, dpi=20)
    assert sorted(path.name for path in out.iterdir()) == [
        "cards.pdf",
        "my-copy.pdf",
        "png",
        "print-and-play.pdf",
        "tokens.pdf",
    ]
    assert sorted(contents(out / "png")) == [
        "cards-001-newer-front.png",
        "cards-back.png",
        "index.json",
        "mine.png",
    ]


def test_a_file_in_the_way_is_replaced_only_when_asked_and_never_through_a_link(printed, tmp_path):
    folder, out = printed
    (mine := tmp_path / "mine.txt").write_text("mine")
    (out / "print-and-play.pdf").unlink()
    (out / "print-and-play.pdf").symlink_to(mine)
    before = contents(out)
    assert "--force" in run("pdf", folder, "--out", out.parent, status=1).stderr
    assert contents(out) == before
    run("pdf", folder, "--out", out.parent, "--force")
    assert (mine.read_text(), (out / "print-and-play.pdf").read_bytes()[:4]) == ("mine", b"%PDF")


def test_out_that_is_a_file_and_games_with_one_name(printed, game, tmp_path):
    folder, out = printed
    assert "Can't write" in run("pdf", folder, "--out", out / "cards.pdf", status=1).stderr
    twin = game(None, {"cards.yaml": "- name: A"}, "elsewhere/game")
    assert "same folder" in run("pdf", folder, twin, "--out", tmp_path, status=2).stderr


def test_separate_runs_on_games_of_one_name_never_replace_each_other(game, tmp_path):
    english, french = (
        game(None, {"cards.yaml": f"- name: {name}"}, f"all/{name}/game") for name in ("en", "fr")
    )
    out = tmp_path / "all" / "out"
    for _ in "12":
        run("pdf", english, "--out", out, "--only", "cards")
    for verb in (["pdf"], ["export", "--to", "png"], ["report"]):
        assert "en/game" in run(*verb, french, "--out", out, status=1).stderr
    assert [page_texts(file)[0] for file in (out / "game").iterdir()] == ["en"]

    # Unless it is asked for, the outputs are gone, or the other game is.
    run("pdf", french, "--out", out, "--only", "cards", "--force")
    run("pdf", english, "--out", out, status=1)
    shutil.rmtree(out / "game")
    run("pdf", english, "--out", out, "--only", "cards")
    shutil.rmtree(english)
    run("pdf", french, "--out", out, "--only", "cards")


def everything(folder):
    """Return the paths of all that is under the folder."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def with_ctrl_c(real, on_call):
    """Wrap a function so that Ctrl-C comes during its call number `on_call`."""
    calls = []

    def call(*arguments, **options):
        calls.append(None)
        if len(calls) == on_call:
            signal.raise_signal(signal.SIGINT)
        return real(*arguments, **options)

    return call


@pytest.mark.parametrize(
    ("name", "on_call", "left"),
    [
        ("fsync", 1, ["cards.yaml", "game.yaml"]),
        *(
            (name, n, ["cards.csv", "cards.yaml.bak", "game.yaml"])
            for name, n in [("replace", 2), ("rmdir", 1)]
        ),
    ],
)
def test_ctrl_c_leaves_a_deck_in_one_format(game, monkeypatch, name, on_call, left):
    folder = game(None, {"cards.yaml": "- name: A"})
    monkeypatch.setattr(os, name, with_ctrl_c(getattr(os, name), on_call))
    run("convert", folder / "cards.yaml", "--to", "csv", status=130)
    assert everything(folder) == left


def test_a_deck_that_cannot_be_renamed_is_not_converted(game, monkeypatch):
    folder = game(None, {"cards.yaml": "- name: A"})
    monkeypatch.setattr(Path, "replace", failing_once(Path.replace, PermissionError(errno.EACCES, "held"), 2))
    run("convert", folder / "cards.yaml", "--to", "csv", status=1)
    assert everything(folder) == ["cards.yaml", "game.yaml"]


@pytest.mark.parametrize(("name", "left"), [("fsync", []), ("rmdir", ["new", "new/a", "new/a/b"])])
def test_ctrl_c_leaves_a_new_folder_whole_or_not_at_all(tmp_path, monkeypatch, name, left):
    monkeypatch.setattr(os, name, with_ctrl_c(getattr(os, name), 1))
    with pytest.raises(KeyboardInterrupt):
        write_new_folder(tmp_path / "new", {"a/b": b""})
    assert everything(tmp_path) == left


def killed(step, *arguments):
    """Run a command in a process that dies at that step of moving its files in. Say whether it got so far."""
    if not (child := os.fork()):
        steps = count(1)

        def dying(real):
            return lambda *given, **more: os._exit(9) if next(steps) == step else real(*given, **more)

        os.replace, os.rmdir = dying(os.replace), dying(os.rmdir)
        try:
            run(*arguments)
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9


forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked process")


@forks
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("step", [1, 2])
def test_convert_can_be_run_again_after_it_was_killed(game, step):
    folder = game(None, {"cards.yaml": "- name: A"})
    assert killed(step, "convert", folder / "cards.yaml", "--to", "csv")
    run("convert", folder / "cards.yaml", "--to", "csv")
    assert everything(folder) == ["cards.csv", "cards.yaml.bak", "game.yaml"]


@forks
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.trial
def test_a_new_folder_can_be_made_again_after_a_kill_unless_it_was_edited(tmp_path):
    run("new", whole := tmp_path / "whole", "--from", "tidbit")
    for step in range(1, len(list(whole.iterdir())) + 2):
        folder = tmp_path / str(step)
        assert killed(step, "new", folder, "--from", "tidbit")
        run("new", folder, "--from", "tidbit")
        assert everything(folder) == everything(whole)
    for name in (".gitignore", "schemas/mine.json"):
        folder = tmp_path / name[-4:]
        assert killed(4, "new", folder, "--from", "tidbit")
        (folder / name).write_text("Mine")
        assert "isn't empty" in run("new", folder, "--from", "tidbit", status=1).stderr
        assert (folder / name).read_text() == "Mine"


def test_a_file_managers_files_and_a_new_repository_leave_a_folder_empty(tmp_path):
    names = [".DS_Store", "._.DS_Store", "Thumbs.db", "desktop.ini", ".git/HEAD"]
    (tmp_path / ".git").mkdir()
    for name in names:
        (tmp_path / name).write_text("theirs")
    run("new", tmp_path, "--from", "tidbit")
    assert {(tmp_path / name).read_text() for name in names} == {"theirs"}
    assert "isn't empty" in run("new", tmp_path, status=1).stderr


def test_what_an_earlier_run_could_not_clear_away_stops_nothing(printed, monkeypatch):
    folder, out = printed
    monkeypatch.setattr(shutil, "rmtree", lambda path, ignore_errors: None)  # as when a viewer holds a file
    for _ in "12":
        run("pdf", folder, "--out", out.parent)
    assert page_texts(out / "cards.pdf")[0] == "New"


def mode(path):
    """Return a file's permission bits."""
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.trial
def test_copies_and_outputs_that_are_written_again_stay_private(printed, game, tmp_path):
    folder, out = printed
    (out / "cards.pdf").chmod(0o600)
    (folder / "cards.yaml").chmod(0o640)
    run("pdf", folder, "--out", out.parent)
    run("convert", folder / "cards.yaml", "--to", "xlsx")
    assert list(map(mode, (out / "cards.pdf", folder / "cards.xlsx", folder / "cards.yaml.bak"))) == [
        0o600,
        0o640,
        0o640,
    ]

    source = game("small-dice-t", {"notes/plan.txt": "Secret"}, "source")
    modes = {".": 0o700, "notes": 0o700, "notes/plan.txt": 0o640, "cards.yaml": 0o600, "game.yaml": 0o400}
    for name, wanted in modes.items():
        (source / name).chmod(wanted)
    deckwright.generate(source, copy := tmp_path / "copy", add=True, count=1)
    assert (copy / "cards.yaml").read_bytes() != (source / "cards.yaml").read_bytes()
    assert {name: mode(copy / name) for name in modes} == modes


COMMAND = [sys.executable, "-m", "deckwright"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--help"], ["validate", GAMES / "small-tidbit", "--format", "json"]])
def test_a_full_disk_on_standard_output(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: there is no room") and done.stderr.count("\n") == 1


@pytest.mark.trial
@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)])
def test_simulates_workers_end_with_it(stop, status):
    arguments = ["simulate", GAMES / "small-tidbit", "--games", "1000000", "--jobs", "2"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            while len(children.read_text().split()) < 3:  # the two, and multiprocessing's own
                assert process.poll() is None
                time.sleep(0.05)
            time.sleep(1)
            process.send_signal(getattr(signal, stop))
            _, said = process.communicate(timeout=120)  # they hold its pipe open while they live
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == status
    assert stop == "SIGKILL" or said == b"Interrupted. No file was left half written.\n"
