"""The leaflets and the guide flow with their labels, and the starter cards break their lines well."""

from itertools import combinations, cycle, islice, pairwise

import pdfplumber
import pytest
import yaml

from deckwright import load, render
from deckwright.pipeline import make_face_maker
from support import CONTENT, GAMES, MM, found, page_texts

# Model-written, and about a third longer than the English.
GERMAN = yaml.safe_load("""
setup: >-
  Alle nehmen sich die Würfel einer Farbe (jeweils {dice}). Mischt die Karten gründlich und tragt eure Namen
  nebeneinander oben in ein Wertungsblatt ein. Die jüngste Person am Tisch gibt zuerst; nach jeder Runde
  wechselt das Geben im Uhrzeigersinn weiter.
step_1: >-
  **Teilt** an jede Person drei Karten aus und deckt sie alle gleichzeitig auf. Wer eine Tauschkarte
  besitzt, tauscht jetzt, im Uhrzeigersinn und beginnend bei der gebenden Person.
step_2: >-
  **Würfelt** alle gleichzeitig und füllt eure Kreuzworträtsel so schnell wie möglich mit den oben liegenden
  Buchstaben. Die Wörter werden waagerecht und senkrecht gelesen, und grundsätzlich jedes Wort aus dem
  Wörterbuch zählt.
step_3: >-
  **Ruft „Dice-T!“**, sobald alle eure Kreuzworträtsel ausgefüllt sind; dann hören alle auf. Wer kein
  Kreuzworträtsel hat, ruft sofort und ohne zu warten. Wenn niemand fertig wird, einigt euch auf ein Ende.
step_4: >-
  **Wertet** jedes vollständig ausgefüllte Kreuzworträtsel: Seine Punkte stehen jeweils in der linken
  unteren Ecke. Zählt Bonuspunkte hinzu und zieht Minuspunkte ab, auch unter null. Unvollständige Karten
  bringen überhaupt keine Punkte ein.
step_5: >-
  **Legt die Karten beiseite.** Wenn zum Austeilen einmal zu wenige übrig sind, mischt sie alle zu einem
  neuen Nachziehstapel.
ending: >-
  Nach Runde {rounds} gewinnt die höchste Gesamtpunktzahl. Bei einem Gleichstand teilen sich alle
  Beteiligten den Sieg.
swap_text: >-
  Tausche vor dem Würfeln eine deiner anderen Karten gegen eine Karte einer anderen Person. Tauschkarten
  bleiben liegen.
reroll_text: >-
  Wirf einmal in dieser Runde beliebig viele deiner Würfel gemeinsam noch einmal.
key_wild: >-
  ist ein Joker: ein beliebiger Buchstabe, in beiden Richtungen gleich, ohne Würfel
tile_rules: >-
  Auf einem Plättchen mit zwei oder mehr Buchstaben bleiben diese **zusammen**. Bei einem Plättchen mit
  Schrägstrich wählst du **eine** der Möglichkeiten. Kein Buchstabe deines Wortes darf für zwei Plättchen
  gelten. Leerzeichen und Bindestriche werden dabei nicht mitgezählt.
guide_intro: >-
  Drucke in **tatsächlicher Größe** (100 %), niemals mit „An Seite anpassen“. Jeder der folgenden Teile
  liegt auch als eigene PDF-Datei im selben Ordner wie diese Übersicht.
guide_tips: >-
  **Gut zu haben:** fester, undurchsichtiger Karton mit mindestens 200 g/m² und ein Bastelmesser mit
  Stahllineal oder eine Schere. Bei gewöhnlichem Papier steckst du jede Karte mit einer alten Spielkarte
  dahinter in eine Hülle.
how_cards_long_edge: >-
  Beidseitig, an der **langen Kante** gewendet, auf Karton. Von der Vorderseite aus zwischen den
  Schnittmarken schneiden.
how_paper_dice: >-
  Einseitig, auf Karton. An den durchgezogenen Linien schneiden, an den gestrichelten falten und die Laschen
  innen festkleben.
""")
FILLER = "Wer zuletzt ein Wort gelegt hat, nimmt alle Kreuzworträtsel und zählt die Punkte zusammen."
# The most words of it that each label could have in release 1.0, on Letter.
MOST_WORDS = {
    **{f"step_{number}": 78 for number in range(1, 6)},
    **dict.fromkeys(("key_die", "key_printed", "key_wild"), 26),
    **dict.fromkeys(("bonus_text", "lose_text", "swap_text", "reroll_text"), 39),
    **dict.fromkeys(("how_rules", "how_cards_long_edge", "how_stickers", "how_paper_dice"), 61),
    **{"setup": 99, "ending": 106, "example_roll": 11, "example_result": 94, "example_cards": 75},
    **{"tile_rules": 129, "guide_intro": 88, "guide_ruler": 36, "guide_ruler_how": 73, "guide_tips": 120},
}
FROZEN = GAMES / "format-1"  # small, and without errors
each_game = pytest.mark.parametrize("base", ["dice-t", "tidbit"])


