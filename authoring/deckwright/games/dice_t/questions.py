"""Questions about one hand and roll: deal one, find and draw its best play, or judge a player's own fills."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, zip_longest

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import IllegalMove, Mistake, UsageError, content_error
from deckwright.core.fields import split_grid_spaces
from deckwright.core.options import split_known_names
from deckwright.core.wording import counted, did_you_mean, listed, printable, quoted
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.playing import MOST_READINGS, read_fills, take_dice
from deckwright.games.dice_t.solving.solver import find_best_play, get_solver
from deckwright.rules.interface import Blank, Options, Record, Ruling, Solution
from deckwright.words.source import WordSource

_MOST_CARDS = 6
_STEPS = 2_000_000
_FRAMES = {DIE: "[{}]", WILD: "({})"}


def deal_question(game: DiceT, seed: int) -> dict[str, str]:
    """Return a random hand and roll, as they would be typed."""
    rng = random.Random(seed)
    hand = rng.sample(game.in_play, game.hand, counts=[card.count for card in game.in_play])
    roll = _write_roll(game, map(rng.choice, game.dice))
    return {"cards": ",".join(card.id for card in hand), "roll": roll}


def solve(game: DiceT, question: Options) -> Solution:
    """Find the fills that score most with a hand and a roll."""
    cards, roll = _read_hand(game, question["cards"]), _read_roll(game, question["roll"])
    try:
        best, source = _find_best_fills(game, cards, roll)
    except OutOfBudget:
        message = "this hand is undecided: the search ended before the best play was proved"
        raise content_error("undecided", cards[0].at, message, "Simplify its most open grid.") from None
    points = _add_points(cards, best)
    fills, words = dict[str, list[str]](), dict[str, list[str]]()
    for place, fill in best.items():
        card = cards[place]
        assert card.grid
        name = f"{card.id}#{place + 1}" if card.id in fills else card.id
        fills[name] = card.grid.draw(fill)
        words[name] = list(map(game.source.get_spelling, game.words.read(card.grid, fill)))
    data: Record = {
        "complete": len(best) == sum(card.grid is not None for card in cards),
        "points": points,
        "score": points + sum(card.adjustment for card in cards),
        "fills": {name: game.groups.spell_rows(rows) for name, rows in fills.items()},
        "words": words,
        "word_list": source.name,
    }
    if game.groups:
        data["spaces"] = {name: game.groups.split_rows(rows) for name, rows in fills.items()}
    return Solution(data, partial(_draw_play, game, cards, best, data))


def _find_best_fills(game: DiceT, cards: list[Card], roll: str) -> tuple[dict[int, str], WordSource]:
    """Return the best play that the leaflet allows, and the list that was searched. The tier comes first."""
    best = find_best_play(get_solver(game), cards, roll, Budget(_STEPS))
    if len(best) == sum(card.grid is not None for card in cards) or game.at_table is game:
        return best, game.source
    try:
        wider = find_best_play(get_solver(game.at_table), cards, roll, Budget(_STEPS))
    except (OutOfBudget, Mistake):  # the fullest list is too much to search, so the answer names the tier
        return best, game.source
    return max(best, wider, key=lambda fills: (_add_points(cards, fills), len(fills))), game.at_table.source


def _add_points(cards: list[Card], fills: dict[int, str]) -> int:
    return sum(cards[place].points for place in fills)


def list_blanks(game: DiceT, question: Options) -> list[Blank]:
    """Return the hand's empty grids, for a player to fill in."""
    hand = _read_hand(game, question["cards"])
    return [Blank(card.id, list(map(game.groups.spell, card.grid.rows))) for card in hand if card.grid]


def judge_fills(game: DiceT, question: Options, answers: Sequence[str]) -> Ruling:
    """Say whether a player's fills stand. Cards take their dice in the order of the hand."""
    hand, roll = _read_hand(game, question["cards"]), _read_roll(game, question["roll"])
    crosswords = [(card, card.grid) for card in hand if card.grid]
    free = list(range(len(roll)))
    filled, reasons = [], []
    for (card, grid), answer in zip(crosswords, answers, strict=True):
        rows = split_grid_spaces(answer)
        empty = sum(space in (DIE, WILD) for row in rows for space in row)
        if empty == grid.dice + grid.marks.count(WILD):  # a card that is left alone is no fault
            continue
        try:
            if empty:
                raise IllegalMove(f"{counted(empty, 'space is', 'spaces are')} still empty.")
            fill = _read_answer(game, grid, rows)
            taken = take_dice(game, roll, free, grid, fill)
        except IllegalMove as why:
            reasons.append(f"{quoted(card.id)}: {why}")
            continue
        free = [die for die in free if die not in taken]
        filled.append(card)
        words = listed(map(game.source.get_spelling, game.words.read(grid, fill)))
        reasons.append(f"{quoted(card.id)}: {words}, for {counted(card.points, 'point')}.")
    if not reasons:
        raise UsageError("Type a letter in each space of a card.")
    score = sum(card.points for card in filled) + sum(card.adjustment for card in hand)
    call = "Dice-T! Every crossword is filled. " if len(filled) == len(crosswords) else ""
    return Ruling(len(filled) == len(reasons), [*reasons, f"{call}The round would score {score}."])


