"""What `check` says about Dice-T cards and decks."""

import codecs

import pytest

import deckwright
from deckwright.games.dice_t import analysis
from support import CONTENT, GAMES, found

RUDE = codecs.decode("fuvg", "rot13")
FILLER = "- {id: filler, points: 1, count: 40, grid: __}\n"
ENGLISH = "format: 1\nrules: dice-t\ntitle: T\n"


def select_findings(result, code):
    """Return the findings that have this code."""
    return [finding for finding in result.findings if finding.code == code]


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("Z__", "no word fits Z__ (across row 1)"),
        ("Q___", "no die has U"),
        ("_IN_", "every fill needs J and X together, and only die 6 has them"),
        (
            "?OX/_../G..",
            "the Wild at row 1, column 1 can't serve both words: across it must be B, and down D",
        ),
        ("_____/_..../_....", "it has 7 die spaces, and a player has 6 dice"),
    ],
)
def test_an_unsolvable_card_gets_its_reason_and_fixes_that_work(game, grid, reason):
    def checked(rows, name):
        return deckwright.check(
            game("small-dice-t", {"cards.yaml": f'{FILLER}- {{id: it, points: 1, grid: "{rows}"}}'}, name)
        )

    [finding] = select_findings(checked(grid, "broken"), "unsolvable-card")
    assert (finding.line, finding.severity) == (2, "error")
    assert reason in finding.message
    assert finding.fixes
    for number, fix in enumerate(finding.fixes):
        mended = checked("/".join(fix["grid"]), f"fix-{number}").analysis["cards"]["it"]
        assert mended["odds"] == pytest.approx(fix["odds"], abs=1e-4)
        assert mended["odds"] >= 0.05
        assert fix["edit"] in finding.remedy


def test_a_nearly_hopeless_card_is_a_warning_that_can_be_accepted(game):
    card = "- {id: it, points: 9, grid: _O_T%s}\n- {id: rare, points: 9, grid: S____%s}\n"
    settings = {"+game.yaml": "thresholds: {card_odds: 0.1}\n"}

    def lines(name, on_card="", extra=""):
        files = {"cards.yaml": FILLER + card % ("", on_card), "+game.yaml": settings["+game.yaml"] + extra}
        return [
            f.line for f in select_findings(deckwright.check(game("small-dice-t", files, name)), "low-odds")
        ]

    assert lines("plain") == [3]
    assert lines("card", on_card=", accept: [low-odds]") == []
    assert lines("whole", extra="accept: [low-odds]\n") == []
    assert lines("other", on_card=", accept: [duplicate-card]") == [3]


def test_an_error_cannot_be_accepted(game):
    result = deckwright.check(game("small-dice-t", {"+game.yaml": "accept: [unsolvable-card]\n"}))
    assert ("bad-value", "game.yaml", 7) in found(result)


def test_whole_deck_warnings():
    result = deckwright.check(GAMES / "small-dice-t")
    assert {("few-hands-possible", "cards.yaml", 1), ("empty-hands", "cards.yaml", 1)} <= set(found(result))


def test_a_mirrored_card_is_a_duplicate(game):
    cards = FILLER + "- {id: a, points: 2, grid: _A_/_..}\n- {id: b, points: 2, grid: __./A../_..}\n"
    [finding] = select_findings(
        deckwright.check(game("small-dice-t", {"cards.yaml": cards})), "duplicate-card"
    )
    assert finding.line == 3
    assert '"a"' in finding.message


@pytest.mark.parametrize(("points", "warnings"), [(1, 1), (2, 0), (3, 0)])
def test_a_harder_card_must_not_pay_less(game, points, warnings):
    cards = (
        f"- {{id: easy, points: 2, grid: _T}}\n- {{kind: swap, count: 4}}\n- "
        f"{{id: hard, points: {points}, grid: ____}}\n"
    )
    assert (
        len(
            select_findings(
                deckwright.check(game("small-dice-t", {"cards.yaml": cards})), "points-out-of-order"
            )
        )
        == warnings
    )


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        ("{tier: everyday}", ["obscure-words"]),
        ("{tier: family, allow: [ewer]}", []),
        ("{tier: everyday, ban: [ewer, ewes]}", ["unsolvable-card"]),
    ],
)
def test_words_are_familiar_by_tier_or_by_the_designer(game, words, codes):
    files = {
        "game.yaml": f"{ENGLISH}words: {words}\n",
        "cards.yaml": FILLER + "- {id: it, points: 5, grid: EW_R}",
    }
    assert [f.code for f in deckwright.check(game(CONTENT / "dice-t", files)).findings] == codes


