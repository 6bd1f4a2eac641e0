"""A rulebook's text as plain data: the blocks of a Markdown file, each with its location."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from deckwright.core.located import Location


class InlineText(NamedTuple):
    """A stretch of text in one style."""

    text: str
    at: Location
    bold: bool = False
    italic: bool = False
    code: bool = False
    literal: bool = False  # escaped, so nothing in it is read as markup


class Illustration(NamedTuple):
    """A picture in the text: `![caption](source)`."""

    source: str  # a file, or a piece
    at: Location
    caption: str = ""
    width: str = ""  # a length, or a share of the line
    alone: bool = False  # no words share its line


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, a heading or a table's cell."""

    parts: tuple[InlineText | Illustration, ...]
    at: Location
    heading: int = 0  # a heading's level; 0 for other text


@dataclass(frozen=True)
class ItemList:
    """A bulleted or numbered list. Each item holds blocks of its own."""

    items: tuple[tuple["Block", ...], ...]
    at: Location
    start: int | None = None  # the first one's number, if they are numbered
    tight: bool = True  # no blank lines between the items


@dataclass(frozen=True)
class ProseTable:
    """A table in the text."""

    rows: tuple[tuple[Paragraph, ...], ...]  # the first is the heading
    aligns: tuple[str, ...]  # for each column: left, center, right, or blank
    at: Location


@dataclass(frozen=True)
class Aside:
    """A quotation, or text that is set as it was typed."""

    blocks: tuple["Block", ...]
    at: Location


@dataclass(frozen=True)
class Break:
    """A horizontal rule, or a page break."""

    at: Location
    page: bool = False


Block = Paragraph | ItemList | ProseTable | Aside | Break


def list_illustrations(blocks: Iterable[Block]) -> Iterator[Illustration]:
    """Yield every illustration in the blocks, however deep."""
    for block in blocks:
        match block:
            case Paragraph():
                yield from (part for part in block.parts if isinstance(part, Illustration))
            case ItemList(groups) | ProseTable(groups):
                for group in groups:
                    yield from list_illustrations(group)
            case Aside():
                yield from list_illustrations(block.blocks)
