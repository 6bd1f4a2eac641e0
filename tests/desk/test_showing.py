"""What the preview shows of a game as it is saved, searched, put on sheets and tried."""

import io

import pytest
from PIL import Image

import deckwright
from deckwright.core.errors import UsageError
from deckwright.preview import try_it
from support import GAMES, page_objects

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
LAYOUT = """let: {own: "{{ colours[scene] }}"}
shapes:
  - {type: box, h: 20, fill: "{{ own }}", stroke: black}
  - {type: image, file: a.svg, y: 20, h: 20}
  - {type: text, text: "{{ name }}", x: 5, y: 50, w: 50, h: 9}
"""
DRAWN = {
    "+game.yaml": "colours: {pond: teal}",
    "cards.yaml": "- {name: Fox, scene: pond}\n- {name: Éowyn, scene: pond, note: a secret}\n",
    "layouts/cards.yaml": LAYOUT,
    "a.svg": SVG,
}


def fronts(own):
    return {name: piece["front"] for name, piece in own.pieces().items()}


@pytest.mark.parametrize(
    ("file", "old", "new", "place"),
    [
        ("layouts/cards.yaml", "[scene]", "[scen]", "layouts/cards.yaml:1"),
        ("layouts/cards.yaml", "black", "blac", "layouts/cards.yaml:3"),
        ("game.yaml", "teal", "tea", "game.yaml:4"),
        ("a.svg", "/></svg>", "", "layouts/cards.yaml:4"),
        ("cards.yaml", "Fox, scene: pond", "Fox, scene: pon", "layouts/cards.yaml:1"),
    ],
)
def test_a_half_typed_file_leaves_the_last_good_cards_under_a_pinned_error(desk, file, old, new, place):
    own = desk(files=DRAWN)
    good, text = fronts(own), own.text(file)
    for _ in range(2):
        own.save(file, text.replace(old, new))
        assert fronts(own) == good
        assert [each["place"] for each in own.view["findings"] if each["pinned"]] == [place]
    assert own.session.take_picture(good["Fox"], 30, True).startswith(b"\x89PNG")
    own.save(file, text)
    assert (own.view["findings"], own.pieces()["Fox"]["outdated"]) == ([], False)


def test_text_that_overflows_is_shown_as_it_is(desk):
    own = desk(files=DRAWN)
    own.set("Fox", "name", "Fox " * 50)
    assert [(each["code"], each["pinned"]) for each in own.view["findings"]] == [("text-overflow", False)]
    assert not any(piece["outdated"] for piece in own.pieces().values())


def test_a_reload_ends_as_a_fresh_start_does(desk):
    """Though it remembers what it has read, and draws some pieces first."""
    own = desk(GAMES / "format-1" / "plain")
    text = own.text()
    for changed in (
        text + "- {name: Newt, count: x}\n",
        "- name: Ant\n" + text,
        text.replace("Butterfly", "Moth"),
    ):
        own.save("cards.yaml", changed)
        findings = [(each["code"], each["line"]) for each in own.view["findings"]]
        assert findings == [(each.code, each.line) for each in deckwright.check(own.folder).findings]
    assert fronts(own) == fronts(desk(own.folder))


def test_the_changed_piece_is_shown_before_the_rest(desk):
    own = desk(files=DRAWN)
    with own.session.scheduler.foreground():  # which holds the later steps back
        own.set("Fox", "name", "Elk")
        first = own.session.view
    assert (first["drawn"], own.view["drawn"]) == (False, True)
    assert first["decks"] == own.view["decks"]


def test_a_piece_keeps_its_key_as_others_come_and_go(desk):
    own = desk(files={"cards.yaml": "- {name: A, text: a}\n- {name: B, text: b}\n- {name: C}\n"})
    keys = {name: piece["key"] for name, piece in own.pieces().items()}
    own.save("cards.yaml", "- {name: New}\n- {name: B, text: bb}\n- {name: C}\n- {name: Off, count: 0}\n")
    assert [own.pieces()[name]["key"] for name in "BC"] == [keys["B"], keys["C"]]
    assert own.view["lists"][0]["unseen"] == [{"entry": own.key("Off"), "id": "Off", "left_out": True}]


