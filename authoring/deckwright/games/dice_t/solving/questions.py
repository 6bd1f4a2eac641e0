"""`solve` for Dice-T: read a hand and roll, answer, and draw the answer."""

import random
from functools import partial
from itertools import zip_longest

from deckwright.core.errors import UsageError, refusal
from deckwright.core.wording import counted, printable, quoted, suggestion
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import HAND, Card, DiceT
from deckwright.games.dice_t.solving.search import Budget, OutOfBudget
from deckwright.games.dice_t.solving.solver import best_play, solver_of
from deckwright.rules.interface import Options, Record, Solution

_MOST_CARDS = 6
_STEPS = 2_000_000


def solve(game: DiceT, question: Options) -> Solution:
    cards, roll = _read_hand(game, question["cards"]), _read_roll(game, question["roll"])
    try:
        best = best_play(solver_of(game), cards, roll, Budget(_STEPS))
    except OutOfBudget:
        message = "this hand is undecided: the search ended before the best play was proved"
        raise refusal("undecided", cards[0].at, message, "Simplify its most open grid.") from None
    complete = len(best) == sum(card.grid is not None for card in cards)
    points = sum(cards[place].points for place in best)
    fills, words = dict[str, list[str]](), dict[str, list[str]]()
    for place, fill in best.items():
        name, grid = cards[place].id, cards[place].grid
        assert grid
        name = f"{name}#{place + 1}" if name in fills else name
        fills[name], words[name] = grid.draw(fill), list(map(game.source.as_typed, grid.words(fill)))
    data = {
        "complete": complete,
        "points": points,
        "score": points + sum(card.adjustment for card in cards),
        "fills": fills,
        "words": words,
        "word_list": game.source.name,
    }
    return Solution(data, partial(_draw_play, cards, best, data))


def deal(game: DiceT, seed: int) -> dict[str, str]:
    chance = random.Random(seed)
    hand = chance.sample(game.in_play, HAND, counts=[card.count for card in game.in_play])
    return {"cards": ",".join(card.id for card in hand), "roll": "".join(map(chance.choice, game.dice))}


def _read_hand(game: DiceT, text: str) -> list[Card]:
    names = [text] if text in game.by_id else [name.strip() for name in text.split(",")]
    for name in names:
        if name not in game.by_id:
            raise UsageError(f"No card has the id {quoted(name)}. {suggestion(name, game.by_id)}".strip())
    if len(names) > _MOST_CARDS:
        raise UsageError(f"A hand has at most {_MOST_CARDS} cards.")
    return [game.by_id[name] for name in names]


def _read_roll(game: DiceT, text: str) -> str:
    roll, words = game.folding.fold(text.replace(",", "")), game.words
    if len(roll) != len(game.dice):
        dice = counted(len(game.dice), "die", "dice")
        raise UsageError(
            f"The roll {quoted(text)} has {counted(len(roll), 'letter')}, but a player has {dice}."
        )
    if not (
        set(roll) <= words.number.keys()
        and solver_of(game).dice.can_show(map(words.number.__getitem__, roll))
    ):
        raise UsageError(f"The dice can't show {quoted(roll)}. Their faces are {' '.join(game.dice)}.")
    return roll


def _draw_play(cards: list[Card], best: dict[int, str], answer: Record) -> str:
    verdict = "Dice-T! Every" if answer["complete"] else "Not every"
    drawn = [_draw(card, best.get(place)) for place, card in enumerate(cards)]
    widths = [max(map(len, card)) + 4 for card in drawn]
    rows = ["".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*drawn, fillvalue="")]
    parts = [cards[place].points for place in best] + [card.adjustment for card in cards if card.adjustment]
    sum_of = f" ({' + '.join(map(str, parts)).replace('+ -', '- ')})" if len(parts) > 1 else ""
    heading = f"{verdict} crossword can be filled. The round's best score: {answer['score']}{sum_of}."
    words = [printable(f"{name}: {', '.join(own)}") for name, own in answer["words"].items()]
    key = f"[A] is a die, (A) a Wild, and A is printed. The words are from {answer['word_list']}."
    return "\n".join([heading, "", *rows, "", *words, *[""] * bool(words), key])


def _draw(card: Card, fill: str | None) -> list[str]:
    name = printable(card.id)
    if not card.grid:
        return [name, f"({card.kind} {card.adjustment:+})" if card.adjustment else f"({card.kind})"]
    grid: Grid = card.grid
    frames = {DIE: "[{}]", WILD: "({})", NOTHING: "   "}
    letters = grid.draw(fill or grid.marks.replace(DIE, " "))
    rows = [
        "".join(frames.get(mark, " {} ").format(letter) for mark, letter in zip(marks, row, strict=True))
        for marks, row in zip(grid.rows, letters, strict=True)
    ]
    return [f"{name}: {card.points if fill else 'unfilled'}", *rows]