def _read_answer(game: DiceT, grid: Grid, rows: list[list[str]]) -> str:
    for space in (space for row in rows for space in row if space != NOTHING):
        if not space.isalpha() or len(game.groups.encode([game.folding.fold(space)])) != 1:
            raise IllegalMove(f"{quoted(space)} is neither a letter nor a group that a die shows.")
    if (fill := next(read_fills(game, grid, rows), None)) is None:
        raise IllegalMove("That is not the shape of its grid.")
    return fill


def _read_hand(game: DiceT, text: str) -> list[Card]:
    names = [text] if text in game.by_id else split_known_names(text, game.by_id)
    if unknown := [name for name in names if name not in game.by_id]:
        hint = did_you_mean(unknown[0], game.by_id)
        raise UsageError(f"No card has the id {quoted(unknown[0])}. {hint}".strip())
    if len(names) > _MOST_CARDS:
        raise UsageError(f"A hand has at most {_MOST_CARDS} cards.")
    return [game.by_id[name] for name in names]


def _read_roll(game: DiceT, text: str) -> str:
    """Return a character for each face. Groups need no commas if the dice can show only one reading."""
    groups, number, count = game.groups, game.words.number, len(game.dice)
    if groups and len(faces := text.replace(",", " ").split()) > 1:
        given = counted(len(faces), "face")
        readings = [groups.encode(map(game.folding.fold, faces))] if len(faces) == count else []
    else:
        letters = game.folding.fold(text.replace(",", ""))
        given = counted(len(letters), "letter")
        readings = list(islice(groups.find_spellings(letters, count), MOST_READINGS))
    if not readings:
        hint = " Put commas between the faces, as in QU,I,T." if groups else ""
        dice = counted(count, "die", "dice")
        raise UsageError(f"The roll {quoted(text)} has {given}, but a player has {dice}.{hint}")
    known = [roll for roll in readings if len(roll) == count and set(roll) <= number.keys()]
    rolls = [roll for roll in known if get_solver(game).literal_dice.can_show(number[face] for face in roll)]
    if not rolls:
        dice = " ".join(_write_roll(game, die) for die in game.dice)
        typed = quoted(game.folding.language.upper(text))
        raise UsageError(f"The dice can't show {typed}. Their faces are {dice}.")
    if any(sorted(roll) != sorted(rolls[0]) for roll in rolls[1:]):
        raise UsageError(f"{quoted(text)} could be more than one roll. Put commas between the faces.")
    return rolls[0]


def _write_roll(game: DiceT, faces: Iterable[str]) -> str:
    return ("," if game.groups else "").join(game.groups.spell(faces))


def _draw_play(game: DiceT, cards: list[Card], best: dict[int, str], answer: Record) -> str:
    """Draw the hand's cards side by side, as text, with the score above and the words below."""
    verdict = "Dice-T! Every" if answer["complete"] else "Not every"
    shown, words = dict(best), []
    for (place, fill), (name, own) in zip(best.items(), answer["words"].items(), strict=True):
        if game.source.offensive.isdisjoint(map(game.folding.fold, own)):
            words.append(printable(f"{name}: {', '.join(own)}"))
        else:
            shown[place] = "*" * len(fill)
            words.append(printable(f"{name}: only with a word that isn't fit to show"))
    drawn = [_draw_card(game.groups, card, shown.get(place)) for place, card in enumerate(cards)]
    widths = [max(map(len, card)) + 4 for card in drawn]
    rows = ["".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*drawn, fillvalue="")]
    terms = [cards[place].points for place in best] + [card.adjustment for card in cards if card.adjustment]
    working = f" ({' + '.join(map(str, terms)).replace('+ -', '- ')})" if len(terms) > 1 else ""
    heading = f"{verdict} crossword can be filled. The round's best score: {answer['score']}{working}."
    key = f"[A] is a die, (A) a Wild, and A is printed. The words are from {answer['word_list']}."
    if not (answer["complete"] or game.source.only_listed):
        key += " The table's dictionary may have more."
    return "\n".join([heading, "", *rows, "", *words, "", key] if words else [heading, "", *rows, "", key])


def _draw_card(groups: Groups, card: Card, fill: str | None) -> list[str]:
    name, grid = printable(card.id), card.grid
    if card.kind == "custom":
        return [name, "(custom: no effect here)"]
    if not grid:
        return [name, f"({card.kind} {card.adjustment:+})" if card.adjustment else f"({card.kind})"]
    rows = groups.split_rows(grid.draw(fill or grid.marks.replace(DIE, " ")))
    width = max(len(space) for row in rows for space in row)
    lines = [f"{name}: {card.points if fill else 'unfilled'}"]
    for marks, row in zip(grid.rows, rows, strict=True):
        spaces = zip(marks, (space.strip(NOTHING).ljust(width) for space in row), strict=True)
        lines.append("".join(_FRAMES.get(mark, " {} ").format(space) for mark, space in spaces))
    return lines
