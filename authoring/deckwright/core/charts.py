"""Results as plain data, which the terminal and the report each draw in their own way."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Bar:
    label: str
    values: tuple[float, ...]  # one for each series
    interval: tuple[float, float] | None = None  # 95%, of the first value


@dataclass(frozen=True)
class Bars:
    title: str
    series: tuple[str, ...]
    bars: tuple[Bar, ...]
    shares: bool = True  # show as percentages
    mark: float | None = None  # a threshold or a fair share
    note: str = ""


@dataclass(frozen=True)
class Scatter:
    """Whole numbers (up) against shares, or other amounts (across)."""

    title: str
    across: str
    up: str
    points: tuple[tuple[str, float, int], ...]
    note: str = ""
    shares: bool = True


Chart = Table | Bars | Scatter
