"""Draw the manual's pictures from real output. The screenshots need Chromium on the PATH."""

import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import Page, expect, sync_playwright

import deckwright
from deckwright.core.shipped import CONTENT

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_TABLE = "#dfe3ec"
_UNSOLVABLE = "- {id: mine, points: 5, grid: Q__/_../X..}"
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
    ("dice-t", "cards-*-c12-front", "cards-*-c25-front", "cards-*-swap-front", "cards-back"),
    ("plain", "cards-*-rabbit-front", "cards-*-the-moon-front"),
)


def laid_out(pictures: list[Image.Image], columns: int, radius: int) -> Image.Image:
    (width, height), gap = pictures[0].size, 22
    size = (gap + columns * (width + gap), gap + -(-len(pictures) // columns) * (height + gap))
    places = [
        (gap + n % columns * (width + gap), gap + n // columns * (height + gap)) for n in range(len(pictures))
    ]
    table, corners = Image.new("RGB", size, _TABLE), Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 4 * radius, "white")
    corners = corners.resize((width, height), Image.Resampling.LANCZOS)
    for x, y in places:
        table.paste("#9aa1b5", (x, y + 3), corners)
    table = table.filter(ImageFilter.GaussianBlur(4))
    for picture, place in zip(pictures, places, strict=True):
        table.paste(picture, place, corners)
    return table


def save(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").save(PICTURES / name, optimize=True)


def printed(scratch: Path) -> None:
    cards = []
    for game, *patterns in _CARDS:
        deckwright.export(CONTENT / game, "png", scratch, dpi=100)
        cards += [
            Image.open(next((scratch / game / "png").glob(f"{pattern}.png"))).convert("RGB")
            for pattern in patterns
        ]
    save(laid_out(cards, 6, 12), "cards.png")
    pages = []
    for game, *numbers in (("tidbit", 1), ("dice-t", 1, 8, 14)):
        [file] = deckwright.render(CONTENT / game, scratch, only=["print-and-play"]).files
        with pypdfium2.PdfDocument(file) as document:
            pages += [document[number].render(0.66).to_pil().convert("RGB") for number in numbers]
    save(laid_out(pages, 4, 0), "sheets.png")
    pages = []
    for file in deckwright.render(CONTENT / "plain", scratch, only="rules,tokens,boards,box").files:
        with pypdfium2.PdfDocument(file) as document:
            pages.append(document[0].render(0.66).to_pil().convert("RGB"))
    save(laid_out(pages, 4, 0), "pieces.png")


def worked_example(scratch: Path, page: str) -> None:
    game, manual = scratch / page, (PICTURES.parent / f"{page}.md").read_text("utf-8")
    (game / "layouts").mkdir(parents=True)
    for name, text in re.findall(r"^`([\w/.-]+)`:\n\n```yaml\n(.*?)```", manual, re.DOTALL | re.MULTILINE):
        (game / name).write_text(text, "utf-8")
    files = deckwright.export(game, "png", scratch / "out", dpi=110).files
    fronts = [Image.open(file).convert("RGB") for file in files if file.stem.endswith("-front")]
    save(laid_out(fronts, len(fronts), 12), f"{page}.png")


@contextmanager
def browser_page(width: int, height: int) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        yield browser.new_page(viewport={"width": width, "height": height})


def with_cards(scratch: Path, *lines: str) -> Path:
    game = Path(shutil.copytree(CONTENT / "dice-t", scratch / "my-game", dirs_exist_ok=True))
    cards = game / "cards.yaml"
    cards.write_text(cards.read_text("utf-8").replace("- id: c02", "\n".join([*lines, "- id: c02"])), "utf-8")
    return game


def reported(scratch: Path) -> None:
    with_cards(
        scratch, _UNSOLVABLE, "- {id: gift, points: 6, grid: A_}", "- {id: jackpot, kind: bonus, points: 20}"
    )
    subprocess.run([sys.executable, "-m", "deckwright", "report", "my-game"], cwd=scratch, check=False)
    with browser_page(1100, 580) as page:
        page.goto((scratch / "output" / "my-game" / "report.html").as_uri())
        page.screenshot(path=scratch / "report.png")
    save(Image.open(scratch / "report.png"), "report.png")


def previewed(scratch: Path) -> None:
    game = with_cards(scratch, _UNSOLVABLE)
    command = [sys.executable, "-m", "deckwright", "preview", str(game), "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        browser_page(1360, 760) as page,
    ):
        try:
            page.goto(re.findall(r"http://\S+", server.stdout.readline() if server.stdout else "")[0])
            expect(page.get_by_role("status")).to_contain_text("can be filled", timeout=60_000)
            page.get_by_label("Deck").select_option("cards")
            page.wait_for_timeout(2000)
            page.screenshot(path=scratch / "preview.png")
            page.get_by_alt_text("Front of mine").click()
            page.mouse.move(0, 0)
            page.wait_for_timeout(2000)
            page.screenshot(path=scratch / "editing.png")
        finally:
            server.send_signal(signal.SIGINT)
    for name in ("preview.png", "editing.png"):
        save(Image.open(scratch / name), name)


PICTURES.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as folder:
    printed(Path(folder))
    worked_example(Path(folder), "text")
    previewed(Path(folder))
    reported(Path(folder))
