"""The kinds of check, the outcome of judging one, and the wording that their messages share."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.checks.bounds import Bounds
from deckwright.checks.piles import Die, Pile
from deckwright.core.cells import Number
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import counted, listed, percent, printable, quoted

_MOST_DECIMALS = 6  # of a percentage
_ODDS_IN_SUMMARY = 6
FLAW_CODE = "unused-setting"  # a check that accepts this has no flaws
MOST_EMPTY_GROUPS = 1_000  # that one check lists


class Flaw(NamedTuple):
    """A reason why a check proves nothing even if its numbers hold, such as a near miss."""

    reason: str  # follows "fails: "
    remedy: str
    misleads: bool = True  # the numbers are in doubt, so advice on counts would be too


@dataclass(frozen=True, eq=False)
class Check:
    """One item of `checks` in game.yaml, bound to the pile that it looks at."""

    typed: Map
    pile: Pile
    description: str  # what it looks at, in words: "7 drawn from cards"
    counted: str  # what it found there, in words: "4 of 6 faces match icon sword"
    _: KW_ONLY
    has_warnings: bool = False  # which may be why it fails
    flaws: Sequence[Flaw] = ()

    @property
    def name(self) -> str:
        """The name that its designer gave it."""
        return str(self.typed["name"])

    @property
    def accepts_flaws(self) -> bool:
        """Whether its designer has said that it is right as it stands."""
        return FLAW_CODE in self.typed.get("accept", ())

    def fail(self, message: str, remedy: str, subject: Location | None = None) -> Finding:
        """Return the error for its failure."""
        if self.has_warnings:
            remedy = f"See first the warning about this check, which may be the cause.\n{remedy}"
        return error("failed-check", self.typed.at, f"{quoted(self.name)} fails: {message}", remedy, subject)


class BoundedSum(NamedTuple):
    """A number of copies, or a field's total over them, and the range that it must be in."""

    field: str  # blank for copies
    adds: Sequence[Number]  # what one copy of each entry adds
    bounds: Bounds


class Group(NamedTuple):
    """The entries, by index, that share the values in a check's `each`."""

    name: str
    indices: Sequence[int]


@dataclass(frozen=True, eq=False)
class CountCheck(Check):
    """A check with `count` or `sum`. Every sum must hold in every group; only `each` makes several."""

    groups: Sequence[Group]
    sums: Sequence[BoundedSum]


@dataclass(frozen=True)
class Reference:
    """One name in an entry's field, and the entries that have that name."""

    index: int  # of the entry that refers
    text: str
    targets: Sequence[tuple[Pile, int]]


@dataclass(frozen=True, eq=False)
class ReferenceCheck(Check):
    """A check with `refers`: every name in a field must be that of an entry in one of the piles `to`."""

    field: str
    to: Sequence[Pile]
    references: Sequence[Reference]


@dataclass(frozen=True)
class Want:
    """One condition on a hand or a roll, such as "2 to 4 lands": a score that must be within bounds."""

    description: str
    counted: str
    values: Sequence[Sequence[Number]]  # of each entry or face: what it adds, or what a pattern compares
    bounds: Bounds
    pattern: str = ""  # same, different or run; without one, the score is a total
    keep: int = 0  # if only so many of the highest are added up; negative for the lowest
    unreadable: frozenset[int] = frozenset()  # entries with no copies, which lack the number that it needs


@dataclass(frozen=True, eq=False)
class OddsCheck(Check):
    """A check on the chance that all of its wants are met at once."""

    wants: Sequence[Want]
    bounds: Bounds | None  # of that chance; None if it is only measured

    def is_vacuous(self, odds: "Odds") -> bool:
        """Say whether it asks for something to be rare that can't happen at all. `odds: 0` asks for that."""
        return odds.high == 0 and bool(self.bounds and self.bounds.most) and not self.accepts_flaws


@dataclass(frozen=True, eq=False)
class DrawCheck(OddsCheck):
    """A check with `draw`: a hand of `size` cards, from the entries whose indices are `among`."""

    among: Sequence[int]
    size: int