def test_it_shows_a_check_that_fails(desk):
    own = desk(files={"cards.yaml": "- name: A", "+game.yaml": "checks: [{name: x, count: 2}]"})
    assert [finding["code"] for finding in own.view["findings"]] == ["failed-check"]


@pytest.mark.parametrize(
    ("text", "names"),
    [("EOWYN", ["Éowyn"]), ("secret pond", ["Éowyn"]), ("pond", ["Fox", "Éowyn"]), ("elk", [])],
)
def test_search_finds_any_text(desk, text, names):
    own = desk(files=DRAWN)
    assert [name for name, piece in own.pieces().items() if piece["key"] in own.session.search(text)] == names


def test_an_exact_name_comes_first_in_a_search(desk):
    own = desk(files={"cards.yaml": "- {name: Owl, text: eats a fox}\n- {name: Foxglove}\n- {name: Fox}\n"})
    names = {piece["key"]: name for name, piece in own.pieces().items()}
    assert [names[key] for key in own.session.search("fox") if key in names] == ["Fox", "Foxglove", "Owl"]


def test_a_deleted_photographs_card_keeps_its_last_good_picture(desk):
    Image.new("RGB", (400, 400), "red").save(photo := io.BytesIO(), "PNG")
    layout = "shapes: [{type: image, file: a.png, fit: cover}, {type: text, text: '{{ name }}', x: 9, y: 9}]"
    own = desk(
        files={
            "cards.yaml": "- name: Fox\n- name: Owl\n",
            "layouts/cards.yaml": layout,
            "a.png": photo.getvalue(),
        }
    )
    seen = own.session.take_picture(fronts(own)["Fox"], 30, False)
    (own.folder / "a.png").unlink()
    own.session.refresh()
    assert own.pieces()["Fox"]["outdated"]
    assert own.session.take_picture(fronts(own)["Fox"], 90, False) == seen
    # One that was never looked at has all but the photograph.
    unseen = Image.open(io.BytesIO(own.session.take_picture(fronts(own)["Owl"], 90, False))).convert("RGB")
    assert (unseen.getpixel((100, 200)), unseen.convert("L").getextrema()[0] < 99) == ((255, 255, 255), True)


def test_the_sheets_are_those_of_the_pdf(desk, tmp_path):
    own = desk(files=DRAWN)
    chosen = {"paper": "letter", "backs": "fold", "low_ink": "true"}
    options = {"paper": "letter", "backs": "fold", "low_ink": True}
    [file] = deckwright.render(own.folder, tmp_path / "out", only="print-and-play", **options).files
    assert own.session.paint_pdf(chosen) == file.read_bytes() != own.session.paint_pdf()
    sheets = own.session.lay_out_sheets(chosen)
    assert len(sheets.to_json()["pages"]) == len(page_objects(file))
    assert Image.open(io.BytesIO(sheets.take_picture(own.session.renderer, 1, 20))).size == (170, 220)
    with pytest.raises(UsageError, match=r"^Paper"):
        own.session.lay_out_sheets({"paper": "a99"})


def position(own, **question):
    snapshot = own.session.wait_until_finished()
    found = try_it.describe_position(snapshot.game, snapshot.decks, question)
    things = [
        [
            snapshot.pieces[each["piece"]].piece.id if each.get("piece") else f"({each['text']})"
            for each in value["things"]
        ]
        for value in found["values"]
    ]
    return things, found


