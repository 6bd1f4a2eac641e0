"""A saved object for Tabletop Simulator, with its pictures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from PIL import Image

from deckwright.core.outputs import File, json_file
from deckwright.core.progress import Progress
from deckwright.core.wording import slug
from deckwright.layout.shapes import Face
from deckwright.printing.raster import face_pictures, pixels, rasterise
from deckwright.printing.sheets import alone

_COLUMNS, _ROWS, _SIDE = 10, 7, 4096
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last cell is the face that hidden cards show
_DIE_CELL = 340  # pixels
# Where a die's six faces go in its 3 × 3 picture: column, row, and degrees turned.
_DIE_FACES = ((0, 2, 180), (0, 1, 0), (1, 2, 0), (1, 1, 0), (2, 1, 0), (2, 2, 180))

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
    column: int  # where it lies
    row: int


class Tabletop:
    """The objects are Tabletop Simulator's own: each kind of piece picks the one that suits it."""

    def __init__(self, base_url: str, progress: Progress) -> None:
        self.base_url, self.progress = base_url.rstrip("/"), progress
        self.things: list[Thing] = []
        self._sheet_keys, self._guids = count(1), count(0xD00001)
        self._stems = Counter[str]()

    def saved(self, title: str, name: str) -> File:
        return json_file(
            f"{name}.json", {"SaveName": _literal(title), "GameMode": "", "ObjectStates": self.things}
        )

    def _url(self, file: str) -> str:
        return f"{self.base_url}/{file}"

    def _thing(
        self, kind: str, nickname: str, x: float, z: float, scale: float = 1, face_down: bool = False
    ) -> Thing:
        transform = {"posX": x, "posY": 1.0, "posZ": z, "rotX": 0.0, "rotY": 180.0, "rotZ": 180.0 * face_down}
        transform |= dict.fromkeys(("scaleX", "scaleY", "scaleZ"), scale)
        white = dict.fromkeys("rgb", 1.0)
        return {
            "GUID": f"{next(self._guids):06x}",
            "Name": kind,
            "Nickname": _literal(nickname),
            "Transform": transform,
            "ColorDiffuse": white,
        }

    def pile(self, items: Sequence[Item], title: str, prefix: str, x: float) -> Iterator[Texture]:
        """A face-down deck, or a lone card."""
        sheets: dict[str, Thing] = {}
        cards = []
        for number, start in enumerate(range(0, len(items), _PER_SHEET), 1):
            self.progress(f"Drawing {prefix}", start, len(items))
            some, key = items[start : start + _PER_SHEET], next(self._sheet_keys)
            fronts, backs = [item.front for item in some], [item.back or item.front for item in some]
            unique = len(set(backs)) > 1
            columns, rows = _sheet_shape(len(some) + 1)
            front, back = f"{prefix}-{number}-fronts.png", f"{prefix}-{number}-back{'s' * unique}.png"
            # With backs that differ, one of them as the hidden face would give a card away.
            yield front, _sheet(fronts, None if unique else backs[0], columns, rows)
            behind = _sheet(backs, None, columns, rows) if unique else next(face_pictures(backs[:1], 300))
            yield back, behind
            sheets[str(key)] = {
                "FaceURL": self._url(front),
                "BackURL": self._url(back),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": unique,
            }
            for cell, item in enumerate(some):
                own = {"CardID": key * 100 + cell, "CustomDeck": {str(key): sheets[str(key)]}}
                cards += [
                    self._thing("Card", item.name, x, 0, face_down=True) | own for _ in range(item.copies)
                ]
        pile = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        self.things.append(
            cards[0] if len(cards) == 1 else self._thing("DeckCustom", title, x, 0, face_down=True) | pile
        )

    def discs(self, items: Sequence[Item], prefix: str, x: float) -> Iterator[Texture]:
        """A row for each item. One with no back shows its front on both sides."""
        pictures = face_pictures([face for item in items for face in (item.front, item.back) if face], 400)
        for row, item in enumerate(items):
            files = [f"{prefix}-{row + 1}{side}.png" for side in (["", "-back"] if item.back else [""])]
            for file in files:
                yield file, next(pictures)
            image = {
                "ImageURL": self._url(files[0]),
                "ImageSecondaryURL": self._url(files[-1]),
                "CustomTile": {"Type": 2, "Thickness": 0.1, "Stackable": False, "Stretch": True},
            }
            self.things += [
                self._thing("Custom_Tile", item.name, x + 1.2 * n, -1.2 * row, 0.45) | {"CustomImage": image}
                for n in range(item.copies)
            ]

    def cubes(self, cubes: Sequence[Cube], x: float) -> Iterator[Texture]:
        pictures = rasterise([(alone(face), (_DIE_CELL, _DIE_CELL)) for cube in cubes for face in cube.faces])
        for done, cube in enumerate(cubes):
            self.progress("Drawing dice", done, len(cubes))
            faces = [next(pictures) for _ in _DIE_FACES]
            net = Image.new("RGB", (3 * _DIE_CELL,) * 2, faces[0].getpixel((_DIE_CELL // 2, 4)))
            for face, (column, row, turn) in zip(faces, _DIE_FACES, strict=True):
                net.paste(face.rotate(turn), (column * _DIE_CELL, row * _DIE_CELL))
            self._stems[stem := slug(cube.name)] += 1
            file = f"{stem}.png" if self._stems[stem] == 1 else f"{stem}_{self._stems[stem]}.png"
            yield file, net
            image = {"CustomImage": {"ImageURL": self._url(file), "CustomDice": {"Type": 1}}}
            self.things.append(
                self._thing("Custom_Dice", cube.name, x + 1.2 * cube.column, -1.5 * cube.row) | image
            )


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
