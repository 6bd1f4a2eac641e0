"""The numbers that a check wants."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from deckwright.core.errors import refusal
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted

Number = Fraction | int
_CHANCE = re.compile(
    r"(?P<number>[0-9]{0,9}[.,]?[0-9]{1,12})\s*(?:(?P<percent>%)|(?:/|in)\s*(?P<of>[1-9][0-9]{0,11}))?"
)
_FINEST = 10**9  # a spreadsheet's 0.333333333333333 is a third


@dataclass(frozen=True)
class Bounds:
    least: Number | None = None
    most: Number | None = None

    def __contains__(self, value: Number) -> bool:
        return self.nearest(value) == value

    def nearest(self, value: Number) -> Number:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def words(self, show: Callable[[Number], str] | None = None) -> str:
        least, most = ("" if end is None else (show or shown)(end) for end in (self.least, self.most))
        if least and most:
            return least if least == most else f"{least} to {most}"
        return f"at least {least}" if least else f"at most {most}"

    def denied(self, show: Callable[[Number], str] | None = None) -> str:
        """To follow a number that is outside them."""
        return (
            f"but {self.words(show)} is wanted"
            if None in (self.least, self.most)
            else f"not {self.words(show)}"
        )


def as_percent(chance: Number) -> str:
    """Or as a fraction, if no short percentage is exact."""
    return f"{float(chance * 100):.12g}%" if chance * 10**14 % 1 == 0 else str(chance)


def exact(number: float) -> Number:
    """As it was typed, so that 0.1 and 0.2 make 0.3."""
    return int(number) if number % 1 == 0 else Fraction(repr(float(number))).limit_denominator(_FINEST)


def shown(number: Number) -> str:
    return f"{int(number):,}" if number % 1 == 0 else f"{float(number):,.10g}"


def read_bounds(within: Map, key: str) -> Bounds:
    if isinstance(typed := within[key], Map):
        return read_ends(typed)
    return Bounds(exact(typed), exact(typed))


def read_ends(typed: Map, read: Callable[[Any, Location], Number] = lambda n, at: exact(n)) -> Bounds:
    """From the keys min and max."""
    least, most = (read(typed[key], typed.where(key)) if key in typed else None for key in ("min", "max"))
    if least is None and most is None:
        raise refusal("missing-key", typed.at, "min and max are both missing", "Give one of them, or both.")
    if least is not None and most is not None and least > most:
        raise refusal("out-of-range", typed.where("min"), "min is more than max", "Swap them.")
    return Bounds(least, most)


def read_odds(within: Map, key: str) -> Bounds:
    """Odds are seldom round, so a lone decimal stands for all that round to it."""
    if isinstance(typed := within[key], Map):
        return read_ends(typed, _chance)
    chance = _chance(typed, within.where(key))
    if chance in (0, 1) or re.search("/|in", str(typed)):
        return Bounds(chance, chance)
    half = next(Fraction(1, 2 * 10**places) for places in range(2, 16) if chance * 10**places % 1 == 0)
    return Bounds(chance - half, chance + half)


def _chance(typed: Any, at: Location) -> Number:
    text = f"{typed:.12f}" if isinstance(typed, float) else str(typed).strip()
    remedy = "Write a share from 0 to 1 such as 0.6, or 60%, or 3/5."
    if not (parts := _CHANCE.fullmatch(text)):
        code = "bad-value" if isinstance(typed, str) else "out-of-range"
        raise refusal(code, at, f"{quoted(typed)} is not a chance", remedy)
    chance = Fraction(parts["number"].replace(",", ".")) / (
        100 if parts["percent"] else int(parts["of"] or 1)
    )
    if chance > 1:
        remedy = (
            f"Did you mean {typed}%? {remedy}" if chance <= 100 and not isinstance(typed, str) else remedy
        )
        raise refusal("out-of-range", at, f"a chance can't be {quoted(typed)}", remedy)
    return chance
