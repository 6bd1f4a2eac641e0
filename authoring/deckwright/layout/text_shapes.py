"""Draw a layout's `text` shapes, and report each mistake at the line that caused it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.emphasis import BOLD, ITALIC, LOWERED, RAISED
from deckwright.core.errors import Mistake
from deckwright.core.findings import error
from deckwright.core.lengths import POINT
from deckwright.core.prose import ICON, KNOWN_ICON, OWN_ICON, Illustration, Span
from deckwright.core.wording import listed, normalise_field, quoted, suggest_choices
from deckwright.formats.markup import SETTINGS, read_literal, read_markup
from deckwright.layout.colours import CLEAR, parse_colour
from deckwright.layout.picture_shapes import place_glyph, place_icon
from deckwright.layout.shape_reader import ALIGNS, VALIGNS, ShapeReader
from deckwright.layout.shapes import WHITE, Colour, Frame, Shape
from deckwright.layout.templates import origins
from deckwright.layout.text.families import encode_style
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.style import Align, StyledText, TextStyle
from deckwright.layout.text.typesetting import ShapedText, TypesetText, place_text
from deckwright.layout.text.unicode import can_hyphenate, normalise, parse_language_tag

_ALIGNS = {
    "start": Align(),
    **{name: Align(across, across) for name, across in ALIGNS.items()},
    "end": Align(1, 0),
    "justify": Align(justified=True),
}
_DIRECTIONS: Mapping[str, bool | None] = {"auto": None, "ltr": False, "rtl": True}
_PERCENT = re.compile(r"([0-9]{1,4}(?:\.[0-9]*)?) ?%")
_LEAST_SCALE, _MOST_SCALE = 0.1, 20
_SHIFTED_SCALE = 0.7  # of raised or lowered type
_UNREADABLE = 3  # points
_MOST_QUOTED = 40  # characters

_shape_cached = lru_cache(maxsize=128)(ShapedText)  # many cards have the same type, cost or letter


class TextSpec(NamedTuple):
    """A text to be set, and how. The text still knows who typed each part of it."""

    text: str
    style: TextStyle
    font_style: int = 0  # BOLD, ITALIC or both
    markup: bool = False


def draw_text(reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw a `text` shape."""
    return set_text(reader, spec, frame) if (spec := read_text_spec(reader)) else []


def read_text_spec(reader: ShapeReader) -> TextSpec | None:
    """Read a `text` shape. Return None if it prints nothing."""
    text = reader.remember("text", lambda: reader.get_text("text"))
    style, font_style, markup, visible = reader.read_cached(_read_settings)
    if not (text and visible):
        return None
    reader.key = "text"
    return TextSpec(text, apply_stack_hyphenation(reader, style), font_style, markup)


def _read_settings(reader: ShapeReader) -> tuple[TextStyle, int, bool, bool]:
    style = read_text_style(reader)
    font_style = encode_style(reader.get_flag("bold"), reader.get_flag("italic"))
    return style, font_style, reader.get_flag("markup"), bool(reader.get_colour("colour", "ink"))


def read_text_style(reader: ShapeReader) -> TextStyle:
    """Read the keys that say how a text or a table is set."""
    size = reader.get_points("size", 10 * reader.unit)
    min_size = min(size, reader.get_points("min_size", max(0.1, size * 2 / 3)))
    family = reader.assets.get_family(reader.get_word("font", "body"))
    align = reader.get_choice("align", _ALIGNS)
    language = parse_language_tag(reader.get_word("language", reader.assets.language))
    outline, em = reader.get_colour("outline"), size * POINT
    return TextStyle(
        family,
        size,
        min_size,
        reader.get_colour("colour", "ink") or WHITE,
        align,
        valign=reader.get_choice("valign", VALIGNS),
        leading=reader.get_number("leading", 1.25, 0.5, 10),
        spacing=reader.get_number("spacing", 0, -0.2, 5),
        wrap=reader.get_flag("wrap", True),
        underline=reader.get_flag("underline"),
        paragraph_gap=_read_paragraph_gap(reader),
        balance=reader.get_flag("balance", align.ltr == 0.5),
        rtl=reader.get_choice("direction", _DIRECTIONS),
        language=language,
        hyphenate=_read_hyphenate(reader, language),
        outline=outline,
        outline_width=reader.get_extent("outline_width", 0.07 * size * POINT, em) / em if outline else 0,
    )


