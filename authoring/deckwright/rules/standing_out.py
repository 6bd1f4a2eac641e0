"""Which of a simulation's estimates differ by more than luck would make them."""

from collections.abc import Mapping
from statistics import NormalDist

from deckwright.rules.interface import Record

_BY_LUCK = 0.01  # how often to name any of them, when none truly differs
_FEWEST_GAMES = 30  # fewer say too little of their own spread


def beyond(
    estimates: Mapping[str, Record], low: float, high: float, games: int
) -> tuple[list[str], list[str]]:
    """The names of those surely over `high`, and of those surely under `low`; the farthest first.

    One 95% interval in twenty misses by luck, so each is widened for how many there are.
    """
    known = {name: each for name, each in estimates.items() if each["low"] is not None}
    if games < _FEWEST_GAMES or not known:
        return [], []
    wider = NormalDist().inv_cdf(1 - _BY_LUCK / 2 / len(known)) / 1.96

    def end(name: str, side: str) -> float:
        return float(known[name]["value"] + (known[name][side] - known[name]["value"]) * wider)

    ranked = sorted(known, key=lambda name: known[name]["value"])
    return [n for n in ranked[::-1] if end(n, "low") > high], [n for n in ranked if end(n, "high") < low]


def uneven_seats(result: Record) -> tuple[list[str], list[str]]:
    """Those that win more than their share, and those that win less."""
    fair = 1 / result["players"]
    return beyond(result["win_share"], fair, fair, result["games"])
