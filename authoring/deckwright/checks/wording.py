"""What all the checks' messages share."""

from collections.abc import Sequence
from typing import Any

from deckwright.checks.bounds import Bounds, read_ends
from deckwright.checks.model import Check, Odds, Outcome
from deckwright.checks.piles import Pile
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import capital, counted, listed, percent, quoted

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
