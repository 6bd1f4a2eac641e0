"""Ready themes, thin lists, hard themes, and the words that are offered for them."""

import pytest
import yaml

import deckwright
from deckwright.core.errors import UsageError
from deckwright.games.tidbit.ready_themes import load_ready_themes
from deckwright.words.folding import Folding
from deckwright.words.language import NO_LANGUAGE
from deckwright.words.lexicon import read_easy_words, read_offensive_words
from support import CONTENT, page_texts, run

STARTER = CONTENT / "tidbit"
SETTINGS = "format: 1\nrules: tidbit\ntitle: T\naccept: [unusable-tile, tiebreaker-ties]\n"
FARM = "cow pig sheep goat hen duck horse barn tractor farmer hay egg milk field lamb chick gate mud".split()  # noqa: SIM905
CAROLS = ["Silent Night", "Jingle Bells", "Deck the Halls", "Away in a Manger", "Little Donkey"]
SHORT = sorted(word.lower() for word in read_easy_words() if len(word) == 3)[:70]


@pytest.fixture
def themed(game):
    """Make a game with the starter's tiles and one theme."""

    def make(words, name="game", more="", **theme):
        themes = yaml.safe_dump([{"name": "Ours", "words": words} | theme])
        return game(STARTER, {"game.yaml": SETTINGS + more, "themes.yaml": themes}, name)

    return make


def read_themes(folder):
    return {theme["name"]: theme for theme in yaml.safe_load((folder / "themes.yaml").read_text())}


def test_every_ready_theme_is_full_clean_and_playable(game):
    themes, offensive = (
        load_ready_themes(deckwright.load(STARTER).model),
        set(read_offensive_words(NO_LANGUAGE)),
    )
    assert len({theme["name"] for theme in themes}) == len(themes) == 96
    for theme in themes:
        assert len(set(map(Folding().fold, theme["words"]))) == len(theme["words"]) > 150, theme["name"]
        assert offensive.isdisjoint(word.lower() for word in theme["words"]), theme["name"]
    result = deckwright.check(game(STARTER, {"themes.yaml": yaml.safe_dump(themes)}))
    assert result.findings == ()
    assert min(theme["playable"] for theme in result.analysis["themes"].values()) > 0.99


def test_generate_adds_ready_themes_by_any_word_of_their_names(tmp_path):
    out = tmp_path / "new"
    said = run(
        "generate", STARTER, "--themes", "pirate, EGYPT,valentines-day,Pirates", "--set", "more", "--out", out
    )
    assert "fails" not in said.stdout
    assert (out / "themes.yaml").read_text().count("\n- name:") == 39
    assert max(map(len, (out / "themes.yaml").read_text().splitlines())) < 120
    added = [name for name, theme in read_themes(out).items() if theme.get("set") == "more"]
    assert added == ["Pirates", "Ancient Egypt", "Valentine's Day"]
    cards = deckwright.render(out, tmp_path, set="more", only="cards").files[0]
    assert "Pirates" in page_texts(cards)[0]


@pytest.mark.parametrize("file", ["themes.yaml", "themes.csv"])
def test_a_theme_that_the_game_has_keeps_its_own_words_and_gains_the_rest(game, tmp_path, file):
    texts = {
        "themes.yaml": "- {name: pirates, words: [Parrot, Zorro]}",
        "themes.csv": 'name,words\npirates,"Parrot, Zorro"',
    }
    files = {"game.yaml": f"{SETTINGS}words: {{ban: [cutlass]}}", "themes.yaml": None} | {file: texts[file]}
    result = deckwright.generate(game(STARTER, files), tmp_path / "new", themes=["pirates", "winter"])
    pirates, winter = deckwright.load(result.path).model.themes
    assert pirates.record["words"][:2] == ["Parrot", "Zorro"] and winter.name == "Winter"
    assert "treasure" in pirates.record["words"] and not {"parrot", "cutlass"} & set(pirates.record["words"])


