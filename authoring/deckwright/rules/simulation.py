"""Many games by bots, summed into estimates with confidence intervals."""

import math
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from typing import Any

from deckwright.core.errors import DeckwrightError
from deckwright.core.statistics import wilson
from deckwright.core.tasks import Progress, uninterrupted
from deckwright.core.wording import quoted
from deckwright.rules.interface import Record, Rules
from deckwright.rules.playing import Measure, Skill, State
from deckwright.rules.registry import find_rules

_BATCH = 25  # games; fixed, so that sums come out the same on any number of cores
MOST_JOBS = 60  # about all the processes that Windows can wait for
_WORTH_SHARING = 300  # games; fewer end before other processes have started

_COMMON_MEASURES = {
    "win_share": Measure("Win share"),
    "stronger_wins": Measure("The stronger bot wins"),
    "ties": Measure("Games that end level"),
    "mean_score": Measure("A player's final score", share=False),
    "score_spread": Measure("First place minus last", share=False, within=(0, None)),
    "scoreless_rounds": Measure("Rounds where nobody scores"),
}

Outcome = dict[tuple[str, ...], tuple[float, float]]  # in one game, each measure's sum and count
Sums = dict[tuple[str, ...], list[float]]  # games, Σx, Σn, Σx², Σxn, Σn²


@dataclass(frozen=True)
class Series:
    """Games to play. The rules go by name, so that another process can find them."""

    rules: str
    model: Any
    skills: tuple[Skill, ...]  # of the first game's seats
    rounds: int
    seed: int


def measures_of(rules: Rules[Any]) -> dict[str, Measure]:
    return {**_COMMON_MEASURES, **(rules.bots.measures if rules.bots else {})}


def _final_measures(state: State, skills: Sequence[Skill]) -> Outcome:
    """What every game measures at its end."""
    totals, won = state.totals, state.winners
    share = 1 / len(won) if won else 0.0
    outcome: Outcome = {
        ("win_share", str(seat + 1)): ((seat in won) * share, 1) for seat in range(len(totals))
    }
    if min(skills) != max(skills):
        outcome["stronger_wins",] = (sum(skills[seat] == max(skills) for seat in won) / max(1, len(won)), 1)
    outcome["ties",] = (len(won) > 1, 1)
    outcome["mean_score",] = (sum(totals), len(totals))
    outcome["score_spread",] = (max(totals) - min(totals), 1)
    return outcome


def simulate(series: Series, games: int, jobs: int, progress: Progress) -> Record:
    """Each measure's estimate, nested by the parts of its key."""
    batches = [range(start, min(start + _BATCH, games)) for start in range(0, games, _BATCH)]
    sums: Sums = {}
    progress("Playing", 0, games)
    with closing(_play_all(series, batches, jobs if games >= _WORTH_SHARING else 1)) as parts:
        for part, batch in zip(parts, batches, strict=True):
            for key, values in part.items():
                _add(sums, key, values)
            progress("Playing", batch.stop, games)
    return _nest(sums, measures_of(find_rules(series.rules)))


def _play_all(series: Series, batches: list[range], jobs: int) -> Generator[Sums, None, None]:
    if jobs == 1 or not (packed := _packed(series)):
        yield from map(_Player(series), batches)
        return
    pool = ProcessPoolExecutor(
        min(jobs, len(batches), MOST_JOBS), get_context("spawn"), _start_worker, (packed,)
    )
    try:
        with uninterrupted(), _ctrl_c_held():
            results = pool.map(_work, batches)
        yield from results
    except BrokenExecutor:
        raise DeckwrightError("A process that was playing games was killed. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _packed(series: Series) -> bytes | None:
    """None for a model that can't be sent to another process, and so is played in this one."""
    try:
        return pickle.dumps(series)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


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
    def __init__(self, series: Series) -> None:
        rules = find_rules(series.rules)
        assert rules.bots
        self.series, self.measures = series, measures_of(rules)
        self.play_game = rules.bots.prepare(series.model, series.rounds)
        self.outcome: Outcome = {}

    def __call__(self, batch: range) -> Sums:
        sums: Sums = {}
        for number in batch:
            turn = number % len(self.series.skills)  # every bot sits in every seat equally often
            skills, self.outcome = self.series.skills[turn:] + self.series.skills[:turn], {}
            state = self.play_game(skills, (self.series.seed << 32) + number, self._tally)
            for key, (x, n) in (self.outcome | _final_measures(state, skills)).items():
                _add(sums, key, (1, x, n, x * x, x * n, n * n))
        return sums

    def _tally(self, measure: str, value: float, deck: str = "", entry: str = "") -> None:
        if measure not in self.measures:
            raise DeckwrightError(
                f"The bots of rules: {self.series.rules} count {quoted(measure)}, which is not among their "
                f"measures. Tell whoever made their package."
            )
        key = (deck, entry, measure) if deck else (measure,)
        total, times = self.outcome.get(key, (0, 0))
        self.outcome[key] = (total + value, times + 1)


_worker: list[Callable[[range], Sums]] = []  # a worker process's own player


def _start_worker(packed: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker.append(_Player(pickle.loads(packed)))


def _end_with_parent() -> None:
    """One that is killed can't stop its workers, and they would wait for more games for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: range) -> Sums:
    return _worker[0](batch)


def _add(sums: Sums, key: tuple[str, ...], values: Sequence[float]) -> None:
    sums[key] = [a + b for a, b in zip(sums.get(key, [0.0] * 6), values, strict=True)]


def _nest(sums: Sums, measures: Mapping[str, Measure]) -> Record:
    order = list(measures)
    nested: Record = {}
    for key in sorted(sums, key=lambda key: (len(key), key[:-1], order.index(_measure(key)), key)):
        node = nested
        for part in key[:-1]:
            node = node.setdefault(part, {})
        node[key[-1]] = _estimate(sums[key], measures[_measure(key)])
    return nested


def _measure(key: tuple[str, ...]) -> str:
    """Keys are (measure,), (measure, seat) or (deck, card, measure)."""
    return key[2] if len(key) == 3 else key[0]


def _estimate(sums: list[float], measure: Measure) -> Record:
    """A mean with its 95% interval. Rounds of one game aren't independent, so the game is the unit."""
    games, x, n, xx, xn, nn = sums
    mean = x / n
    variance = max(0.0, xx - 2 * mean * xn + mean * mean * nn) / (n * n) * games / max(1, games - 1)
    if not measure.share:
        half, (least, most) = 1.96 * math.sqrt(variance), measure.within
        low = mean - half if least is None else max(least, mean - half)
        high = mean + half if most is None else min(most, mean + half)
        value, low, high = (round(each, 4) + 0.0 for each in (mean, low, high))  # and no -0.0
        return {"value": value, "low": low if games > 1 else None, "high": high if games > 1 else None}
    # Wilson's interval, on the number of independent trials that would give this variance.
    trials = mean * (1 - mean) / variance if variance > 1e-12 else games
    low, high = wilson(mean, trials, 1.96)
    return {"value": round(mean, 4), "low": round(max(0, low), 4), "high": round(min(1, high), 4)}
