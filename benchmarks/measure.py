"""Timing whole processes, against a yardstick timed in the same run."""

import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import games
from deckwright.layout.text.fonts import FONTS_FOLDER

HERE = Path(__file__).parent
# A small go-between, since a child's peak memory starts from its parent's.
_TIMER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = time.perf_counter() - start
used = resource.getrusage(resource.RUSAGE_CHILDREN)
cores = (used.ru_utime + used.ru_stime) / seconds
peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([seconds, peak, cores, done.returncode, done.stdout, done.stderr]))
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    cores: float  # busy, on average
    output: str

    @property
    def json(self) -> dict:
        return json.loads(self.output)


def timed(*command: object, times: int = 1, status: int | None = 0) -> Timing:
    """The median time and the highest peak. A `status` of None allows findings of any kind."""
    runs = []
    for _ in range(times):
        timer = subprocess.run(
            [sys.executable, "-S", "-c", _TIMER, *map(str, command)], capture_output=True, check=True
        )
        seconds, peak, cores, code, output, complaint = json.loads(timer.stdout)
        if code != status and (status is not None or "Traceback" in complaint):
            raise RuntimeError(f"{command} ended with {code}:\n{output[-2000:]}{complaint[-2000:]}")
        runs.append(Timing(seconds, peak, cores, output))
    seconds, peak = statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs)
    return Timing(seconds, peak, runs[0].cores, runs[0].output)


def deckwright(*arguments: object, times: int = 1, status: int | None = 0) -> Timing:
    return timed(sys.executable, "-m", "deckwright", *arguments, times=times, status=status)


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
    def yardstick(self) -> Timing:
        return self.draw_bare(self.cards, 7)

    def draw_bare(self, cards: Path, times: int = 1) -> Timing:
        arguments = (cards / "cards.json", FONTS_FOLDER, self.scratch / "bare.pdf")
        return timed(sys.executable, HERE / "bare_reportlab.py", *arguments, times=times)

    def cost(self, run: Timing) -> str:
        return (
            f"{run.seconds:.2f} s ({run.seconds / self.yardstick.seconds:.1f}× the yardstick), "
            f"{run.megabytes:.0f} MB"
        )

    def row(self, measure: str, result: str, target: str = "", met: bool | None = None) -> None:
        verdict = "" if met is None else "met" if met else "**missed**"
        print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
