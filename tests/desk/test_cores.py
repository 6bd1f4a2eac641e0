"""Work shared with another process or thread comes out as it does alone, and leaves nothing behind."""

import os
import pickle
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

import deckwright
from deckwright.analysis import analyse
from deckwright.core import tasks
from support import CONTENT, GAMES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it tries both ways to start a process")

# Each is a fresh Python, since one with a test runner's threads never forks.
SETUP = """
import os, sys, time
from deckwright.core import processes, tasks
tasks.count_cores = processes.count_cores = lambda most=2: 1 if WAY == "one core" else min(2, most)
if WAY == "spawn":
    processes._can_fork = lambda: False
"""
COMMAND = """
from deckwright.cli.main import main
receive = processes._receive
processes._receive = lambda pipe: receive(pipe) if pipe.poll(60) else ()  # however soon the layout ends
if __name__ == "__main__":
    main()
"""
WORK = """
def tell_process(progress):
    progress("Working", 0, 1)
    return os.getpid()

def fail(progress):
    progress("Working", 0, 1)
    raise ValueError(f"failed in {os.getpid()}")

def die_elsewhere(progress):
    progress("Working", 0, 1)
    return os._exit(9) if os.environ["PARENT"] != str(os.getpid()) else os.getpid()

def linger(progress):
    progress("Working", 0, 1)
    os.write(1, b"started\\n")
    time.sleep(60)

if __name__ == "__main__":
    os.environ["PARENT"] = str(os.getpid())
    receive = processes._receive
    processes._receive = lambda pipe: receive(pipe) if pipe.poll(60) else ()
    processes.allow_processes()
    try:
        with processes.run_meanwhile(globals()[sys.argv[1]]) as finish:
            print("here" if finish(lambda *step: print(step[0])) == os.getpid() else "elsewhere")
    except (ValueError, KeyboardInterrupt) as failure:
        print(repr(failure).replace(str(os.getpid()), "this one"))
"""


def start(tmp_path, way, script, *arguments, **options):
    (file := tmp_path / "program" / "script.py").parent.mkdir(exist_ok=True)
    file.write_text(f"WAY = {way!r}{SETUP}{script}")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, file, *map(str, arguments)], **pipes, **options)


def finish(*arguments, **options):
    with start(*arguments, **options) as process:
        output, complaint = process.communicate(timeout=120)
    assert not complaint
    return output


@pytest.mark.parametrize(
    ("way", "work", "said"),
    [
        ("fork", "tell_process", "Working\nelsewhere\n"),
        ("spawn", "tell_process", "Working\nelsewhere\n"),
        ("one core", "tell_process", "Working\nhere\n"),
        ("fork", "fail", "Working\nWorking\nValueError('failed in this one')\n"),
        ("spawn", "die_elsewhere", "Working\nWorking\nhere\n"),
    ],
)
def test_work_is_done_elsewhere_or_else_here(tmp_path, way, work, said):
    assert finish(tmp_path, way, WORK, work) == said


@pytest.mark.parametrize("way", ["fork", "spawn"])
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_a_worker_ends_with_its_parent_and_says_nothing(tmp_path, way, ending):
    with start(tmp_path, way, WORK, "linger", start_new_session=True) as process:
        next(line for line in process.stdout if "started" in line)
        os.killpg(process.pid, signal.SIGINT) if ending == "ctrl-c" else process.kill()
        # The worker has these pipes too, so they end only when it does.
        assert process.communicate(timeout=30)[1] == ""


@pytest.mark.parametrize(
    ("script", "arguments"),
    [
        (WORK, ["tell_process"]),
        pytest.param(
            COMMAND,
            ["simulate", GAMES / "small-tidbit", "--games", 300, "--jobs", 2],
            marks=pytest.mark.trial,
        ),
    ],
    ids=["analysis", "simulate"],
)
def test_a_worker_runs_nothing_from_the_folder_of_a_strangers_game(tmp_path, script, arguments):
    (tmp_path / "multiprocessing.py").write_text("open('ran', 'w')")
    assert finish(tmp_path, "spawn", script, *arguments, cwd=tmp_path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.trial
@pytest.mark.parametrize("starter", ["dice-t", "tidbit", "plain"])
def test_the_figures_and_the_bytes_are_the_same_on_any_number_of_cores(tmp_path, starter):
    def run(way):
        figures = finish(tmp_path, way, COMMAND, "check", CONTENT / starter, "--format", "json")
        finish(tmp_path, way, COMMAND, "pdf", CONTENT / starter, "--out", tmp_path / way)
        return figures, {file.name: file.read_bytes() for file in (tmp_path / way).rglob("*.pdf")}

    alone = run("one core")
    assert len(alone[1]) > 3 and '"analysis"' in alone[0]
    assert run("fork") == alone
    assert run("spawn") == alone


@pytest.mark.trial
def test_the_same_cards_are_generated_on_any_number_of_cores(tmp_path):
    def run(way):
        said = finish(tmp_path, way, COMMAND, "generate", GAMES / "small-dice-t", "--out", tmp_path / way)
        return said.replace(str(tmp_path / way), ""), (tmp_path / way / "cards.yaml").read_text()

    assert run("one core") == run("fork") == run("spawn")


@pytest.mark.trial
def test_a_copy_of_each_stored_game_is_analysed_as_the_game_is():
    folders = [file.parent for file in sorted(GAMES.rglob("game.yaml"))]
    games = [deckwright.load(folder) for folder in folders if deckwright.validate(folder).ok]
    assert len(games) > 10
    for game in games:
        model, checks = pickle.loads(pickle.dumps((game.model, game.checks)))
        copied = pickle.loads(pickle.dumps(analyse(replace(game, model=model, checks=checks))))
        own = analyse(game)
        assert (copied.data, copied.findings, copied.summary) == (own.data, own.findings, own.summary)


def test_hands_meet_the_same_rolls_on_any_number_of_threads(monkeypatch):
    game, results = deckwright.load(GAMES / "small-dice-t"), []
    for cores in (1, 3):
        monkeypatch.setattr(tasks, "count_cores", partial(min, cores))
        results.append(analyse(game).data)
    assert results[0] == results[1]


def test_a_game_loads_only_what_it_needs():
    code = "import sys, deckwright; deckwright.check(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, GAMES / "small-tidbit"], text=True).split()
    assert "deckwright.layout.faces" in loaded
    assert not {"reportlab", "deckwright.checks", "deckwright.editing", "multiprocessing"} & {*loaded}
