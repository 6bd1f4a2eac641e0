"""Pieces and entries by any text: typed in their file, printed on them, or said of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckwright.layout.shapes import Group, Run, Shape
from deckwright.preview.entries import Entries
from deckwright.preview.shown import Shown


def searchable(pieces: Mapping[str, Shown], entries: Entries, view: Mapping[str, Any]) -> dict[str, str]:
    """All the text of each piece and each entry, by its key."""
    typed = {key: " ".join(_texts(entry.typed)) for key, entry in entries.by_key.items()}
    found = dict(typed)
    for each in (each for deck in view["decks"] for each in deck["pieces"] if each["key"] in pieces):
        drawn = pieces[each["key"]].faces.drawn
        said = [view["findings"][number][key] for number in each["findings"] for key in ("code", "message")]
        # What is on every back would match every piece, so a back is found by its fields alone.
        texts = [
            each["id"],
            typed.get(each["entry"], ""),
            *_printed(drawn.front.shapes),
            *each["captions"],
            *said,
        ]
        found[each["key"]] = " ".join(texts)
    return {key: _folded(text) for key, text in found.items()}


def matching(texts: Mapping[str, str], asked: str) -> list[str]:
    """Those with every word, whatever its case and accents."""
    words = _folded(asked).split()
    return [key for key, text in texts.items() if all(word in text for word in words)]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'")
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f" and letter != "\xad")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from {value, getattr(value, "shown", value)}
    elif value:
        items: Iterable[Any] = value.values() if isinstance(value, dict) else value
        yield from (text for item in items for text in _texts(item))


def _printed(shapes: Sequence[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Run):
            yield shape.text
        elif isinstance(shape, Group):
            yield from _printed(shape.shapes)
