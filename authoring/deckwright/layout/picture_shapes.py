"""Images, icons and colour glyphs in a layout, turned into the shapes of a face."""

from collections.abc import Callable
from dataclasses import replace

from deckwright.core.errors import Mistake
from deckwright.core.findings import warning
from deckwright.core.lengths import INCH
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art, OverBudget
from deckwright.layout.colours import written
from deckwright.layout.shapes import (
    SPECK,
    Box,
    Colour,
    Frame,
    Group,
    Icon,
    Paint,
    Picture,
    Shape,
    alpha,
    is_the_circle,
    placeholder,
)
from deckwright.layout.templates.origins import bare
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.unprintable import blank
from deckwright.layout.values import ACROSS, DOWN, Values

LEAST_DPI = 200
_GLYPH_WORK = 20
_SLIVER = 1.0  # mm
Fit = Callable[[float, float], float]  # picks the scale, of those that fill the width and the height
_FITS: dict[str, Fit | None] = {"contain": min, "cover": max, "stretch": None}
_ACROSS, _DOWN = {"centre": 0.5} | ACROSS, {"middle": 0.5} | DOWN  # the first is the default


def image(v: Values, frame: Frame) -> list[Shape]:
    fit, radius, in_place = v.choice("fit", _FITS), v.radius(frame), v.flag("in_place")
    across, down = v.choice("align", _ACROSS), v.choice("valign", _DOWN)
    extra, ink = v.extent("bleed", 0, 0), v.colour("colour")
    name = v.name("file")
    if not name or not frame.w or not frame.h:
        return []
    try:
        art = v.look.gallery.get(bare(name), in_place, wait=bool(ink))  # recolouring reads its pixels
    except Mistake as mistake:
        _note(v, mistake, name)
        return [placeholder(frame)]
    ink = ink or (v.colour("current_colour") if art.takes_ink else None)
    if ink and not (art.takes_ink or art.has_one_colour()):
        message = f"{quoted(name)} has several colours, or no clear ground, so colour doesn't change it"
        v.findings.append(warning("unused-setting", v.place(name), message, "Use a picture of one colour."))
        ink = None
    whole = Frame(frame.x - extra, frame.y - extra, frame.w + 2 * extra, frame.h + 2 * extra)
    placed = _fitted(whole, art.width, art.height, fit, across, down) if fit else whole
    seen = frame.overlap(placed)
    if max(frame.w - seen.w, frame.h - seen.h) < _SLIVER and v.area.meets(frame):
        seen = frame  # art for a card of nearly this size, which would leave a white line along the cut
    if v.area.bleed and is_the_circle(v.area, seen, radius):
        radius = 0  # the cut makes it round
    picture = replace(_picture(v, art, name, placed, ink), seen=seen if radius else v.area.bled(seen))
    shape = _in_ink(picture, ink)
    return [Group((shape,), clip=Box(seen, Paint(), radius)) if radius else shape]


def tallness(v: Values) -> float:
    """An image's height for each millimetre of its width. What is wrong with it is said when it is drawn."""
    try:
        art = v.look.gallery.get(bare(v.name("file")), v.flag("in_place"), wait=False)
    except Mistake:
        return 0.1
    return art.height / art.width


def icon(v: Values, frame: Frame) -> list[Shape]:
    colour, name = v.colour("colour", "ink"), v.name("name")
    # Built-in layouts give every icon a colour, and a designer's own would lose theirs unasked.
    asked = v.own and bool(v.text("colour").strip())
    return [placed_icon(v, name, frame, colour, asked)] if name and colour else []


def placed_icon(v: Values, name: str, frame: Frame, colour: Colour, asked: bool = False) -> Shape:
    """A designer's icon takes the colour if it leaves its own open; or, if `asked`, if it has only one."""
    try:
        art = v.look.icon(bare(name))
    except Mistake as mistake:
        _note(v, mistake, name)
        art, name = None, "question"
    if art is None:
        return Icon(_fitted(frame, 1, 1, min), bare(name), colour)
    ink = colour if art.takes_ink or (asked and art.has_one_colour()) else None
    return _in_ink(_picture(v, art, name, _fitted(frame, art.width, art.height, min), ink), ink)


def placed_glyph(v: Values, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
    """One that is in colour. `origin` is on the baseline, and its sides are the type's size."""
    from deckwright.layout.art.icons import colour_glyph

    v.budget.work.spend(_GLYPH_WORK)
    if not (found := colour_glyph(font, glyph, colour[:3])):
        mistake = blank(text, font.label)
        v.findings.append(warning(mistake.code, v.place(text), mistake.message, mistake.remedy))
        return []
    art, (x, y, w, h) = found
    v.look.gallery.count(art)
    frame = Frame(origin.x + x * origin.w, origin.y + y * origin.h, w * origin.w, h * origin.h)
    if art.has_pixels and round(dpi := art.width / max(frame.w, SPECK) * INCH) < LEAST_DPI:
        message = (
            f"{quoted(text)} is a small picture in the font {font.label}, and prints at only {dpi:.0f} dpi"
        )
        remedy = "Print it smaller, or use an emoji font that is drawn in COLR outlines."
        v.findings.append(warning("low-resolution", v.place(text), message, remedy))
    return [_in_ink(Picture(frame, art), colour)]


def _note(v: Values, mistake: Mistake, name: str) -> None:
    if isinstance(mistake, OverBudget):
        raise mistake  # which stops the layout, rather than each card saying so
    v.note(mistake, name)


def _picture(v: Values, art: Art, name: str, frame: Frame, ink: Colour | None) -> Picture:
    width = art.width_to_cover(frame.w, frame.h)
    if art.has_pixels and width > 0 and round(dpi := art.width / width * INCH) < LEAST_DPI:
        message = f"{quoted(name)} prints at only {dpi:.0f} dpi"
        remedy = f"Use one at least {width / INCH * LEAST_DPI + 0.5:.0f} pixels wide, or print it smaller."
        v.findings.append(warning("low-resolution", v.place(name), message, remedy))
    v.findings += [warning(each.code, v.place(name), each.message, each.remedy) for each in art.omissions]
    if ink:
        v.look.gallery.count(art, written(ink[:3]))
    return Picture(frame, art, ink=ink and ink[:3], named_at=v.place(name))


def _in_ink(picture: Picture, ink: Colour | None) -> Shape:
    return Group((picture,), opacity=alpha(ink)) if ink and alpha(ink) < 1 else picture


def _fitted(
    frame: Frame, width: float, height: float, fit: Fit, across: float = 0.5, down: float = 0.5
) -> Frame:
    scale = fit(frame.w / width, frame.h / height)
    w, h = width * scale, height * scale
    return Frame(frame.x + (frame.w - w) * across, frame.y + (frame.h - h) * down, w, h)