def _read_paragraph_gap(reader: ShapeReader) -> float | None:
    has_gap = "paragraph_gap" in reader.shape or reader.get_flag("markup")
    return reader.get_number("paragraph_gap", 0.6, 0, 10) if has_gap else None


def _read_hyphenate(reader: ShapeReader, language: str) -> bool | None:
    if "hyphenate" not in reader.shape:
        return None if can_hyphenate(language) else False
    if (wanted := reader.get_flag("hyphenate")) and not can_hyphenate(language):
        if not language:
            remedy = "Add a line such as language: en to game.yaml."
            raise Mistake("bad-value", '"hyphenate" needs to know the language', remedy)
        remedy = "Remove hyphenate, and type a soft hyphen (U+00AD) wherever a long word may break."
        raise Mistake("bad-value", f"there are no rules to hyphenate the language {quoted(language)}", remedy)
    return wanted


def apply_stack_hyphenation(reader: ShapeReader, style: TextStyle) -> TextStyle:
    """Turn hyphenation on if the shape's stack needs it, and the style leaves that open."""
    return style._replace(hyphenate=True) if reader.hyphenating and style.hyphenate is None else style


def shape_text(reader: ShapeReader, spec: TextSpec) -> ShapedText:
    """Read a text's markup, and shape it."""
    return reader.remember(spec, lambda: _shape_text(reader, spec))


def _shape_text(reader: ShapeReader, spec: TextSpec) -> ShapedText:
    if len(spec.text) > limits.TEMPLATE_OUTPUT:
        raise Mistake("limit", "there is far more text than a face can hold", "Shorten it.", spec.text)
    reader.budget.work.spend(10 + len(spec.text))
    read = read_markup if spec.markup else read_literal
    parts: Iterable[Span | Illustration] = read(normalise(origins.strip_origins(spec.text)), spec.font_style)
    if (
        spec.markup
        and reader.has_keywords
        and reader.assets.keywords.parts
        and reader.get_flag("keywords", True)
    ):
        parts = _charge_for(reader, reader.assets.keywords.expand(parts))
    return _shape_cached(join_spans(style_span(reader, part, spec) for part in parts), spec.style)


def _charge_for(reader: ShapeReader, parts: Iterable[Span | Illustration]) -> Iterator[Span | Illustration]:
    """Count text against the limits as it is made, since a short keyword may stand for much."""
    for part in parts:
        reader.budget.work.spend(3 * len(part[0]))
        yield part


def join_spans(spans: Iterable[StyledText]) -> tuple[StyledText, ...]:
    """Join neighbours that look alike, so that they are shaped as one."""
    joined: list[StyledText] = []
    for span in spans:
        if joined and not span.role and joined[-1][1:] == span[1:]:
            span = span._replace(text=joined.pop().text + span.text)
        joined.append(span)
    return tuple(joined)


def style_span(reader: ShapeReader, span: Span | Illustration, spec: TextSpec) -> StyledText:
    """Look up the icon, colour, font and size that a span names. A picture is set as an icon is."""
    if isinstance(span, Illustration):
        return StyledText(span.source, spec.style.family[0], spec.style.colour, role=ICON)
    family, ink, scale = spec.style.family, spec.style.colour, 1.0
    for key, value in span.settings:
        reader.budget.work.spend(5)
        try:
            if key not in SETTINGS:
                remedy = suggest_choices(key, [each for each in SETTINGS if each != "color"])
                raise Mistake("bad-value", f"markup has no setting {quoted(key)}", remedy)
            if value and key == "font":
                family = reader.assets.get_family(value)
            elif value and key == "size":
                scale = _read_scale(reader, value, spec.style.size)
            elif value:
                ink = parse_colour(value, reader.assets.colours) or CLEAR
        except Mistake as mistake:
            mistake.about = origins.find_part(spec.text, value if key in SETTINGS else key)
            raise
    if span.style & (RAISED | LOWERED):
        scale *= _SHIFTED_SCALE
    text, role = _look_up_icon(reader, span)
    return StyledText(text, family[span.style & (BOLD | ITALIC)], ink, scale, role, span.style)


