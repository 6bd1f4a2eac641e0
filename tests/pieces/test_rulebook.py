"""Markdown onto numbered pages, and those into a booklet."""

import io
import re
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image

import deckwright
from support import MM, centre, found, page_objects, page_pixels, page_texts

RED = {
    "cards.yaml": "- {id: fox, name: Red Fox, back: Tail}",
    "layouts/card.yaml": "background: red\n"
    "shapes: [{type: text, text: '{{ name }}', align: centre, valign: middle}]",
}


@pytest.fixture
def book(declared):
    def make(text, files=None, name="game", **keys):
        decks = {"rules": {"kind": "rulebook", **keys}, "cards": {}}
        return declared(
            decks, RED | {keys.get("file", "rules.md"): text.encode(), **(files or {})}, name=name
        )

    return make


def words(file):
    return " ".join(" ".join(page_texts(file)).split())


def png(size):
    Image.new("RGB", size, "blue").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("# A *b* **c**\nd\ne", "A b c d e"),
        ("##Setup\n\n#1 wins\n\n```\n##a\n```", "Setup #1 wins ##a"),
        ('A\n\n<div style="display: none">\n\nSecret\n\n</div>\n\nB', "A B"),
        ("<div>\n    <p>First</p>\n\n    <p>Second</p>\n</div>", "First Second"),
        (
            "<b>bold</b> <iframe src=a.png> <!-- note -->\n\n<script>\nx<y\n</script>",
            "bold <iframe src=a.png> <script> x<y </script>",
        ),
        (
            "<!-- TODO\n\n# Secret `x` -->\nA <!-- b --> c `<!-- d -->` \\<!-- e -->\n\n"
            "```\n<!-- f -->\n```\n<!-- g",
            "A c <!-- d --> <!-- e --> <!-- f --> <!-- g",
        ),
        (
            "{{ 7*7 }} &amp; 2 \\* 3 `*a* :sun:` \\:sun: 10:30:45 a\\b",
            "{{ 7*7 }} & 2 * 3 *a* :sun: :sun: 10:30:45 a\\b",
        ),
        ("3. a\n4. b\n   - c\n     - d\n\n-\n- e", "3. a 4. b – c • d - - e"),
        ("5. a\n10. b\n20) c\n\nThen\n\n1. a\n1. b", "5. a 10. b 20) c Then 1. a 2. b"),
        (
            "Hits:\n\n+ 2 attack\n- 1 defence\n\nOr\n\n* one\n* two",
            "Hits: + 2 attack - 1 defence Or • one • two",
        ),
        (">= 5 wins\n\n> 5 ties\n< 5 loses\n\n# of turns: 3", ">= 5 wins > 5 ties < 5 loses # of turns: 3"),
        ("> 2 players: use less", "2 players: use less"),
        ("[Shield]: Blocks\n\n[//]: # (private)\n[a]: b.md\n\n[x][a] [a] [b]", "[Shield]: Blocks x a [b]"),
        (
            "Eat.[^b] Sleep.[^1][^b] [^no]\n\n[^1]: At *night*.\n[^b]: Oats\n[^c]: Spare\n\n# End",
            "Eat.1 Sleep.2,1 [^no] End 1. Oats 2. At night. 3. Spare",
        ),
        ("| a | b |\n|-|-|\n<!-- x\ny -->\n| c | d |", "a b c d"),
        ('<h2 id="a">Turn</h2>\n<p>One</p><ol start=3>\n  <li>a\n  <li>b</ol>', "Turn One 3. a 4. b"),
        ('<div align="center">\n\n**Hi**\n\n</div>\n<a name="x"></a>', "Hi"),
        (
            "<table><caption>Loot</caption>\n<tr><th>a<th>b\n\n<tr><td>c</td>\n<td>d</td></tr></table>",
            "Loot a b c d",
        ),
        (
            "[site](https://example.org/a) [below](#end) <https://example.org>",
            "site (https://example.org/a) below https://example.org",
        ),
        ("--- \ntitle: Mine\ntags:\n  - a\n--- \nText", "Text"),
        ("#\xa0Head\n-\xa0a\n-\xa0b", "Head • a • b"),
        ("| a | b |\n|--|--|\n| 1 \\| 2 | |\n| 3 |", "a b 1 | 2 3"),
        ("```\n# not\n  *so*\n```\n> said\n>> twice", "# not *so* said twice"),
        ("**1.** - a [red]{colour=red}", "1. - a red"),
        ("Żółć\r\n====\r\n", "Żółć"),
    ],
)
def test_what_is_typed_is_printed(book, printed, text, shown):
    assert words(printed(book(text), "rules")).replace("\xa0", " ").removeprefix("1 ") == shown


