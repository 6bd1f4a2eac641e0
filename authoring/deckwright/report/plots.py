"""Charts placed on their axes, and a designer's own checks as panels with a chart of their odds.

Places are percentages, so that a chart's text keeps its size at any width.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckwright.checks.model import Check, OddsCheck, Outcome
from deckwright.core.charts import Bar, Bars, Scatter
from deckwright.core.wording import format_decimal, percent

_TICKS = 4  # gaps between them, at most: their labels must fit a phone
_FAR = 4  # an outlier is over so many times as far from zero as the rest
_OUTLIER_ROOM = 1.3  # an axis runs so far past the rest, for an outlier to be plainly the largest
_FEWEST_USUAL = 3  # values that aren't outliers
_FAN = 7  # px between dots that would hide each other


@dataclass(frozen=True)
class Axis:
    """The range of values along one side of a chart."""

    least: float
    most: float
    step: float
    shares: bool = False

    def place(self, value: float) -> float:
        """Return how far along a value lies, as a percentage. One that is off the axis lies at its end."""
        return round(100 * min(1, max(0, (value - self.least) / (self.most - self.least))), 2)

    def __contains__(self, value: float) -> bool:
        return self.least - 1e-9 <= value <= self.most + 1e-9

    @property
    def ticks(self) -> list[tuple[str, float]]:
        """The label and the place of each tick."""
        values = (self.least + n * self.step for n in range(round((self.most - self.least) / self.step) + 1))
        return [(_format_tick(round(value, 12) + 0.0, self.shares), self.place(value)) for value in values]


@dataclass(frozen=True)
class BarRow:
    """One row of a bar chart."""

    label: str
    spans: Sequence[tuple[float, float]]  # for each series, where its bar starts, and its width
    whisker: tuple[float, float] | None
    value: str
    cuts: Sequence[float]  # where to break a bar that runs off the axis


@dataclass(frozen=True)
class BarPlot:
    """A bar chart, ready for its template."""

    chart: Bars
    axis: Axis
    rows: Sequence[BarRow]
    marks: Sequence[float]
    mark_label: str


class Dot(NamedTuple):
    """One dot of a scatter chart."""

    name: str
    tooltip: str
    x: float
    y: float
    fan: int  # px to move it by, so that it doesn't hide another
    is_off: bool


@dataclass(frozen=True)
class DotPlot:
    """A scatter chart, ready for its template."""

    chart: Scatter
    across: Axis
    up: Axis
    dots: Sequence[Dot]

    @property
    def beyond(self) -> list[str]:
        """The dots that are off the axes, in words."""
        return [f"{dot.name} ({dot.tooltip.lower()})" for dot in self.dots if dot.is_off]


@dataclass(frozen=True)
class CheckPanel:
    """How one of the designer's checks came out."""

    outcome: Outcome
    description: str
    plot: BarPlot | None


def _format_tick(value: float, shares: bool) -> str:
    if shares:
        return f"{value * 100:g}%"
    size, sign = next(((n, s) for n, s in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if abs(value) >= n), (1, ""))
    return f"{value / size:g}{sign}"


