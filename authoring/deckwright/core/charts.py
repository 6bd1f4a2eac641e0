"""Results as plain data, which the terminal and the report each draw in their own way."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field


@dataclass(frozen=True, kw_only=True)
class _Reading:
    """What any chart may say beside its figures."""

    conclusion: str = ""  # what they come to, in words
    deck: str = ""  # whose pieces it ranks, by their ids
    terms: Mapping[str, str] = field(default_factory=dict, hash=False)  # its words, and what each means


@dataclass(frozen=True)
class Table(_Reading):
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
class Bars(_Reading):
    title: str
    series: tuple[str, ...]
    bars: tuple[Bar, ...]
    shares: bool = True  # show as percentages
    mark: float | None = None  # a threshold or a fair share
    note: str = ""
    _: KW_ONLY
    mark_name: str = ""


@dataclass(frozen=True)
class Scatter(_Reading):
    """Whole numbers (up) against other amounts (across)."""

    title: str
    across: str
    up: str
    points: tuple[tuple[str, float, int], ...]
    note: str = ""


Chart = Table | Bars | Scatter
