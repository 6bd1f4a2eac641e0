"""Timing whole processes, in turns with what they are compared with."""

import compileall
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from benchmarks import games

HERE = Path(__file__).parent
EARLIER = "f691fa3"  # the release that this one is compared with


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # of all its processes together
    cores: float  # busy, on average
    output: str

    @property
    def json(self) -> dict:
        return json.loads(self.output)

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def timed(*command: object, times: int = 1, status: int | None = 0) -> Timing:
    """The median time and the highest peak. A `status` of None allows findings of any kind."""
    runs = []
    for _ in range(times):
        timer = subprocess.run(
            [sys.executable, HERE / "timer.py", *map(str, command)], capture_output=True, check=True
        )
        seconds, peak, cores, code, output, complaint = json.loads(timer.stdout)
        if code != status and (status is not None or "Traceback" in complaint):
            raise RuntimeError(f"{command} ended with {code}:\n{output[-2000:]}{complaint[-2000:]}")
        runs.append(Timing(seconds, peak, cores, output))
    return _sum_up(runs)


def _sum_up(runs: list[Timing]) -> Timing:
    seconds, peak = statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs)
    return replace(runs[0], seconds=seconds, megabytes=peak)


def deckwright(*arguments: object, times: int = 1, status: int | None = 0) -> Timing:
    return timed(sys.executable, "-m", "deckwright", *arguments, times=times, status=status)


def in_turns(ours: Callable[[], Timing], other: Callable[[], Timing], times: int) -> tuple[Timing, float]:
    """Our median run, and its median ratio to the other. Taking turns, a busy moment slows both."""
    turns = [(ours(), other()) for _ in range(times)]
    return _sum_up([one for one, _ in turns]), statistics.median(a.seconds / b.seconds for a, b in turns)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    @cached_property
    def dice_t(self) -> Path:
        return games.dice_t(self.scratch / "dice-t", 40)

    @cached_property
    def tidbit(self) -> Path:
        return games.tidbit(self.scratch / "tidbit")

    @cached_property
    def cards(self) -> Path:
        return games.plain(self.scratch / "cards", 1000)

    @cached_property
    def earlier(self) -> Path:
        """The earlier release's source and starters, out of git."""
        (folder := self.scratch / "earlier").mkdir()
        archive = subprocess.check_output(
            ["git", "archive", EARLIER, "authoring", "content"], cwd=HERE.parent
        )
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        compileall.compile_dir(folder, quiet=1)
        return folder

    def run_earlier(self, *arguments: object) -> Timing:
        source = f"PYTHONPATH={self.earlier / 'authoring'}"
        return timed("env", source, sys.executable, "-m", "deckwright", *arguments)

    def row(self, measure: str, result: object, target: str = "", met: bool | None = None) -> None:
        verdict = "" if met is None else "met" if met else "**missed**"
        print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
