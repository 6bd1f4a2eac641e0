"""Whether a player's fills of a hand stand on a roll, and why."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, zip_longest

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import IllegalMove, UsageError, refusal
from deckwright.core.fields import spaces_in
from deckwright.core.options import names_in
from deckwright.core.wording import counted, listed, printable, quoted, suggestion
from deckwright.games.dice_t.engine import dice_for, readings
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.solver import best_play, solver_of
from deckwright.rules.interface import Blank, Options, Record, Ruling, Solution

# --- `solve` for Dice-T: read a hand and roll, answer, and draw the answer.

_MOST_CARDS = 6
_READINGS = 1_000
_STEPS = 2_000_000


def solve(game: DiceT, question: Options) -> Solution:
    cards, roll = read_hand(game, question["cards"]), read_roll(game, question["roll"])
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
        fills[name], words[name] = (
            grid.draw(fill),
            list(map(game.source.as_typed, game.words.read(grid, fill))),
        )
    data: Record = {
        "complete": complete,
        "points": points,
        "score": points + sum(card.adjustment for card in cards),
        "fills": fills,
        "words": words,
        "word_list": game.source.name,
    }
    if groups := game.groups:
        data["spaces"] = {name: groups.spaces(rows) for name, rows in fills.items()}
        data["fills"] = {name: groups.spelt(rows) for name, rows in fills.items()}
    return Solution(data, partial(_draw_play, groups, cards, best, data))


def deal(game: DiceT, seed: int) -> dict[str, str]:
    chance = random.Random(seed)
    hand = chance.sample(game.in_play, game.hand, counts=[card.count for card in game.in_play])
    return {"cards": ",".join(card.id for card in hand), "roll": _typed(game, map(chance.choice, game.dice))}


def _typed(game: DiceT, faces: Iterable[str]) -> str:
    return ("," if game.groups else "").join(game.groups.faces(faces))


def read_hand(game: DiceT, text: str) -> list[Card]:
    names = [text] if text in game.by_id else names_in(text, game.by_id)
    for name in names:
        if name not in game.by_id:
            raise UsageError(f"No card has the id {quoted(name)}. {suggestion(name, game.by_id)}".strip())
    if len(names) > _MOST_CARDS:
        raise UsageError(f"A hand has at most {_MOST_CARDS} cards.")
    return [game.by_id[name] for name in names]


def read_roll(game: DiceT, text: str) -> str:
    groups, number, count = game.groups, game.words.number, len(game.dice)
    if groups and len(parts := text.replace(",", " ").split()) > 1:
        faces = [game.folding.fold(part) for part in parts]
        given, what = len(faces), "face"
        rolls = ["".join(groups.sign(face) for face in faces)] * (given == count)
    else:
        letters = game.folding.fold(text.replace(",", ""))
        rolls, given, what = list(islice(groups.spellings(letters, count), _READINGS)), len(letters), "letter"
    if not rolls:
        how = " Put commas between the faces, as in QU,I,T." * bool(groups)
        dice = counted(count, "die", "dice")
        raise UsageError(f"The roll {quoted(text)} has {counted(given, what)}, but a player has {dice}.{how}")
    dice_as_they_are = solver_of(game).literal
    rolls = [
        roll
        for roll in rolls
        if len(roll) == count
        and set(roll) <= number.keys()
        and dice_as_they_are.can_show(map(number.__getitem__, roll))
    ]
    if not rolls:
        faces_of = " ".join(_typed(game, die) for die in game.dice)
        raise UsageError(
            f"The dice can't show {quoted(game.folding.language.upper(text))}. Their faces are {faces_of}."
        )
    if rolls[1:] and len({"".join(sorted(roll)) for roll in rolls}) > 1:
        raise UsageError(f"{quoted(text)} could be more than one roll. Put commas between the faces.")
    return rolls[0]


def _draw_play(groups: Groups, cards: list[Card], best: dict[int, str], answer: Record) -> str:
    verdict = "Dice-T! Every" if answer["complete"] else "Not every"
    drawn = [_draw(groups, card, best.get(place)) for place, card in enumerate(cards)]
    widths = [max(map(len, card)) + 4 for card in drawn]
    rows = ["".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*drawn, fillvalue="")]
    parts = [cards[place].points for place in best] + [card.adjustment for card in cards if card.adjustment]
    sum_of = f" ({' + '.join(map(str, parts)).replace('+ -', '- ')})" if len(parts) > 1 else ""
    heading = f"{verdict} crossword can be filled. The round's best score: {answer['score']}{sum_of}."
    words = [printable(f"{name}: {', '.join(own)}") for name, own in answer["words"].items()]
    key = f"[A] is a die, (A) a Wild, and A is printed. The words are from {answer['word_list']}."
    return "\n".join([heading, "", *rows, "", *words, *[""] * bool(words), key])


def _draw(groups: Groups, card: Card, fill: str | None) -> list[str]:
    name = printable(card.id)
    if not card.grid:
        effect = f" {card.adjustment:+}" if card.adjustment else ": no effect here" * (card.kind == "custom")
        return [name, f"({card.kind}{effect})"]
    grid: Grid = card.grid
    frames = {DIE: "[{}]", WILD: "({})"}
    letters = groups.spaces(grid.draw(fill or grid.marks.replace(DIE, " ")))
    width = max(len(space) for row in letters for space in row)
    rows = [
        "".join(
            frames.get(mark, " {} ").format(space.strip(NOTHING).ljust(width))
            for mark, space in zip(marks, row, strict=True)
        )
        for marks, row in zip(grid.rows, letters, strict=True)
    ]
    return [f"{name}: {card.points if fill else 'unfilled'}", *rows]


# --- Whether a player's fills of a hand stand on a roll, and why.


def blanks(game: DiceT, question: Options) -> list[Blank]:
    crosswords = [(card, card.grid) for card in read_hand(game, question["cards"]) if card.grid]
    return [Blank(card.id, [game.groups.faces(row) for row in grid.rows]) for card, grid in crosswords]


def judge(game: DiceT, question: Options, answers: Sequence[str]) -> Ruling:
    """Cards take their dice in the order of the hand. One that is left empty is no fault."""
    hand, roll = read_hand(game, question["cards"]), read_roll(game, question["roll"])
    crosswords = [(card, card.grid) for card in hand if card.grid]
    free, filled, reasons, stands = list(range(len(roll))), list[Card](), [], True
    for (card, grid), answer in zip(crosswords, answers, strict=True):
        rows = spaces_in(answer)
        if sum(space in (DIE, WILD) for row in rows for space in row) == grid.dice + grid.marks.count(WILD):
            continue
        try:
            letters = _letters(game, grid, rows)
            taken = dice_for(game, roll, free, grid, letters)
        except IllegalMove as why:
            stands = False
            reasons.append(f"{quoted(card.id)}: {why}")
            continue
        free, words = [die for die in free if die not in taken], game.words.read(grid, letters)
        filled.append(card)
        made = listed(map(game.source.as_typed, words))
        reasons.append(f"{quoted(card.id)}: {made}, for {counted(card.points, 'point')}.")
    if not reasons:
        raise UsageError("Type a letter in each space of a card.")
    score = sum(card.points for card in filled) + sum(card.adjustment for card in hand)
    call = "Dice-T! Every crossword is filled. " * (len(filled) == len(crosswords))
    return Ruling(stands, [*reasons, f"{call}The round would score {score}."])


def _letters(game: DiceT, grid: Grid, rows: list[list[str]]) -> str:
    spaces = [space for row in rows for space in row if space != NOTHING]
    if left := sum(space in (DIE, WILD) for space in spaces):
        raise IllegalMove(f"{counted(left, 'space is', 'spaces are')} still empty.")
    for space in spaces:
        if not space.isalpha() or len(game.groups.sign(game.folding.fold(space))) != 1:
            raise IllegalMove(f"{quoted(space)} is neither a letter nor a group that a die shows.")
    if (letters := next(readings(game, grid, rows), None)) is None:
        raise IllegalMove("That is not the shape of its grid.")
    return letters