def filler(words):
    return " ".join(islice(cycle(FILLER.split()), words))


@pytest.fixture
def first_page(game, tmp_path):
    """The words on a part's first page, and its width. The game takes those of the labels that it knows."""

    def print_it(base, labels, part="rules", **options):
        own = {name: labels[name] for name in labels.keys() & load(FROZEN / base).assets.labels.keys()}
        settings = yaml.safe_load((FROZEN / base / "game.yaml").read_text()) | {"labels": own, "print": {}}
        folder = game(FROZEN / base, {"game.yaml": yaml.safe_dump(settings)})
        [file] = render(folder, tmp_path / "out", only=[part], **options).files
        with pdfplumber.open(file) as document:
            page = document.pages[0]
            return page.extract_words(x_tolerance=1, y_tolerance=1, extra_attrs=["size"]), page.width

    return print_it


def collisions(words):
    def overlap(one, other, start, end):
        return min(one[end], other[end]) - max(one[start], other[start])

    # Shorter words include the letters of an example, on which tokens lie.
    prose = [word for word in words if len(word["text"]) > 2 and word["upright"]]
    return [
        (one["text"], other["text"])
        for one, other in combinations(prose, 2)
        if overlap(one, other, "x0", "x1") > 0.5 and overlap(one, other, "top", "bottom") > 0.5
    ]


def steps(words, width):
    """The words of each: those that are level with its number or below it, and as large as its first."""
    left = [word for word in words if word["x1"] < width / 2 + 1]
    margin = min(word["x0"] for word in left)
    numbers = [word for word in left if word["text"].isdigit() and margin + 1 < word["x0"] < margin + 4 * MM]
    assert [word["text"] for word in numbers] == list("12345")
    end = min(word["top"] for word in left if word["top"] > numbers[-1]["top"] and word["x0"] < margin + 1)
    tops = [word["top"] - 1.5 * MM for word in numbers] + [end - 1]
    return [
        [word for word in left if top <= word["top"] < bottom and word["x0"] > numbers[0]["x1"] + MM]
        for top, bottom in pairwise(tops)
    ]


@each_game
@pytest.mark.parametrize("paper", ["a4", "letter", "148x210mm"])
@pytest.mark.parametrize("labels", [{}, GERMAN], ids=["english", "german"])
@pytest.mark.trial
def test_steps_are_evenly_spaced_in_one_size_and_nothing_collides(first_page, base, paper, labels):
    words, width = first_page(base, labels, paper=paper)
    assert collisions(words) == []
    each = steps(words, width)
    [size] = {round(word["size"], 2) for step in each for word in step}
    gaps = [below[0]["top"] - above[-1]["top"] for above, below in pairwise(each)]
    assert max(gaps) - min(gaps) < 0.1 * MM
    assert 1.8 * size < gaps[0] < 2.6 * size  # from line to line within a step is 1.25
    assert size > (6 if paper == "148x210mm" else 9.5)


@each_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_english_rules_fill_their_column(first_page, base, paper):
    words, width = first_page(base, {}, paper=paper)
    credit = next(word["top"] for word in words if word["text"] == "unofficial")
    last = max(word["bottom"] for word in words if word["x1"] < width / 2 and word["bottom"] < credit)
    assert 4 < (credit - last) / MM < 20


@each_game
@pytest.mark.parametrize("low_ink", [False, True])
def test_nothing_collides_on_a_german_guide(first_page, base, low_ink):
    words, _ = first_page(base, GERMAN, "print-and-play", paper="letter", paper_dice=True, low_ink=low_ink)
    assert collisions(words) == []
    assert words[-1]["text"] == "Hülle."


