"""Values that carry who typed them through a template, so that a problem is reported at that line.

An origin is a label's or the title's place, or THE_CARD. A plain value has none: it is the layout's own.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from deckwright.core.located import Location

# Whichever card is being drawn. Cards that come out the same share one face, so it can't be a real place.
THE_CARD = Location("the card")

Part = tuple[str, Location | None]
_MOST_PARTS = 64  # a text of more has one origin, so that looking through them costs nothing


class Traced(str):
    __slots__ = ()

    def __str__(self) -> str:  # Jinja passes all that it prints through `str`
        return self

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        part: str = made_from(super().__getitem__(place), self)
        return part


class CardText(Traced):
    __slots__ = ()


class _Parted(Traced):
    __slots__ = ("parts",)
    parts: list[Part]


class CardInt(int):
    __slots__ = ()


class CardFloat(float):
    __slots__ = ()


_THE_CARDS = (CardText, CardInt, CardFloat)


def bare(text: str) -> str:
    """Without its origins."""
    return str.__str__(text)


def typed_at(text: str, at: Location) -> str:
    return from_parts([(text, at)])


def parts_of(text: str) -> list[Part]:
    if isinstance(text, _Parted):
        return text.parts
    return [(bare(text), THE_CARD if isinstance(text, CardText) else None)]


def from_parts(parts: Iterable[Part]) -> str:
    kept = list(parts)
    text = _Parted("".join([own for own, _ in kept]))
    text.parts = [part for part in kept if part[0]] or kept[:1]
    if len(text.parts) > _MOST_PARTS:
        text.parts = [(bare(text), next(iter(origins(text)), None))]
    return text


def joined(texts: Iterable[str]) -> str:
    texts = list(texts)
    if not any(isinstance(text, Traced) for text in texts):
        return "".join(texts)
    return from_parts(part for text in texts for part in parts_of(text))


def origins(*values: Any) -> list[Location]:
    """The card's first: the rest is the same on every card, so where one card fails, it is the likeliest."""
    found: dict[Location, None] = {}
    for value in values:
        if isinstance(value, _THE_CARDS):
            found[THE_CARD] = None
        elif isinstance(value, _Parted):
            found.update((origin, None) for _, origin in value.parts if origin)
    return sorted(found, key=lambda origin: origin != THE_CARD)


def made_from(result: Any, *sources: Any) -> Any:
    """The result of working on some values, with their origin."""
    if type(result) not in (str, int, float, list) or not (found := origins(*sources)):
        return result
    if isinstance(result, list):  # as `split` gives
        return [_given(item, found[0]) if type(item) is str else item for item in result]
    if not isinstance(result, str):
        return result if found[0] != THE_CARD else (CardInt if isinstance(result, int) else CardFloat)(result)
    if len(sources) == 1 and isinstance(sources[0], _Parted) and len(result) == len(sources[0]):
        letters = iter(result)  # as after a change of case, each part stands where it stood
        return from_parts(("".join(next(letters) for _ in own), at) for own, at in sources[0].parts)
    return _given(result, found[0])


def _given(text: str, origin: Location) -> str:
    return CardText(text) if origin == THE_CARD else typed_at(text, origin)


def part_with(text: str, wanted: str) -> str:
    """The first part of the text that holds this; the whole, if it lies across several."""
    return next((from_parts([part]) for part in parts_of(text) if wanted in part[0]), text)
