"""A side of the paper, with the faces on it. Nothing is ever scaled."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import Face, Figure, Group, Point, Shape
from deckwright.output.settings import PrintSettings

ROUNDING = 1e-4  # mm: nine poker cards fit Letter exactly


@dataclass(frozen=True, slots=True)
class Placed:
    face: Face
    x: float  # of its centre
    y: float
    turn: int = 0  # degrees clockwise
    window: tuple[Point, ...] = ()  # the part of the sheet that it may cover, if not all
    trimmed: bool = False  # its bleed follows its outline, and doesn't fill its corners

    def on_sheet(self, point: Point) -> Point:
        """Where a point of the face lies."""
        cos, sin = (round(part(math.radians(self.turn))) for part in (math.cos, math.sin))
        x, y = point[0] - self.face.width / 2, point[1] - self.face.height / 2
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos


@dataclass(frozen=True, slots=True)
class Sheet:
    size: Size
    faces: tuple[Placed, ...]
    marks: tuple[Shape, ...] = ()
    behind: bool = False  # it is the other side of the one before
    cuts: tuple[Figure, ...] = ()  # for a machine to follow; they aren't printed
    folds: tuple[Figure, ...] = ()
    bookmarks: tuple[str, ...] = ()


def fingerprint(faces: Iterable[Face]) -> str:
    """Return the text that an output carries, so that a later run can tell whether its faces have changed."""
    digests = " ".join(face.digest for face in faces)
    return "deckwright-faces-" + hashlib.sha256(digests.encode()).hexdigest()[:12]


def list_faces(sheets: Iterable[Sheet]) -> list[Face]:
    return [placed.face for sheet in sheets for placed in sheet.faces]


def alone(face: Face, paper: Size | None = None) -> Sheet:
    """One face in the middle of a page; without paper, a page that is just the face and its bleed."""
    width, height = paper or face.bled_size()
    return Sheet((width, height), (Placed(face, width / 2, height / 2),))


def turned(face: Face, turn: int) -> Face:
    """On its side: by 90 degrees clockwise, or by 270."""
    x, y = (face.height, 0.0) if turn == 90 else (0.0, face.width)
    return replace(face, width=face.height, height=face.width, shapes=(Group(face.shapes, x, y, turn),))


def extent(sheet: Sheet) -> tuple[float, float]:
    """The top and the bottom of its faces, with their bleed."""
    halves = [(placed.y, placed.face.bled_size(placed.turn)[1] / 2) for placed in sheet.faces]
    return min(y - half for y, half in halves), max(y + half for y, half in halves)


def together(one: Sheet, other: Sheet) -> Sheet:
    """What two have, on one."""
    marks = tuple(dict.fromkeys(one.marks + other.marks))
    cuts, folds, bookmarks = one.cuts + other.cuts, one.folds + other.folds, one.bookmarks + other.bookmarks
    return Sheet(one.size, one.faces + other.faces, marks, one.behind, cuts, folds, bookmarks)


def two_sided(sheets: Iterable[Sheet]) -> list[Sheet]:
    """With a blank behind each that has nothing there, so that a printer keeps fronts and backs together."""
    pages: list[Sheet] = []
    for sheet in sheets:
        if len(pages) % 2 and not sheet.behind:
            pages.append(Sheet(pages[-1].size, (), behind=True))
        pages.append(sheet)
    return pages


def flips_across(settings: PrintSettings) -> bool:
    """Whether the sheet turns over like a book's page, rather than like a calendar's."""
    return (settings.backs != "short-edge") == (settings.paper[0] <= settings.paper[1])


def behind(point: Point, turn: int, across: bool, paper: Size) -> tuple[float, float, int]:
    """The place and turn of a back. Positions are mirrored, never artwork; its top is at its front's top."""
    x, y = point
    return (paper[0] - x, y, -turn % 360) if across else (x, paper[1] - y, (180 - turn) % 360)


def too_large(face: Face, paper: Size, room: str = "the paper") -> Mistake:
    size = f"{face.width:.4g} × {face.height:.4g} mm"
    message = f"a piece of {size} doesn't fit {room} ({paper[0]:g} × {paper[1]:g} mm)"
    return Mistake("does-not-fit", message, "Use larger paper, or a smaller size, bleed or margin.")
