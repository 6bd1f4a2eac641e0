"""Any game may declare decks of any kind, and each mistake in one is told at its line."""

import pytest
from PIL import Image

import deckwright
from support import GAMES, found, page_objects, page_pixels, page_texts, run

ONE = "- {name: A}"
WHOLE = GAMES / "format-1" / "whole-box"
PARTS = ["rules", "cards", "tokens", "boards", "stickers", "paper-dice", "score-pad", "box"]


@pytest.mark.parametrize("base", ["tidbit", "dice-t"])
def test_a_word_game_takes_every_kind_beside_its_own(game, tmp_path, base):
    settings = (WHOLE / "game.yaml").read_text().partition("decks:")[2].partition("print:")[0]
    files = {
        file.name: file.read_bytes() for file in WHOLE.iterdir() if file.stem not in ("game", "cards", "dice")
    }
    files |= {
        "foxes.yaml": (WHOLE / "cards.yaml").read_bytes(),
        "rolled.yaml": (WHOLE / "dice.yaml").read_bytes(),
    }
    settings = (
        settings.replace("  cards:", "  foxes:").replace("[cards]", "[foxes]").replace("  dice:", "  rolled:")
    )
    folder = game(GAMES / "format-1" / base, files | {"+game.yaml": f"decks:{settings}"})
    before = deckwright.render(GAMES / "format-1" / base, tmp_path / "before").files
    output = deckwright.render(folder, tmp_path, paper_dice=True)
    texts = {file.stem: " ".join(page_texts(file)) for file in output.files}
    assert output.findings == () and texts.keys() >= set(PARTS)
    words = dict(
        zip(PARTS, ["Tags", "Quick.", "Gem", "anywhere", "Miss", "Miss", "Gems", "seven"], strict=True)
    )
    assert all(word in texts[part] for part, word in words.items())
    assert all(
        set(" ".join(page_texts(file)).split()) <= set(texts[file.stem].split()) for file in before[:-1]
    )


def test_a_word_games_extra_deck_needs_only_its_file(game, tmp_path):
    folder = game(
        GAMES / "format-1" / "dice-t",
        {"+game.yaml": "decks: {aids: {}}", "aids.yaml": "- {name: Aid, back: Help}"},
    )
    output = deckwright.render(folder, tmp_path, cards="aids")
    assert (output.findings, page_texts(output.files[0])) == ((), ["Aid", "Help"])


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"kind": "token"}, "bad-value"),
        ({"shape": "triangle"}, "bad-value"),
        ({"size": "big"}, "bad-length"),
        ({"size": "2mm"}, "bad-length"),
        ({"size": "20x30mm", "shape": "circle"}, "bad-length"),
        ({"size": "mini", "card": "poker"}, "duplicate-key"),
        ({"holds": ["things"]}, "unused-setting"),
        ({"kind": "score-pad", "shape": "circle"}, "unused-setting"),
        ({"card": "500x500mm"}, "does-not-fit"),
        ({"kind": "tokens", "size": "300mm"}, "does-not-fit"),
        ({"kind": "rulebook"}, "missing-file"),
        ({"kind": "box"}, "missing-key"),
        ({"kind": "box", "holds": ["nothing"]}, "bad-value"),
    ],
)
def test_a_mistake_in_a_deck_is_told_at_its_line(declared, keys, code):
    files = {} if keys.get("kind") in ("rulebook", "box") else {"things.yaml": ONE}
    assert found(deckwright.check(declared({"things": keys}, files))) == [(code, "game.yaml", 5)]


def test_a_card_that_is_larger_than_the_paper_is_offered_the_kind_board(declared):
    [finding] = deckwright.check(declared({"map": {"card": "500x500mm"}}, {"map.yaml": ONE})).findings
    assert '"map"' in finding.message and "`kind: board`" in finding.remedy


def test_a_card_that_fits_the_paper_is_not_offered_the_kind_board(declared, tmp_path):
    folder = declared({"cards": {}}, {"cards.yaml": ONE})
    said = run(
        "pdf", folder, "--out", tmp_path, "--backs", "fold", "--marks", "registration", status=2
    ).stderr
    assert "a sheet that is folded" in said and "board" not in said


@pytest.mark.parametrize(
    ("size", "sides"),
    [(25, (25, 25)), ("1 in", (25.4, 25.4)), (".5in", (12.7, 12.7)), ("A5", (148, 210)), ("3x2cm", (30, 20))],
)
def test_sizes(declared, size, sides):
    [deck] = deckwright.load(declared({"things": {"size": size}}, {"things.yaml": ONE})).decks()
    assert deck.size == pytest.approx(sides)


def test_back_none_leaves_out_the_backs_unless_a_layout_has_that_name(declared, printed):
    decks, files = {"cards": {"back": "none"}}, {"cards.yaml": ONE}
    assert page_texts(printed(declared(decks, files), "cards")) == ["A"]
    files["layouts/none.yaml"] = "shapes: [{type: text, text: Mine, align: centre, valign: middle}]"
    assert page_texts(printed(declared(decks, files, name="own"), "cards")) == ["A", "Mine"]


