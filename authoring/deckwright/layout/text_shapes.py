"""Text in a layout, turned into the shapes of a face, with each mistake put at the line that caused it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import error
from deckwright.core.lengths import POINT
from deckwright.core.wording import choose_from, listed, quoted
from deckwright.layout import picture_shapes
from deckwright.layout.colours import colour
from deckwright.layout.shapes import WHITE, Colour, Frame, Shape
from deckwright.layout.templates.origins import (
    THE_CARD,
    bare,
    from_parts,
    made_from,
    origins,
    part_with,
    parts_of,
)
from deckwright.layout.text import unicode
from deckwright.layout.text.families import BOLD, ITALIC
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.markup import SETTINGS, Span, read_markup
from deckwright.layout.text.placing import placed
from deckwright.layout.text.style import Align, Stretch, TextStyle
from deckwright.layout.text.typesetting import Setting, Text
from deckwright.layout.text.unicode import can_hyphenate, language_tag
from deckwright.layout.values import ACROSS, DOWN, Values

_ALIGNS = {
    "start": Align(),
    **{name: Align(across, across) for name, across in ACROSS.items()},
    "end": Align(1, 0),
    "justify": Align(justified=True),
}
_DIRECTIONS: Mapping[str, bool | None] = {"auto": None, "ltr": False, "rtl": True}
_SHARE = re.compile(r"([0-9]{1,4}(?:\.[0-9]*)?) ?%")
_LEAST_SCALE, _MOST_SCALE = 0.1, 20
_SPECKS = 3  # points
_CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
_SHORT = 40  # characters


class Wording(NamedTuple):
    """A text to be set. It still knows who typed each part of it."""

    text: str
    style: TextStyle
    variant: int = 0
    markup: bool = False


def type_style(v: Values) -> TextStyle:
    size = v.points("size", 10 * v.unit)
    least = min(size, v.points("min_size", max(0.1, size * 2 / 3)))
    family, align = v.look.family(v.setting("font", "body")), v.choice("align", _ALIGNS)
    language = language_tag(v.setting("language", v.look.language))
    outline = v.colour("outline")
    return TextStyle(
        family,
        size,
        least,
        v.colour("colour", "ink") or WHITE,
        align,
        v.choice("valign", DOWN),
        v.number("leading", 1.25, 0.5, 10),
        v.number("spacing", 0, -0.2, 5),
        v.flag("wrap", True),
        v.flag("underline"),
        v.number("paragraph_gap", 0.6, 0, 10) if "paragraph_gap" in v.shape or v.flag("markup") else None,
        v.flag("balance", align.forwards == 0.5),
        v.choice("direction", _DIRECTIONS),
        language,
        _hyphenation(v, language),
        outline,
        v.extent("outline_width", 0.07 * size * POINT, size * POINT) / (size * POINT) if outline else 0,
    )


def _hyphenation(v: Values, language: str) -> bool | None:
    if "hyphenate" not in v.shape:
        return None if can_hyphenate(language) else False
    if (wanted := v.flag("hyphenate")) and not can_hyphenate(language):
        if not language:
            remedy = "Add a line such as language: en to game.yaml."
            raise Mistake("bad-value", '"hyphenate" needs to know the language', remedy)
        remedy = "Remove hyphenate, and type a soft hyphen (U+00AD) wherever a long word may break."
        raise Mistake("bad-value", f"there are no rules to hyphenate the language {quoted(language)}", remedy)
    return wanted


def _manner(v: Values) -> tuple[TextStyle, int, bool, bool]:
    style, variant = type_style(v), BOLD * v.flag("bold") + ITALIC * v.flag("italic")
    return style, variant, v.flag("markup"), bool(v.colour("colour", "ink"))


def hyphenating(v: Values, style: TextStyle) -> TextStyle:
    return replace(style, hyphenate=True) if v.hyphenating and style.hyphenate is None else style


def wording_of(v: Values) -> Wording | None:
    """A text shape's, unless it prints nothing."""
    text = v.text("text")
    style, variant, markup, inked = v.once(_manner)
    if not (text and inked):
        return None
    v.read("text")
    return Wording(text, hyphenating(v, style), variant, markup)


def text(v: Values, frame: Frame) -> list[Shape]:
    return set_text(v, wording, frame) if (wording := wording_of(v)) else []


def shaped(v: Values, wording: Wording) -> Text:
    text, style, variant, markup = wording
    if len(text) > limits.TEMPLATE_OUTPUT:
        raise Mistake("limit", "there is far more text than a face can hold", "Shorten it.", text)
    v.budget.work.spend(10 + len(text))
    tidy = unicode.tidied(bare(text))
    spans = read_markup(tidy, variant, v.look.has_icon) if markup else [Span(tidy, variant)]
    return _text(tuple([stretch_of(v, span, wording) for span in spans]), style)


