"""Many games by bots, played on several cores and summed into estimates with confidence intervals."""

import math
import pickle
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

from deckwright.core.errors import DeckwrightError
from deckwright.core.processes import follow_parent, starting_workers
from deckwright.core.statistics import wilson_interval
from deckwright.core.tasks import Progress
from deckwright.core.wording import quoted
from deckwright.rules.interface import Record, Rules
from deckwright.rules.playing import Measure, Skill, State
from deckwright.rules.registry import find_rules

_Key = tuple[str, ...]  # (measure,), (measure, seat) or (deck, card, measure)
_Counts = dict[_Key, tuple[float, float]]  # in one game, each measure's sum x and its number of values n
_Sums = dict[_Key, list[float]]  # over games: their number, Σx, Σn, Σx², Σxn, Σn²

MAX_JOBS = 60  # about all the processes that Windows can wait for
_BATCH_SIZE = 25  # games; fixed, so that sums come out the same on any number of cores
_WORTH_SHARING = 300  # games; fewer end before other processes have started

_COMMON_MEASURES = {
    "win_share": Measure("Win share"),
    "stronger_wins": Measure("The stronger bot wins"),
    "ties": Measure("Games that end level"),
    "mean_score": Measure("A player's final score", share=False),
    "score_spread": Measure("First place minus last", share=False, within=(0, None)),
    "scoreless_rounds": Measure("Rounds where nobody scores"),
}

_worker_runner: "_BatchRunner"  # set only in a worker process


@dataclass(frozen=True)
class Series:
    """The games to play. The rules go by name, so that another process can find them."""

    rules: str
    model: Any
    skills: tuple[Skill, ...]  # of the first game's seats
    rounds: int
    seed: int


def simulate(series: Series, games: int, jobs: int, progress: Progress) -> Record:
    """Play the games, and return each measure's estimate, nested by the parts of its key."""
    batches = [range(start, min(start + _BATCH_SIZE, games)) for start in range(0, games, _BATCH_SIZE)]
    sums: _Sums = {}
    progress("Playing", 0, games)
    with closing(_play_batches(series, batches, jobs if games >= _WORTH_SHARING else 1)) as results:
        for result, batch in zip(results, batches, strict=True):
            for key, values in result.items():
                _add_sums(sums, key, values)
            progress("Playing", batch.stop, games)
    return _nest_estimates(sums, collect_measures(find_rules(series.rules)))


def collect_measures(rules: Rules[Any]) -> dict[str, Measure]:
    """Return the measures that every game has, and those of these rules' bots."""
    return {**_COMMON_MEASURES, **(rules.bots.measures if rules.bots else {})}


class _BatchRunner:
    """Plays batches of a series' games in one process."""

    def __init__(self, series: Series) -> None:
        rules = find_rules(series.rules)
        assert rules.bots
        self.series = series
        self.measures = collect_measures(rules)
        self.play_game = rules.bots.prepare(series.model, series.rounds)
        self.counts: _Counts = {}

    def play(self, batch: range) -> _Sums:
        sums: _Sums = {}
        for number in batch:
            shift = number % len(self.series.skills)  # every bot sits in every seat equally often
            skills = self.series.skills[shift:] + self.series.skills[:shift]
            self.counts = {}
            state = self.play_game(skills, (self.series.seed << 32) + number, self._tally)
            for key, (x, n) in (self.counts | _count_final_measures(state, skills)).items():
                _add_sums(sums, key, (1, x, n, x * x, x * n, n * n))
        return sums

    def _tally(self, measure: str, value: float, deck: str = "", entry: str = "") -> None:
        if measure not in self.measures:
            raise DeckwrightError(
                f"The bots of rules: {self.series.rules} count {quoted(measure)}, which is not among their "
                "measures. Tell whoever made their package."
            )
        key = (deck, entry, measure) if deck else (measure,)
        total, times = self.counts.get(key, (0, 0))
        self.counts[key] = (total + value, times + 1)


def _count_final_measures(state: State, skills: Sequence[Skill]) -> _Counts:
    """Count what every game measures at its end."""
    totals, won = state.totals, state.winners
    counts: _Counts = {}
    for seat in range(len(totals)):
        counts["win_share", str(seat + 1)] = (1 / len(won) if seat in won else 0.0, 1)
    if min(skills) != max(skills):
        counts["stronger_wins",] = (sum(skills[seat] == max(skills) for seat in won) / max(1, len(won)), 1)
    counts["ties",] = (len(won) > 1, 1)
    counts["mean_score",] = (sum(totals), len(totals))
    counts["score_spread",] = (max(totals) - min(totals), 1)
    return counts


def _play_batches(series: Series, batches: list[range], jobs: int) -> Generator[_Sums, None, None]:
    """Yield each batch's sums in order, from a pool of processes or from this one."""
    pickled = None
    with suppress(pickle.PicklingError, AttributeError, TypeError):  # a model that can't be sent stays here
        pickled = None if jobs == 1 else pickle.dumps(series)
    if not pickled:
        yield from map(_BatchRunner(series).play, batches)
        return
    workers = min(jobs, len(batches), MAX_JOBS)
    with starting_workers():  # even an empty pool starts a process, to look after its locks
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (pickled,))
    try:
        with starting_workers():
            results = pool.map(_play_in_worker, batches)
        yield from results
    except BrokenExecutor:
        raise DeckwrightError("A process that was playing games was killed. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(pickled: bytes) -> None:
    global _worker_runner
    follow_parent()
    _worker_runner = _BatchRunner(pickle.loads(pickled))


def _play_in_worker(batch: range) -> _Sums:
    return _worker_runner.play(batch)


def _add_sums(sums: _Sums, key: _Key, values: Sequence[float]) -> None:
    sums[key] = [a + b for a, b in zip(sums.get(key, [0.0] * 6), values, strict=True)]


def _nest_estimates(sums: _Sums, measures: Mapping[str, Measure]) -> Record:
    order = list(measures)
    names = {key: key[2] if len(key) == 3 else key[0] for key in sums}  # of each key's measure
    nested: Record = {}
    for key in sorted(sums, key=lambda key: (len(key), key[:-1], order.index(names[key]), key)):
        node = nested
        for part in key[:-1]:
            node = node.setdefault(part, {})
        node[key[-1]] = _estimate_mean(sums[key], measures[names[key]])
    return nested


def _estimate_mean(sums: list[float], measure: Measure) -> Record:
    """Return a mean with its 95% interval. Rounds of one game aren't independent, so the game is the unit."""
    games, x, n, xx, xn, nn = sums
    mean = x / n
    variance = max(0.0, xx - 2 * mean * xn + mean * mean * nn) / (n * n) * games / max(1, games - 1)
    if not measure.share:
        half = 1.96 * math.sqrt(variance)
        least, most = measure.within
        low = mean - half if least is None else max(least, mean - half)
        high = mean + half if most is None else min(most, mean + half)
        value, low, high = (round(each, 4) + 0.0 for each in (mean, low, high))  # + 0.0 turns -0.0 to 0.0
        return {"value": value, "low": low if games > 1 else None, "high": high if games > 1 else None}
    # Wilson's interval, on the number of independent trials that would give this variance.
    trials = mean * (1 - mean) / variance if variance > 1e-12 else games
    low, high = wilson_interval(mean, trials, 1.96)
    return {"value": round(mean, 4), "low": round(max(0, low), 4), "high": round(min(1, high), 4)}
