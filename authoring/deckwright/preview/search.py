"""Finding pieces and entries by any text: typed in their file, printed on them, or said of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckwright.layout.shapes import Group, Run, Shape
from deckwright.preview.entries import EntryIndex
from deckwright.preview.faces import ShownPiece


def index_texts(
    pieces: Mapping[str, ShownPiece], entries: EntryIndex, view: Mapping[str, Any]
) -> dict[str, str]:
    """Return all the text of each piece and each entry, by its key."""
    typed = {key: " ".join(_list_typed_texts(entry.typed)) for key, entry in entries.by_key.items()}
    found = dict(typed)
    for each in (each for deck in view["decks"] for each in deck["pieces"] if each["key"] in pieces):
        drawn = pieces[each["key"]].faces.drawn
        said = [view["findings"][number][key] for number in each["findings"] for key in ("code", "message")]
        # What is on every back would match every piece, so a back is found by its fields alone.
        texts = [each["id"], typed.get(each["entry"], ""), *_list_printed_texts(drawn.front.shapes)]
        found[each["key"]] = " ".join([*texts, *each["captions"], *said])
    return {key: _fold(text) for key, text in found.items()}


def find_matches(texts: Mapping[str, str], query: str) -> list[str]:
    """Return the keys whose text has every word of the query, whatever its case and accents."""
    words = _fold(query).split()
    return [key for key, text in texts.items() if all(word in text for word in words)]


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
