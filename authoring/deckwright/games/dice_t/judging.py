"""Whether a player's fills of a hand stand on a roll, and why."""

from collections.abc import Sequence

from deckwright.core.errors import IllegalMove, UsageError
from deckwright.core.fields import spaces_in
from deckwright.core.wording import counted, listed, quoted
from deckwright.games.dice_t.filling import dice_for, readings
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.questions import read_hand, read_roll
from deckwright.rules.interface import Blank, Options, Ruling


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
