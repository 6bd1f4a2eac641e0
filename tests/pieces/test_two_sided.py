"""The whole file through a two-sided printer, and backs that hide its drift."""

import re
import shutil
import subprocess

import numpy as np
import pypdf
import pytest
from PIL import Image

import deckwright
from cut_files import cut_sheets, inside, millimetres
from support import CONTENT, GAMES, page_pixels, page_texts

FROZEN = GAMES / "format-1"
BACKS = {"layouts/card-back.yaml": "{background: '{{ hue }}', shapes: []}"}


def contents(file):
    """What each page shows; nothing, for a blank one."""
    return [page_pixels(file, page, 12).tobytes().strip(b"\xff") for page in range(len(page_texts(file)))]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("plain", {}),
        ("dice-t", {"backs": "long-edge", "worksheets": 2, "answers": True}),
        ("tidbit", {"backs": "short-edge"}),
        ("whole-box", {}),
        ("whole-box", {"booklet": True, "paper": "a3"}),
    ],
)
def test_each_sheet_of_the_whole_file_is_one_of_a_part_and_the_guide_counts_them(tmp_path, name, options):
    *parts, whole = deckwright.render(FROZEN / name, tmp_path, **options).files
    pages, guide = [*contents(whole), b""], " ".join(page_texts(whole)[0].split())
    sheets, expected = list(zip(pages[::2], pages[1::2], strict=False)), []
    for file in parts:
        own, paired = (
            contents(file),
            "Flip" in pypdf.PdfReader(file).root_object["/ViewerPreferences"]["/Duplex"],
        )
        if (file.stem, len(own)) == ("rules", 1):
            assert sheets[0][1] == own[0]
            continue
        own = (
            list(zip(own[::2], [*own[1::2], b""], strict=False)) if paired else [(page, b"") for page in own]
        )
        stock = (
            "plain paper"
            if file.stem in ("rules", "rolls", "score-pad", "worksheets", "answers")
            else "card stock"
        )
        first = 2 * len(expected) + 3
        assert re.search(rf"Pages? (\S+ )*?{first}\b", guide)
        assert f"{len(own)} × {'label paper' if file.stem == 'stickers' else stock}" in guide
        expected += own
    assert sheets[1:] == expected
    duplex = pypdf.PdfReader(whole).root_object["/ViewerPreferences"]["/Duplex"]
    assert (
        ("Short" in duplex)
        == (options.get("backs") == "short-edge")
        == ("turned over on the short edge" in guide)
    )


@pytest.mark.parametrize("backs", ["fold", "none"])
def test_for_a_one_sided_printer_there_are_no_blank_pages(tmp_path, backs):
    [whole] = deckwright.render(FROZEN / "whole-box", tmp_path, only="print-and-play", backs=backs).files
    assert all(contents(whole)) and "two-sided" not in page_texts(whole)[0].lower()


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "nl"])
@pytest.mark.parametrize("paper", ["letter", "148x210mm"])
@pytest.mark.trial
def test_the_guide_has_room_for_every_part(game, language, paper):
    extras = "decks: {coins: {kind: tokens}, map: {kind: board}, box: {kind: box}}\n"
    settings = f"format: 1\nrules: dice-t\ntitle: T\nlanguage: {language}\n{extras}"
    settings += "words: {file: words.txt}\nplayers: {max: 2}\n"
    settings += (
        f"print: {{paper: {paper}, paper_dice: true, answers: true, worksheets: 1, marks: registration}}"
    )
    files = {"game.yaml": settings, "coins.yaml": "- name: A", "map.yaml": "- name: A"}
    assert deckwright.check(game(FROZEN / "dice-t", files)).ok


@pytest.mark.parametrize("shape", ["rectangle", "hexagon"])
@pytest.mark.parametrize("options", [{}, {"backs": "short-edge"}, {"gap": 3}])
def test_backs_run_past_the_outer_cuts_and_not_onto_each_other(declared, printed, tmp_path, shape, options):
    hues = [(0, 0, 255), (255, 0, 0), (0, 0, 0), (0, 255, 0), (255, 0, 255)]
    cards = "".join(f"- {{name: A, hue: 'rgb{hue}'}}\n" for hue in hues)
    folder = declared(
        {"cards": {"shape": shape, "size": 60, "back": "card-back"}}, BACKS | {"cards.yaml": cards}
    )
    back = page_pixels(printed(folder, "cards", **options), 1, 127)
    back = back[::-1] if "backs" in options else back[:, ::-1]
    cuts = cut_sheets(folder, tmp_path, **options)["cards-1"]["cut"]
    places, back = millimetres(back, 127)[::3, ::3], back[::3, ::3]
    depths = np.array([inside(cut, places) for cut in cuts])
    white = back.min(-1) > 128
    assert not white[depths.max(0) > -1.5].any() and white[depths.max(0) < -2.6].all()
    assert all((back[own > 0.6] == hue).all() for own, hue in zip(depths, hues, strict=True))


def test_a_card_with_no_back_keeps_its_back_white_beside_one_that_has(declared, printed):
    files = BACKS | {"a.yaml": "- {name: A, hue: blue}", "b.yaml": "- {name: B}"}
    blue = (
        page_pixels(printed(declared({"a": {}, "b": {"back": "none"}}, files), "cards"), 1, 254)[..., 0] < 128
    )
    assert (blue.any(0).sum(), blue.any(1).sum()) == pytest.approx((635 + 21, 889 + 40), abs=2)


def test_folded_backs_stay_off_the_fronts(declared, printed):
    files = BACKS | {"cards.yaml": "- {hue: blue, count: 4}", "layouts/card.yaml": "shapes: []"}
    blue = page_pixels(printed(declared({"cards": {}}, files), "cards", backs="fold"), 0, 127)[..., 0] < 20
    assert (blue.sum(1) > 100).argmax() / 5 == pytest.approx(148.5, abs=0.3)


@pytest.mark.parametrize("dpi", [61, 96, 150])
@pytest.mark.parametrize("reader", ["pdfium", "pdftoppm", "mutool"])
def test_no_seam_shows_between_backs(declared, printed, tmp_path, reader, dpi):
    file = printed(
        declared({"cards": {}}, BACKS | {"cards.yaml": "- {name: A, hue: black, count: 9}"}), "cards"
    )
    commands = {
        "pdftoppm": ["-r", dpi, "-f", 2, "-singlefile", "-png", file, tmp_path / "back"],
        "mutool": ["draw", "-q", "-r", dpi, "-o", tmp_path / "back.png", file, 2],
    }
    if reader == "pdfium":
        back = page_pixels(file, 1, dpi)
    elif not shutil.which(reader):
        pytest.skip(f"{reader} isn't installed")
    else:
        subprocess.run([reader, *map(str, commands[reader])], check=True, capture_output=True)
        with Image.open(tmp_path / "back.png") as picture:
            back = np.array(picture)
    assert back[dpi:-dpi, dpi:-dpi].max() == 0


@pytest.mark.trial
def test_the_plain_starter_is_whole_in_little_ink_and_on_letter(tmp_path):
    output = deckwright.render(CONTENT / "plain", tmp_path, paper="letter", low_ink=True, booklet=True)
    assert output.findings == ()
    assert [len(page_texts(tmp_path / "plain" / f"{part}.pdf")) for part in ("boards", "box", "tokens")] == [
        2,
        1,
        2,
    ]