@pytest.mark.parametrize("size", ["a4", "a6", "poker"])
def test_long_rules_flow_over_numbered_pages_and_lose_nothing(book, printed, size):
    numbers = iter(range(10**4, 10**5))

    def some(count):
        return " ".join(f"w{next(numbers)}" for _ in range(count))

    sections = (
        f"## {some(2)}\n\n{some(20 + 37 * n % 90)}\n\n- {some(30)}\n- {some(3)}\n\n> {some(40)}\n\n"
        "| Head | Line |\n|-|-|\n" + "".join(f"| {some(1)} | {some(1 + row)} |\n" for row in range(6))
        for n in range(9)
    )
    file = printed(
        book(text := "\n".join(sections), size=size), "rules", marks="none" if size != "a4" else None
    )
    texts, pages = page_texts(file), page_objects(file)
    assert re.findall(r"w\d+", " ".join(texts)) == re.findall(r"w\d+", text)
    assert len(pages) > 2 and len(pypdf.PdfReader(file).outline) == 9
    for number, (page, shown) in enumerate(zip(pages, texts, strict=True), 1):
        foot, *body = shown.splitlines()
        assert foot.split()[-1] == str(number) and body[-1] != "Head Line"
        chars = page["chars"][len(foot.replace("Test ", "Test")) :]
        assert max(char["bottom"] for char in chars) < page["chars"][0]["top"]
        assert "Lexend" not in chars[-1]["fontname"]  # no heading ends a page
    assert " ".join(texts).count("Head Line") >= 9


def test_a_tables_heading_comes_again_on_each_page(book, printed):
    texts = page_texts(printed(book("| Head | Line |\n|-|-|\n" + "| a | b |\n" * 90), "rules"))
    assert [text.count("Head Line") for text in texts] == [1] * 3


@pytest.mark.parametrize(
    "text",
    ["https://example.org/" + "long" * 60, "| a | b |\n|-|-|\n| " + "W" * 150 + " | c |", "    " + "x" * 300],
)
def test_a_word_wider_than_the_page_is_broken(book, printed, text):
    [page] = page_objects(printed(book(text), "rules"))
    assert (
        20 * MM
        < min(char["x0"] for char in page["chars"])
        < max(char["x1"] for char in page["chars"])
        < 190 * MM
    )


@pytest.mark.parametrize(
    "address", ["card:fox", "card:Red Fox", "<card:red-fox>", "cards:fox", "card:cards:fox", "card:cards"]
)
def test_a_card_is_shown_as_it_now_prints(book, printed, address):
    file = printed(book(f'![Look]({address} "30mm")'), "rules")
    red = (page_pixels(file, dpi=254) == (255, 0, 0)).all(-1)
    assert words(file) == "1 Red Fox Look"
    assert (red.any(0).sum(), red.any(1).sum()) == pytest.approx((300, 420), abs=4)


def test_an_img_has_its_width_in_a_browsers_pixels_and_a_small_one_stays_among_the_words(book, printed):
    text = '<img src="a.png" width="96">\n\nPay <img alt="coin" src="a.png" height=16> now.'
    file = printed(book(text, {"a.png": png((900, 900))}), "rules")
    widths = (page_pixels(file, dpi=254) == (0, 0, 255)).all(-1).sum(1)
    assert widths.max() == pytest.approx(254, abs=2) and widths[widths > 0][-10] < 60
    assert page_texts(file)[0].splitlines()[-1].split() == ["Pay", "now."]


