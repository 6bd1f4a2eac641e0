"""Take the manual's pictures of the preview and the report. It needs Chromium on the PATH."""

import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from arranging import save
from deckwright.core.shipped import CONTENT

_UNSOLVABLE = "- {id: mine, points: 5, grid: Q__/_../X..}"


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
    with browser_page(1100, 610) as page:
        page.goto((scratch / "output" / "my-game" / "report.html").as_uri())
        page.screenshot(path=scratch / "report.png")
    save(Image.open(scratch / "report.png"), "report.png")


@contextmanager
def previewing(game: Path, name: str) -> Iterator[Page]:
    """Its picture is taken once the block has arranged the page."""
    command = [sys.executable, "-m", "deckwright", "preview", str(game), "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        browser_page(1360, 760) as page,
    ):
        try:
            page.goto(re.findall(r"http://\S+", server.stdout.readline() if server.stdout else "")[0])
            expect(page.get_by_role("status")).not_to_contain_text(
                re.compile("Loading|Analysing"), timeout=60_000
            )
            yield page
            page.mouse.move(0, 0)
            page.wait_for_timeout(2000)
            page.screenshot(path=game.parent / name)
        finally:
            server.send_signal(signal.SIGINT)
    save(Image.open(game.parent / name), name)


def previewed(scratch: Path) -> None:
    with previewing(with_cards(scratch, _UNSOLVABLE), "preview.png") as page:
        page.locator("#deck").select_option("cards")
    with previewing(Path(shutil.copytree(CONTENT / "plain", scratch / "plain")), "editing.png") as page:
        page.get_by_alt_text("Front of Rabbit").click()
        page.get_by_role("button", name="Layout").click()
        page.get_by_label("Shapes").select_option(label="text {{ name }}")


with tempfile.TemporaryDirectory() as folder:
    previewed(Path(folder))
    reported(Path(folder))
