"""What Dice-T's leaflet says of this game, and the examples that it shows."""

from collections.abc import Sequence
from itertools import combinations, takewhile

from deckwright.games.dice_t.fields import cased, play_fields
from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.examples import FAMILIAR, Examples
from deckwright.rules.interface import Record
from deckwright.words.folding import letter_fields
from deckwright.words.lexicon import EASY

_CARDS_TRIED, _HANDS_TRIED, _PLAYS = 14, 12, 5

Hand = Sequence[tuple[Card, Grid]]


def spelling_fields(game: DiceT) -> Record:
    """What the faces of the dice stand for, beyond themselves."""
    return letter_fields(game.source.own.typed, game.folding, game.lower_case) | {
        "groups": [cased(game, sign) for sign in game.groups.signs.values()],
        "wild_faces": any(WILD in die for die in game.dice),
    }


def leaflet_fields(game: DiceT) -> Record:
    specials = [card for card in game.in_play if not card.grid]
    marks = "".join(grid.marks for _, grid in game.crosswords)
    # Small cards of two words read best, and those that every copy of the game has.
    ranked = sorted(
        game.crosswords, key=lambda pair: (bool(pair[0].set), abs(len(pair[1].slots) - 2), len(pair[1].marks))
    )
    cards = [pair for pair in ranked[:_CARDS_TRIED] for _ in range(min(game.hand, pair[0].count))][
        :_CARDS_TRIED
    ]
    examples = Examples(game, "leaflet")
    hand, one = (
        _example(game, examples, list(combinations(cards, game.hand))),
        _example(game, examples, [[c] for c in cards]),
    )
    shown = [mark for card in (hand or one or {"cards": []})["cards"] for row in card["grid"] for mark in row]
    printed = next((mark for mark in (*shown, *cased(game, marks)) if len(mark) == 1 and mark.isalpha()), "")
    kinds = {card.kind for card in specials}
    return spelling_fields(game) | {
        "hand_size": game.hand,
        "kinds": [kind for kind in ("bonus", "lose", "swap", "reroll", "custom") if kind in kinds],
        "empty_hands": sum(card.count for card in specials) >= game.hand,
        "everyone_rerolls": game.everyone_rerolls,
        "idle_rerolls": any(card.count and card not in game.in_play for card in game.cards),
        "only_listed": game.source.only_listed,
        "printed": printed,
        "wilds": WILD in marks,
        "hand": hand,
        "example": one
        and one | {"card": one["cards"][0], "words": one["cards"][0]["words"], "printed": printed or "A"},
    }


def _example(game: DiceT, examples: Examples, hands: Sequence[Hand]) -> Record | None:
    def interest(hand: Hand) -> tuple[int, ...]:
        marks, spare = "".join(grid.marks for _, grid in hand), len(game.dice) - sum(g.dice for _, g in hand)
        different = len({card for card, _ in hand})
        return spare >= 0, different, WILD in marks, any(map(str.isalpha, marks)), spare > 0

    likely = sorted(hands, key=interest, reverse=True)[:_HANDS_TRIED]
    for rarity in (EASY, FAMILIAR):
        for hand in likely:
            plays = takewhile(
                bool, (examples.play([grid for _, grid in hand], rarity) for _ in range(_PLAYS))
            )
            # Repeated letters hide which die went where.
            if play := max(filter(None, plays), key=lambda play: len(set("".join(play.fills))), default=None):
                return play_fields(game, hand, play)
    return None
