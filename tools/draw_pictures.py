"""Draw the manual's pictures of printed things, from real output."""

import json
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

import deckwright
from arranging import in_rows, put, rounded, save, table
from deckwright.core.shipped import CONTENT
from examples import Example, examples

_CARDS = (
    (
        "tidbit",
        "tiles-*-r-front",
        "tiles-*-b-g-front",
        "themes-*-under-the-sea-front",
        "tiebreakers-*-most-vowels-front",
        "themes-back",
        "tiebreakers-back",
    ),
    (
        "dice-t",
        "cards-*-c12-front",
        "cards-*-c25-front",
        "cards-*-c40-front",
        "cards-*-bonus-2-front",
        "cards-*-swap-front",
        "cards-back",
    ),
)
_BOX_DPI = 54
_SPACES = (
    (101, 49),
    (153, 57),
    (205, 49),
    (257, 57),
    (309, 49),
    (359, 63),
    (355, 121),
    (305, 131),
    (254, 123),
    (203, 131),
    (152, 123),
    (101, 131),
)
_TILES = (1, 4, 7, 10, 5, 2, 8, 11, 6, 3, 9, 12)
# A piece's file, its centre in millimetres, and its turn.
_BOX = (
    ("board-*", 205, 140, 0),
    *((f"tiles-{tile:03}-*-front", *space, 0) for tile, space in zip(_TILES, _SPACES, strict=True)),
    *(
        (f"walkers-00{n + 1}-*", _SPACES[space][0] + 9, _SPACES[space][1] - 12, 0)
        for n, space in enumerate((1, 3, 4, 7))
    ),
    ("cards-back", 58, 211, 2),
    ("cards-back", 56, 209, -2),
    *(
        (f"cards-*-{name}-*", 131 + 74 * n, 210, 0)
        for n, name in enumerate(("rabbit", "acorn", "duck", "the-moon"))
    ),
    *((f"badges-00{n + 1}-*", 38 + 50 * n, 305, 2 - 4 * (n % 2)) for n in range(4)),
    *(
        (f"stickers-00{face}-*", 238 + 20 * n, 296 + 16 * (n % 2), 25 * n - 20)
        for n, face in enumerate((1, 3, 6))
    ),
    *(("snacks-*", 312 + 17 * n, 296 + 18 * (n % 2), 40 * n) for n in range(4)),
    ("rules-001-*", 535, 160, 2),
    ("scores-*", 622, 274, 3),
    ("box-*", 486, 279, -2),
)


def _exported(game: Path, scratch: Path, dpi: int) -> Path:
    return deckwright.export(game, "png", scratch, dpi=dpi).files[0].parent


def _piece(file: Path, dpi: int) -> Image.Image:
    """Cards get the corners that a corner punch would give them."""
    picture = Image.open(file)
    return rounded(picture, dpi / 9 if 1.5 * dpi < picture.width < 3 * dpi else dpi / 30)


def _pages(files: tuple[Path, ...], numbers: tuple[int, ...]) -> list[Image.Image]:
    pages = []
    for file in files:
        with pypdfium2.PdfDocument(file) as document:
            pages += [document[number].render(0.66).to_pil() for number in numbers]
    return pages


def word_cards(scratch: Path) -> None:
    cards = []
    for game, *patterns in _CARDS:
        folder = _exported(CONTENT / game, scratch, 100)
        cards += [_piece(next(folder.glob(f"{pattern}.png")), 100) for pattern in patterns]
    save(in_rows(cards, 6), "cards.png")


def sheets(scratch: Path) -> None:
    pages = []
    for game, numbers in (("tidbit", (1,)), ("dice-t", (1, 8, 14))):
        pages += _pages(deckwright.render(CONTENT / game, scratch, only="print-and-play").files, numbers)
    save(in_rows(pages, 4), "sheets.png")
    files = deckwright.render(CONTENT / "plain", scratch, only="rules,tokens,boards,box").files
    save(in_rows(_pages(files, (0,)), 4), "pieces.png")


def whole_box(scratch: Path) -> None:
    """Drawn at twice the size, so that what is turned stays sharp."""
    folder, mm = _exported(CONTENT / "plain", scratch, 2 * _BOX_DPI), 2 * _BOX_DPI / 25.4
    whole = table(round(682 * mm), round(354 * mm))
    for pattern, x, y, turn in _BOX:
        put(whole, _piece(next(folder.glob(f"{pattern}.png")), 2 * _BOX_DPI), x * mm, y * mm, turn)
    save(whole.reduce(2), "box.png")


def worked(example: Example, scratch: Path) -> None:
    """The sides whose layouts it shows; or, with none, every side of every piece."""
    game = example.write(scratch / "game")
    longest = (
        max(max(Image.open(file).size) for file in _exported(game, scratch / "small", 20).glob("*.png")) / 20
    )
    dpi = round(min(80 if longest > 2 else 130, 420 / longest))
    folder = _exported(game, scratch / "out", dpi)
    pieces = json.loads((folder / "index.json").read_bytes())["pieces"]
    sides = [
        side
        for side, name in (("front", "cards"), ("back", "cards-back"))
        if f"layouts/{name}.yaml" in example.shown
    ]
    names = dict.fromkeys(piece.get(side) for side in sides or ("front", "back") for piece in pieces)
    if any(
        piece["deck"] in ("rules", "box") for piece in pieces
    ):  # the cards are only there to be shown or held
        names = dict.fromkeys(piece["front"] for piece in pieces if piece["deck"] in ("rules", "box"))
    pictures = {(picture := _piece(folder / name, dpi)).tobytes(): picture for name in names if name}
    save(in_rows([*pictures.values()], 6), example.picture.removeprefix("pictures/"))


for draw in (word_cards, sheets, whole_box):
    with tempfile.TemporaryDirectory() as folder:
        draw(Path(folder))
for example in examples():
    with tempfile.TemporaryDirectory() as folder:
        worked(example, Path(folder))
