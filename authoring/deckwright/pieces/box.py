"""A tuck box, as large as the decks that it holds. Its layout draws one panel at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from deckwright.core import limits
from deckwright.core.findings import error
from deckwright.core.lengths import length_between
from deckwright.core.located import Map
from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import choose_from, quoted
from deckwright.layout.shapes import SPECK, Area, Box, Face, Frame, Group, Icon, Paint, Path, Shape, outline
from deckwright.output.imposition import per_side
from deckwright.output.marks import ON_ANY_GROUND
from deckwright.output.settings import PrintSettings, Reader
from deckwright.pieces.declaring import Kind
from deckwright.pieces.form import Drawn, DrawnDeck, Form, Part, Press, titled
from deckwright.pieces.nets import TuckBox, tuck_box
from deckwright.pieces.sheeting import OVERLAP, loose_sheets, read_overlap, sides_of, tiled_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

KIND = Kind(name="box", keys=frozenset({"holds", "text", "image", "icon", "players"}), front="box", file="")
_THICKNESS = Option("thickness", "Of one card, for a box; 0.6mm if sleeved.", metavar="LENGTH", default=0.32)
_STACKED = ("cards", "tokens", "board")
_PLAY = 1.5  # mm more than the cards, each way
_LEAST_DEPTH = 6.0
_BLEED, _SAFE = 1.5, 1.0
_GREY = (0.6, 0.6, 0.6)
_FOLD = Paint(None, _GREY, 0.15, 1.5)


class TuckBoxes(Form):
    kind = name = "box"
    icon = "package"
    exports = frozenset({"png", "tts", "cut"})
    follows, on_faces = frozenset({"marks"}), frozenset({_THICKNESS.name})
    settings: ClassVar[Mapping[Option, Reader]] = {
        _THICKNESS: lambda value: length_between(value, 0.05, 5),
        OVERLAP: read_overlap,
    }

    def draw(self, deck: Deck, press: Press) -> DrawnDeck:
        settings, held = press.settings, _held(deck, press)
        sizes = [(area.width, area.height) for each, form in held for area in [form.area(each, settings)]]
        width, height = (max((pick(size) for size in sizes), default=10) + _PLAY for pick in (min, max))
        width, height = deck.size or (width, height)
        # Folded and glued, a card is two sheets thick.
        layers = sum(
            p.count * (1 + bool(p.back and settings.backs == "fold")) for d, _ in held for p in d.pieces
        )
        depth = max(_LEAST_DEPTH, layers * settings.of_kinds[_THICKNESS.name] + _PLAY)
        at = deck.pieces[0].at
        if depth > limits.BOX_DEPTH_MM:
            message = f"the box would be {depth:.0f} mm deep, and the most is {limits.BOX_DEPTH_MM:g}"
            press.findings.append(error("does-not-fit", at, message, "Share the decks among several boxes."))
        elif any(min(size) > min(width, height) or max(size) > max(width, height) for size in sizes):
            message = f"what the box holds is larger than its size, {width:g} × {height:g} mm"
            press.findings.append(
                error("does-not-fit", at, message, "Remove size: the box is then made to fit.")
            )
        box = tuck_box(width, height, min(depth, limits.BOX_DEPTH_MM))
        area = Area(box.width, box.height, _BLEED * settings.on_paper, net=box.net)
        contents = [
            {"title": titled(each, press.maker).title, "count": sum(piece.count for piece in each.pieces)}
            for each, _ in held
        ]
        drawn = [Drawn(piece, _flat(box, area, deck, piece, contents, press), None) for piece in deck.pieces]
        return DrawnDeck(self, deck, area, drawn if held else [])

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        for deck in decks:
            fits = per_side(sides_of([deck]), settings)
            part.sheets += loose_sheets([deck], settings) if fits else tiled_sheets(deck, settings, maker)

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        return ["how_box", *["how_joined"] * any(not sheet.cuts for sheet in part.sheets)]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        for number, drawn in enumerate(deck.pieces, 1):
            yield from table.box(drawn.front, deck.title, f"{prefix}-{number}")


def _held(box: Deck, press: Press) -> list[tuple[Deck, Form]]:
    """Those that `holds` names; without it, all the cards."""
    typed = box.typed if box.typed is not None else Map(box.pieces[0].at)
    stacked = [(deck, form) for deck, form in press.decks if form.two_sided]
    if "holds" not in typed:
        held = [(deck, form) for deck, form in stacked if form.dealt]
        if not held:
            remedy = "Name its decks, as in `holds: [tiles]`."
            press.findings.append(error("missing-key", typed.at, "there are no cards for the box", remedy))
        return held
    holds, known = typed["holds"], list(dict.fromkeys(deck.name for deck, _ in stacked))
    names = [name.strip() for name in holds.split(",")] if isinstance(holds, str) else list(map(str, holds))
    for number, name in enumerate(names):
        # One that has nothing to print isn't among the decks, and is no mistake.
        if name not in known and (kind := press.kinds.get(name)) not in _STACKED:
            at = typed.where("holds") if isinstance(holds, str) else holds.where(number)
            why = f"{quoted(name)} is of the kind {kind}, which doesn't stack like cards"
            message = why if kind else f"there is no deck {quoted(name)} for the box to hold"
            press.findings.append(
                error("bad-value", at, message, choose_from(name, known) if known else "Remove it.")
            )
    return [(deck, form) for deck, form in stacked if deck.name in names]


def _flat(box: TuckBox, area: Area, deck: Deck, piece: Piece, contents: object, press: Press) -> Face:
    shapes: list[Shape] = []
    for name, frame in box.net.panels:
        # The lid's ground runs on over its flap, which shows in the notch. Shut, its top is at its hinge.
        is_lid = name == "top"
        own = replace(piece, fields={**piece.fields, "panel": name, "contents": contents})
        one = replace(deck, pieces=[own])
        face, _ = press.maker.sides(
            one, own, Area(frame.w, frame.h, box.tuck + _BLEED if is_lid else _BLEED, _SAFE)
        )
        x, y = (frame.x + frame.w, frame.y + frame.h) if is_lid else (frame.x, frame.y)
        reach = _reach(frame, box, box.tuck * is_lid)
        shapes.append(Group((Group(face.shapes, x, y, 180 * is_lid),), clip=Box(reach, Paint())))
    for flap in box.glued:
        side = min(5.0, flap.w - 2 * _BLEED, flap.h - 2 * _BLEED)
        x, y = flap.x + (flap.w - side + _BLEED) / 2, flap.y + (flap.h - side + _BLEED) / 2
        shapes.append(Icon(Frame(x, y, side, side), "drop", _GREY))
    if press.settings.on_paper and press.settings.marks in ("crop", "lines"):
        shapes += [
            *(Path(ends, _FOLD) for ends in box.net.folds),
            *(outline(area, paint) for paint in ON_ANY_GROUND),
        ]
    return area.face(tuple(shapes))


def _reach(frame: Frame, box: TuckBox, above: float) -> Frame:
    """A panel bleeds on each side but where it meets another. There it laps a little, to leave no seam."""

    def bleed(x: float, y: float) -> float:
        met = any(f.x < x < f.x + f.w and f.y < y < f.y + f.h for _, f in box.net.panels)
        return 0.1 if met else _BLEED

    middle_x, middle_y = frame.x + frame.w / 2, frame.y + frame.h / 2
    left, right = bleed(frame.x - SPECK, middle_y), bleed(frame.x + frame.w + SPECK, middle_y)
    up, down = bleed(middle_x, frame.y - SPECK) + above, bleed(middle_x, frame.y + frame.h + SPECK)
    return Frame(frame.x - left, frame.y - up, frame.w + left + right, frame.h + up + down)