def find_usual_reach(values: Iterable[float]) -> float:
    """Return how far from zero the values reach, less the few outliers that would flatten a chart of them."""
    sizes = sorted(abs(value) for value in values if value)
    for usual in range(max(_FEWEST_USUAL, len(sizes) - max(2, len(sizes) // 8)), len(sizes)):
        if sizes[usual] > _FAR * sizes[usual - 1]:
            return sizes[usual - 1]
    return math.inf


def fit_axis(values: Iterable[float], shares: bool = False, whole: bool = False, gaps: int = _TICKS) -> Axis:
    """Return an axis with round steps that holds the values and zero. Shares never run past 100%."""
    known = [0.0, *values]
    least, most = (min(known), max(known)) if any(known) else (0.0, 1)
    size = max(10 ** math.floor(math.log10((most - least) / gaps)), 1 if whole else 0)
    multiples = (1, 2, 5, 10, 20) if whole and size == 1 else (1, 2, 2.5, 5, 10, 20)
    for step in (size * times for times in multiples):
        first, last = math.floor(least / step + 1e-9), math.ceil(most / step - 1e-9)
        if last - first <= gaps and not (shares and most <= 1 < last * step - 1e-9):
            break
    return Axis(first * step, last * step, step, shares)


def plot_bars(chart: Bars, marks: Sequence[float] | None = None, most: float = 0) -> BarPlot:
    """Place bars on an axis that reaches `most`. `marks` replace the chart's, under its bare `mark_name`."""
    values = [value for bar in chart.bars for value in bar.values]
    reach = find_usual_reach(values)
    usual = [bar for bar in chart.bars if max(map(abs, bar.values)) <= reach]
    ends = [end for bar in usual for end in (*bar.values, *(bar.interval or ()))]
    ends += (math.copysign(_OUTLIER_ROOM * reach, value) for value in values if abs(value) > reach)
    whole = not chart.shares and all(value % 1 == 0 for value in values)
    if marks is None:
        marks = [] if chart.mark is None else [chart.mark]
    axis = fit_axis([*ends, *marks, most], chart.shares, whole)
    signed = min(values, default=0) < 0

    def show(value: float) -> str:
        text = percent(value) if chart.shares else format_decimal(value, 0 if whole else 2)
        return f"+{text}" if signed and round(value, 2) > 0 else text

    def plot(bar: Bar) -> BarRow:
        spans = [(axis.place(min(n, 0)), round(abs(axis.place(n) - axis.place(0)), 2)) for n in bar.values]
        whisker = bar.interval and (axis.place(bar.interval[0]), axis.place(bar.interval[1]))
        cuts = [92 if value > 0 else 8 for value in bar.values if value not in axis]
        return BarRow(bar.label, spans, None if cuts else whisker, " / ".join(map(show, bar.values)), cuts)

    named = chart.mark_name if chart.mark is None else f"{chart.mark_name or 'Marked'}: {show(chart.mark)}"
    return BarPlot(chart, axis, list(map(plot, chart.bars)), list(map(axis.place, marks)), named)


def plot_dots(chart: Scatter) -> DotPlot:
    """Place a scatter chart's dots, fanning out those that would hide each other."""
    xs, ys = [x for _, x, _ in chart.points], [y for _, _, y in chart.points]
    widest, highest = find_usual_reach(xs), find_usual_reach(ys)
    across = fit_axis((min(x, _OUTLIER_ROOM * widest) for x in xs), gaps=6)
    up = fit_axis((min(y, _OUTLIER_ROOM * highest) + 0.5 for y in ys), whole=True, gaps=7)
    dots, crowd = [], Counter[tuple[int, int]]()
    for name, x, y in chart.points:
        spot = (round(across.place(x) / 2), y)
        rank = crowd[spot] % 5
        crowd[spot] += 1
        offset = _FAN * ((rank + 1) // 2) * (-1) ** rank  # to each side in turn
        tooltip = f"{chart.across} {x:.1f}, {chart.up.lower()} {y}"
        is_off = x not in across or y not in up
        dots.append(Dot(name, tooltip, across.place(x), round(100 - up.place(y), 2), offset, is_off))
    return DotPlot(chart, across, up, dots)


def make_check_panels(outcomes: Sequence[Outcome]) -> Iterator[CheckPanel]:
    """Yield a panel for each check, with those that fail first."""
    for outcome in sorted(outcomes, key=lambda outcome: outcome.ok):
        check = outcome.check
        plot = _plot_odds(outcome, check) if isinstance(check, OddsCheck) else None
        yield CheckPanel(outcome, _describe_check(check), plot)


def _describe_check(check: Check) -> str:
    if isinstance(check, OddsCheck):
        wants = ", and ".join(want.description for want in check.wants)
        return f"In {check.description}, the chance of {wants}."
    if "sum" in check.typed:
        return f"Adds up {check.typed['sum']} in {check.description}."
    return f"{'Looks up' if 'refers' in check.typed else 'Counts'} {check.description}."


def _plot_odds(outcome: Outcome, check: OddsCheck) -> BarPlot | None:
    if not outcome.odds:
        return None
    by_want = zip(check.wants, outcome.odds_by_want, strict=False)
    alone = [(f"Alone: {want.description}", odds) for want, odds in by_want]
    rows = [("All at once" if alone else "Odds", outcome.odds), *alone]
    bars = tuple(Bar(label, (float(odds.chance),)) for label, odds in rows)
    bounds = (check.bounds.least, check.bounds.most) if check.bounds else ()
    ends = [float(end) for end in bounds if end is not None]
    plot = plot_bars(Bars("", ("Odds",), bars, mark_name=f"Wanted: {outcome.wanted}"), ends, 1)
    return replace(plot, rows=[replace(plot.rows[0], value=outcome.found.partition(" (")[0]), *plot.rows[1:]])
