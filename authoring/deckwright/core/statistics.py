"""How sure a sampled estimate is, and which estimates differ by more than luck would make them."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any

_FALSE_ALARMS = 0.01  # how often any outlier is named when none truly differs
_FEWEST_GAMES = 30  # fewer say too little of their own spread


def wilson_interval(share: float, trials: float, deviations: float) -> tuple[float, float]:
    """Return a share's confidence interval. Wilson's is still wide enough near 0 and 1."""
    weight = deviations**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return centre - half, centre + half


def find_outliers(
    estimates: Mapping[str, Mapping[str, Any]], low: float, high: float, games: int
) -> tuple[list[str], list[str]]:
    """Return the names of the estimates surely over `high`, and of those surely under `low`, farthest first.

    Each has a `value`, and the `low` and `high` ends of its 95% interval. One such interval in twenty misses
    by luck, so each is widened for how many there are (the Bonferroni correction).
    """
    known = {name: each for name, each in estimates.items() if each["low"] is not None}
    if games < _FEWEST_GAMES or not known:
        return [], []
    widening = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / len(known)) / 1.96

    def end(name: str, side: str) -> float:
        return float(known[name]["value"] + (known[name][side] - known[name]["value"]) * widening)

    ranked = sorted(known, key=lambda name: known[name]["value"])
    return [n for n in ranked[::-1] if end(n, "low") > high], [n for n in ranked if end(n, "high") < low]


def find_uneven_seats(result: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """Return the seats that win more than their share of a simulation's games, and those that win less."""
    fair = 1 / result["players"]
    return find_outliers(result["win_share"], fair, fair, result["games"])
