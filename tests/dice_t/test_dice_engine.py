"""The rules of Dice-T, move by move."""

from dataclasses import replace

import pytest

import deckwright
from deckwright import IllegalMove

# Dice with one letter each, so that every roll is CATON and one of J or X.
DICE = "".join(
    f"- faces: {faces}\n" for faces in ("CCCCCC", "AAAAAA", "TTTTTT", "OOOOOO", "NNNNNN", "JJJXXX")
)
CARDS = """
- {id: three, points: 3, count: 4, grid: ___}
- {id: two, points: 1, count: 4, grid: __}
- {id: cross, points: 5, grid: "?O_/_../T.."}
- {id: bonus, kind: bonus, points: 4}
- {id: lose, kind: lose, points: 2}
- {id: swap, kind: swap, count: 2}
- {id: reroll, kind: reroll}
"""


@pytest.fixture
def load(game):
    """Give a function that loads a game with the dice above."""

    def loaded(settings="", cards=CARDS):
        text = f"format: 1\nrules: dice-t\ntitle: T\nwords: {{file: words.txt}}\n{settings}"
        return deckwright.load(
            game("small-dice-t", {"game.yaml": text, "dice.yaml": DICE, "cards.yaml": cards})
        )

    return loaded


def deal_hands(loaded, *hands, rounds=None):
    """Return the second round, whose dealer is player 1, with these hands."""
    first = deckwright.start(loaded, len(hands), rounds=rounds)
    return replace(first, pile=tuple(card for hand in hands for card in hand.split()))._deal()


def sit_out(state):
    """Play a round in which nobody fills anything."""
    while state.phase == "swap":
        state = state.swap(state.swappers[0], *state.trades()[0])
    state = state.roll()
    for player in () if state.callers else range(len(state.seats)):
        state = state.give_up(player)
    return state.score()


def test_a_seed_repeats_and_states_never_change(load):
    loaded = load()
    state = deckwright.start(loaded, 3, seed=7)
    assert sit_out(state) == sit_out(state) == sit_out(deckwright.start(loaded, 3, seed=7))
    assert state == deckwright.start(loaded, 3, seed=7)
    assert state.pile != deckwright.start(loaded, 3, seed=8).pile
    with pytest.raises(deckwright.UsageError, match="2 to 4 players"):
        deckwright.start(loaded, 5)


@pytest.mark.parametrize(("rounds", "played"), [(None, 10), (5, 5)])
def test_the_dealer_rotates_through_a_full_or_short_game(load, rounds, played):
    state, dealers = deckwright.start(load(), 3, rounds=rounds), []
    while state.phase != "over":
        dealers.append(state.dealer)
        state = sit_out(state)
    assert dealers == [n % 3 for n in range(played)]
    assert state.totals == tuple(map(sum, zip(*state.history, strict=True)))
    with pytest.raises(IllegalMove):
        state.roll()


def test_used_cards_stay_aside_until_too_few_are_left_for_a_deal(load):
    state, piles = deckwright.start(load(), 2), []
    for _ in range(4):
        piles.append(len(state.pile))
        assert all(len(seat.hand) == 3 for seat in state.seats)
        state = sit_out(state)
    assert piles == [8, 2, 8, 2]


def test_swaps_go_clockwise_from_the_dealer_and_swap_cards_stay(load):
    state = deal_hands(load(), "swap two lose", "three three bonus", "swap cross two")
    assert (state.dealer, state.swappers) == (1, (2, 0))
    for wrong in [(0, 1, 1, 0), (2, 0, 1, 0), (2, 1, 0, 0), (2, 1, 2, 2), (2, 1, 1, 3)]:
        with pytest.raises(IllegalMove):
            state.swap(*wrong)
    with pytest.raises(IllegalMove):
        state.roll()  # a swap can't be declined
    state = state.swap(2, 1, 1, 2).swap(0, 2, 2, 1)
    assert [seat.hand for seat in state.seats] == [
        ("swap", "two", "bonus"),
        ("three", "three", "cross"),
        ("swap", "lose", "two"),
    ]
    assert state.phase == "roll"


def test_each_swap_card_gives_a_trade_unless_none_is_legal(load):
    loaded = load()
    assert deal_hands(loaded, "swap swap two", "two two two").swappers == (0, 0)
    assert deal_hands(loaded, "swap swap swap", "swap two two").phase == "roll"


