"""A saved object for Tabletop Simulator, with its pictures."""

import math
import os
from collections.abc import Generator, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from deckwright.core.lengths import CARDS, INCH, Size
from deckwright.core.outputs import File, json_file, stamp
from deckwright.core.pieces import CIRCLE, HEXAGON, RECTANGLE
from deckwright.core.tasks import Progress
from deckwright.core.wording import slug
from deckwright.layout.art.art import key_of
from deckwright.layout.shapes import Face, frame_corners
from deckwright.output.pdf import paint
from deckwright.output.raster import face_pictures, pixels, rasterise
from deckwright.output.sheets import alone, fingerprint, turned

# --- A box, folded up, as a Wavefront OBJ file whose picture is its net.

# Where each panel's corners go, clockwise from its top left on the net: right, up, and towards the front.
CORNERS = {
    "front": ("-++", "+++", "+-+", "--+"),
    "right": ("+++", "++-", "+--", "+-+"),
    "back": ("++-", "-+-", "---", "+--"),
    "left": ("-+-", "-++", "--+", "---"),
    "top": ("+++", "-++", "-+-", "++-"),
    "bottom": ("--+", "+-+", "+--", "---"),
}


def box_mesh(name: str, flat: Face, unit: float) -> tuple[File, Size]:
    """It lies on its back, and covers that size in mm. `unit` is the mm in one of the file's lengths."""
    assert flat.net
    panels, lines = dict(flat.net.panels), [f"# {stamp(name)}"]
    sides = panels["front"].w, panels["front"].h, panels["left"].w
    for number, (panel, corners) in enumerate(CORNERS.items()):
        signs = [[1 if sign == "+" else -1 for sign in corner] for corner in corners]
        for (right, up, front), (u, v) in zip(signs, frame_corners(panels[panel]), strict=True):
            x, y, z = (sign * side / 2 / unit for sign, side in zip((right, up, front), sides, strict=True))
            lines += [f"v {x:.4f} {z:.4f} {-y:.4f}", f"vt {u / flat.width:.5f} {1 - v / flat.height:.5f}"]
        right, up, front = (sum(axis) // 4 for axis in zip(*signs, strict=True))
        lines.append(f"vn {right} {front} {-up}")
        for triangle in ((4, 3, 2), (4, 2, 1)):  # anticlockwise from outside
            lines.append("f " + " ".join(f"{4 * number + n}/{4 * number + n}/{number + 1}" for n in triangle))
    return (name, "\n".join([*lines, ""]).encode()), sides[:2]


# --- A saved object for Tabletop Simulator, with its pictures.

# At scale 1 a card is 3.06 units high and a tile 2, whatever their widths, and a die is about 1.
_CARD, _TILE, _DIE = 3.06, 2.0, 1.0
UNIT = CARDS["poker"][1] / _CARD  # mm, so that a poker card matches the built-in ones
_CARD_TYPES, _TILE_TYPES = {RECTANGLE: 0, HEXAGON: 3, CIRCLE: 4}, {RECTANGLE: 0, HEXAGON: 1, CIRCLE: 2}
_COLUMNS, _ROWS, _SIDE = 10, 7, 4096
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last cell is the face that hidden cards show
_DIE_CELL = 340  # pixels
# Where a die's six faces go in its 3 × 3 picture: column, row, and degrees turned.
_DIE_FACES = ((0, 2, 180), (0, 1, 0), (1, 2, 0), (1, 1, 0), (2, 1, 0), (2, 2, 180))
_DIE_TURNS = ((-90, 0, 0), (0, 0, 0), (0, 0, -90), (0, 0, 90), (0, 0, -180), (90, 0, 0))  # to show each
_BETWEEN, _DEEPEST, _WIDEST, _THICKNESS = 0.4, 12.0, 50.0, 0.1  # units, on the table

Thing = dict[str, Any]
Texture = tuple[str, Image.Image]  # a picture, after its file's name


class Item(NamedTuple):
    name: str
    front: Face
    back: Face | None
    copies: int


class Cube(NamedTuple):
    name: str
    faces: Sequence[Face]


def local_address(folder: Path) -> str:
    """With no escapes, as the program writes a file's address."""
    return f"file://{'/' * (os.name == 'nt')}{folder.resolve()}"


class Tabletop:
    """The objects are Tabletop Simulator's own: each kind of piece picks the one that suits it."""

    def __init__(self, base_url: str, progress: Progress) -> None:
        self.base_url, self.progress = base_url.rstrip("/"), progress
        self.things: list[Thing] = []
        self.files: list[File] = []  # those that are no pictures
        self._sheet_keys, self._guids = count(1), count(0xD00001)
        self._left = self._right = self._top = self._used = self._deepest = 0.0

    def saved(self, title: str, name: str) -> File:
        return json_file(
            f"{name}.json", {"SaveName": _literal(title), "GameMode": "", "ObjectStates": self.things}
        )

    def _url(self, file: str) -> str:
        is_a_windows_path = self.base_url.startswith("file:") and "\\" in self.base_url
        return self.base_url + ("\\" if is_a_windows_path else "/") + file

    def _room(self, width: float, height: float) -> dict[str, float]:
        """A free place for something of that size in mm: down a column, then across, then a new band."""
        width, height = width / UNIT + _BETWEEN, height / UNIT + _BETWEEN
        if self._used and self._used + height > _DEEPEST:
            self._left, self._used = self._right, 0.0
            if self._left > _WIDEST:
                self._left, self._right, self._top = 0.0, 0.0, self._deepest
        self._right, self._used = max(self._right, self._left + width), self._used + height
        self._deepest = max(self._deepest, self._top + self._used)
        return {
            "posX": round(self._left + width / 2, 3),
            "posZ": round(height / 2 - self._top - self._used, 3),
        }

    def _thing(self, kind: str, nickname: str, scale: float = 1, **transform: float) -> Thing:
        usual = {"posX": 0.0, "posY": 1.0, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0}
        usual |= {"scaleX": round(scale, 4), "scaleY": 1.0, "scaleZ": round(scale, 4)}
        return {
            "GUID": f"{next(self._guids):06x}",
            "Name": kind,
            "Nickname": _literal(nickname),
            "Transform": usual | transform,
            "ColorDiffuse": dict.fromkeys("rgb", 1.0),
        }

    def pile(self, items: Sequence[Item], title: str, prefix: str) -> Iterator[Texture]:
        """A face-down deck, or a lone card. A card stands upright on its sheet, and a hexagon on a flat."""
        first, lone = items[0].front, len(items) == items[0].copies == 1
        turn = first.width < first.height if first.shape == HEXAGON else first.width > first.height
        items = _turned(items) if turn else items
        scale, sideways = items[0].front.height / UNIT / _CARD, {"SidewaysCard": turn}
        lying = self._room(first.width, first.height) | {"rotY": 180.0 - 90 * turn, "rotZ": 180.0}
        sheets: dict[str, Thing] = {}
        cards = []
        for number, start in enumerate(range(0, len(items), _PER_SHEET), 1):
            self.progress(f"Drawing {prefix}", start, len(items))
            some, key = items[start : start + _PER_SHEET], next(self._sheet_keys)
            fronts, backs = [item.front for item in some], [item.back or item.front for item in some]
            unique = len(set(backs)) > 1
            columns, rows = (1, 1) if lone else _sheet_shape(len(some) + 1)
            # With backs that differ, one of them as the hidden face would give a card away.
            hidden, stem = None if unique or lone else backs[0], f"{prefix}-{number}"
            front = yield from _name_texture(f"{stem}-fronts", _sheet(fronts, hidden, columns, rows))
            if unique:
                back = yield from _name_texture(f"{stem}-backs", _sheet(backs, None, columns, rows))
            else:
                back = yield from _name_texture(f"{stem}-back", _picture(backs[0]))
            sheets[str(key)] = {
                "FaceURL": self._url(front),
                "BackURL": self._url(back),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": unique,
                "Type": _CARD_TYPES[first.shape],
            }
            for cell, item in enumerate(some):
                own = {"CardID": key * 100 + cell, "CustomDeck": {str(key): sheets[str(key)]}} | sideways
                kind = "CardCustom" if lone else "Card"
                cards += [self._thing(kind, item.name, scale, **lying) | own for _ in range(item.copies)]
        pile = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        self.things.append(
            cards[0] if lone else self._thing("DeckCustom", title, scale, **lying) | sideways | pile
        )

    def tiles(
        self, items: Sequence[Item], prefix: str, shape: str, locked: bool = False
    ) -> Iterator[Texture]:
        """Copies lie in stacks. One with no back shows its front on both sides.

        A tile lies on its longer side: accounts differ on which side of an upright one has the fixed length.
        """
        width, height = items[0].front.width, items[0].front.height
        turn, per_stack = width < height, 1 if locked else 10
        items = _turned(items) if turn else items
        scale = (max if shape == HEXAGON else min)(width, height) / UNIT / _TILE
        faces = [face for item in items for face in (item.front, item.back) if face]
        pictures = face_pictures(faces, _dpi(faces[0], 400))
        for number, item in enumerate(items, 1):
            self.progress(f"Drawing {prefix}", number - 1, len(items))
            front = back = yield from _name_texture(f"{prefix}-{number}", next(pictures))
            if item.back:
                back = yield from _name_texture(f"{prefix}-{number}-back", next(pictures))
            tile = {"Type": _TILE_TYPES[shape], "Thickness": _THICKNESS, "Stackable": False, "Stretch": True}
            image = {"ImageURL": self._url(front), "ImageSecondaryURL": self._url(back), "CustomTile": tile}
            places = [self._room(width, height) for _ in range(math.ceil(item.copies / per_stack))]
            for copy in range(item.copies):
                stack, level = divmod(copy, per_stack)
                lying = places[stack] | {
                    "posY": round(1 + 1.5 * _THICKNESS * level, 3),
                    "rotY": 180.0 - 90 * turn,
                }
                self.things.append(
                    self._thing("Custom_Tile", item.name, scale, **lying)
                    | {"Locked": locked, "CustomImage": image}
                )

    def cubes(self, cubes: Sequence[Cube], side: float) -> Iterator[Texture]:
        pictures = rasterise([(alone(face), (_DIE_CELL, _DIE_CELL)) for cube in cubes for face in cube.faces])
        scale = side / UNIT / _DIE
        values = [
            {"Value": value, "Rotation": dict(zip("xyz", turns, strict=True))}
            for value, turns in enumerate(_DIE_TURNS, 1)
        ]
        for done, cube in enumerate(cubes):
            self.progress("Drawing dice", done, len(cubes))
            faces = [next(pictures) for _ in _DIE_FACES]
            net = Image.new("RGB", (3 * _DIE_CELL,) * 2, faces[0].getpixel((_DIE_CELL // 2, 4)))
            for face, (column, row, turn) in zip(faces, _DIE_FACES, strict=True):
                net.paste(face.rotate(turn), (column * _DIE_CELL, row * _DIE_CELL))
            file = yield from _name_texture(slug(cube.name), net)
            die = self._thing(
                "Custom_Dice", cube.name, scale, scaleY=round(scale, 4), **self._room(side, side)
            )
            image = {"ImageURL": self._url(file), "CustomDice": {"Type": 1}}
            self.things.append(die | {"CustomImage": image, "RotationValues": values})

    def book(self, pages: Sequence[Face], title: str, prefix: str, margin: float) -> None:
        width, height = pages[0].width + 2 * margin, pages[0].height + 2 * margin
        name = _name_by_content(prefix, ".pdf", f"{title} {fingerprint(pages)}".encode(errors="replace"))
        self.files.append((name, paint([alone(page, (width, height)) for page in pages], name, title)))
        pdf = {"PDFUrl": self._url(name), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        self.things.append(self._thing("Custom_PDF", title, **self._room(width, height)) | {"CustomPDF": pdf})

    def box(self, flat: Face, title: str, prefix: str) -> Iterator[Texture]:
        """An empty one, which things can be put in."""
        mesh, bag = _name_by_content(prefix, ".obj", repr(flat.net).encode()), 6
        file, size = box_mesh(mesh, flat, UNIT)
        self.files.append(file)
        picture = yield from _name_texture(prefix, _picture(flat))
        model = {
            "MeshURL": self._url(mesh),
            "DiffuseURL": self._url(picture),
            "Convex": True,
            "TypeIndex": bag,
        }
        thing = self._thing("Custom_Model_Bag", title, posY=2.0, **self._room(*size))
        self.things.append(thing | {"CustomMesh": model | {"MaterialIndex": 3}, "Bag": {"Order": 0}})


def _name_by_content(stem: str, ending: str, *content: bytes) -> str:
    """Name a file for its content, since Tabletop Simulator never fetches an address twice."""
    return f"{stem}-{key_of(*content)[:10]}{ending}"


def _name_texture(stem: str, picture: Image.Image) -> Generator[Texture, None, str]:
    """Yield a picture to be written, and return its file's name."""
    name = _name_by_content(stem, ".png", repr(picture.size).encode(), picture.tobytes())
    yield name, picture
    return name


def _turned(items: Sequence[Item]) -> list[Item]:
    """Both sides clockwise, since the object flips about its own long axis. A shared back stays shared."""
    faces = {face: turned(face, 90) for item in items for face in (item.front, item.back) if face}
    return [item._replace(front=faces[item.front], back=item.back and faces[item.back]) for item in items]


def _dpi(face: Face, most: float) -> float:
    return min(most, _SIDE * INCH / max(face.width, face.height))


def _picture(face: Face) -> Image.Image:
    return next(face_pictures([face], _dpi(face, 300)))


def _sheet_shape(cells: int) -> tuple[int, int]:
    """The grid with the largest cells. Tabletop Simulator wants at least two each way."""
    shapes = [(c, r) for c in range(2, _COLUMNS + 1) for r in range(2, _ROWS + 1) if c * r >= cells]
    return min(shapes, key=lambda shape: (max(shape[0] * 5, shape[1] * 7), shape[0] * shape[1]))


def _sheet(faces: Sequence[Face], hidden: Face | None, columns: int, rows: int) -> Image.Image:
    width, height = pixels(faces[0], 300)
    shrink = min(1, _SIDE / (columns * width), _SIDE / (rows * height))
    width, height = int(width * shrink), int(height * shrink)
    sheet = Image.new("RGB", (columns * width, rows * height), "#404040")
    cells = dict(enumerate(faces)) | ({columns * rows - 1: hidden} if hidden else {})
    for cell, picture in zip(
        cells, rasterise([(alone(face), (width, height)) for face in cells.values()]), strict=True
    ):
        sheet.paste(picture, (cell % columns * width, cell // columns * height))
    return sheet


def _literal(text: str) -> str:
    """Tabletop Simulator reads [b] and [ff0000] in a name as markup."""
    return text.replace("[", "(").replace("]", ")")
