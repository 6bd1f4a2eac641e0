"""Many games by bots, summed into estimates with confidence intervals."""

import math
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

from deckwright.core.progress import Progress
from deckwright.rules.interface import Outcome, Play, Record
from deckwright.rules.setup import winners
from deckwright.rules.skill import Skill

_BATCH = 25  # games; fixed, so that sums come out the same on any number of cores
_WORTH_SHARING = 300  # games; fewer end before other processes have started

COMMON_MEASURES = {
    "win_share": ("Win share", True),
    "stronger_wins": ("The stronger bot wins", True),
    "ties": ("Games that end level", True),
    "mean_score": ("A player's final score", False),
    "score_spread": ("First place minus last", False),
    "scoreless_rounds": ("Rounds where nobody scores", True),
}

Sums = dict[tuple[str, ...], list[float]]  # games, Σx, Σn, Σx², Σxn, Σn²


@dataclass(frozen=True)
class Run:
    play: Play[Any]
    game: Any
    skills: tuple[Skill, ...]  # of the first game's seats
    rounds: int | None
    seed: int


def final_measures(totals: Sequence[int], skills: tuple[Skill, ...]) -> Outcome:
    """What every game measures at its end."""
    won = winners(totals)
    outcome: Outcome = {
        ("win_share", str(seat + 1)): ((seat in won) / len(won), 1) for seat in range(len(totals))
    }
    if min(skills) != max(skills):
        outcome["stronger_wins",] = (sum(skills[seat] == max(skills) for seat in won) / len(won), 1)
    outcome["ties",] = (len(won) > 1, 1)
    outcome["mean_score",] = (sum(totals), len(totals))
    outcome["score_spread",] = (max(totals) - min(totals), 1)
    return outcome


def count(outcome: Outcome, value: float, *key: str) -> None:
    total, times = outcome.get(key, (0, 0))
    outcome[key] = (total + value, times + 1)


def simulate(run: Run, games: int, jobs: int, progress: Progress) -> Record:
    """Each measure's estimate, nested by the parts of its key."""
    batches = [range(start, min(start + _BATCH, games)) for start in range(0, games, _BATCH)]
    sums: Sums = {}
    progress("Playing", 0, games)
    for part, batch in zip(
        _play_all(run, batches, jobs if games >= _WORTH_SHARING else 1), batches, strict=True
    ):
        for key, values in part.items():
            _add(sums, key, values)
        progress("Playing", batch.stop, games)
    measures = {**COMMON_MEASURES, **run.play.measures}
    return _nest(sums, measures)


def _play_all(run: Run, batches: list[range], jobs: int) -> Iterator[Sums]:
    if jobs == 1:
        yield from map(_Player(run), batches)
        return
    pool = ProcessPoolExecutor(min(jobs, len(batches)), get_context("spawn"), _start_worker, (run,))
    try:
        with _ctrl_c_held():
            results = pool.map(_work, batches)
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers inherit the hold, so Ctrl-C can't catch one starting up; we get it once all have started."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Player:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.play_game = run.play.bots(run.game, run.rounds)

    def __call__(self, batch: range) -> Sums:
        sums: Sums = {}
        for number in batch:
            turn = number % len(self.run.skills)  # every bot sits in every seat equally often
            skills = self.run.skills[turn:] + self.run.skills[:turn]
            for key, (x, n) in self.play_game(skills, (self.run.seed << 32) + number).items():
                _add(sums, key, (1, x, n, x * x, x * n, n * n))
        return sums


_worker: list[Callable[[range], Sums]] = []  # a worker process's own player


def _start_worker(run: Run) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    _worker.append(_Player(run))


def _work(batch: range) -> Sums:
    return _worker[0](batch)


def _add(sums: Sums, key: tuple[str, ...], values: Sequence[float]) -> None:
    sums[key] = [a + b for a, b in zip(sums.get(key, [0.0] * 6), values, strict=True)]


def _nest(sums: Sums, measures: Mapping[str, tuple[str, bool]]) -> Record:
    order = list(measures)
    nested: Record = {}
    for key in sorted(sums, key=lambda key: (len(key), key[:-1], order.index(_measure(key)), key)):
        node = nested
        for part in key[:-1]:
            node = node.setdefault(part, {})
        node[key[-1]] = _estimate(sums[key], measures[_measure(key)][1])
    return nested


def _measure(key: tuple[str, ...]) -> str:
    """Keys are (measure,), (measure, seat) or (deck, card, measure)."""
    return key[2] if len(key) == 3 else key[0]


def _estimate(sums: list[float], share: bool) -> Record:
    """A mean with its 95% interval. Rounds of one game aren't independent, so the game is the unit."""
    games, x, n, xx, xn, nn = sums
    mean = x / n
    variance = max(0.0, xx - 2 * mean * xn + mean * mean * nn) / (n * n) * games / max(1, games - 1)
    if not share:
        half = 1.96 * math.sqrt(variance)
        ends = (round(mean - half, 4), round(mean + half, 4)) if games > 1 else (None, None)
        return {"value": round(mean, 4), "low": ends[0], "high": ends[1]}
    # Wilson's interval, on the number of independent trials that would give this variance.
    trials = mean * (1 - mean) / variance if variance > 1e-12 else games
    weight = 1.96**2 / trials
    centre = (mean + weight / 2) / (1 + weight)
    half = math.sqrt(weight * mean * (1 - mean) + weight**2 / 4) / (1 + weight)
    return {
        "value": round(mean, 4),
        "low": round(max(0, centre - half), 4),
        "high": round(min(1, centre + half), 4),
    }