def test_a_stray_file_of_dice_is_told_its_kind_and_the_advice_works(game):
    folder = game(None, {"cards.yaml": ONE, "dice.yaml": "- {faces: AEIOUY, count: 16}"})
    [finding] = deckwright.check(folder).findings
    with (folder / "game.yaml").open("a") as settings:
        settings.write(finding.remedy.split("`")[1])
    result = deckwright.check(folder)
    assert (result.findings, result.summary) == ((), "1 card and 16 other pieces.")


def test_a_setting_for_a_kind_that_the_game_lacks_is_a_warning_unless_it_is_the_default(game):
    settings = "print:\n  sticker_sheet: ol2050\n  paper_dice: false\n  booklet: true\n"
    result = deckwright.check(game(None, {"cards.yaml": ONE, "+game.yaml": settings}))
    assert found(result) == [("unused-setting", "game.yaml", 5), ("unused-setting", "game.yaml", 7)]


@pytest.mark.parametrize(
    "flags",
    [
        ["--answers"],
        ["--rolls", "8"],
        ["--worksheets", "2"],
        ["--paper-dice"],
        ["--sticker-size", "14mm"],
        ["--score-pads", "2"],
        ["--booklet"],
        ["--thickness", "0.5mm"],
        ["--overlap", "5mm"],
        ["--seed", "3"],
        ["--card", "poker"],
        ["--back-offset", "1mm,1mm"],
        ["--picture-dpi", "100"],
    ],
)
def test_an_option_that_does_nothing_says_so(declared, tmp_path, flags):
    folder = declared({"cards": {"size": "mini", "back": "none"}}, {"cards.yaml": ONE})
    said = run("pdf", folder, "--out", tmp_path, "--gap", "1mm", "--marks", "lines", *flags).stderr
    assert f"{flags[0]} does nothing for this game" in said and said.count("does nothing") == 1


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [
        ({"kind": "tokens"}, "It is for dice. Leave it out."),
        ({"kind": "dice", "size": "20mm"}, "Leave it out. A deck's own size goes before a flag's."),
    ],
)
def test_an_idle_option_is_given_only_a_reason_that_holds(declared, tmp_path, keys, remedy):
    entry = "- {name: A, faces: [1, 2, 3, 4, 5, 6]}\n" if keys["kind"] == "dice" else ONE
    folder = declared({"things": keys}, {"things.yaml": entry})
    [finding] = deckwright.export(folder, "tts", tmp_path / "out", die_size="25mm").findings
    assert finding.remedy == remedy


@pytest.mark.parametrize(
    ("faces", "texts"),
    [
        ("[1, 2, 3, 4, 5, NO]", "1 2 3 4 5 NO"),
        ("AEIOUY", "A E I O U Y"),
        ("123456", "1 2 3 4 5 6"),
        ("'Hit, Hit, Miss'", "Hit Hit Miss"),
        ("'+1 -1 0 0'", "+1 -1 0 0"),
        ("[{icon: sword, damage: 2}, {text: 0}, {name: Wild}, ':star:', '', '<b>']", "2 0 Wild <b>"),
    ],
)
def test_a_dies_faces_print(declared, printed, faces, texts):
    folder = declared({"dice": {"kind": "dice"}}, {"dice.yaml": f"- {{name: Red, faces: {faces}}}"})
    assert page_texts(printed(folder, "stickers"))[0].split() == ["Red", *texts.split()]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("{name: A}", "missing-key"),
        ("{faces: sword}", "bad-value"),
        ("{faces: [1]}", "out-of-range"),
        ("{name: ሀ, faces: [1, 2]}", "missing-glyph"),
        ("{faces: [[1], 2]}", "wrong-type"),
        ("{faces: [{icon: swrod}, 2]}", "unknown-icon"),
        ("{faces: [{icn: sword}, 2]}", "unused-field"),
        ("{faces: [gone.png, 2]}", "missing-file"),
    ],
)
def test_a_mistake_in_a_die_is_told_at_its_line(declared, entry, code):
    folder = declared({"dice": {"kind": "dice"}}, {"dice.yaml": f"- {{faces: [1, 2]}}\n- {entry}"})
    assert found(deckwright.check(folder)) == [(code, "dice.yaml", 2)]


def test_dice_from_a_spreadsheet_go_on_die_cut_labels_and_paper_cubes_and_survive_convert(declared, printed):
    folder = declared(
        {"dice": {"kind": "dice"}}, {"dice.csv": 'name,count,faces\nRed,2,"a, b, c, d, e, f"\n'}
    )
    for source, target in (("csv", "yaml"), ("yaml", "tsv"), ("tsv", "csv")):
        assert page_texts(printed(folder, "stickers", sticker_sheet="ol2050"))[0].split() == [*"abcdef"] * 2
        assert sorted("".join(page_texts(printed(folder, "paper-dice"))[0].split())) == sorted("abcdef" * 2)
        run("convert", folder / f"dice.{source}", "--to", target)