_text = lru_cache(maxsize=32)(Text)  # a stack measures its text, and then sets it


def stretch_of(v: Values, span: Span, wording: Wording) -> Stretch:
    style = wording.style
    family, ink, scale = style.family, style.colour, 1.0
    for key, value in span.settings:
        v.budget.work.spend(5)
        try:
            if key in ("colour", "color"):
                ink = colour(value, v.look.colours) or _CLEAR if value else ink
            elif key == "font":
                family = v.look.family(value) if value else family
            elif key == "size":
                scale = _scale(v, value, style.size) if value else scale
            else:
                remedy = choose_from(key, [each for each in SETTINGS if each != "color"])
                raise Mistake("bad-value", f"markup has no setting {quoted(key)}", remedy)
        except Mistake as mistake:
            mistake.about = part_with(wording.text, value if key in SETTINGS else key)
            raise
    return Stretch(span.text, family[span.style], ink, scale, span.role)


def _scale(v: Values, size: str, usual: float) -> float:
    share = _SHARE.fullmatch(size)
    scale = float(share[1]) / 100 if share else v.points_of(size) / usual
    meant_as_share = not share and scale < 0.5 and scale * usual < _SPECKS * v.unit
    if meant_as_share or not _LEAST_SCALE <= scale <= _MOST_SCALE:
        remedy = (
            f"Use points, as size=14, or a share from {_LEAST_SCALE:.0%} to {_MOST_SCALE:.0%}, as size=150%."
        )
        raise Mistake("bad-value", f"a size in markup can't be {quoted(size)}", remedy)
    return scale


def shrunk(style: TextStyle, shrink: float) -> float:
    return max(style.min_size, round(style.size * shrink, 2)) if shrink < 1 else style.size


def set_text(v: Values, wording: Wording, frame: Frame) -> list[Shape]:
    text = shaped(v, wording)
    v.budget.text.spend(len(wording.text))
    v.budget.work.spend(10 + 2 * len(wording.text))
    v.findings.extend(text.findings(lambda about: v.place(part_with(wording.text, about))))
    if not (setting := _fitted(v, text, frame)):
        setting = text.overflowing(frame.w)
        if text.is_whole:
            _note_overflow(v, wording, frame, setting, text.too_wide(setting, frame.w))
    return placed(setting, frame, wording.style, _Artist(v, wording.text))


def _fitted(v: Values, text: Text, frame: Frame) -> Setting | None:
    setting = text.fitted(frame.w, frame.h, shrunk(text.style, v.shrink or 1))
    return text.balanced(setting, frame.w) if setting else None


def _note_overflow(v: Values, wording: Wording, frame: Frame, setting: Setting, word: str) -> None:
    """Each origin's share is taken out in turn, and the one without which the rest fits is at fault."""
    box, size = f"its box of {frame.w:.0f} × {frame.h:.0f} mm", f"even at {setting.size:.3g} pt"
    message, remedy = f"the text doesn't fit {box}, {size}", "Shorten it"
    if word:
        message = f"the text doesn't fit {box}: {quoted(word, _SHORT)} is too wide, {size}"
        remedy += "" if v.look.language else ", or set language in game.yaml so that it can be hyphenated"
    remedy += ", or enlarge the box or lower min_size in the layout."
    parts, suspects = parts_of(wording.text), origins(wording.text)
    for origin in suspects:
        parts = [part for part in parts if part[1] != origin]
        v.budget.work.spend(2 * len(wording.text))
        if _would_fit(v, wording._replace(text=from_parts(parts)), frame):
            others = [str(other) for other in suspects if other not in (origin, THE_CARD)]
            shared = f" It shares the box with the text at {listed(others)}." if others else ""
            v.findings.append(error("text-overflow", origin, message, remedy + shared))
            return
    v.note(Mistake("text-overflow", message, remedy), "")


def _would_fit(v: Values, wording: Wording, frame: Frame) -> bool:
    try:
        text = shaped(v, wording)
    except Mistake as mistake:
        if mistake.code == "limit":
            raise
        text = shaped(v, wording._replace(markup=False))  # what was taken out was part of a setting
    return _fitted(v, text, frame) is not None


class _Artist(NamedTuple):
    v: Values
    text: str

    def icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        return picture_shapes.placed_icon(
            self.v, made_from(name, part_with(self.text, f":{name}:")), frame, colour
        )

    def glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        return picture_shapes.placed_glyph(self.v, font, glyph, made_from(text, self.text), origin, colour)