@each_game
@pytest.mark.parametrize("part", ["rules", "print-and-play"])
@pytest.mark.trial
def test_labels_as_long_as_release_1_took_still_fit_all_together(first_page, base, part):
    labels = {name: filler(words) for name, words in MOST_WORDS.items()}
    words, _ = first_page(base, labels, part, paper="letter", paper_dice=True)
    assert collisions(words) == []


@each_game
def test_rules_that_are_far_too_long_are_reported_at_the_longest_label(game, tmp_path, base):
    folder = game(
        f"small-{base}", {"+game.yaml": f"labels:\n  setup: {filler(500)}\n  step_3: {filler(700)}\n"}
    )
    line = len((folder / "game.yaml").read_text().splitlines())
    output = render(folder, tmp_path / "out", only=["rules"], draft=True)
    assert [each for each in found(output) if each[0] == "text-overflow"] == [
        ("text-overflow", "game.yaml", line)
    ]


def test_a_guide_that_is_far_too_long_is_reported_at_the_longest_label(game, tmp_path):
    words = {"guide_intro": 700, "guide_ruler_how": 700, "guide_tips": 750}
    labels = "".join(f"  {name}: {filler(many)}\n" for name, many in words.items())
    folder = game(None, {"+game.yaml": f"labels:\n{labels}", "cards.yaml": "- name: A"})
    assert found(render(folder, tmp_path / "out", draft=True)) == [("text-overflow", "game.yaml", 7)]


def test_a_stack_that_overflows_blames_a_card_for_its_own_text_before_a_longer_label(game, tmp_path):
    shapes = [{"type": "text", "text": text} for text in ("{{ labels.note }}", "Effect: {{ text }}")]
    files = {
        "+game.yaml": f"labels:\n  note: {filler(60)}\n",
        "cards.yaml": f"- text: Short\n- text: {filler(50)}\n",
        "layouts/cards.yaml": yaml.safe_dump(
            {"shapes": [{"type": "stack", "x": 5, "y": 5, "w": 50, "h": 35, "shapes": shapes}]}
        ),
    }
    assert found(render(game(None, files), tmp_path / "out", draft=True)) == [
        ("text-overflow", "cards.yaml", 2)
    ]


@pytest.mark.parametrize(("many", "words"), [(0, 0), (1, 300), (12, 20), (25, 8)])
def test_a_leaflet_takes_any_number_of_steps(many, words):
    loaded = load(GAMES / "small-tidbit")
    maker = make_face_maker(loaded.assets, loaded.library, loaded.printing)
    fields = {"fewest": 2, "most": 4, "rounds": 3, "emblem": "flag", "steps": [filler(words)] * many}
    maker.draw_extra("leaflet", fields | {"setup": filler(99), "ending": filler(106)}, (190, 260))
    assert maker.findings == []


@pytest.mark.parametrize("kinds", [[], ["swap"], ["bonus", "lose"], ["bonus", "lose", "swap", "reroll"]])
def test_the_example_makes_room_for_any_special_cards_and_dice(kinds):
    loaded = load(GAMES / "small-dice-t")
    loaded.assets.labels |= {name: filler(words) for name, words in MOST_WORDS.items()}
    fields = loaded.plugin.decks(loaded.model)[0].pieces[0].fields
    most = fields["example"] | {"roll": list(islice(cycle(fields["example"]["roll"]), 24))}
    maker = make_face_maker(loaded.assets, loaded.library, loaded.printing)
    for example in (most, None):
        for height in (260, 277, 326):
            maker.draw_extra(
                "rules", {**fields, "kinds": kinds, "dice": 24, "example": example}, (190, height)
            )
    assert maker.findings == []


def card_lines(folder, out, cards):
    [file] = render(folder, out, cards=cards, backs="none").files
    return [line.strip() for page in page_texts(file) for line in page.splitlines()]


def test_starter_themes_and_tiebreakers_are_balanced(tmp_path):
    lines = card_lines(CONTENT / "tidbit", tmp_path, ["themes", "tiebreakers"])
    assert ("Build It,", "Fix It") in pairwise(lines)
    assert ("Whose word", "ends closest to Z?") in pairwise(lines)
    assert [line for line in lines if len(line) < 3] == []


def test_a_special_card_keeps_its_name_on_one_line(tmp_path):
    lines = card_lines(FROZEN / "dice-t", tmp_path, ["cards"])
    assert {("Bonus Points", "+3"), ("Lose Points", "−2")} <= set(pairwise(lines))
