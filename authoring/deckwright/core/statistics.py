"""Which of a simulation's estimates differ by more than luck would make them."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any

# --- How sure a sampled share is.


def wilson(share: float, trials: float, deviations: float) -> tuple[float, float]:
    """Its interval, which is still wide enough where the share is near 0 or 1."""
    weight = deviations**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return centre - half, centre + half


# --- Which of a simulation's estimates differ by more than luck would make them.

_BY_LUCK = 0.01  # how often to name any of them, when none truly differs
_FEWEST_GAMES = 30  # fewer say too little of their own spread


def beyond(
    estimates: Mapping[str, Mapping[str, Any]], low: float, high: float, games: int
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


def uneven_seats(result: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """Those that win more than their share, and those that win less."""
    fair = 1 / result["players"]
    return beyond(result["win_share"], fair, fair, result["games"])