def test_an_html_tables_cells_keep_their_columns(book, printed):
    text = "<table><tr><td rowspan=2>A<td>B<td>C<tr><td>D<td>E<tr><td colspan=2>F<td>G</table>"
    left = {
        char["text"]: round(char["x0"]) for char in page_objects(printed(book(text), "rules"))[0]["chars"]
    }
    assert left["A"] == left["F"] < left["B"] == left["D"] < left["C"] == left["E"] == left["G"]


def test_a_back_and_a_dies_faces_are_shown_even_if_only_the_rules_are_exported(declared, tmp_path):
    decks = {"rules": {"kind": "rulebook"}, "cards": {}, "dice": {"kind": "dice"}}
    folder = declared(
        decks, RED | {"dice.yaml": "- {id: d, faces: UVWXYZ}", "rules.md": "![](back:fox)\n\n![](card:d)"}
    )
    pdf, _ = deckwright.export(folder, "tts", tmp_path, decks="rules").files
    assert words(pdf) == "1 Tail U V W X Y Z"


def test_pictures_are_found_from_the_markdown_file_and_are_sharp_unless_asked_wider(book, printed):
    text = "![](a%20b.png)\n\nSee ![](a b.png) and ![](top.png)."
    file = printed(
        book(text, {"doc/a b.png": png((200, 100)), "top.png": png((50, 50))}, file="doc/r.md"), "rules"
    )
    blue = (page_pixels(file, dpi=254) == (0, 0, 255)).all(-1)
    assert blue.sum(1).max() == pytest.approx(254, abs=2) and blue.sum(1)[blue.any(1)][-10] < 110


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("![](card:fix)", "unknown-piece"),
        ("![](gone.png)", "missing-file"),
        ('<!-- a --> <img src="gone.png">', "missing-file"),
        ('<img src="../a.png">', "outside-folder"),
        ('<font color="rde">a</font>', "bad-colour"),
        ("![](https://example.org/a.png)", "outside-folder"),
        ("![](../a.png)", "outside-folder"),
        ("![](rules.md)", "bad-image"),
        ('![](a.png "100%")', "low-resolution"),
        ("a :swrod: b", "unknown-icon"),
        ("ሀ", "missing-glyph"),
        ("[a]{colour=rde}", "bad-colour"),
    ],
)
def test_a_mistake_is_told_at_its_line(book, line, code):
    result = deckwright.check(
        book(f"# Rules\n<!-- x -->\n- one\n  two\n  {line}\n", {"a.png": png((20, 20))})
    )
    assert found(result) == [(code, "rules.md", 5)] and result.findings[0].source == f"  {line}"


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("\n \n", ("empty-file", "rules.md", 1)),
        ("| a |\n|-|\n| b |\n| c | lost |", ("bad-table", "rules.md", 4)),
        ("| a |\n|-|\n| " + "word " * 3000 + "|", ("text-overflow", "rules.md", 3)),
        ("a\n\n" + "> " * 60 + "deep", ("limit", "rules.md", 3)),
        ("a\n\n" + "word " * 5000, ("limit", "rules.md", 3)),
        ("|a" * 31 + "|\n" + "|-" * 31 + "|", ("limit", "rules.md", 1)),
        ("a\n\n\\newpage\n\n" * 1001, ("limit", "rules.md", 4001)),
        ("- a\n" * 30_000, ("limit", "rules.md", 20_001)),
        ("a\n" + "[" * 50_000, ("limit", "rules.md", 2)),
        ("[r]: http://" + "a" * 19_000 + "\n\n[r]" * 100, ("limit", "rules.md", 113)),
    ],
    ids=range(10),
)
def test_what_cannot_be_printed_whole_is_refused(book, text, finding):
    assert found(deckwright.check(book(text))) == [finding]