def test_a_call_stops_everyone_and_only_finished_cards_score(load):
    state = deal_hands(load(), "three two lose", "three two bonus").roll()
    state = state.fill(1, 0, ["cat"], 4).fill(0, 0, ["CAT"], 5)
    with pytest.raises(IllegalMove, match="goes on"):
        state.score()
    state = state.fill(0, 1, ["ON"], 9)
    assert state.callers == (0,)
    with pytest.raises(IllegalMove, match="has been called"):
        state.fill(1, 1, ["NO"], 9.1)
    assert state.score().history[-1] == (3 + 1 - 2, 3 + 4)
    level = state.fill(1, 1, ["NO"], 9)
    assert (level.callers, level.score().history[-1]) == ((0, 1), (2, 8))


def test_a_round_that_nobody_finishes_ends_when_all_agree_and_may_score_below_zero(load):
    state = deal_hands(load(), "three three lose", "three three two").roll().give_up(0)
    for move in (state.score, lambda: state.fill(0, 0, ["CAT"], 1), lambda: state.give_up(0)):
        with pytest.raises(IllegalMove):
            move()
    assert state.give_up(1).score().history[-1] == (-2, 0)


def test_a_hand_of_specials_calls_at_once(load):
    state = deal_hands(load(), "bonus lose reroll", "two two two").roll()
    assert state.callers == (0,)
    with pytest.raises(IllegalMove):
        state.fill(1, 0, ["ON"], 0.001)
    assert state.score().history[-1] == (2, 0)


def test_a_wild_takes_no_die_and_is_one_letter_both_ways(load):
    state = deal_hands(load(), "cross two two", "two two two").roll()
    filled = state.fill(0, 0, ["COT", "A..", "T.."], 1)
    assert len(filled.seats[0].used[0]) == 2
    with pytest.raises(IllegalMove, match='"NAT" is not on this'):
        state.fill(0, 0, ["NOT", "A..", "T.."], 1)
    with pytest.raises(IllegalMove, match="printed letter"):
        state.fill(0, 0, ["CAT", "O..", "T.."], 1)


@pytest.mark.parametrize(
    ("card", "rows", "at", "why"),
    [
        (1, ["AT"], 6, "No free die shows A"),
        (1, ["GO"], 6, "No free die shows G"),
        (1, ["OO"], 6, "No free die shows O"),
        (1, ["O", "N"], 6, "grid's rows"),
        (0, ["CAT"], 6, "unfilled crosswords"),
        (2, ["ON"], 6, "unfilled crosswords"),
        (1, ["ON"], 5, "takes time"),
        (1, ["ON"], float("nan"), "takes time"),
    ],
)
def test_illegal_fills(load, card, rows, at, why):
    state = deal_hands(load(), "three two bonus", "two two two").roll().fill(0, 0, ["CAT"], 5)
    with pytest.raises(IllegalMove, match=why):
        state.fill(0, card, rows, at)


def test_dice_can_be_taken_back(load):
    state = deal_hands(load(), "three two two", "two two two").roll().fill(0, 0, ["CAT"], 1).clear(0, 0)
    assert state.fill(0, 1, ["AT"], 2).fill(0, 2, ["ON"], 3).give_up(0).give_up(1).score().history[-1] == (
        2,
        0,
    )


def test_a_reroll_card_gives_one_throw_of_chosen_free_dice(load):
    loaded = load()
    state = deal_hands(loaded, "reroll two three", "two two two").roll().fill(0, 1, ["ON"], 1)
    for player, dice in [(1, [5]), (0, [3]), (0, []), (0, [6])]:
        with pytest.raises(IllegalMove):
            state.reroll(player, dice, 2)
    rolls = {replace(state, _seed=seed).reroll(0, [5], 2).seats[0].roll for seed in range(20)}
    kept = {replace(state, _seed=seed).reroll(0, [0], 2).seats[0].roll for seed in range(20)}
    assert (rolls, kept) == ({"CATONJ", "CATONX"}, {state.seats[0].roll})
    with pytest.raises(IllegalMove, match="no reroll left"):
        state.reroll(0, [5], 2).reroll(0, [5], 3)
    assert deal_hands(loaded, "reroll reroll two", "two two two").roll().seats[0].rerolls == 2


def test_in_the_variant_everyone_rerolls_and_the_cards_are_out(load):
    loaded = load("variant: everyone-rerolls")
    state = deckwright.start(loaded, 2)
    assert "reroll" not in {*state.pile, *state.seats[0].hand, *state.seats[1].hand}
    assert [seat.rerolls for seat in deal_hands(loaded, "two two two", "two two two").roll().seats] == [1, 1]


def test_level_totals_share_the_win(load):
    state = deal_hands(load(), "bonus two two", "two two two", "two two bonus", rounds=2)
    assert state.winners == ()
    assert sit_out(state).winners == (0, 2)
