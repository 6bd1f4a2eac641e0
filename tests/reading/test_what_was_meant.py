"""What people type in YAML, headings and settings is read as they meant it, or refused with its cause."""

import pytest
from deck_support import decks, entries, layout, printed, said

from deckwright import check, load, render, validate
from deckwright.core.errors import ContentError
from deckwright.editing.entries import open_entries
from deckwright.formats.yaml_reader import read_yaml
from deckwright.layout.text import families
from support import found, page_texts, run

FOX = {"cards.yaml": "- name: Fox"}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'


def read(text):
    """The data, and the code of each finding."""
    data = read_yaml(text, "cards.yaml", findings := [])
    return data, [finding.code for finding in findings]


def counts(folder):
    assert validate(folder).findings == ()
    return [piece.count for piece in load(folder).decks()[0].pieces]


def open_cards(folder):
    loaded = load(folder)
    return open_entries(loaded.folder, loaded.sources["cards"], loaded.sources.values())


# Copies


@pytest.mark.parametrize(
    "heading", ["Qty", "QTY.", "COPIES", "Quantity", "Anzahl", "No. of copies", "# of cards", "Qty in deck"]
)
def test_a_column_of_copies_is_the_count(game, heading):
    assert counts(game(files={"cards.csv": f"Name,{heading}\nFox,3\nOwl,\nElk,0"})) == [3, 1]


@pytest.mark.parametrize(
    "files",
    [
        {"cards.yaml": "- {name: a, Count: 3}\n- {name: b, cuont: 2}"},
        {"cards.yaml": "- {name: a, count: 3}\n- {name: b, qty: 2}"},
        {"cards.json": '[{"name": "a", "numCopies": 3}, {"name": "b", "numCopies": 2}]'},
        {"cards.csv": "name,Qty\na,3x\nb,× 2"},
        {"cards.csv": "My deck\n\nTitle,Qty\na,3\nb,2"},
        {"cards.csv": "name,count,Qty\na,3,\nb,,2"},
        {"cards.csv": "name,count,Quantity\na,3,20\nb,2,"},
        {"cards.csv": "name,Qty,Amount\na,3,20\nb,2,5"},
    ],
)
def test_copies_are_found_in_any_format(game, files):
    assert counts(game(files=files)) == [3, 2]


def test_the_odds_and_the_print_count_copies(game, tmp_path):
    want = "checks: [{name: gold, draw: 1, want: [{where: {name: Gold}}], odds: {min: 0.89, max: 0.91}}]"
    folder = game(files={"cards.csv": "name,Qty\nGold,9\nDud,1", "+game.yaml": want})
    assert check(folder).findings == ()
    [pdf] = render(folder, tmp_path, only="cards").files
    assert "".join(page_texts(pdf)).count("Gold") == 9


@pytest.mark.parametrize(
    "files",
    [
        {"cards.csv": "name,Qty\na,3\nb,2", **decks("cards: {columns: {count: none}}")},
        {"cards.csv": "name,Quantity\na,3\nb,2", **decks("cards: {columns: {text: Quantity}}")},
        {"cards.csv": "name,Quantity\na,2 cups\nb,a pinch"},
        {"cards.csv": "name,Qty\na,20\nb,5", "layouts/cards.yaml": layout("{{ Qty }} arrows")},
        {"cards.csv": "name,Number\na,7\nb,3"},
        {"cards.csv": "name,Amount\na,500\nb,20"},
        {
            "cards.csv": "name,Amount\na,5\nb,2",
            "+game.yaml": "checks: [{name: n, where: {amount: 5}, count: 1}]",
        },
    ],
)
def test_other_numbers_are_no_count(game, files):
    assert counts(game(files=files)) == [1, 1]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("name,Amount\na,3\nb,2", "unused-field", 1),
        ("name,Qty,Copies\na,3,2", "duplicate-key", 1),
        ("name,Qty\na,3\nb,lots", "wrong-type", 3),
    ],
)
def test_a_doubtful_count_is_an_error_whose_remedy_works(game, text, code, line):
    result = validate(game(files={"cards.csv": text}))
    assert (found(result), result.ok) == ([(code, "cards.csv", line)], False)
    setting = decks(f"cards: {{{result.findings[0].remedy.split('`')[1]}}}")
    assert validate(game(files={"cards.csv": text} | setting, name="mended")).findings == ()


def test_an_edit_and_a_conversion_keep_the_column(game):
    folder = game(files={"cards.csv": "name,Qty\nGold,9\nDud,\n"})
    assert open_cards(folder).find_heading("count") == "Qty"
    run("convert", folder / "cards.csv", "--to", "yaml")
    assert (counts(folder), (folder / "cards.yaml").read_text().count("9")) == ([9, 1], 1)


# Signs


