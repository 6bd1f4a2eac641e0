"""What a file's faces ask of each picture: how large it is shown, and which part."""

from collections.abc import Iterable
from dataclasses import dataclass

from deckwright.layout.art.art import Art
from deckwright.layout.colours import written
from deckwright.layout.shapes import SPECK, Face, Frame, Group, Picture, Shape

Edge = tuple[int, int]  # across and down: -1 before the picture, 0 along it, 1 after it


@dataclass(frozen=True)
class Need:
    art: Art
    width: float  # mm
    left: float = 0.0  # of the part that is seen, as shares of the whole
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0
    edges: frozenset[Edge] = frozenset()  # that are drawn out
    faded: bool = False

    @property
    def seen(self) -> Frame:
        return Frame(self.left, self.top, self.right - self.left, self.bottom - self.top)

    def __or__(self, other: "Need") -> "Need":
        starts = min(self.left, other.left), min(self.top, other.top)
        ends = max(self.right, other.right), max(self.bottom, other.bottom)
        return Need(
            self.art, max(self.width, other.width), *starts, *ends, self.edges | other.edges, self.faded
        )


def name_of(picture: Picture) -> str:
    return picture.art.key + (written(picture.ink) if picture.ink else "") + " faded" * picture.faded


def is_seen(picture: Picture) -> bool:
    seen = picture.frame.overlap(picture.seen or picture.frame)
    return min(seen.w, seen.h) >= SPECK


def edges_of(frame: Frame, seen: Frame) -> frozenset[Edge]:
    def past(start: float, length: float, seen_from: float, seen_for: float) -> list[int]:
        before, after = seen_from < start - SPECK, seen_from + seen_for > start + length + SPECK
        return [-1] * before + [0] + [1] * after

    across, down = past(frame.x, frame.w, seen.x, seen.w), past(frame.y, frame.h, seen.y, seen.h)
    return frozenset((i, j) for i in across for j in down if i or j)


def needs_of(faces: Iterable[Face]) -> dict[str, Need]:
    """One for each picture, enough for all its uses, so that the file holds it once."""
    needs: dict[str, Need] = {}

    def look(shapes: Iterable[Shape], scale: float) -> None:
        for shape in shapes:
            if type(shape) is Group:
                look(shape.shapes, scale * shape.scale)
            elif type(shape) is Picture and is_seen(shape) and not shape.art.fault:
                name, need = name_of(shape), _need(shape, scale)
                needs[name] = needs[name] | need if name in needs else need

    for face in faces:
        look(face.shapes, 1)
    return needs


def _need(picture: Picture, scale: float) -> Need:
    frame, seen = picture.frame, picture.seen or picture.frame
    part = frame.overlap(seen)
    left, top = (part.x - frame.x) / frame.w, (part.y - frame.y) / frame.h
    art = picture.art.inked(written(picture.ink)) if picture.ink else picture.art
    shares = left, top, left + part.w / frame.w, top + part.h / frame.h
    return Need(
        art,
        scale * art.width_to_cover(frame.w, frame.h),
        *shares,
        edges_of(frame, seen),
        picture.faded,
    )
