"""The preview, served by the real command and driven in headless Chromium."""

import io
import re
import shutil
import signal
import subprocess
import sys

import httpx
import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from deckwright.preview.session import Session
from installed import chromium
from support import GAMES

CARDS = "- {id: three, points: 2, count: 6, grid: ___}\n- {id: stuck, points: 1, grid: Z__}\n"
expect.set_options(timeout=30_000)


@pytest.fixture
def served(game):
    folder = game("small-dice-t", {"cards.yaml": CARDS})
    arguments = [sys.executable, "-m", "deckwright", "preview", folder, "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            yield folder, re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[0], server.returncode) == ("", 0)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser, served):
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith(served[1]) or trouble.append(request.url))
    page.goto(served[1])
    expect(page.get_by_role("status")).to_contain_text("can be filled")
    yield page
    page.close()
    assert trouble == []


def test_it_answers_only_its_own_page_and_serves_no_files(served):
    with httpx.Client(base_url=served[1], trust_env=False, timeout=30) as client:
        assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
        for host in ("evil.example", "127.0.0.1.evil.example", "localhost:80@evil.example"):
            assert client.get("/view", headers={"Host": host}).status_code == 403
        assert client.get("/view", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
        for path in (
            "/game.yaml",
            "/face/..%2F..%2Fgame.yaml.png",
            "/face/nothing.png",
            "/%2e%2e/pyproject.toml",
        ):
            assert client.get(path).status_code == 404
        assert (
            "DRAFT"
            in pypdf.PdfReader(io.BytesIO(client.get("/print-and-play.pdf").content)).pages[0].extract_text()
        )
        assert "give a hand" in client.get("/solve?roll=A").json()["error"]


def test_it_follows_saves_and_keeps_the_last_good_view(served, page):
    cards, front = served[0] / "cards.yaml", page.get_by_alt_text("Front of stuck")
    expect(page.locator("figure", has=front)).to_contain_text("cards.yaml:2 error[unsolvable-card]")
    before = front.get_attribute("src")
    cards.write_text(CARDS.replace("Z__", "T__"))
    expect(front).not_to_have_attribute("src", before)
    expect(page.locator("figure", has=front)).to_contain_text("Odds alone 75%")
    front.scroll_into_view_if_needed()
    expect(front).to_have_js_property("naturalWidth", 375)

    cards.write_text(CARDS + "- {id: half")
    expect(page.locator("#problems")).to_contain_text("cards.yaml:3 error[yaml-syntax]")
    expect(page.get_by_role("status")).to_contain_text("last good view")
    expect(front).to_be_visible()

    cards.write_text(CARDS + '- {id: "<img src=x onerror=alert(1)>", points: 1, grid: _T}')
    expect(page.locator("figcaption b").get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(page.locator("#problems")).not_to_contain_text("yaml-syntax")


def test_it_goes_on_following_a_folder_that_was_replaced(served, page, tmp_path):
    folder = served[0]
    for number, remove in enumerate((shutil.rmtree, lambda path: path.rename(tmp_path / "old"))):
        shutil.copytree(folder, tmp_path / "copy")
        remove(folder)
        shutil.move(tmp_path / "copy", folder)
        for save in "ab":
            (folder / "cards.yaml").write_text(CARDS.replace("stuck", f"{save}{number}"))
            expect(page.get_by_alt_text(f"Front of {save}{number}")).to_be_attached()


def test_filters_zoom_and_guides(page):
    page.get_by_label("Deck").select_option("stickers")
    expect(page.locator("figure")).to_have_count(72)
    page.get_by_label("Deck").select_option("")
    page.locator("#finding").select_option("unsolvable-card")
    expect(page.locator("figure")).to_have_count(1)
    face = page.locator(".face").first
    page.get_by_label("Zoom").fill("100")
    assert face.bounding_box()["width"] == pytest.approx(240, abs=1)
    page.get_by_label("Bleed").check()
    page.get_by_label("Safe zone").check()
    expect(face.locator("img")).to_have_js_property("naturalWidth", 412)
    safe = face.locator(".safe")
    expect(safe).not_to_have_css("stroke", "none")
    assert safe.evaluate("path => path.getBoundingClientRect().width") == pytest.approx(
        240 - 6 * 96 / 25.4, abs=2
    )


def test_it_shows_a_check_that_fails(game):
    session = Session(
        game(None, {"cards.yaml": "- name: A", "+game.yaml": "checks: [{name: x, count: 2}]"}), []
    )
    session.refresh()
    session.pdf()  # waits for the analysis
    assert [finding["code"] for finding in session.view["findings"]] == ["failed-check"]


def test_every_kind_is_shown_in_its_outline(served, page):
    for file in (GAMES / "format-1" / "whole-box").iterdir():
        shutil.copy(file, served[0])
    titles = ["Cards", "Coins", "Fields", "Walls", "Crates", "Dice stickers", "Paper dice"]
    expect(page.locator("#decks h2")).to_have_text([*titles, "Map", "Scores", "Rules", "Box"])
    for bleed in (False, True):
        page.get_by_label("Bleed").set_checked(bleed)
        corners = {}
        for name in ("rules-1", "Gem", "Woods", "Crate", "Map", "Attack-1", "scores", "box"):
            address = page.get_by_alt_text(f"Front of {name}", exact=True).evaluate("picture => picture.src")
            with Image.open(io.BytesIO(page.request.get(address).body())) as picture:
                corners[name] = picture.convert("RGBA").getpixel((1, 1))[3]
        assert [name for name, alpha in corners.items() if not alpha] == ["Gem", "Woods", "box"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_try_it_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("summary")
    page.keyboard.press("Enter")
    expect(page.locator("#dealt .face")).to_have_count(3)
    expect(page.locator("#answer")).to_be_empty()
    tab_to("[name=roll]")
    page.keyboard.type("AOCNTX")
    tab_to("#reveal")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("The round's best score: 2.")
    expect(page.locator("#answer")).to_contain_text("The words are from words.txt.")