@pytest.mark.parametrize(
    "line",
    [
        "text: Draw cards equal to the # of coins you hold",
        "text: Take card #3 from the row",
        "text: Take card # 3 from the row",
        "text: Draw # cards",
        "text: Gain gold equal to your # Goblins",
        "text: Move forward # spaces.",
        "text: X = # of players",
        "text: 2 x # players",
        "text: The highest # wins.",
        "text: Post a photo with #blessed",
        "text: Tweet #winning to gain 1",
        "text: So tired. #mondays",
        "text: Press #",
        "text: Guess my lucky #.",
        "text: # of players",
        "name: Agent #7",
        "name: #1 Fan",
        "colour:    #ff0000",
        "fill: linear-gradient(red, #fff)",
        "name: Team #blessed",
        "text: Put # counters on it, where # is your level",
        "text: Score 1 VP for each # shown",
        "text: Spend X, where X is # cards in hand",
        "question: What does # mean in music?",
    ],
)
def test_a_hash_in_a_text_is_an_error(line):
    assert read(line)[1] == ["unquoted-hash"]


@pytest.mark.parametrize(
    "line",
    [
        "name: Fox # the quick one",
        "text: Attack twice # balance this later.",
        "text: Gain 1 gold # changed after the playtest.",
        "text: Draw # keyword",
        "title: Dragon Hoard #working title",
        "name: Fox # 12",
        "name: Plan A # for emergencies.",
        "name: Draw # the basic action",
        "text: A # a vowel",
        "text: Draw a card # TODO: reword",
        "text: Draw a card #TODO reword",
        "text: Draw a card # too strong?",
        "text: Draw a card # same as Owl",
        "text: Draw a card # 2 was too many",
        "text: Draw a card. # from the first edition.",
        "text: Draw a card. #from the first edition",
        "text: Pass it on # Ann's idea",
        "text: Pick the  # two spaces make a comment",
        "text: Draw a card ## old",
        "text: # to be written",
        "text: #TODO",
        "count: 3 # of copies",
        "cost: 3 #4 before",
        "w: 100% - 8mm #margin",
        "align: center #for now",
        "image: fox.png #2",
        'text: "Card #1" #2',
        "text: C# is sharp",
    ],
)
def test_a_comment_is_no_finding(line):
    assert read(line)[1] == []


@pytest.mark.parametrize(
    "items",
    [
        "$500, $1,000",
        "1,000",
        "500, 1,500",
        "$1,500",
        "$100,$1,000",
        "Pay 2,500",
        "€1,50, €2",
        "1,5cm, 2cm",
        "0,5, 1, 1,5",
    ],
)
def test_a_number_that_a_list_cuts_is_an_error(items):
    assert read(f"- a: [{items}]")[1] == ["yaml-syntax"]


@pytest.mark.parametrize(
    "items",
    [
        *("1,2,3", "100,200,300", "1,10,100,1000", "50,100,150", "800,900,000", "$1,$100", "1, 2,3, 4"),
        *('"$1,000", 5', "1, 000", "[0,0], [50,100]", "50%,100%", "100,200,300, 400,500,600", "10,20,00"),
    ],
)
def test_other_lists_may_be_typed_without_spaces(items):
    assert read(f"- a: [{items}]")[1] == []


def test_a_cut_number_is_reported_at_its_line(game):
    result = validate(game(files={"cards.yaml": "- name: a\n  pay: [$500,\n    $1,000,\n    Bust]"}))
    assert found(result) == [("yaml-syntax", "cards.yaml", 3)]
    assert "$1000" in said(result)


def test_a_cell_keeps_its_thousands_whole(game):
    files = {"dice.csv": 'faces\n"$500, $1,000, 2,500"\n"100,200,300"', **decks("dice: {kind: dice}")}
    faces = [[str(face["text"]) for face in die.faces] for die in load(game(files=files)).decks()[0].pieces]
    assert faces == [["$500", "$1,000", "2,500"], ["100", "200", "300"]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("name: “Red Fox”\ntext: “Draw a card.”\nflavour: “Yip!”", ["Red Fox", "Draw a card.", "“Yip!”"]),
        ("fill: “#ff0000”\npaper: ‘a4’\ntext: „{{ name }}“", ["#ff0000", "a4", "{{ name }}"]),
        (
            "a: “Run!” she said.\nb: “Yes” or “No”\nc: ‘Tis true",
            ["“Run!” she said.", "“Yes” or “No”", "‘Tis true"],
        ),
        ('name: "“Lucky”"', ["“Lucky”"]),
    ],
)
def test_curly_quotes_are_read_as_they_were_meant(text, values):
    data, codes = read(text)
    assert (list(data.values()), codes) == (values, [])


