"""A saved object for Tabletop Simulator, with its pictures."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from PIL import Image

from deckwright.core.progress import Progress
from deckwright.layout.shapes import Face
from deckwright.printing.exports import File, deck_prefixes, json_file
from deckwright.printing.raster import face_pictures, pixels, png, rasterise
from deckwright.printing.sheets import alone
from deckwright.printing.stock import Drawn, DrawnDeck

_COLUMNS, _ROWS, _SIDE = 10, 7, 4096
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last cell is the face that hidden cards show
_DIE_CELL = 340  # pixels
# Where a die's six faces go in its 3 × 3 picture: column, row, and degrees turned.
_DIE_FACES = ((0, 2, 180), (0, 1, 0), (1, 2, 0), (1, 1, 0), (2, 1, 0), (2, 2, 180))

Thing = dict[str, Any]


class Tabletop:
    def __init__(self, base_url: str, progress: Progress) -> None:
        self.base_url, self.progress = base_url.rstrip("/"), progress
        self.things: list[Thing] = []
        self._sheet_keys, self._guids = count(1), count(0xD00001)

    def files(self, decks: Sequence[DrawnDeck], title: str, name: str) -> Iterator[File]:
        for place, (deck, prefix) in enumerate(zip(decks, deck_prefixes(decks), strict=True)):
            make = {"cards": self._cards, "tokens": self._tokens, "stickers": self._dice}[deck.deck.kind]
            yield from make(deck, prefix, 4.0 * place)
        yield json_file(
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

    def _cards(self, deck: DrawnDeck, prefix: str, x: float) -> Iterator[File]:
        sheets: dict[str, Thing] = {}
        cards = []
        for number, start in enumerate(range(0, len(deck.pieces), _PER_SHEET), 1):
            self.progress(f"Drawing {prefix}", start, len(deck.pieces))
            pieces, key = deck.pieces[start : start + _PER_SHEET], next(self._sheet_keys)
            backs = [drawn.back or drawn.front for drawn in pieces]
            unique = len(set(backs)) > 1
            columns, rows = _sheet_shape(len(pieces) + 1)
            front, back = f"{prefix}-{number}-fronts.png", f"{prefix}-{number}-back{'s' * unique}.png"
            # With backs that differ, one of them as the hidden face would give a card away.
            yield (
                front,
                png(
                    _sheet([drawn.front for drawn in pieces], None if unique else backs[0], columns, rows),
                    front,
                ),
            )
            yield (
                back,
                png(
                    _sheet(backs, None, columns, rows) if unique else next(face_pictures(backs[:1], 300)),
                    back,
                ),
            )
            sheets[str(key)] = {
                "FaceURL": self._url(front),
                "BackURL": self._url(back),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": unique,
            }
            for cell, drawn in enumerate(pieces):
                own = {"CardID": key * 100 + cell, "CustomDeck": {str(key): sheets[str(key)]}}
                cards += [
                    self._thing("Card", _nickname(drawn), x, 0, face_down=True) | own
                    for _ in range(drawn.piece.count)
                ]
        pile = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        self.things.append(
            cards[0]
            if len(cards) == 1
            else self._thing("DeckCustom", deck.deck.title, x, 0, face_down=True) | pile
        )

    def _tokens(self, deck: DrawnDeck, prefix: str, x: float) -> Iterator[File]:
        pictures = face_pictures([drawn.front for drawn in deck.pieces], 400)
        for row, (drawn, picture) in enumerate(zip(deck.pieces, pictures, strict=True)):
            file = f"{prefix}-{row + 1}.png"
            yield file, png(picture, file)
            disc = {"Type": 2, "Thickness": 0.1, "Stackable": False, "Stretch": True}
            image = {
                "CustomImage": {
                    "ImageURL": self._url(file),
                    "ImageSecondaryURL": self._url(file),
                    "CustomTile": disc,
                }
            }
            self.things += [
                self._thing("Custom_Tile", drawn.piece.id, x + 1.2 * n, -1.2 * row, 0.45) | image
                for n in range(drawn.piece.count)
            ]

    def _dice(self, deck: DrawnDeck, prefix: str, x: float) -> Iterator[File]:
        pictures = rasterise([(alone(drawn.front), (_DIE_CELL, _DIE_CELL)) for drawn in deck.pieces])
        for start in range(0, len(deck.pieces), len(_DIE_FACES)):
            self.progress("Drawing dice", start, len(deck.pieces))
            faces = [next(pictures) for _ in _DIE_FACES]
            net = Image.new("RGB", (3 * _DIE_CELL,) * 2, faces[0].getpixel((_DIE_CELL // 2, 4)))
            for face, (column, row, turn) in zip(faces, _DIE_FACES, strict=True):
                net.paste(face.rotate(turn), (column * _DIE_CELL, row * _DIE_CELL))
            player, die = (deck.pieces[start].piece.fields[key] for key in ("player", "die"))
            file = f"player-{player}-die-{die}.png"
            yield file, png(net, file)
            image = {"CustomImage": {"ImageURL": self._url(file), "CustomDice": {"Type": 1}}}
            self.things.append(
                self._thing("Custom_Dice", file.removesuffix(".png"), x + 1.2 * die, -1.5 * player) | image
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


def _nickname(drawn: Drawn) -> str:
    return str(drawn.piece.fields.get("name") or drawn.piece.id)


def _literal(text: str) -> str:
    """Tabletop Simulator reads [b] and [ff0000] in a name as markup."""
    return text.replace("[", "(").replace("]", ")")
