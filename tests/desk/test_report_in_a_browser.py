"""The report in Chromium: on a phone, on a desk, in the dark, and printed."""

import re

import numpy as np
import pytest

from support import CONTENT, GAMES, make_game, page_pixels, page_texts, run

pytestmark = pytest.mark.trial

LONG = "Donaudampfschifffahrtsgesellschaft" * 3
# Each element that is shown, if it leaves its panel or the window, or its text is small.
MISFITS = """() => {
  document.querySelectorAll("details").forEach(each => each.open = true);
  return [...document.querySelectorAll("body *")].filter(each => {
    const box = each.getBoundingClientRect();
    const home = (each.parentElement.closest(".panel, figure") ?? document.body).getBoundingClientRect();
    const worded = [...each.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.()?.a ?? 1);
    return box.width && (box.left < home.left - 1 || box.right > home.right + 1 || (worded && size < 11));
  }).map(each => each.outerHTML.slice(0, 120));
}"""
COLLIDING_TICKS = """() => [...document.querySelectorAll(".axis text + text")].filter(
  each => each.getBoundingClientRect().left < each.previousSibling.getBoundingClientRect().right
).length"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    cards = "".join(
        f"- {{id: {LONG}{n}, name: N, {LONG}: {LONG[n % 2 :]}, cost: {n * 12345}, count: {n + 1}}}\n"
        for n in range(30)
    )
    cards += "".join(
        f"- {{name: Card {n}, text: a needle in card {n}, image: lost{n}.png}}\n" for n in range(70)
    )
    wants = f"[{{where: {{{LONG}: {LONG}}}}}, {{sum: cost}}]"
    checks = f"checks: [{{name: {LONG}, draw: 5, want: {wants}, odds: {{max: 0.9}}}}]"
    odd = make_game(folder / "odd", files={"cards.yaml": cards, "+game.yaml": checks})
    for game, status in (
        (GAMES / "small-dice-t", 1),
        (GAMES / "small-tidbit", 1),
        (CONTENT / "plain", 0),
        (odd, 1),
    ):
        run("report", game, "--out", folder / "out", "--games", 10, status=status)
    return {file.parent.name: file.as_uri() for file in folder.glob("out/*/report.html")}


def opened(browser, address, width=1280, **options):
    page = browser.new_page(viewport={"width": width, "height": 800}, **options)
    page.goto(address)
    return page


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_overflows_and_no_text_is_tiny(browser, pages, width):
    for address in pages.values():
        page = opened(browser, address, width)
        assert page.evaluate(MISFITS) == []
        assert page.evaluate(COLLIDING_TICKS) == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width


def lightness(page, selector, style):
    colour = page.evaluate(f"getComputedStyle(document.querySelector('{selector}')).{style}")
    return np.mean([int(part) for part in re.findall(r"\d+", colour)[:3]])


def test_it_is_dark_on_a_dark_screen_and_never_on_paper(browser, pages):
    page = opened(browser, pages["small-dice-t"], color_scheme="dark")
    assert lightness(page, "body", "backgroundColor") < 50 and lightness(page, "body", "color") > 200
    assert lightness(page, ".badge.error", "color") != lightness(page, ".badge.warning", "color")
    page.emulate_media(media="print")
    assert lightness(page, "body", "color") == 0 and lightness(page, ".note", "color") < 80


def test_printed_without_backgrounds_it_keeps_its_bars_and_its_summary(browser, pages, tmp_path):
    opened(browser, pages["small-dice-t"]).pdf(path=tmp_path / "report.pdf", print_background=False)
    texts = page_texts(tmp_path / "report.pdf")
    assert "6 of 10 crosswords can be filled" in texts[0]
    [seats] = [number for number, text in enumerate(texts) if "Seat 1" in text]
    is_bar = (abs(page_pixels(tmp_path / "report.pdf", seats) - np.array([0x6D, 0x8B, 0xD0])) < 8).all(axis=2)
    assert is_bar.sum() > 2000


def test_many_findings_take_little_room_and_lead_to_cards_that_can_be_searched(browser, pages):
    page = opened(browser, pages["small-dice-t"])
    page.locator("#verdict").get_by_role("link", name="no-letter").first.click()
    assert "no-letter" in page.locator("figure:target").inner_text()
    page.locator("figure:target").get_by_role("link", name="unsolvable-card").click()
    assert page.locator(".finding:target").is_visible()
    page = opened(browser, pages["odd"])
    assert page.evaluate("window.find('a needle in card 69')")
    assert page.locator(".finding").count() > 70
    assert page.locator("#checks").bounding_box()["y"] < 2000


def test_what_is_folded_opens_on_a_click_and_is_always_printed(browser, pages, tmp_path):
    page = opened(browser, pages["odd"])
    last = page.locator(".fold .finding").last
    assert not last.is_visible()
    page.pdf(path=tmp_path / "report.pdf")
    printed = "".join("".join(page_texts(tmp_path / "report.pdf")).split())
    assert all(
        "".join(text.split()) in printed
        for text in page.locator(".fold .finding > p:first-child").all_text_contents()
    )
    page.locator(".group summary").last.click()
    assert last.is_visible()
