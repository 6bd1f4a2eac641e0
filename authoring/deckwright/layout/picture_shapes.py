"""Draw a layout's `image` and `icon` shapes, and the icons and colour glyphs within its text."""

from collections.abc import Callable
from dataclasses import replace

from deckwright.core.errors import Mistake
from deckwright.core.lengths import INCH
from deckwright.core.wording import quoted
from deckwright.layout import shapes
from deckwright.layout.art.art import Art, OverBudget
from deckwright.layout.art.icons import read_colour_glyph
from deckwright.layout.colours import format_colour
from deckwright.layout.shape_reader import ALIGNS, VALIGNS, ShapeReader
from deckwright.layout.shapes import SPECK, Box, Colour, Frame, Group, Icon, Paint, Picture, Shape, get_alpha
from deckwright.layout.templates.origins import strip_origins
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.unprintable import explain_blank_glyph

_Fit = Callable[[float, float], float]  # picks the scale, of those that fill the width and the height

LEAST_DPI = 200
_GLYPH_WORK = 20
_SLIVER = 1.0  # mm
_FITS: dict[str, _Fit | None] = {"contain": min, "cover": max, "stretch": None}
_ALIGNS, _VALIGNS = {"centre": 0.5} | ALIGNS, {"middle": 0.5} | VALIGNS  # the first is the default


def draw_image(reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw an `image` shape. A file that can't be read is reported, and drawn as a dashed box."""
    fit, radius = reader.get_choice("fit", _FITS), reader.get_radius(frame)
    in_place = reader.get_flag("in_place")
    align, valign = reader.get_choice("align", _ALIGNS), reader.get_choice("valign", _VALIGNS)
    own_bleed, ink = reader.get_thickness("bleed", 0), reader.get_colour("colour")
    name, area = reader.get_name("file"), reader.area
    if not name or not frame.w or not frame.h:
        return []
    try:  # recolouring reads its pixels, so then it must wait for the check for damage
        art = reader.assets.gallery.get(strip_origins(name), in_place, wait=bool(ink))
    except Mistake as mistake:
        _report(reader, mistake, name)
        return [shapes.make_placeholder(frame)]
    if not ink and art.takes_ink:
        ink = reader.get_colour("current_colour")
    if ink and not (art.takes_ink or art.has_one_colour()):
        message = f"{quoted(name)} has several colours, or no clear ground, so colour doesn't change it"
        reader.warn("unused-setting", name, message, "Use a picture of one colour.")
        ink = None
    whole = frame.grow(own_bleed)
    placed = _fit_frame(whole, art.width, art.height, fit, align, valign) if fit else whole
    seen = frame.overlap(placed)
    if max(frame.w - seen.w, frame.h - seen.h) < _SLIVER and area.touches_edge(frame):
        seen = frame  # art for a card of nearly this size, which would leave a white line along the cut
    if area.bleed and shapes.is_round_outline(area, seen, radius):
        radius = 0  # the cut makes it round
    picture = _make_picture(reader, art, name, placed, ink)
    shape = _apply_alpha(replace(picture, seen=seen if radius else area.add_bleed(seen)), ink)
    return [Group((shape,), clip=Box(seen, Paint(), radius)) if radius else shape]


def measure_image(reader: ShapeReader, width: float) -> float:
    """Return an image's height at this width. What is wrong with it is reported when it is drawn."""
    try:
        name = strip_origins(reader.get_name("file"))
        art = reader.assets.gallery.get(name, reader.get_flag("in_place"), wait=False)
    except Mistake:
        return width * 0.1
    return width * (art.height / art.width)


def draw_icon(reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw an `icon` shape."""
    colour, name = reader.get_colour("colour", "ink"), reader.get_name("name")
    # Built-in layouts give every icon a colour, and a designer's own would lose theirs unasked.
    recolour = reader.own and bool(reader.get_word("colour"))
    return [place_icon(reader, name, frame, colour, recolour)] if name and colour else []


def place_icon(reader: ShapeReader, name: str, frame: Frame, colour: Colour, recolour: bool = False) -> Shape:
    """Draw an icon. A designer's takes the colour if it has none, or has just one and `recolour` is set."""
    try:
        art = reader.assets.get_icon(strip_origins(name))
    except Mistake as mistake:
        _report(reader, mistake, name)
        art, name = None, "question"
    if art is None:
        return Icon(_fit_frame(frame, 1, 1, min), strip_origins(name), colour)
    ink = colour if art.takes_ink or (recolour and art.has_one_colour()) else None
    fitted = _fit_frame(frame, art.width, art.height, min)
    return _apply_alpha(_make_picture(reader, art, name, fitted, ink), ink)


def place_glyph(
    reader: ShapeReader, font: Font, glyph: int, text: str, em: Frame, ink: Colour
) -> list[Shape]:
    """Draw a colour glyph as a picture. `em` is the em square, and starts on the baseline."""
    reader.budget.work.spend(_GLYPH_WORK)
    if not (found := read_colour_glyph(font, glyph, ink[:3])):
        blank = explain_blank_glyph(text, font.label)
        reader.warn(blank.code, text, blank.message, blank.remedy)
        return []
    art, (x, y, w, h) = found
    reader.assets.gallery.charge(art)
    frame = Frame(em.x + x * em.w, em.y + y * em.h, w * em.w, h * em.h)
    if art.has_pixels and round(dpi := art.width / max(frame.w, SPECK) * INCH) < LEAST_DPI:
        message = f"{quoted(text)} is a small picture in the font {font.label}"
        remedy = "Print it smaller, or use an emoji font that is drawn in COLR outlines."
        reader.warn("low-resolution", text, f"{message}, and prints at only {dpi:.0f} dpi", remedy)
    return [_apply_alpha(Picture(frame, art), ink)]


def _report(reader: ShapeReader, mistake: Mistake, name: str) -> None:
    if isinstance(mistake, OverBudget):
        raise mistake  # which stops the layout, rather than each card saying so
    reader.report(mistake, name)


def _make_picture(reader: ShapeReader, art: Art, name: str, frame: Frame, ink: Colour | None) -> Picture:
    width = art.width_to_cover(frame.w, frame.h)
    if art.has_pixels and width > 0 and round(dpi := art.width / width * INCH) < LEAST_DPI:
        remedy = f"Use one at least {width / INCH * LEAST_DPI + 0.5:.0f} pixels wide, or print it smaller."
        reader.warn("low-resolution", name, f"{quoted(name)} prints at only {dpi:.0f} dpi", remedy)
    for omission in art.omissions:
        reader.warn(omission.code, name, omission.message, omission.remedy)
    if ink:
        reader.assets.gallery.charge(art, format_colour(ink[:3]))
    return Picture(frame, art, ink=ink and ink[:3], named_at=reader.locate(name))


def _apply_alpha(picture: Picture, ink: Colour | None) -> Shape:
    return Group((picture,), opacity=get_alpha(ink)) if ink and get_alpha(ink) < 1 else picture


def _fit_frame(frame: Frame, w: float, h: float, fit: _Fit, align: float = 0.5, valign: float = 0.5) -> Frame:
    """Scale something of size `w` by `h` to the frame, and return where it lies."""
    scale = fit(frame.w / w, frame.h / h)
    w, h = w * scale, h * scale
    return Frame(frame.x + (frame.w - w) * align, frame.y + (frame.h - h) * valign, w, h)
