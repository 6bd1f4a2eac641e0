"""A designer's own checks, as the report shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckwright.checks.model import Chance, Check, Outcome
from deckwright.core.charts import Bar, Bars
from deckwright.report.plots import BarPlot, bar_plot


@dataclass(frozen=True)
class Panel:
    outcome: Outcome
    state: str
    about: str
    plot: BarPlot | None


def panels(outcomes: Sequence[Outcome]) -> Iterator[Panel]:
    """Those that fail come first."""
    for outcome in sorted(outcomes, key=lambda outcome: outcome.ok):
        check = outcome.check
        state = "undecided" if outcome.findings else "passes" if outcome.wanted else "measured"
        plot = _odds(outcome, check) if isinstance(check, Chance) else None
        yield Panel(outcome, state if outcome.ok else "fails", _about(check), plot)


def _about(check: Check) -> str:
    if isinstance(check, Chance):
        return f"In {check.about}, the chance of {', and '.join(want.words for want in check.wants)}."
    if "sum" in check.typed:
        return f"Adds up {check.typed['sum']} in {check.about}."
    return f"{'Looks up' if 'refers' in check.typed else 'Counts'} {check.about}."


def _odds(outcome: Outcome, check: Chance) -> BarPlot | None:
    if not outcome.odds:
        return None
    alone = [(f"Alone: {want.words}", odds) for want, odds in zip(check.wants, outcome.alone, strict=False)]
    rows = [("All at once" if alone else "Odds", outcome.odds), *alone]
    bars = tuple(Bar(label, (float(odds.chance),)) for label, odds in rows)
    ends = (
        [float(end) for end in (check.bounds.least, check.bounds.most) if end is not None]
        if check.bounds
        else []
    )
    plot = bar_plot(Bars("", ("Odds",), bars, mark_name=f"Wanted: {outcome.wanted}"), ends, 1)
    return replace(plot, rows=[replace(plot.rows[0], value=outcome.found.partition(" (")[0]), *plot.rows[1:]])
