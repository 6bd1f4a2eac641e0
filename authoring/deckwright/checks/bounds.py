"""The range that a check wants a number in: read from `13`, `{min: 2}` or `60%`, and put back into words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from deckwright.core.cells import Number, to_exact
from deckwright.core.errors import content_error
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted

_CHANCE = re.compile(
    r"(?P<number>[0-9]{0,9}[.,]?[0-9]{1,12})\s*(?:(?P<percent>%)|(?:/|in)\s*(?P<of>[1-9][0-9]{0,11}))?"
)


def format_number(number: Number) -> str:
    """Format a number as `1,200` or `0.25`."""
    return f"{int(number):,}" if number % 1 == 0 else f"{float(number):,.10g}"


def format_chance(chance: Number) -> str:
    """Format a chance as `60%`, or as `1/3` if no short percentage is exact."""
    return f"{float(chance * 100):.12g}%" if chance * 10**14 % 1 == 0 else str(chance)


@dataclass(frozen=True)
class Bounds:
    """A range that includes its ends. An end that is None is open."""

    least: Number | None = None
    most: Number | None = None

    def __contains__(self, value: Number) -> bool:
        return self.clamp(value) == value

    def clamp(self, value: Number) -> Number:
        """Return the nearest number in the range."""
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def describe(self, show: Callable[[Number], str] = format_number) -> str:
        """Return the range in words: `3`, `2 to 4` or `at least 2`."""
        least, most = ("" if end is None else show(end) for end in (self.least, self.most))
        if least and most:
            return least if least == most else f"{least} to {most}"
        return f"at least {least}" if least else f"at most {most}"

    def describe_miss(self, show: Callable[[Number], str] = format_number) -> str:
        """Return the words to follow a number outside the range: `not 3` or `but at least 2 is wanted`."""
        wanted = self.describe(show)
        return f"but {wanted} is wanted" if None in (self.least, self.most) else f"not {wanted}"


def read_bounds(within: Map, key: str) -> Bounds:
    """Read the value under a key: one number, or a mapping with min and max."""
    if isinstance(typed := within[key], Map):
        return read_min_max(typed)
    return Bounds(to_exact(typed), to_exact(typed))


def read_min_max(typed: Map, read: Callable[[Any, Location], Number] = lambda n, at: to_exact(n)) -> Bounds:
    """Read the keys min and max. At least one must be there, and they must be in order."""
    least, most = (read(typed[key], typed.where(key)) if key in typed else None for key in ("min", "max"))
    if least is None and most is None:
        remedy = "Give one of them, or both."
        raise content_error("missing-key", typed.at, "min and max are both missing", remedy)
    if least is not None and most is not None and least > most:
        raise content_error("out-of-range", typed.where("min"), "min is more than max", "Swap them.")
    return Bounds(least, most)


def read_odds(check: Map) -> Bounds | None:
    """Read a check's `odds`, if it has any. Odds are seldom round, so 0.6 stands for 0.595 to 0.605."""
    if "odds" not in check:
        return None
    if isinstance(typed := check["odds"], Map):
        return read_min_max(typed, _read_chance)
    chance = _read_chance(typed, check.where("odds"))
    if chance in (0, 1) or re.search("/|in", str(typed)):
        return Bounds(chance, chance)
    half = next(Fraction(1, 2 * 10**places) for places in range(2, 16) if chance * 10**places % 1 == 0)
    return Bounds(chance - half, chance + half)


def _read_chance(typed: Any, at: Location) -> Number:
    """Read `0.6`, `60%`, `3/5` or `3 in 5`."""
    text = f"{typed:.12f}" if isinstance(typed, float) else str(typed).strip()
    remedy = "Write a share from 0 to 1 such as 0.6, or 60%, or 3/5."
    if not (parts := _CHANCE.fullmatch(text)):
        code = "bad-value" if isinstance(typed, str) else "out-of-range"
        raise content_error(code, at, f"{quoted(typed)} is not a chance", remedy)
    whole = 100 if parts["percent"] else int(parts["of"] or 1)
    if (chance := Fraction(parts["number"].replace(",", ".")) / whole) > 1:
        hint = f"Did you mean {typed}%? " if chance <= 100 and not isinstance(typed, str) else ""
        raise content_error("out-of-range", at, f"a chance can't be {quoted(typed)}", hint + remedy)
    return chance