def _look_up_icon(reader: ShapeReader, span: Span) -> tuple[str, str]:
    """Return the span's text and role. For what proves to be an icon, they are its name and ICON."""
    if span.role not in (ICON, OWN_ICON, KNOWN_ICON):
        return normalise(span.text), span.role  # an entity may spell a tab, or a separate accent
    name = span.text[1:-1]
    if span.role == ICON or (span.role == KNOWN_ICON and reader.assets.has_icon(name)):
        return name, ICON
    own = reader.assets.icons
    if " " in name:  # [Barrel Roll] is barrel-roll
        reader.budget.work.spend(len(own) // 10)
        name = next((each for each in own if normalise_field(each) == normalise_field(name)), name)
    return (name, ICON) if name in own else (span.text, "")


def _read_scale(reader: ShapeReader, size: str, usual: float) -> float:
    percent = _PERCENT.fullmatch(size)
    scale = float(percent[1]) / 100 if percent else reader.to_points(size) / usual
    meant_as_factor = not percent and scale < 0.5 and scale * usual < _UNREADABLE * reader.unit  # size=1.5
    if meant_as_factor or not _LEAST_SCALE <= scale <= _MOST_SCALE:
        limit = f"from {_LEAST_SCALE:.0%} to {_MOST_SCALE:.0%}"
        remedy = f"Use points, as size=14, or a share {limit}, as size=150%."
        raise Mistake("bad-value", f"a size in markup can't be {quoted(size)}", remedy)
    return scale


def shrink_size(style: TextStyle, shrink: float) -> float:
    """Return the type size in a stack that has shrunk by this factor."""
    return max(style.min_size, round(style.size * shrink, 2)) if shrink < 1 else style.size


def set_text(reader: ShapeReader, spec: TextSpec, frame: Frame) -> list[Shape]:
    """Set a text in a frame. One that doesn't fit is reported, and drawn at its smallest."""
    text = shape_text(reader, spec)
    reader.budget.text.spend(len(spec.text))
    reader.budget.work.spend(10 + 2 * len(spec.text))
    reader.findings += text.list_findings(lambda about: reader.locate(origins.find_part(spec.text, about)))
    if typeset := _fit(reader, text, frame):
        typeset = text.balance(typeset, frame.w)
    else:
        typeset = text.set_smallest(frame.w)
        if text.is_complete:
            _report_overflow(reader, spec, frame, typeset.size, text.find_wide_word(typeset, frame.w))
    if reader.valign is not None and "valign" not in reader.shape:
        frame = Frame(frame.x, frame.y + (frame.h - typeset.height) * reader.valign, frame.w, typeset.height)
    return place_text(typeset, frame, spec.style, _InlineDrawer(reader, spec.text))


def _fit(reader: ShapeReader, text: ShapedText, frame: Frame) -> TypesetText | None:
    return text.fit(frame.w, frame.h, shrink_size(text.style, reader.shrink or 1))


def _report_overflow(reader: ShapeReader, spec: TextSpec, frame: Frame, size: float, wide_word: str) -> None:
    """Take out each origin's text in turn, and blame the one without which the rest fits."""
    message, remedy = f"the text doesn't fit its box of {frame.w:.0f} × {frame.h:.0f} mm", "Shorten it"
    if wide_word:
        message += f": {quoted(wide_word, _MOST_QUOTED)} is too wide"
        if not reader.assets.language:
            remedy += ", or set language in game.yaml so that it can be hyphenated"
    message += f", even at {size:.3g} pt"
    remedy += ", or enlarge the box or lower min_size in the layout."
    parts, suspects = origins.list_parts(spec.text), origins.list_origins(spec.text)
    for origin in suspects:
        parts = [part for part in parts if part[1] != origin]
        reader.budget.work.spend(2 * len(spec.text))
        if _would_fit(reader, spec._replace(text=origins.join_parts(parts)), frame):
            if others := [str(other) for other in suspects if other not in (origin, origins.THE_CARD)]:
                remedy += f" It shares the box with the text at {listed(others)}."
            reader.findings.append(error("text-overflow", origin, message, remedy))
            return
    reader.report(Mistake("text-overflow", message, remedy), "")


def _would_fit(reader: ShapeReader, spec: TextSpec, frame: Frame) -> bool:
    try:
        text = shape_text(reader, spec)
    except Mistake as mistake:
        if mistake.code == "limit":
            raise
        text = shape_text(reader, spec._replace(markup=False))  # what was taken out was part of a setting
    return _fit(reader, text, frame) is not None


class _InlineDrawer(NamedTuple):
    reader: ShapeReader
    text: str

    def draw_icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        traced = origins.inherit_origins(name, origins.find_part(self.text, f":{name}:"))
        return place_icon(self.reader, traced, frame, colour)

    def draw_glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        return place_glyph(self.reader, font, glyph, origins.inherit_origins(text, self.text), origin, colour)
