"""The commands that copy, rewrite or compare decks, on files that hold more than one deck."""

from pathlib import Path

import pytest
from deck_support import SHEET, decks, entries, printed

import deckwright
from deckwright.ci.changes import compare_game
from support import GAMES, commit_all, found, page_texts, run

FILTERED = decks("cards: {where: {type: [item, spell]}, columns: {name: Title, count: Qty}}")
FROZEN = GAMES / "format-1" / "sources"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_saved_game_with_every_key_opens_whole(tmp_path):
    assert printed(FROZEN) == {
        "items": ["Axe", "Axe", "Elixir"],
        "beasts": ["Fox"],
        "events": ["Storm", "Fair", "Fair"],
        "coins": ["Penny", "Penny", "Penny"],
        "clues": ["Whisper"],
    }
    output = deckwright.render(FROZEN, tmp_path, only=["cards"])
    assert output.findings == ()
    assert {"Sharp.", "Rain.", "Elixir", "Penny"} <= set(" ".join(page_texts(output.files[0])).split())


def test_convert_keeps_the_rows_that_a_filter_leaves_out(game):
    folder = game(files={"cards.csv": SHEET + "Owl,beast,1,many", **FILTERED})
    before = printed(folder)
    for source, target in (("csv", "yaml"), ("yaml", "xlsx"), ("xlsx", "csv")):
        run("convert", folder / f"cards.{source}", "--to", target)
        assert printed(folder) == before
    assert (folder / "cards.csv").read_text("utf-8-sig") == SHEET + "Owl,beast,1,many\n"


def test_convert_makes_a_list_of_a_mapped_cell(game):
    files = {"themes.yaml": None, "themes.csv": 'Name,List\nPets,"cat, dog"\nZoo,ape'}
    folder = game("small-tidbit", files | {"+game.yaml": "decks: {themes: {columns: {words: List}}}"})
    run("convert", folder / "themes.csv", "--to", "yaml")
    assert entries(folder, "themes") == [
        {"name": "Pets", "words": ["cat", "dog"]},
        {"name": "Zoo", "words": ["ape"]},
    ]


def test_convert_reads_json(game):
    folder = game(files={"cards.json": '{"cards": [{"Name": "Fox", "Count": 2, "cost": [1]}]}'})
    run("convert", folder / "cards.json", "--to", "csv")
    assert entries(folder) == [{"name": "Fox", "count": 2, "cost": [1]}]


def test_convert_copies_a_shared_file_whole(tmp_path):
    run("convert", FROZEN / "data" / "all.csv", tmp_path / "all.tsv")
    assert len((tmp_path / "all.tsv").read_text("utf-8").splitlines()) == 5


@pytest.mark.parametrize(
    ("files", "source", "cause"),
    [
        ({"data/a.csv": "name\na", **decks("a: {file: data/a.csv}")}, "data/a.csv", "in place"),
        ({"a.json": '{"a": [{}], "b": [{}]}', **decks("a: {list: a}")}, "a.json", "in place"),
        (
            {"a.json": '{"a": [{}], "b": [{}]}', **decks("a: {list: a}", "b: {file: a.json, list: b}")},
            "a.json",
            "lists",
        ),
        ({"cards.json": '[{"name": "a"}]', "cards.csv": "name\nb"}, "cards.json", "reads cards.csv"),
    ],
)
def test_convert_refuses_what_would_break_the_game(game, files, source, cause):
    folder = game(files=files)
    before = contents(folder)
    assert cause in " ".join(run("convert", folder / source, "--to", "yaml", status=2).output.split())
    assert contents(folder) == before


def test_only_a_decks_own_rows_count_as_changes(game, tmp_path):
    folder = game(files={"cards.csv": SHEET, **FILTERED})
    commit_all(folder)
    (folder / "cards.csv").write_text(SHEET.replace("Fox", "Owl").replace("3,3", "3,4"))
    [change] = compare_game(folder, "HEAD").changes
    assert (change.deck, change.name, change.fields["count"]) == ("cards", "Zap", (3, 4))
    run("pdf", folder, "--changed-since", "HEAD", "--out", tmp_path / "out")
    [reprint] = Path(tmp_path / "out").rglob("*.pdf")
    assert [word for word in page_texts(reprint)[0].split() if word in ("Axe", "Zap")] == ["Zap"]


def test_a_card_accepts_a_warning_through_a_mapped_column(game):
    files = {"cards.yaml": "- {name: a, txet: b, fine: [unused-field]}\n- {name: b, imaeg: c}"}
    folder = game(files=files | decks("cards: {columns: {accept: fine}}"))
    assert found(deckwright.check(folder)) == [("unused-field", "cards.yaml", 2)]