def test_an_offensive_word_counts_but_is_never_the_example(game):
    files = {
        "game.yaml": f"{ENGLISH}words: {{file: w.txt}}\n",
        "cards.yaml": FILLER + "- {id: it, points: 5, grid: SH_T}",
    }
    only = deckwright.check(game(CONTENT / "dice-t", files | {"w.txt": f"at\n{RUDE}\n"}, "only"))
    assert (only.analysis["cards"]["it"]["solvable"], only.analysis["cards"]["it"]["example"]) == (True, None)
    assert select_findings(only, "offensive-words")
    both = game(CONTENT / "dice-t", files | {"w.txt": f"at\n{RUDE}\nshot\n"}, "both")
    assert deckwright.check(both).analysis["cards"]["it"]["example"] == ["SHOT"]
    assert deckwright.solve(both, cards="it", roll="OOIAEBCDHLMS")["fills"] == {"it": ["SHOT"]}


@pytest.mark.trial
def test_a_grid_too_open_to_settle_is_undecided(game, monkeypatch):
    monkeypatch.setattr(analysis, "_CARD_STEPS", 10_000)
    grid = "/".join(["_??????"] + ["???????"] * 6)
    result = deckwright.check(
        game(CONTENT / "dice-t", {"cards.yaml": f'{FILLER}- {{id: it, points: 5, grid: "{grid}"}}'})
    )
    assert result.analysis["cards"]["it"]["solvable"] is None
    assert ("undecided", "cards.yaml", 2) in found(result)
    assert result.analysis["hands"]["undecided"] > 0


def test_an_accented_letter_is_its_own_only_if_a_die_shows_it(game):
    files = {
        "words.txt": "año\nat\ncafé\n",
        "cards.yaml": FILLER + "- {id: a, points: 1, grid: A_O}\n- {id: b, points: 1, grid: CAF_}",
    }
    folded = deckwright.check(game("small-dice-t", files, "folded")).analysis["cards"]
    own = deckwright.check(game("small-dice-t", files | {"+dice.yaml": "- faces: ÑÑÑAAA"}, "own")).analysis[
        "cards"
    ]
    assert (folded["a"]["example"], folded["b"]["example"]) == (["ANO"], ["CAFE"])
    assert (own["a"]["example"], own["a"]["odds"]) == (["AÑO"], pytest.approx(0.5, abs=0.01))


@pytest.mark.trial
@pytest.mark.parametrize(
    ("grid", "code"),
    [
        ("___/___/___", "low-hand-odds"),
        ("____/_.../____", "low-hand-odds"),
        ("Q___/_.._/____", "obscure-words"),
        ("Q_Q_/_.._/____", "unsolvable-card"),
    ],
)
def test_a_card_and_its_fixes_are_judged_by_their_hands(game, grid, code):
    def checked(rows, name):
        card = f'- {{id: it, points: 5, grid: "{rows}"}}\n'
        return deckwright.check(game(CONTENT / "dice-t", {"+cards.yaml": card}, name))

    [finding] = checked(grid, "broken").findings
    assert finding.code == code and finding.fixes
    for number, fix in enumerate(finding.fixes):
        mended = checked("/".join(fix["grid"]), f"fix-{number}")
        assert mended.analysis["cards"]["it"]["hand_odds"] == pytest.approx(fix["hand_odds"], abs=0.05)
        assert fix["hand_odds"] > 0.3 and not select_findings(mended, "low-hand-odds")


def test_a_card_that_spoils_its_hands_has_a_threshold_of_its_own(game):
    def named(name, settings=""):
        result = deckwright.check(game("small-dice-t", {"+game.yaml": settings}, name))
        return [each.message.split('"')[1] for each in select_findings(result, "low-hand-odds")]

    assert named("usual") == ["long", "four"]
    assert named("lenient", "thresholds: {hand_odds: 0.1}") == ["long"]


def test_where_no_edit_mends_a_card_it_says_so(game):
    cards = FILLER + "- {id: it, points: 1, grid: ____/____/____/____}"
    [finding] = select_findings(
        deckwright.check(game("small-dice-t", {"cards.yaml": cards})), "unsolvable-card"
    )
    assert not finding.fixes and "No edit of a few spaces was found" in finding.remedy
