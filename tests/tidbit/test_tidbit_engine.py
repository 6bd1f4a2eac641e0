from dataclasses import replace

import pytest

import deckwright
from deckwright import IllegalMove

TABLEAU = ("B/G", "A", "T", "NO", "R", "A", "E", "O", "CH")
TOP, MIDDLE, RIGHT, RISING = (0, 1, 2), (1, 4, 7), (2, 5, 8), (2, 4, 6)


@pytest.fixture
def state(game):
    files = {
        "game.yaml": "format: 1\nrules: tidbit\ntitle: T\n",
        "+tiles.yaml": "- {text: S, count: 30}\n",
        "+tiebreakers.yaml": "- {name: Fun, measure: judged}\n",
    }
    first = deckwright.start(game("small-tidbit", files), 3)
    orders = {
        "themes": ("Animals", "Geography", "Hopeless"),
        "tiebreakers": ("Most vowels", "Fun", "Shortest word"),
    }
    return replace(first, tableau=TABLEAU, pile=tuple("123456789" * 3), **orders)


def play(state, *claims):
    """Each claim is a line and a word, or None to pass."""
    for player, claim in enumerate(claims):
        state = state.place(player, claim[0]) if claim else state.pass_turn(player)
    while state.speaker is not None:
        state = state.say(state.speaker, claims[state.speaker][1])
    return state


def test_a_seed_deals_nine_tiles_from_the_whole_deck(game):
    loaded = deckwright.load(game("small-tidbit"))
    state = deckwright.start(loaded, 2, seed=1)
    assert state == deckwright.start(loaded, 2, seed=1) != deckwright.start(loaded, 2, seed=2)
    assert (len(state.tableau), sorted(state.tableau + state.pile)) == (9, sorted([*TABLEAU, "N"]))
    with pytest.raises(deckwright.UsageError, match="too few tiles"):
        deckwright.start(loaded, 2, rounds=2)


def test_each_tile_is_settled_on_its_own_and_gaps_are_refilled(state):
    after = play(state, (TOP, "bat"), (MIDDLE, "roach"), (RIGHT, "cheetah"))
    assert after.won == (("B/G",), ("A", "R", "O"), ("T", "A", "CH"))
    assert after.tableau == ("1", "2", "3", "NO", "4", "5", "E", "6", "7")
    assert (len(after.pile), after.round, after.phase) == (20, 2, "place")


def test_a_tile_stays_when_its_best_words_are_level(state):
    after = play(state, (TOP, "goat"), (RISING, "otter"), (TOP, "bat"))
    assert after.history[-1] == (0, 0, None, None, 1, None, 1, None, None)
    assert after.tableau[2] == "T"


@pytest.mark.parametrize("word", ["toad", "bait", "", "Ghana"])
def test_a_word_off_the_theme_or_not_built_by_the_line_claims_nothing(state, word):
    after = play(state, (TOP, word), (MIDDLE, "RO-ACH"), None)
    assert after.totals == (0, 3, 0)
    assert after.tableau[0] == "B/G"


def test_when_all_pass_the_tiles_stay_and_the_cards_go_under_their_decks(state):
    after = play(state, None, None, None)
    assert after.tableau == TABLEAU
    assert (after.themes, after.tiebreakers) == (
        ("Geography", "Hopeless", "Animals"),
        ("Fun", "Shortest word", "Most vowels"),
    )


def test_whoever_placed_last_speaks_first_once_all_tokens_are_down(state):
    state = state.place(2, TOP).place(0, [7, 4, 1])
    for move in (
        lambda: state.say(0, "roach"),
        lambda: state.place(2, RIGHT),
        lambda: state.place(1, (0, 1, 5)),
        lambda: state.pass_turn(3),
    ):
        with pytest.raises(IllegalMove):
            move()
    state = state.pass_turn(1)
    with pytest.raises(IllegalMove, match="Player 0 speaks next"):
        state.say(2, "bat")
    assert state.say(0, "roach").speaker == 2


def test_the_table_judges_only_when_a_tile_is_contested(state):
    state = replace(state, tiebreakers=("Fun",))
    assert play(state, (TOP, "bat"), None, None).phase == "place"
    waiting = play(state, (TOP, "bat"), (TOP, "goat"), None)
    assert [waiting.judge(marks).totals for marks in ([2, 1, 9], [1, 1, 9])] == [(3, 0, 0), (0, 0, 0)]
    with pytest.raises(IllegalMove):
        waiting.judge([1])


def test_four_rounds_end_it_and_the_final_round_changes_no_winner(state):
    with pytest.raises(IllegalMove):
        state.final_word(0, "bat")
    state = play(state, (TOP, "bat"), (MIDDLE, "roach"), (RIGHT, "cheetah"))
    for _ in range(3):
        assert state.winners == ()
        state = play(state, None, None, None)
    assert (state.phase, state.winners) == ("over", (1, 2))
    final = state.final_word(0, "big").final_word(1, "roaxx").final_word(2, "chart")
    assert (final.final_counts, final.honoured, final.winners) == (((0, 1), (1, 0), (2, 3)), (2,), (1, 2))
    with pytest.raises(IllegalMove):
        final.final_word(0, "bag")


def test_the_smallest_allowed_deck_survives_losing_every_tile_it_can(game):
    files = {
        "game.yaml": "format: 1\nrules: tidbit\ntitle: T\n",
        "themes.yaml": "- {name: T, words: [banana]}",
    }
    state = deckwright.start(game("small-tidbit", files | {"tiles.yaml": "- {text: A, count: 36}"}), 3)
    while state.phase != "over":
        state = play(state, *(((n, n + 1, n + 2), "banana") for n in (0, 3, 6)))
    assert state.totals == (12, 12, 12)
