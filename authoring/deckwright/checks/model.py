"""What all the checks' messages share."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any

from deckwright.checks.bounds import Bounds, Number, read_ends
from deckwright.checks.piles import Die, Pile
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import capital, counted, listed, percent, quoted

# --- The kinds of check, and what comes of one.


@dataclass(frozen=True, eq=False)
class Check:
    typed: Map
    pile: Pile
    about: str  # what it looks at, in words
    _: KW_ONLY
    doubted: bool = False  # it has a warning, which may be why it fails
    slip: Finding | None = None  # a mistyped value, for which it finds nothing

    @property
    def name(self) -> str:
        return str(self.typed["name"])


@dataclass(frozen=True)
class Amount:
    """Copies, or a field's sum over them."""

    field: str  # blank for copies
    adds: Sequence[Number]  # by entry, for one copy
    bounds: Bounds


@dataclass(frozen=True, eq=False)
class Amounts(Check):
    groups: Sequence[tuple[str, Sequence[int]]]  # each one's name, and its entries' places
    amounts: Sequence[Amount]
    named: frozenset[str]  # the groups that count even if they have no copies


@dataclass(frozen=True)
class Link:
    place: int  # of the entry that refers
    text: str
    targets: Sequence[tuple[Pile, int]]


@dataclass(frozen=True, eq=False)
class References(Check):
    field: str
    to: Sequence[Pile]
    links: Sequence[Link]


@dataclass(frozen=True)
class Want:
    words: str
    adds: Sequence[Number]  # by entry or face, for each that turns up
    bounds: Bounds


@dataclass(frozen=True, eq=False)
class Chance(Check):
    wants: Sequence[Want]
    bounds: Bounds | None  # of its odds


@dataclass(frozen=True, eq=False)
class Draw(Chance):
    among: Sequence[int]
    size: int


@dataclass(frozen=True, eq=False)
class Roll(Chance):
    """Its pile is of faces."""

    dice: Sequence[tuple[Die, int]]


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    low: Fraction  # unless they are sampled, the ends are the chance itself
    high: Fraction

    @property
    def sampled(self) -> bool:
        return self.low != self.high

    def within(self, bounds: Bounds) -> bool:
        """Beyond doubt."""
        return self.low in bounds and self.high in bounds

    @property
    def margin(self) -> float:
        return float(max(self.high - self.chance, self.chance - self.low))


@dataclass(frozen=True, kw_only=True)
class Outcome:
    check: Check
    ok: bool
    found: str  # in words
    wanted: str  # blank if it is only measured
    data: dict[str, Any]  # the public JSON, beside `ok`
    findings: Sequence[Finding] = ()
    odds: Odds | None = None
    alone: Sequence[Odds] = ()  # of each want, if there are several
    entries: Sequence[Location] = ()  # those at fault, or to change


# --- What all the checks' messages share.

_MOST_DIGITS = 7
_IN_SUMMARY = 6  # odds


def short(text: str, most: int = 50) -> str:
    """A designer's text, to be read as part of a sentence."""
    return quoted(text, most)[1:-1]


def failure(check: Check, message: str, remedy: str, subject: Location | None = None) -> Finding:
    """Where a value seems mistyped, advice on counts would mislead."""
    if check.slip:
        remedy = f"{capital(check.slip.message)}. {check.slip.remedy}"
    elif check.doubted:
        remedy = f"See first the warning about this check, which may be the cause.\n{remedy}"
    return error("failed-check", check.typed.at, f"{quoted(check.name)} fails: {message}", remedy, subject)


def scope_words(typed: Map, pile: Pile) -> str:
    return f"{pile.name} {filter_words(typed.section('where'))}".strip()


def filter_words(where: Map) -> str:
    def words(field: str, wanted: Any) -> str:
        if not isinstance(wanted, Map):
            return f"{field} {values(wanted)}" if wanted != "" else f"no {field}"
        parts = [read_ends(wanted).words()] if wanted.keys() & {"min", "max"} else []
        parts += [
            f"{word}{values(wanted[key])}" for key, word in (("has", ""), ("not", "not ")) if key in wanted
        ]
        return f"{field} {', '.join(parts)}"

    def values(wanted: Any) -> str:
        return listed(wanted, "or", 6) if isinstance(wanted, Seq) else str(wanted) or "blank"

    return f"with {' and '.join(words(*pair) for pair in where.items())}" if where else ""


def odds_words(odds: Odds, bounds: Bounds | None = None) -> str:
    """To a tenth of a percent; or with as many more digits as tell it from 0, 1 and the bounds."""
    chance, ends = float(odds.chance), {0, 1, *((bounds.least, bounds.most) if bounds else ())}
    if odds.sampled:
        return f"about {chance:.1%} (sampled, ±{max(odds.margin, 0.001):.1%})"
    if odds.chance in (0, 1):
        return percent(chance)
    near = min(
        (end for end in ends if end is not None and end != odds.chance), key=lambda end: abs(end - chance)
    )
    for digits in range(1, _MOST_DIGITS):
        if (text := f"{chance:.{digits}%}") != f"{float(near):.{digits}%}":
            return text
    return f"just {'over' if odds.chance > near else 'under'} {float(near * 100):g}%"


def summary(outcomes: Sequence[Outcome]) -> str:
    judged = [outcome.ok for outcome in outcomes if outcome.wanted or not outcome.ok]
    odds = [f"{each.found} for {quoted(each.check.name)}" for each in outcomes if each.odds]
    tally = f"{sum(judged)} of {counted(len(judged), 'check')} {'passes' if sum(judged) == 1 else 'pass'}."
    figures = f"The odds are {listed(odds, most=_IN_SUMMARY)}."
    return " ".join([tally] * bool(judged) + [figures] * bool(odds))