def test_an_id_that_two_decks_have_needs_its_deck(declared):
    decks = {"rules": {"kind": "rulebook"}, "a": {}, "b": {"kind": "tokens"}}
    files = {"a.yaml": "- name: X", "b.yaml": "- name: X", "rules.md": "![](card:X)\n![](b:X)\n![](back:b:X)"}
    first, second = deckwright.check(declared(decks, files)).findings
    assert (first.line, second.line) == (1, 3) and "card:a:X" in first.remedy and "no back" in second.message


@pytest.mark.parametrize("count", [1, 4, 6, 12])
@pytest.mark.parametrize(
    ("paper", "backs"),
    [("a4", "long-edge"), ("letter", "short-edge"), ("297x210mm", "long-edge"), ("297x210mm", "short-edge")],
)
def test_a_booklet_reads_in_order_once_it_is_printed_and_folded(book, printed, count, paper, backs):
    letters = "ABCDEFGHIJKL"[:count]
    file = printed(
        book("\n\\newpage\n".join(f"# {letter}\ntext" for letter in letters)),
        "rules",
        booklet=True,
        paper=paper,
        backs=backs,
    )
    pages, seen = page_objects(file), {}
    assert len(pages) == 2 * -(-count // 4)
    for side, page in enumerate(pages):
        # As seen through the sheet from its first side.
        size = np.array(page["size"])
        flip = (
            (1, 1) if side % 2 == 0 else (-1, 1) if (backs == "long-edge") == (size[0] < size[1]) else (1, -1)
        )
        for char in (char for char in page["chars"] if "Lexend" in char["fontname"]):
            top = np.array([round(char["matrix"][2]), -round(char["matrix"][3])]) * flip
            seen[char["text"]] = (side, (np.array(centre(char)) - size / 2) * flip, tuple(top))
    [(right, down)] = {top for *_, top in seen.values()}
    to_the_right = np.array([-down, right])
    # The right halves are the book's first half, from the outermost sheet in; the left ones come back out.
    order = sorted(
        seen, key=lambda key: seen[key][0] - 100 if seen[key][1] @ to_the_right > 0 else -seen[key][0]
    )
    assert "".join(order) == letters


def test_a_book_in_arabic_has_its_lists_and_its_spine_on_the_right(declared, printed):
    font = Path("/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf")
    if not font.exists():
        pytest.skip("Noto Sans Arabic isn't installed")
    files = {"rules.md": "- مرحبا\n- سلام", "a.ttf": font.read_bytes()}
    folder = declared({"rules": {"kind": "rulebook"}}, files, "fallback_fonts: [a.ttf]")
    chars = page_objects(printed(folder, "rules", booklet=True, paper="297x210mm"))[0]["chars"]
    assert (
        max(chars, key=lambda char: char["x0"])["text"] == "•"
        and 120 * MM < max(char["x1"] for char in chars) < 148 * MM
    )


def test_a_leaflet_and_a_rulebook_make_one_booklet(game, printed):
    files = {"+game.yaml": "decks: {variants: {kind: rulebook}}", "variants.md": "# Variants"}
    outside, inside = page_texts(printed(game("format-1/tidbit", files), "rules", booklet=True))
    assert "unofficial" in outside and "Variants" in inside


def test_a_colour_that_is_too_faint_for_the_page_is_told_once(book):
    pale = '<p style="color:#e0c99d">Pale</p>'
    text = f'<font color="navy">Dark</font>\n\n{pale}\n\n{pale}\n\n<h2 style="color:white">White</h2>'
    assert found(deckwright.check(book(text))) == [("faint-text", "rules.md", line) for line in (3, 7)]


def test_a_missing_picture_beside_the_rulebook_s_folder_is_missing_and_not_outside(game):
    files = {
        "+game.yaml": "decks: {rules: {kind: rulebook, file: text/rules.md}}",
        "text/rules.md": "![](../art/gone.png)",
    }
    assert [each.code for each in deckwright.check(game(None, files)).findings] == ["missing-file"]