@pytest.mark.parametrize("text", ["text: “Draw a card.”", "faces: [“Run, then hide”, b]"])
def test_doubtful_curly_quotes_are_an_error(text):
    assert read(text)[1] == ["curly-quotes"]


def test_a_null_is_a_blank(game):
    text = '- {name: Null, text: null, count: ~}\n- {name: "null", cost: {gold: ~}, words: [null]}'
    folder = game(files={"cards.yaml": text})
    assert validate(folder).findings == ()
    assert entries(folder) == [{"name": "Null"}, {"name": "null", "cost": {"gold": ""}, "words": ["null"]}]


# Entries


@pytest.mark.parametrize(
    "files",
    [
        {"cards.yaml": "hearts:\n  2: Draw.\n  J: Skip.", **decks("cards: {list: hearts}")},
        {"cards.yaml": "2: Draw.\nJ: {text: Skip.}", **decks("cards: {list: .}")},
        {"cards.yaml": "2: Draw.\nJ: Skip."},
        {"cards.json": '{"cards": {"2": "Draw.", "J": "Skip."}}'},
    ],
)
def test_a_mapping_of_texts_has_a_card_for_each(game, files):
    folder = game(files=files)
    assert printed(folder, "text") == {"cards": ["Draw.", "Skip."]}
    assert [str(entry["key"]) for entry in entries(folder)] == ["2", "J"]


@pytest.mark.parametrize("text", ["name: Fox\ntext: Quick.", "Gold: 9\nDud: 1"])
def test_other_mappings_are_not_taken_for_texts(game, text):
    assert found(validate(game(files={"cards.yaml": text}))) == [("wrong-type", "cards.yaml", 1)]


def test_a_mapping_of_texts_can_be_edited(game):
    cards = open_cards(game(files={"cards.yaml": "a: Draw.\nb: Skip.\n"}))
    assert cards.with_values({1: {"key": "c", "text": "Run."}}).after == b"a: Draw.\nc: Run.\n"
    assert cards.with_values({1: {"key": "c"}}).after == b"a: Draw.\nc: Skip.\n"
    assert cards.with_entry(0, {"key": "c", "text": "Run."}, False).after == b"a: Draw.\nc: Run.\nb: Skip.\n"


def test_packs_in_yaml_do_not_pass_for_cards(game):
    files = {"cards.yaml": "- name: Base\n  cards: [{name: a}, {name: b}]"}
    assert found(validate(game(files=files))) == [("unused-field", "cards.yaml", 2)]
    assert printed(game(files=files | decks("cards: {list: .}"), name="kept")) == {"cards": ["Base"]}


# Names


@pytest.fixture
def files():
    font = families.make_shipped_families(families.GameFallbacks([], refused=False))["body"][0].first.file
    return FOX | {"a.ttf": font.data, "a.svg": SVG}


@pytest.mark.parametrize(
    ("setting", "meant"),
    [
        ("fonts: {Body: a.ttf}", "body"),
        ("fonts: {dispaly: a.ttf}", "display"),
        ("fonts: {heading: a.ttf}", "display"),
        ("colours: {Main: red}", "main"),
        ("colours: {acent: red}", "accent"),
        ("colours: {player1: red}", "player_1"),
        ("labels: {score-pad: Punkte}", "score_pad"),
        ("icons: {swrod: a.svg}", "sword"),
    ],
)
def test_a_misspelt_name_is_an_error(game, files, setting, meant):
    cards = {"cards.yaml": "- {name: Main Street, text: 'Body blow :sword:'}"}
    result = validate(game(files=files | cards | {"+game.yaml": setting}))
    assert (found(result), result.ok) == ([("unused-setting", "game.yaml", 4)], False)
    assert f'Did you mean "{meant}"?' in said(result)


@pytest.mark.parametrize(
    "more",
    [
        {
            "+game.yaml": "fonts: {Body: a.ttf}",
            "layouts/cards.yaml": "shapes: [{type: text, text: a, font: Body}]",
        },
        {"+game.yaml": "fonts: {bold: a.ttf, body2: a.ttf}"},
        {"+game.yaml": "fonts: {title: a.ttf}", "cards.yaml": "- text: '[a]{font=title}'"},
        {"+game.yaml": "colours: {mail: red}", "cards.yaml": "- {name: a, suit: Mail}"},
        {"+game.yaml": "colours: {pink: red, accent2: red, player_9: red}"},
        {"+game.yaml": "icons: {swords: a.svg}"},
    ],
)
def test_a_name_of_ones_own_is_no_error(game, files, more):
    assert validate(game(files=files | more)).ok


def test_a_decks_layout_is_found_in_any_spelling(game, tmp_path):
    folder = game(files=FOX | {"layouts/Cards.yaml": layout("Up"), "layouts/cards_back.yaml": layout("Down")})
    output = render(folder, tmp_path, only="cards")
    assert (output.findings, [text.split()[0] for text in page_texts(output.files[0])]) == (
        (),
        ["Up", "Down"],
    )