@pytest.mark.parametrize(
    ("themes", "more", "said"),
    [
        ([], "", "Ancient Egypt, Ancient Greece"),
        (["pirats"], "", "no ready theme is called .* Pets, Pirates"),
        (["ancient"], "", 'could be "Ancient Egypt" or "Ancient Greece"'),
        (["pirates"], "language: de", "in English"),
    ],
)
def test_a_theme_that_cannot_be_added_is_refused(themed, tmp_path, themes, more, said):
    with pytest.raises(UsageError, match=said):
        deckwright.generate(themed(FARM, more=more), tmp_path / "new", themes=themes)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("words", "theme", "code"),
    [
        (["Rudolph the Red-Nosed Reindeer"], {}, "thin-theme"),
        (CAROLS, {}, "thin-theme"),
        (["tyrannosaurus", "triceratops", "pterodactyl", "velociraptor"], {}, "thin-theme"),
        (FARM, {}, "thin-theme"),
        (FARM, {"accept": ["thin-theme"]}, "weak-theme"),
        (SHORT, {}, "weak-theme"),
        (SHORT[:35], {}, "weak-theme"),
    ],
)
def test_a_thin_list_is_told_from_a_hard_theme(themed, words, theme, code):
    result = deckwright.check(themed(words, **theme))
    [finding] = result.findings
    assert finding.code == code and ("too thin" if code == "thin-theme" else "hard theme") in finding.message
    assert ("thin" in result.analysis) == ("playable on" not in result.summary) == (code == "thin-theme")


def test_offered_words_are_on_the_theme_and_open_the_most_tableaux_first(themed):
    def measure(words, name):
        result = deckwright.check(themed(words, name))
        return result, result.analysis["themes"]["Ours"]["playable"]

    [finding] = measure(FARM, "thin")[0].findings
    fix, [edit] = finding.fixes[-1], finding.edits
    assert set(fix["words"]) <= set(read_themes(STARTER)["On the Farm"]["words"]) - set(FARM)
    assert edit.changes[0].value == FARM + fix["words"]
    mended, playable = measure(edit.changes[0].value, "mended")
    assert mended.findings == () and playable == pytest.approx(fix["playable"], abs=1e-3)
    first, *others = (measure([*FARM, fix["words"][n]], f"with-{n}")[1] for n in (0, 3, -1))
    assert first > max(others)


@pytest.mark.parametrize(("words", "name", "offered"), [([], "Dinosaurs", True), (CAROLS, "Carols", False)])
def test_words_are_offered_by_a_themes_name_and_never_at_random(game, words, name, offered):
    folder = game(
        STARTER, {"game.yaml": SETTINGS, "themes.yaml": yaml.safe_dump([{"name": name, "words": words}])}
    )
    assert bool(deckwright.check(folder).findings[0].edits) == offered


def test_tune_fits_no_thin_list(themed, game, tmp_path):
    alone = deckwright.tune(themed(FARM), tmp_path / "alone", budget=1, target=0.95)
    assert (alone.met, alone.after) == (
        False,
        alone.before,
    ) and 'too few words to fit tiles to: "Ours"' in alone.notes[0]
    assert (alone.path / "tiles.yaml").read_text().endswith((STARTER / "tiles.yaml").read_text()[-400:])


@pytest.mark.trial
def test_a_thin_list_beside_full_ones_has_no_say_in_the_tiles(game, tmp_path):
    def tune(name, more):
        themes = [theme | {"words": theme["words"][::3]} for theme in list(read_themes(STARTER).values())[:3]]
        tiles = yaml.safe_dump([{"text": letter, "count": 2} for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
        folder = game(STARTER, {"themes.yaml": yaml.safe_dump(themes + more), "tiles.yaml": tiles}, name)
        new = deckwright.tune(folder, tmp_path / f"{name}-tuned", budget=2).path
        assert (new / "tiles.yaml").read_text() != tiles
        return (new / "tiles.yaml").read_text()

    assert tune("without", []) == tune("with", [{"name": "Ours", "words": FARM}])