def test_try_it_lays_out_what_was_typed(desk):
    own = desk(
        "small-tidbit", {"+themes.yaml": "- {name: 'Hot, dry', words: [sand]}\n- {name: A, words: [ant]}\n"}
    )
    things, _ = position(own, theme="hot, dry", tableau="b/g,a,zz,t,no,r,a,e,o")
    assert things == [["Hot, dry"], ["B/G", "A", "(zz)", "T", "NO", "R", "A", "E", "O"]]
    assert position(own, theme="A")[1]["values"][0]["things"][0]["piece"].startswith("themes/")
    assert "--" not in position(own, theme="A")[1]["trouble"] != ""
    own = desk("small-dice-t", {"+cards.yaml": "- {id: 'a, b', points: 1, grid: _T}\n"})
    things, found = position(own, cards="two,a, b,swap", roll="aocntx")
    assert (things[0], things[1][0]) == (["two", "a, b", "swap"], "(A)")
    assert found["blanks"] == [
        {"label": "two", "rows": [["_", "_"]]},
        {"label": "a, b", "rows": [["_", "T"]]},
    ]


TABLEAU = "B/G,A,T,NO,R,A,E,O,CH"


@pytest.mark.parametrize(
    ("match", "word", "stands", "why"),
    [
        ("anywhere", " Goat", True, "built by row 1 (B/G, A, T)"),
        ("anywhere", "boat", False, 'isn\'t on the list for "Animals". At the table'),
        ("anywhere", "rhino", False, "The nearest is row 2 (NO, R, A): the word has no A"),
        ("exact", "goat", False, "must spell the whole word"),
        ("in-order", "roach", False, "in the line's order"),
    ],
)
def test_a_word_is_judged(game, match, word, stands, why):
    folder = game("small-tidbit")
    (folder / "game.yaml").write_text((folder / "game.yaml").read_text().replace("anywhere", match))
    loaded, question = deckwright.load(folder), {"theme": "Animals", "tableau": TABLEAU}
    ruling = try_it.judge(loaded, question, [word])
    assert ruling["stands"] == stands and why in " ".join(ruling["reasons"])
    solved = {word for line in deckwright.solve(loaded, **question)["lines"] for word in line["words"]}
    assert {
        word for word in loaded.model.themes[0].words if try_it.judge(loaded, question, [word])["stands"]
    } == solved


@pytest.mark.parametrize(
    ("fills", "stands", "why"),
    [
        (["cat", "no"], True, "Every crossword is filled. The round would score 6."),
        (["cat", "__"], True, "would score 5"),
        (["cat", "at"], False, '"two": No free die shows A.'),
        (["tac", "__"], False, '"TAC" is not on this'),
        (["c_t", "__"], False, "1 space is still empty"),
        (["c4t", "__"], False, '"4" is neither a letter'),
    ],
)
def test_fills_are_judged(fills, stands, why):
    ruling = try_it.judge(
        deckwright.load(GAMES / "small-dice-t"), {"cards": "three,two,bonus", "roll": "AOCNTX"}, fills
    )
    assert ruling["stands"] == stands and why in " ".join(ruling["reasons"])


@pytest.mark.parametrize("name", ["small-dice-t", "format-1/house-rules"])
def test_the_solvers_best_play_stands_and_scores_as_it_says(name):
    game, judged = deckwright.load(GAMES / name), 0
    for seed in range(100):
        question = try_it.deal(game, seed)
        best, labels = (
            deckwright.solve(game, **question),
            [each["label"] for each in try_it.describe_position(game, (), question)["blanks"]],
        )
        if best["complete"] and 0 < len(labels) == len(set(labels)):
            rows = (best.get("spaces", best["fills"])[label] for label in labels)
            fills = [
                "/".join("".join(s if len(s) == 1 else f"({s})" for s in row) for row in own) for own in rows
            ]
            ruling, judged = try_it.judge(game, question, fills), judged + 1
            assert ruling["stands"] and ruling["reasons"][-1].endswith(f"score {best['score']}.")
    assert judged
