"""Lists of words, parted into pages for the common layout `word-page`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deckwright.core.located import Location
from deckwright.core.pieces import Piece
from deckwright.rules.interface import Record
from deckwright.words.alphabet import BUILT_IN
from deckwright.words.source import WordSource

# In characters. The layout shrinks its type until they fit, to about 9 points for a page this full.
_PAGE, _HEADING = 7_000, 300


class Section(NamedTuple):
    fields: Record  # of its heading
    words: Sequence[str]
    at: Location


def word_pages(name: str, sections: Iterable[Section]) -> list[Piece]:
    """`name` is that of the label at their top. A section is parted only if it is longer than a page."""
    pages: list[list[Section]] = []
    room = 0
    for part in (part for section in sections for part in _parts(section)):
        if (size := _HEADING + sum(len(word) + 2 for word in part.words)) > room:
            pages, room = [*pages, []], _PAGE
        pages[-1].append(part)
        room -= size
    return [
        Piece(
            f"{name}-{number}",
            {"label": name, "sections": [part.fields | {"words": ", ".join(part.words)} for part in page]},
            page[0].at,
            front="word-page",
        )
        for number, page in enumerate(pages, 1)
    ]


def own_list_pages(source: WordSource, at: Location) -> list[Piece]:
    """By length, which is how a word is looked for."""
    by_length = groupby(sorted(source.listed, key=len), key=len)
    return word_pages(
        "word_list",
        (Section({"name": "", "length": n}, source.in_order(list(words)), at) for n, words in by_length),
    )


def prints_anywhere(source: WordSource) -> bool:
    """Whether the list is short, and needs only the built-in fonts: then printing it unasked can't fail."""
    return bool(source.to_cover) and all(map(BUILT_IN.fullmatch, source.in_order(source.listed)))


def _parts(section: Section) -> Iterator[Section]:
    start = size = 0
    for place, word in enumerate(section.words):
        if (size := size + len(word) + 2) > _PAGE - _HEADING:
            yield section._replace(words=section.words[start:place])
            start, size = place, len(word) + 2
    yield section._replace(words=section.words[start:])
