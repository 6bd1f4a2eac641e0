"""The kinds of check, and what comes of one."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any

from deckwright.checks.bounds import Bounds, Number
from deckwright.checks.piles import Die, Pile
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map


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