@pytest.mark.parametrize(
    ("keys", "more", "columns"), [({}, "", 4), ({}, "players: {max: 6}", 6), ({"players": 9}, "", 9)]
)
def test_a_score_pad_has_its_rows_and_a_column_for_each_player(declared, printed, keys, more, columns):
    rows = "- {name: 'Round {number}', count: 2}\n- {name: '**Gold**', text: each}\n- {name: Sum, total: yes}"
    file = printed(
        declared({"pad": {"kind": "score-pad", **keys}}, {"pad.yaml": rows}, more), "score-pad", score_pads=1
    )
    assert " ".join(page_texts(file)[0].split()) == "Test Round 1 Round 2 **Gold** each Sum"
    assert (
        sum(line["width"] == 0 and line["height"] > 100 for line in page_objects(file)[0]["lines"]) == columns
    )


def test_a_score_pad_tells_of_a_bad_row_at_its_line(declared):
    decks = {"pad": {"kind": "score-pad"}}
    rows = f"- {{name: A}}\n- {{name: {'W' * 200}}}\n- {{name: B, icon: swrod}}\n- {{nme: C}}"
    assert found(deckwright.check(declared(decks, {"pad.yaml": rows}, name="bad"))) == [
        ("text-overflow", "pad.yaml", 2),
        ("unknown-icon", "pad.yaml", 3),
        ("missing-key", "pad.yaml", 4),
    ]


def test_icons_and_pictures_are_drawn_where_a_text_names_them_and_other_signs_stay(declared, printed):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    art += '<circle r="9" fill="currentColor"/></svg>'
    decks = {"dice": {"kind": "dice"}, "coins": {"kind": "tokens"}, "mat": {"kind": "board"}}
    files = {
        "dice.yaml": "- {name: D, colour: black, faces: ['2 :skull:', ':sun::sun:', '*a*', '1:30', a.svg]}",
        "coins.yaml": "- {name: '3:heart:', text: '- a:b:c', icon: a.svg, back: a.svg}",
        "mat.yaml": "- {name: '**Home** :house:', back: a.svg}",
    }
    folder = declared(decks, files | {"a.svg": art})
    texts = [
        "".join("".join(page_texts(printed(folder, part))).split())
        for part in ("stickers", "tokens", "boards")
    ]
    assert texts == ["D2*a*1:30", "3-a:b:c", "**Home**"]
    face = deckwright.export(folder, "png", folder.parent / "out", decks="dice").files[4]
    with Image.open(face) as picture:  # a picture that leaves its colour open shows on a dark die
        assert picture.getpixel((picture.width // 2, picture.height // 2))[:3] == (255, 255, 255)


def test_a_score_pads_columns_may_be_in_any_case(declared, printed):
    files = {
        "a.csv": "Name,Icon,Total\nA,,no\nSum,star,yes\n",
        "b.csv": "name,icon,total\nA,,\nSum,star,yes\n",
    }
    file = printed(declared({deck: {"kind": "score-pad"} for deck in "ab"}, files), "score-pad")
    assert (page_pixels(file, 0) == page_pixels(file, 1)).all()


def test_roll_slips_are_no_way_to_have_a_die_that_they_lack(game, printed):
    files = {"+game.yaml": "decks: {weather: {kind: dice}}", "weather.yaml": "- faces: ABCDEF"}
    guide = page_texts(printed(game("format-1/dice-t", files), "print-and-play"))[0]
    assert "no dice at all" not in guide and "Roll slips" in guide and "place of dice" not in guide


def test_decks_of_like_dice_share_a_sheet_of_labels(declared, printed):
    folder = declared(
        {deck: {"kind": "dice"} for deck in "ab"}, {f"{deck}.yaml": "- faces: ABCDEF" for deck in "ab"}
    )
    assert len(page_texts(printed(folder, "stickers", sticker_sheet="ol2050"))) == 1


def test_a_folded_sheet_cannot_have_registration_marks(declared):
    folder = declared({"cards": {}}, {"cards.yaml": ONE}, "print: {backs: fold, marks: registration}")
    assert found(deckwright.check(folder)) == [("bad-value", "game.yaml", 6)]


def test_dice_have_only_so_many_faces_counting_copies(game):
    dice = "".join(f"- {{name: d{n}, count: 1000, faces: {list(range(100))}}}\n" for n in range(5))
    folder = game(files={"+game.yaml": "decks: {dice: {kind: dice}}", "dice.yaml": dice})
    assert found(deckwright.validate(folder)) == [("limit", "dice.yaml", 4)]