@pytest.mark.parametrize(
    ("name", "ok"),
    [("crads.yaml", False), ("cards.yaml.txt", False), ("cards2.yaml", True), ("a.yaml.txt", True)],
)
def test_a_layout_that_a_slip_keeps_from_drawing_is_an_error(game, name, ok):
    result = check(game(files=FOX | {f"layouts/{name}": layout("a")}))
    assert (found(result), result.ok) == ([("unused-layout", name, 1)], ok)


def test_an_unused_layout_is_told_the_names_of_the_decks(game):
    files = {
        "+game.yaml": "decks: {spells: {}}",
        "spells.yaml": "- name: A",
        "layouts/cards.yaml": layout("a"),
    }
    [finding] = check(game(files=files)).findings
    assert "To draw a deck, call it spells.yaml or spells-back.yaml." in finding.remedy


@pytest.mark.parametrize("size", ["4000x400mm", "6000x400mm", "6000mm"])
def test_any_size_that_is_too_large_is_told_the_same_limit(game, size):
    [finding] = check(game(files=FOX | {"+game.yaml": f"decks: {{cards: {{size: {size}}}}}"})).findings
    assert finding.remedy.endswith("to 1500mm.")


@pytest.mark.parametrize(
    ("more", "offered", "refused"),
    [
        ({"layouts/cards.yaml": "shapes: [{type: text, text: a, shade: black}]"}, "shadow", "shaded"),
        ({"layouts/cards.yaml": "shapes: [{type: text, text: a, color: red}]"}, '"colour"', "columns"),
        ({"layouts/cards.yaml": "shapes: [{type: box, color: red}]"}, "fill", "colour"),
        ({"layouts/cards.yaml": "shapes: [{type: text, text: a, txt: b}]"}, "Remove", '"text"'),
        (decks("cards: {hold: [a]}"), "Remove", "holds"),
    ],
)
def test_a_hint_offers_only_what_would_be_taken(game, more, offered, refused):
    [finding] = validate(game(files=FOX | more)).findings
    assert offered in finding.remedy and refused not in finding.remedy


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"cards.yaml": "- text: Take card #3 from the row"}, "unquoted-hash"),
        ({"cards.yaml": "- text: “Run for it.”"}, "curly-quotes"),
        ({"cards.yaml": "- {name: a, txet: b}"}, "unused-field"),
        ({"cards.csv": "name,Amount\na,3\nb,2"}, "unused-field"),
        ({"cards.csv": 'name,text\na,"b\nc,d"'}, "skipped-row"),
        ({"cards.yaml": "- name: a", "layouts/crads.yaml": layout("{{ name }}")}, "unused-layout"),
    ],
)
def test_an_error_that_rests_on_a_guess_stops_the_print_until_it_is_accepted(game, tmp_path, files, code):
    folder = game(files=files)
    with pytest.raises(ContentError) as refusal:
        render(folder, tmp_path / "out")
    [finding] = refusal.value.findings
    assert (finding.severity, finding.code) == ("error", code) and f"accept: [{code}]" in finding.remedy
    with (folder / "game.yaml").open("a") as file:
        file.write(f"\naccept: [{code}]")
    assert render(folder, tmp_path / "out").findings == ()


def test_convert_drops_no_text_that_is_in_doubt(game):
    folder = game(files={"cards.yaml": "- text: Take card #3 from the row"})
    assert "unquoted-hash" in run("convert", folder / "cards.yaml", folder / "cards.csv", status=1).output
    assert not (folder / "cards.csv").exists()


@pytest.mark.parametrize(("own", "everywhere"), [(", accept: [null-text]", ""), ("", "accept: [null-text]")])
def test_an_accepted_null_is_a_word(game, own, everywhere):
    folder = game(files={"cards.yaml": f"- {{name: null{own}}}", "+game.yaml": everywhere})
    assert entries(folder)[0]["name"] == "null"


@pytest.mark.parametrize("typed", ["1,000", "1.000"])
def test_a_count_that_is_one_or_a_thousand_is_refused(game, typed):
    assert found(validate(game(files={"cards.csv": f"name;count\na;{typed}"}))) == [
        ("wrong-type", "cards.csv", 2)
    ]


def test_a_printed_qty_is_asked_about_where_a_figure_rests_on_it(game):
    files = {"cards.csv": "name,Qty\na,3\nb,2", "layouts/cards.yaml": layout("{{ Qty }} in the deck")}
    folder = game(files=files | {"+game.yaml": "checks: [{name: all, count: {min: 1}}]"})
    assert found(validate(folder)) == [("unused-field", "cards.csv", 1)]
