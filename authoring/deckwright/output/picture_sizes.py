"""How a file's faces use each picture: how large it is shown, and which part."""

from collections.abc import Iterable
from typing import NamedTuple

from deckwright.core.pieces import CIRCLE
from deckwright.layout.art.art import Art
from deckwright.layout.colours import format_colour
from deckwright.layout.shapes import SPECK, Face, Frame, Group, Picture, Shape

Edge = tuple[int, int]  # a side or a corner, across and down: -1 before the picture, 0 along it, 1 after it
_MOST_RADIUS = 0.1  # of a card's width: a larger arc is part of the design, and no corner to be cut off


class PictureUsage(NamedTuple):
    """What a file needs of one picture."""

    art: Art
    width: float  # mm
    left: float  # of the part that is visible, as shares of the whole
    top: float
    right: float
    bottom: float
    edges: frozenset[Edge] = frozenset()  # those whose pixels are stretched outward, into the bleed
    faded: bool = False
    most_radius: float = 0  # of a round corner that the cut takes off, as a share of its shorter side

    @property
    def visible(self) -> Frame:
        """The part that is visible, as shares of the whole."""
        return Frame(self.left, self.top, self.right - self.left, self.bottom - self.top)

    def merge(self, other: "PictureUsage") -> "PictureUsage":
        """Return a usage that covers both."""
        starts = min(self.left, other.left), min(self.top, other.top)
        ends = max(self.right, other.right), max(self.bottom, other.bottom)
        width, radius = max(self.width, other.width), max(self.most_radius, other.most_radius)
        return PictureUsage(self.art, width, *starts, *ends, self.edges | other.edges, self.faded, radius)


def collect_picture_usages(faces: Iterable[Face]) -> dict[str, PictureUsage]:
    """Return each picture's uses merged into one, by `name_picture`, so that a file holds it once."""
    usages: dict[str, PictureUsage] = {}

    def visit(shapes: Iterable[Shape], scale: float, radius: float) -> None:
        for shape in shapes:
            if type(shape) is Group:
                visit(shape.shapes, scale * shape.scale, radius)
            elif type(shape) is Picture and is_visible(shape) and not shape.art.fault:
                name, usage = name_picture(shape), _measure_usage(shape, scale)._replace(most_radius=radius)
                usages[name] = usages[name].merge(usage) if name in usages else usage

    for face in faces:
        visit(face.shapes, 1, 0.5 if face.shape == CIRCLE else _MOST_RADIUS)
    return usages


def _measure_usage(picture: Picture, scale: float) -> PictureUsage:
    frame = picture.frame
    part = frame.overlap(picture.seen or frame)
    left, top = (part.x - frame.x) / frame.w, (part.y - frame.y) / frame.h
    right, bottom = left + part.w / frame.w, top + part.h / frame.h
    art = picture.art.recolour(format_colour(picture.ink)) if picture.ink else picture.art
    width = scale * art.width_to_cover(frame.w, frame.h)
    return PictureUsage(art, width, left, top, right, bottom, find_stretched_edges(picture), picture.faded)


def name_picture(picture: Picture) -> str:
    """Return a name that is the same for pictures with the same pixels."""
    name = picture.art.key + format_colour(picture.ink) if picture.ink else picture.art.key
    return f"{name} faded" if picture.faded else name


def is_visible(picture: Picture) -> bool:
    """Say whether its cropping leaves any of a picture."""
    part = picture.frame.overlap(picture.seen or picture.frame)
    return min(part.w, part.h) >= SPECK


def find_stretched_edges(picture: Picture) -> frozenset[Edge]:
    """Return the sides and corners at which a picture falls short of the area that it must fill."""

    def list_sides(start: float, length: float, area_start: float, area_length: float) -> list[int]:
        before, after = area_start < start - SPECK, area_start + area_length > start + length + SPECK
        return [side for side, is_there in ((-1, before), (0, True), (1, after)) if is_there]

    frame, area = picture.frame, picture.seen or picture.frame
    across, down = list_sides(frame.x, frame.w, area.x, area.w), list_sides(frame.y, frame.h, area.y, area.h)
    return frozenset((i, j) for i in across for j in down if i or j)
