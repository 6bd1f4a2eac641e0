"""Finding pieces and entries by any text: typed in their file, printed on them, or said of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from deckwright.layout.shapes import Group, Run, Shape
from deckwright.preview.entries import EntryIndex
from deckwright.preview.faces import ShownPiece


class SearchText(NamedTuple):
    """What a piece or an entry is found by."""

    names: list[str]
    text: str


def index_texts(
    pieces: Mapping[str, ShownPiece], entries: EntryIndex, view: Mapping[str, Any]
) -> dict[str, SearchText]:
    """Return the names and all the text of each piece and each entry, by its key."""
    typed = {
        key: SearchText(entry.names or [entry.name], " ".join(_list_typed_texts(entry.typed)))
        for key, entry in entries.by_key.items()
    }
    found = {}
    for each in (each for deck in view["decks"] for each in deck["pieces"] if each["key"] in pieces):
        drawn, entry = pieces[each["key"]].faces.drawn, typed.get(each["entry"], SearchText([], ""))
        said = [view["findings"][number][key] for number in each["findings"] for key in ("code", "message")]
        # What is on every back would match every piece, so a back is found by its fields alone.
        texts = [each["id"], entry.text, *_list_printed_texts(drawn.front.shapes), *each["captions"], *said]
        found[each["key"]] = SearchText([each["id"], *entry.names], " ".join(texts))
    return {
        key: SearchText([*map(_fold, names)], _fold(text)) for key, (names, text) in (found | typed).items()
    }


def find_matches(texts: Mapping[str, SearchText], query: str) -> list[str]:
    """Return the keys whose text has every word of the query, whatever its case and accents.

    First come those with just that name, and then those whose names have the words.
    """
    words = _fold(query).split()

    def rank(key: str) -> tuple[bool, bool]:
        names = texts[key].names
        return words not in map(str.split, names), not any(
            all(word in name for word in words) for name in names
        )

    return sorted((key for key, each in texts.items() if all(word in each.text for word in words)), key=rank)


def _fold(text: str) -> str:
    """Drop case, accents and soft hyphens, and straighten apostrophes."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'")
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f" and letter != "\xad")


def _list_typed_texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from {value, getattr(value, "shown", value)}
    elif value:
        items: Iterable[Any] = value.values() if isinstance(value, dict) else value
        yield from (text for item in items for text in _list_typed_texts(item))


def _list_printed_texts(shapes: Sequence[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Run):
            yield shape.text
        elif isinstance(shape, Group):
            yield from _list_printed_texts(shape.shapes)
