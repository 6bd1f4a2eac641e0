"""Values that carry who typed them through a template, so that a problem is reported at that line.

An origin is a label's or the title's place, or THE_CARD. A plain value has none: it is the layout's own.
A cell's styles travel the same way, beside the text and not in it, so that only what prints it sees them.
"""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

from deckwright.core.emphasis import PLAIN, Look, apply_looks, strip_marks
from deckwright.core.located import Location

# Whichever card is being drawn. Cards that come out the same share one face, so it can't be a real place.
# A copy of it may name one of the card's fields as its `cell`.
THE_CARD = Location("the card")

_Part = tuple[str, Location | None]
# Past these, a text or a list has a single origin, so that a template can't make tracing it slow.
_MOST_PARTS, _MOST_ITEMS = 8, 100


class Traced(str):
    """A string that knows its origin, and passes it on to its slices."""

    __slots__ = ()
    looks: Sequence[Look] = ()  # of each character, if any is styled

    def __str__(self) -> str:  # Jinja passes all that it prints through `str`
        return self

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        text = str(inherit_origins(super().__getitem__(place), self))
        if not self.looks:
            return text
        looks = self.looks[place] if isinstance(place, slice) else [self.looks[int(place)]]
        return make_formatted(text, text, looks)


class CardText(Traced):
    """Text from the card that is being drawn."""

    __slots__ = ()


class PartName(CardText):
    """The name of a part of print-and-play.pdf, as a guide sees it.

    A game can gain parts that its designer's guide has never heard of. So where the guide looks one up in a
    table of its own, as in `icons[part.name]`, a missing key is a blank and not an error.
    """

    __slots__ = ()


class _TracedParts(Traced):
    """Text with an origin for each of its parts."""

    __slots__ = ("origins", "parts")
    origins: list[Location]
    parts: list[_Part]


class TracedCell(_TracedParts):
    """Text that holds a workbook's cell as it is shown. A length or a file's name needs its `value`."""

    value: str

    def __repr__(self) -> str:
        return f"{self.value!r} shown as {apply_looks(self, self.looks) or strip_origins(self)!r}"


class _FormattedCardText(TracedCell, CardText):
    """A `TracedCell` that is all the card's, and so may still be one of its numbers."""


class CardInt(int):
    """A whole number from the card that is being drawn."""

    __slots__ = ()


class CardFloat(float):
    """Any other number from the card that is being drawn."""

    __slots__ = ()


_CARD_TYPES = (CardText, CardInt, CardFloat)


def use_builtin_names(*kinds: type) -> None:
    """Name each class after its built-in base, since a designer sees that name when a template fails."""
    for kind in kinds:
        kind.__name__ = kind.__mro__[-2].__name__


use_builtin_names(PartName, _TracedParts, TracedCell, _FormattedCardText, *_CARD_TYPES)


def strip_origins(text: str) -> str:
    """Return the text as a plain `str`."""
    return str.__str__(text)


def mark_origin(text: str, at: Location) -> str:
    """Return the text, marked as typed at that place."""
    typed = _TracedParts(text)
    typed.origins, typed.parts = [at], [(strip_origins(text), at)]
    return typed


def list_parts(text: str) -> list[_Part]:
    """Return the parts of a text, each with its origin."""
    if isinstance(text, _TracedParts):
        return text.parts
    return [(strip_origins(text), THE_CARD if isinstance(text, CardText) else None)]


def join_parts(parts: Iterable[_Part]) -> str:
    """Join parts into one traced text. Blank parts, and neighbours with one origin, are merged."""
    kept: list[_Part] = []
    for own, origin in parts:
        if kept and (origin == kept[-1][1] or not own.strip()):
            kept[-1] = (kept[-1][0] + own, kept[-1][1])
        elif kept and not kept[-1][0].strip():
            kept[-1] = (kept[-1][0] + own, origin)
        else:
            kept.append((own, origin))
    text = _TracedParts("".join([own for own, _ in kept]))
    text.origins = _sort_card_first(origin for _, origin in kept if origin)
    text.parts = kept if len(kept) <= _MOST_PARTS else [(strip_origins(text), text.origins[0])]
    return text


def join_traced(texts: Iterable[str]) -> str:
    """Join texts, and keep their origins."""
    texts = list(texts)
    if not any(isinstance(text, Traced) for text in texts):
        return "".join(texts)
    whole = join_parts(part for text in texts for part in list_parts(text))
    if any(isinstance(text, TracedCell) for text in texts):
        looks = [look for text in texts for look in get_looks(text) or [PLAIN] * len(text)]
        return make_formatted(whole, join_traced(map(unformat, texts)), looks)
    return whole


