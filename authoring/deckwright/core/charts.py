"""Tables and charts as plain data, which the terminal and the report each draw in their own way."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field


@dataclass(frozen=True, kw_only=True)
class _Notes:
    """What any chart may say beside its figures."""

    conclusion: str = ""  # what the figures show, in a sentence
    deck: str = ""  # set if the labels are the ids of this deck's pieces
    terms: Mapping[str, str] = field(default_factory=dict, hash=False)  # a glossary: each term's meaning


@dataclass(frozen=True)
class Table(_Notes):
    """Rows of text under column headings."""

    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Bar:
    """One labelled row of a bar chart."""

    label: str
    values: tuple[float, ...]  # one for each series
    interval: tuple[float, float] | None = None  # the 95% confidence interval of the first value


@dataclass(frozen=True)
class Bars(_Notes):
    """A bar chart of one or more series."""

    title: str
    series: tuple[str, ...]
    bars: tuple[Bar, ...]
    shares: bool = True  # show as percentages
    mark: float | None = None  # a value to draw a line at, such as a threshold or a fair share
    note: str = ""
    _: KW_ONLY
    mark_name: str = ""  # what that line means


@dataclass(frozen=True)
class Scatter(_Notes):
    """A scatter plot of whole numbers against other amounts. `across` and `up` name its axes."""

    title: str
    across: str
    up: str
    points: tuple[tuple[str, float, int], ...]  # label, across, up
    note: str = ""


Chart = Table | Bars | Scatter
