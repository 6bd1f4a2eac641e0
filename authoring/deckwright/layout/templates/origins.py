"""Values that carry who typed them through a template, so that a problem is reported at that line.

An origin is a label's or the title's place, or THE_CARD. A plain value has none: it is the layout's own.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from deckwright.core.located import Location
from deckwright.formats.formatted import ShownFloat, ShownInt

# Whichever card is being drawn. Cards that come out the same share one face, so it can't be a real place.
THE_CARD = Location("the card")

Part = tuple[str, Location | None]
# Past these, a text or a list has a single origin, so that a template can't make tracing it slow.
_MOST_PARTS, _MOST_ITEMS = 8, 100


class Traced(str):
    __slots__ = ()

    def __str__(self) -> str:  # Jinja passes all that it prints through `str`
        return self

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        part: str = made_from(super().__getitem__(place), self)
        return part


class CardText(Traced):
    __slots__ = ()


class PartName(CardText):
    """The name of a part of print-and-play.pdf, as a guide sees it.

    A game can gain parts that its designer's guide has never heard of. So where the guide looks one up in a
    table of its own, as in `icons[part.name]`, a missing key is a blank and not an error.
    """

    __slots__ = ()


class _Parted(Traced):
    __slots__ = ("origins", "parts")
    origins: list[Location]
    parts: list[Part]


class Dressed(_Parted):
    """Text that holds a workbook's cell as it shows. A length or a file's name needs the cell's value."""

    __slots__ = ("undressed",)
    undressed: str

    def __repr__(self) -> str:
        return f"{self.undressed!r} shown as {bare(self)!r}"


class CardInt(int):
    __slots__ = ()


class CardFloat(float):
    __slots__ = ()


_THE_CARDS = (CardText, CardInt, CardFloat, ShownInt, ShownFloat)


def named_plainly(*kinds: type) -> None:
    """Python names a value's type when a template fails on it, and a designer is shown that."""
    for kind in kinds:
        kind.__name__ = kind.__mro__[-2].__name__


named_plainly(PartName, _Parted, Dressed, *_THE_CARDS)


def bare(text: str) -> str:
    """Without its origins."""
    return str.__str__(text)


def typed_at(text: str, at: Location) -> str:
    typed = _Parted(text)
    typed.origins, typed.parts = [at], [(bare(text), at)]
    return typed


def parts_of(text: str) -> list[Part]:
    if isinstance(text, _Parted):
        return text.parts
    return [(bare(text), THE_CARD if isinstance(text, CardText) else None)]


def from_parts(parts: Iterable[Part]) -> str:
    kept: list[Part] = []
    for own, origin in parts:
        if kept and (origin == kept[-1][1] or not own.strip()):
            kept[-1] = (kept[-1][0] + own, kept[-1][1])
        elif kept and not kept[-1][0].strip():
            kept[-1] = (kept[-1][0] + own, origin)
        else:
            kept.append((own, origin))
    text = _Parted("".join([own for own, _ in kept]))
    text.origins = _card_first(origin for _, origin in kept if origin)
    text.parts = kept if len(kept) <= _MOST_PARTS else [(bare(text), text.origins[0])]
    return text


def joined(texts: Iterable[str]) -> str:
    texts = list(texts)
    if not any(isinstance(text, Traced) for text in texts):
        return "".join(texts)
    whole = from_parts(part for text in texts for part in parts_of(text))
    if any(isinstance(text, Dressed) for text in texts):
        return str(dressed(whole, joined(map(undressed, texts))))
    return whole


def dressed(shown: str, value: str, kind: type[Dressed] = Dressed) -> Any:
    text = kind(bare(shown))
    text.origins, text.parts, text.undressed = origins(shown), parts_of(shown), value
    return text


def undressed(text: str) -> str:
    return text.undressed if isinstance(text, Dressed) else text


def _card_first(found: Iterable[Location]) -> list[Location]:
    """The rest is the same on every card, so where one card fails, its own text is the likeliest cause."""
    return sorted(dict.fromkeys(found), key=THE_CARD.__ne__)[:_MOST_PARTS]


def origins(*values: Any) -> list[Location]:
    found: list[Location] = []
    for value in values:
        if isinstance(value, _THE_CARDS):
            found.append(THE_CARD)
        elif isinstance(value, _Parted):
            found += value.origins
    return found if len(values) == 1 else _card_first(found)


def made_from(result: Any, *sources: Any) -> Any:
    """The result of working on some values, with their origin."""
    if type(result) not in (str, int, float, list) or not (found := origins(*sources)):
        return result
    if isinstance(result, int | float):
        return result if found[0] != THE_CARD else (CardInt if isinstance(result, int) else CardFloat)(result)
    source = (
        sources[0]
        if len(sources) == 1 and isinstance(sources[0], _Parted) and len(sources[0].parts) > 1
        else None
    )
    if isinstance(result, str):
        # As after a change of case, each part stands where it stood.
        return _cut(result, source, 0) if source and len(result) == len(source) else _given(result, found[0])
    items, position = [], 0
    for item in result:  # as `split` gives
        if type(item) is not str:
            items.append(item)
        elif source and len(result) <= _MOST_ITEMS and (start := source.find(item, position)) >= 0:
            items.append(_cut(item, source, start))
            position = start + len(item)
        else:
            items.append(_given(item, found[0]))
    return items


def _cut(text: str, source: _Parted, start: int) -> str:
    """The text, with the origins that the source has from `start` on."""
    parts, begin = [], -start
    for own, origin in source.parts:
        parts.append((text[max(0, begin) : max(0, begin + len(own))], origin))
        begin += len(own)
    return from_parts(parts)


def _given(text: str, origin: Location) -> str:
    return CardText(text) if origin == THE_CARD else typed_at(text, origin)


def part_with(text: str, wanted: str) -> str:
    """The first part of the text that holds this; the whole, if it lies across several."""
    return next((from_parts([part]) for part in parts_of(text) if wanted in part[0]), text)
