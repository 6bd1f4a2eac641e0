"""A designer's own checks, as the report shows them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from deckwright.checks.model import Chance, Check, Outcome
from deckwright.core.charts import Bar, Bars, Scatter
from deckwright.core.wording import decimal, percent

# --- Charts placed on their axes. Places are percentages, so its text keeps its size at any width.

_TICKS = 4  # gaps between them, at most: their labels must fit a phone
_FAN = 7  # px between dots that would hide each other


@dataclass(frozen=True)
class Axis:
    least: float
    most: float
    step: float
    shares: bool = False

    def at(self, value: float) -> float:
        return round(100 * (value - self.least) / (self.most - self.least), 2)

    @property
    def ticks(self) -> list[tuple[str, float]]:
        values = (self.least + n * self.step for n in range(round((self.most - self.least) / self.step) + 1))
        return [(_tick(round(value, 12) + 0.0, self.shares), self.at(value)) for value in values]


@dataclass(frozen=True)
class Row:
    label: str
    spans: Sequence[tuple[float, float]]  # for each series, where its bar starts, and its width
    whisker: tuple[float, float] | None
    value: str


@dataclass(frozen=True)
class BarPlot:
    chart: Bars
    axis: Axis
    rows: Sequence[Row]
    marks: Sequence[float]
    mark_words: str


@dataclass(frozen=True)
class DotPlot:
    chart: Scatter
    across: Axis
    up: Axis
    dots: Sequence[tuple[str, str, float, float, int]]  # its name, its words, x, y, and px to fan it out by


def _tick(value: float, shares: bool) -> str:
    if shares:
        return f"{value * 100:g}%"
    size, sign = next(((n, s) for n, s in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if abs(value) >= n), (1, ""))
    return f"{value / size:g}{sign}"


def axis_for(values: Iterable[float], shares: bool = False, whole: bool = False, gaps: int = _TICKS) -> Axis:
    """With round steps. It always holds zero, and shares never run on past 100%."""
    known = [0.0, *values]
    least, most = min(known), max(known) if any(known) else 1
    size = max(10 ** math.floor(math.log10((most - least) / gaps)), whole)
    for step in (size * times for times in (1, 2, *([] if whole and size == 1 else [2.5]), 5, 10, 20)):
        first, last = math.floor(least / step + 1e-9), math.ceil(most / step - 1e-9)
        if last - first <= gaps and not (shares and most <= 1 < last * step - 1e-9):
            break
    return Axis(first * step, last * step, step, shares)


def bar_plot(chart: Bars, marks: Sequence[float] | None = None, most: float = 0) -> BarPlot:
    """`marks` replace the chart's one; its `mark_name` then says all. The axis reaches `most`."""
    values = [value for bar in chart.bars for value in bar.values]
    ends = [end for bar in chart.bars for end in bar.interval or ()]
    whole = not chart.shares and all(value % 1 == 0 for value in values)
    lines = marks if marks is not None else [] if chart.mark is None else [chart.mark]
    axis, signed = axis_for([*values, *ends, *lines, most], chart.shares, whole), min(values, default=0) < 0

    def words(value: float) -> str:
        text = percent(value) if chart.shares else decimal(value, 0 if whole else 2)
        return f"+{text}" if signed and round(value, 2) > 0 else text

    rows = [
        Row(
            bar.label,
            [(axis.at(min(value, 0)), round(abs(axis.at(value) - axis.at(0)), 2)) for value in bar.values],
            bar.interval and (axis.at(bar.interval[0]), axis.at(bar.interval[1])),
            " / ".join(map(words, bar.values)),
        )
        for bar in chart.bars
    ]
    named = chart.mark_name if chart.mark is None else f"{chart.mark_name or 'Marked'}: {words(chart.mark)}"
    return BarPlot(chart, axis, rows, [axis.at(line) for line in lines], named)


def dot_plot(chart: Scatter) -> DotPlot:
    across = axis_for((value for _, value, _ in chart.points), gaps=6)
    up = axis_for((value + 0.5 for _, _, value in chart.points), whole=True, gaps=7)
    dots, crowd = [], Counter[tuple[int, int]]()
    for name, x, y in chart.points:
        place = crowd[spot := (round(across.at(x) / 2), y)] % 5
        crowd[spot] += 1
        words = f"{chart.across} {x:.1f}, {chart.up.lower()} {y}"
        dots.append(
            (name, words, across.at(x), round(100 - up.at(y), 2), _FAN * ((place + 1) // 2) * (-1) ** place)
        )
    return DotPlot(chart, across, up, dots)


# --- A designer's own checks, as the report shows them.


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