def make_formatted(shown: str, value: str, looks: Sequence[Look] = ()) -> str:
    """Return a cell that prints as `shown`, with these looks, and stands for `value`."""
    text = (_FormattedCardText if isinstance(shown, CardText) else TracedCell)(strip_origins(shown))
    text.origins, text.parts, text.value = list_origins(shown), list_parts(shown), unformat(value)
    text.looks = looks if looks.count(PLAIN) < len(looks) else ()
    return text


def get_looks(value: Any) -> Sequence[Look]:
    """Return the look of each of a text's characters, or none if it has no styles."""
    return value.looks if isinstance(value, Traced) else ()


def add_marks(text: str) -> str:
    """Return the text with its styles as marks, for the typesetter. Any typed marks are dropped."""
    if not get_looks(text) and strip_marks(text) == text:
        return text
    looks = iter(get_looks(text) or [PLAIN] * len(text))
    return join_parts((apply_looks(own, looks), origin) for own, origin in list_parts(text))


def _copy_looks(text: str, source: Any, start: int) -> str:
    """Return a text that was made from the source, from `start` on, with the source's looks.

    Its case may differ, and it may have gained characters, such as the backslashes of `literal`.
    """
    if not (old := get_looks(source)):
        return text
    span = slice(max(start, 0), max(start, 0) + len(text))
    pairs = zip(strip_origins(source)[span], old[span], strict=True)
    letters = [(letter, look) for sign, look in pairs for letter in sign.upper()]  # ß becomes SS
    looks, place = [], 0
    for sign in text:
        letter, look = letters[place % len(letters)]  # a text that is repeated starts again
        looks.append(look)
        if len(text) == len(source) or sign.upper()[0] == letter:
            place += len(sign.upper())
    return make_formatted(text, text, looks)


def unformat(text: str) -> str:
    """Return the text with any workbook cell in it as its value, not as it is shown."""
    return text.value if isinstance(text, TracedCell) else text


def _sort_card_first(found: Iterable[Location]) -> list[Location]:
    """Put the card first: the rest is the same on every card, so its own text is the likeliest cause."""
    return sorted(dict.fromkeys(found), key=THE_CARD.__ne__)[:_MOST_PARTS]


def list_origins(*values: Any) -> list[Location]:
    """Return the places where these values were typed, with the likeliest cause of a problem first."""
    found: list[Location] = []
    for value in values:
        if isinstance(value, _CARD_TYPES):
            found.append(THE_CARD)
        elif isinstance(value, _TracedParts):
            found += value.origins
    return found if len(values) == 1 else _sort_card_first(found)


def inherit_origins(result: Any, *sources: Any) -> Any:
    """Return the result of working on some values, marked with their origin."""
    if type(result) not in (str, int, float, list) or not (found := list_origins(*sources)):
        return result
    if isinstance(result, int | float):
        return result if found[0] != THE_CARD else (CardInt if isinstance(result, int) else CardFloat)(result)
    only = sources[0] if len(sources) == 1 and isinstance(sources[0], str) else ""
    source = only if isinstance(only, _TracedParts) and len(only.parts) > 1 else None
    if isinstance(result, str):
        # As after a change of case, each part stands where it stood.
        if source and len(result) == len(source):
            return _copy_looks(_copy_origins(result, source, 0), source, 0)
        text = _give_origin(result, found[0])
        return _copy_looks(text, only, only.find(result)) if get_looks(only) else text
    items, position = [], 0
    is_followed = get_looks(only) or (source and len(result) <= _MOST_ITEMS)
    for item in result:  # as `split` gives
        if type(item) is not str:
            items.append(item)
        elif is_followed and (start := only.find(item, position)) >= 0:
            text = _copy_origins(item, source, start) if source else _give_origin(item, found[0])
            items.append(_copy_looks(text, only, start))
            position = start + len(item)
        else:
            items.append(_give_origin(item, found[0]))
    return items


def _copy_origins(text: str, source: _TracedParts, start: int) -> str:
    """Return the text with the origins that the source has from `start` on."""
    parts, begin = [], -start
    for own, origin in source.parts:
        parts.append((text[max(0, begin) : max(0, begin + len(own))], origin))
        begin += len(own)
    return join_parts(parts)


def _give_origin(text: str, origin: Location) -> str:
    return CardText(text) if origin == THE_CARD else mark_origin(text, origin)


def find_part(text: str, wanted: str) -> str:
    """Return the first part of the text that holds `wanted`, or the whole if it lies across several."""
    return next((join_parts([part]) for part in list_parts(text) if wanted in part[0]), text)
