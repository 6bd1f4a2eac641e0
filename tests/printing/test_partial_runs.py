"""A run that writes only part of a game says what it wrote and what is out of date, and deletes nothing."""

import json

import pytest

import deckwright
from support import CONTENT, found, run

FILES = {
    "+game.yaml": "decks: {a: {}, b: {}, gems: {kind: tokens}}",
    "a.yaml": "- {name: Fox, count: 2}\n- {name: Owl, set: night}",
    "b.yaml": "- {name: Elk}\n- {name: Bat}",
    "gems.yaml": "- {name: Gem, count: 4}",
}


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def stale(output):
    return [path.name for path in output.out_of_date]


def test_a_reprint_says_what_its_file_holds(game, tmp_path):
    folder = game(None, FILES)

    def say(*flags):
        lines = run("pdf", folder, "--out", tmp_path / "out", *flags).stdout.splitlines()
        return [line for line in lines if not line.startswith("Wrote")]

    assert say() == []
    assert say("--cards", "Fox") == ['cards.pdf holds 2 of the game\'s 5 cards: "Fox".']
    assert say("--only", "cards") == ["cards.pdf holds 5 cards."]
    assert say("--only", "tokens") == ["tokens.pdf holds 1 page."]
    edit(folder / "a.yaml", "Fox", "Vixen")
    assert say("--only", "cards")[1:] == [
        "Now out of date: print-and-play.pdf. Print the whole game to replace it."
    ]
    assert say("--set", "night")[0] == 'cards.pdf holds only "night": 1 card.'


def test_only_the_files_whose_pieces_changed_are_out_of_date(game, tmp_path):
    folder, out = game(None, FILES), tmp_path / "out"
    deckwright.render(folder, out)
    edit(folder / "a.yaml", "}", "}  # a note")
    assert stale(deckwright.render(folder, out, only="cards")) == []
    edit(folder / "gems.yaml", "4", "5")
    assert stale(deckwright.render(folder, out, cards="Elk")) == ["print-and-play.pdf", "tokens.pdf"]
    assert stale(deckwright.render(folder, out, only="tokens")) == ["cards.pdf", "print-and-play.pdf"]


@pytest.mark.trial
@pytest.mark.parametrize("name", ["plain", "tidbit", "dice-t"])
def test_nothing_is_out_of_date_in_a_game_that_has_not_changed(tmp_path, name):
    folder = CONTENT / name
    deckwright.render(folder, tmp_path)
    for part in (
        "cards",
        *{"tidbit": ["worksheets"], "dice-t": ["paper-dice", "worksheets"]}.get(name, []),
        "cards",
    ):
        assert stale(deckwright.render(folder, tmp_path, only=part)) == []


@pytest.mark.parametrize(
    ("to", "changed"),
    [
        ("png", ["a-001-fox-front.png", "b-002-bat-front.png"]),
        ("mpc", ["a-001-fox-front.png", "a-002-fox-front.png", "b-002-bat-front.png"]),
        ("pdf", ["b.pdf"]),
        ("drivethru", ["b.pdf"]),
        ("tts", []),
        ("cut", []),
    ],
)
def test_an_export_of_one_deck_leaves_the_others_files(game, tmp_path, to, changed):
    folder, out = game(None, FILES), tmp_path / "out"
    whole = deckwright.export(folder, to, out).files
    assert stale(deckwright.export(folder, to, out, decks="a")) == []
    edit(folder / "a.yaml", "Fox", "Vixen")
    edit(folder / "b.yaml", "Bat", "Bat, text: Flies")
    output = deckwright.export(folder, to, out, decks="a")
    assert all(file.exists() for file in whole)
    assert stale(output) == changed
    assert output.notes[0].endswith(' only "a".')


def test_the_index_keeps_the_other_decks(game, tmp_path):
    folder = game(None, FILES)
    for decks in ((), "a"):
        index = deckwright.export(folder, "png", tmp_path / "out", decks=decks, dpi=10).files[-1]
    pieces = json.loads(index.read_text())["pieces"]
    assert sorted(piece["id"] for piece in pieces) == ["Bat", "Elk", "Fox", "Gem", "Owl"]


def test_decks_with_like_names_keep_their_own_files(game, tmp_path):
    files = {"+game.yaml": "decks: {é: {}, e: {}}", "é.yaml": "- name: A", "e.yaml": "- name: B"}
    folder = game(None, files)
    whole = deckwright.export(folder, "pdf", tmp_path / "out").files
    assert deckwright.export(folder, "pdf", tmp_path / "out", decks="e").files == whole[1:]


def test_a_set_has_no_print_and_play(game, tmp_path):
    with pytest.raises(deckwright.UsageError, match="holds the whole game"):
        deckwright.render(game(files=FILES), tmp_path / "out", set="night", only="print-and-play")


def test_an_option_is_blamed_for_a_misfit_only_if_it_could_cause_one(game, tmp_path):
    folder = game(files={"+game.yaml": "print: {card: 300x400mm}", "cards.yaml": "- name: A"})
    with pytest.raises(deckwright.ContentError) as failure:
        deckwright.render(folder, tmp_path / "out", low_ink=True)
    assert found(failure.value) == [("does-not-fit", "game.yaml", 4)]
    with pytest.raises(deckwright.UsageError, match="With these options"):
        deckwright.render(folder, tmp_path / "out", paper="a5")