@dataclass(frozen=True, eq=False)
class RollCheck(OddsCheck):
    """A check with `roll`. Its pile is of faces."""

    dice: Sequence[tuple[Die, int]]  # each kind, and how many of it are rolled
    rerolls: int


@dataclass(frozen=True)
class Odds:
    """A chance, and the interval that it is known to be in. For exact odds all three are equal."""

    chance: Fraction
    low: Fraction
    high: Fraction
    is_floor: bool = False  # it was sampled with rerolls that are good, but may not be the best

    @property
    def sampled(self) -> bool:
        """Whether the chance is an estimate."""
        return self.low != self.high

    @property
    def margin(self) -> float:
        """The most that the chance may be out by. Under the best play, a floor may be out by more."""
        return float(max(0 if self.is_floor else self.high - self.chance, self.chance - self.low))

    def is_within(self, bounds: Bounds) -> bool:
        """Say whether the whole interval is within the bounds."""
        return self.low in bounds and self.high in bounds

    def describe(self, bounds: Bounds | None = None) -> str:
        """Return a percentage with one decimal, or as many as tell it from 0%, 100% and the bounds."""
        chance = float(self.chance)
        if self.sampled:
            about = "at least about" if self.is_floor else "about"
            return f"{about} {chance:.1%} (sampled, ±{max(self.margin, 0.001):.1%})"
        if self.chance in (0, 1):
            return percent(chance)
        ends = {0, 1, *((bounds.least, bounds.most) if bounds else ())}
        others = (end for end in ends if end is not None and end != self.chance)
        near = min(others, key=lambda end: abs(end - chance))
        for digits in range(1, _MOST_DECIMALS + 1):
            if (text := f"{chance:.{digits}%}") != f"{float(near):.{digits}%}":
                return text
        return f"just {'over' if self.chance > near else 'under'} {float(near * 100):g}%"


@dataclass(frozen=True)
class Outcome:
    """The result of judging one check."""

    check: Check
    ok: bool
    found: str  # in words
    wanted: str  # in words; blank if the check only measures
    data: dict[str, Any]  # its figures, as in the JSON
    findings: Sequence[Finding] = ()
    odds: Odds | None = None
    odds_by_want: Sequence[Odds] = ()  # of each want by itself, if there are several
    entries: Sequence[Location] = ()  # those at fault, or to change

    @property
    def state(self) -> str:
        """How it came out: fails, undecided, passes or measured."""
        if not self.ok:
            return "fails"
        return "undecided" if self.findings else "passes" if self.wanted else "measured"

    def to_json(self) -> dict[str, Any]:
        """Return it as `check --format json` gives it."""
        return {"ok": self.ok, **self.data, "counted": self.check.counted}

    def describe(self) -> str:
        """Return a line such as `passes: "start", 61%. 24 of 60 cards match type land.`"""
        found = f", {self.found}" if self.odds else ""
        return printable(f"{self.state}: {quoted(self.check.name)}{found}. {self.check.counted}.")


def summarise_outcomes(outcomes: Sequence[Outcome]) -> str:
    """Return a line such as `2 of 3 checks pass. The odds are 42.6% for "start".`"""
    sentences = []
    if states := [outcome.state for outcome in outcomes if outcome.state != "measured"]:
        passed, undecided = states.count("passes"), states.count("undecided")
        rest = f", and {undecided} {'is' if undecided == 1 else 'are'} undecided" if undecided else ""
        verb = "passes" if 1 in (passed, len(states)) else "pass"
        sentences.append(f"{passed} of {counted(len(states), 'check')} {verb}{rest}.")
    if odds := [f"{each.found} for {quoted(each.check.name)}" for each in outcomes if each.odds]:
        sentences.append(f"The odds are {listed(odds, most=_ODDS_IN_SUMMARY)}.")
    return " ".join(sentences)


def excerpt(text: str, most: int = 50) -> str:
    """Return a designer's text as `quoted` would, but without the quotes, to be part of a sentence."""
    return quoted(text, most)[1:-1]
