"""Running text as plain data: what a Markdown file says, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from deckwright.core.located import Location


class Words(NamedTuple):
    text: str
    at: Location
    bold: bool = False
    italic: bool = False
    code: bool = False
    literal: bool = False  # no sign in it means anything


class Illustration(NamedTuple):
    source: str  # a file, or a piece
    at: Location
    caption: str = ""
    width: str = ""  # a length, or a share of the line
    alone: bool = False  # no words share its line


@dataclass(frozen=True)
class Paragraph:
    parts: tuple[Words | Illustration, ...]
    at: Location
    heading: int = 0  # its level, if it is one


@dataclass(frozen=True)
class Items:
    items: tuple[tuple["Block", ...], ...]
    at: Location
    start: int | None = None  # the first one's number, if they are numbered
    tight: bool = True


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Paragraph, ...], ...]  # the first is the heading
    aligns: tuple[str, ...]  # left, center, right, or blank
    at: Location


@dataclass(frozen=True)
class Aside:
    """A quotation, or text that is set as it was typed."""

    blocks: tuple["Block", ...]
    at: Location


@dataclass(frozen=True)
class Break:
    at: Location
    page: bool = False  # or else a rule


Block = Paragraph | Items | Table | Aside | Break


def list_illustrations(blocks: Iterable[Block]) -> Iterator[Illustration]:
    """Yield every illustration in the blocks, however deep."""
    for block in blocks:
        match block:
            case Paragraph():
                yield from (part for part in block.parts if isinstance(part, Illustration))
            case Items(groups) | Table(groups):
                for group in groups:
                    yield from list_illustrations(group)
            case Aside():
                yield from list_illustrations(block.blocks)
