"""What a maintainer's CI meets: the formats, the workflow and the hook."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution
from xml.etree import ElementTree

import pytest
import yaml

from deckwright.ci import packages
from deckwright.rules.registry import find_entry_point
from support import ROOT, commit_all, git, run

HOSTILE = '- {name: A, count: "x\\n::error::boom ##[error]boom \\e[2J <b>&%0A"}\n'


def test_ci_formats_point_at_the_line_and_keep_text_as_text(game, tmp_path, monkeypatch):
    game(None, {"cards.yaml": "- name: Fine\n" + HOSTILE}, "a, b")
    monkeypatch.chdir(tmp_path)
    text, github, sarif, junit = (
        run("check", "a, b", "--format", kind, status=1).stdout
        for kind in ("text", "github", "sarif", "junit")
    )
    assert not re.search(r"\x1b|^\s*::|##\[", text, re.MULTILINE)
    [annotation] = github.splitlines()
    assert annotation.startswith("::error file=a%2C b/cards.yaml,line=2,col=20,title=wrong-type::")
    assert "<b>&%250A" in annotation
    [result] = json.loads(sarif)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b/cards.yaml"},
        "region": {"startLine": 2, "startColumn": 20, "endLine": 2, "endColumn": len(HOSTILE)},
    }
    case = ElementTree.fromstring(junit).find("testsuite/testcase")
    assert (case.get("line"), case[0].get("type")) == ("2", "wrong-type")
    assert "<b>&" in case[0].text


def test_sarif_doubles_braces_and_its_fingerprints_outlive_other_edits(game):
    folder = game(None, {"cards.yaml": '- {name: A, count: "{0}"}\n' * 2})

    def results():
        return json.loads(run("check", folder, "--format", "sarif", status=1).stdout)["runs"][0]["results"]

    before = results()
    assert '"{{0}}"' in before[0]["message"]["text"]
    marks = [result["partialFingerprints"]["deckwrightLine/v1"] for result in before]
    assert len(set(marks)) == 2
    (folder / "cards.yaml").write_text("- name: New\n" + (folder / "cards.yaml").read_text())
    assert [result["partialFingerprints"]["deckwrightLine/v1"] for result in results()] == marks


def scripts(top):
    text = (top / ".github/workflows/deckwright.yml").read_text("utf-8")
    assert not re.search(
        r"\b(vars|secrets)\.|pull_request_target", text
    )  # a fork has none, and must get none
    return [step["run"] for step in yaml.safe_load(text)["jobs"]["check"]["steps"] if "run" in step]


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(**origin):
        read = PathDistribution.read_text
        monkeypatch.setattr(
            PathDistribution,
            "read_text",
            lambda self, name: json.dumps(origin) if name == "direct_url.json" else read(self, name),
        )

    return pretend


PUBLIC = {"url": "https://example.org/deckwright.git", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}


def test_a_workflow_installs_the_very_commit(game, installed_from):
    installed_from(**PUBLIC)
    run("workflow", folder := game(None, {"cards.yaml": "- name: A"}))
    assert scripts(folder)[:2] == [
        "pip install git+https://example.org/deckwright.git@abc123\n",
        "deckwright check --strict --format github\n",
    ]
    assert "already" in run("workflow", folder).stdout
    (folder / ".github/workflows/deckwright.yml").write_text("name: Mine")
    assert "already exists" in run("workflow", folder, status=1).stderr


def test_a_workflow_keeps_its_games_when_it_is_written_again(game, tmp_path, monkeypatch, installed_from):
    installed_from(**PUBLIC)
    for name in ("content/a", "content/b", "en/game", "fr/game"):
        game(None, {"cards.yaml": "- name: A"}, name)
    git(tmp_path, "init")
    monkeypatch.chdir(tmp_path)
    run("workflow", "content/a")
    run("workflow", "content/b")
    for arguments in (["en/game"], ["fr/game"], []):
        run("workflow", *arguments, "--force")
    _, check, *_, prints = scripts(tmp_path)
    assert check.endswith(" content en/game fr/game\n")
    assert prints.splitlines()[2:] == [
        f"deckwright pdf {each}/game --out output/{each}" for each in ("en", "fr")
    ]


def test_games_that_are_not_checked_are_named(game, tmp_path, monkeypatch):
    for name in ("content/a", "content/more/b"):
        game(None, {"cards.yaml": "- name: A"}, name)
    monkeypatch.chdir(tmp_path)
    assert run("validate").stderr == "Not checked unless they are named: content/more/b.\n"


def test_a_workflow_carries_a_wheel_in_place_of_an_address_with_a_password(tmp_path, installed_from):
    installed_from(**PUBLIC | {"url": "https://me:word@example.org/deckwright.git"})
    run("new", folder := tmp_path / "new", "--workflow")
    _, _, wheel = shlex.split(scripts(folder)[0])
    with zipfile.ZipFile(folder / wheel) as packed:
        assert {"deckwright/__main__.py", "deckwright/shipped/content/plain/game.yaml"} < {*packed.namelist()}
        assert not any(b"me:word" in packed.read(name) for name in packed.namelist())


@pytest.mark.trial
def test_a_workflows_steps_run_on_a_game_deep_in_a_repository(game, tmp_path, installed_from):
    installed_from(**PUBLIC)
    folder = game(None, {"cards.yaml": "- name: A"}, "-it's $HOME: #1/zoo:")
    commit_all(tmp_path)
    run("workflow", folder)
    (folder / "cards.yaml").write_text("- name: B")
    given = {"BASE": "HEAD", "GITHUB_STEP_SUMMARY": "summary.md", "GIT_CONFIG_GLOBAL": os.devnull}
    script = f'deckwright() {{ "{sys.executable}" -m deckwright "$@"; }}\n' + "".join(scripts(tmp_path)[3:])
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | given, check=True, capture_output=True
    )
    assert "1 added, 1 removed" in (tmp_path / "summary.md").read_text()
    assert (tmp_path / "output/zoo:/cards.pdf").exists()
    assert "Rename it" in run("workflow", folder.rename(tmp_path / "${{ x }}"), "--force", status=2).stderr


@pytest.mark.trial
def test_the_hook_stops_a_commit_that_only_deletes_a_picture(game, tmp_path):
    art = (ROOT / "content/plain/art/pond.svg").read_bytes()
    folder = game(None, {"cards.yaml": "- {name: A, image: pond.svg}", "pond.svg": art})
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    # As published, but with the Deckwright that is installed here.
    hook |= {"language": "system", "entry": f"{shlex.quote(sys.executable)} -m {hook['entry']}"}
    (folder / ".pre-commit-config.yaml").write_text(
        json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]})
    )
    commit_all(folder)
    git(folder, "rm", "pond.svg")
    environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run"],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "error[missing-file]" in done.stdout


def test_a_wheel_holds_no_game_of_the_designers_and_no_hidden_file(game, tmp_path, monkeypatch):
    content = tmp_path / "content"
    starter = game(None, {".env": "secret"}, "content/starter")
    game(None, name="content/unpublished")
    monkeypatch.setattr(packages, "CONTENT", content)
    monkeypatch.setattr(packages, "collect_starters", lambda installed: {"starter": starter})
    with zipfile.ZipFile(io.BytesIO(packages.build_wheel(find_entry_point("none"))[1])) as wheel:
        games = [name for name in wheel.namelist() if "/content/" in name]
    assert games == ["deckwright/shipped/content/starter/game.yaml"]
