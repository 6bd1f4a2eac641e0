"""Make a deck: invent many crosswords, measure them, and pick those that give the odds asked for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count as count_from

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.located import Map
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, printable
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.designing.goals import GenerateGoal, Mix, generate_goal
from deckwright.games.dice_t.designing.picking import POSSIBLE, Picker
from deckwright.games.dice_t.designing.pool import invent_pool
from deckwright.games.dice_t.designing.redesign import (
    bands,
    card_records,
    fresh_analysis,
    measures,
    read_pins,
    repriced,
)
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT, caveats
from deckwright.games.dice_t.solving.hands import Stock
from deckwright.rules.interface import Options, Record, Redesign

_DEFAULT_TARGET = 0.6
_EVEN_MIX = (1.0, 1.0, 1.0)
_CLOSE = 0.03
_MIX_SLACK = 0.12  # of the new cards
_ROOM_FOR_DICE = (3, 5)  # spaces of 16 mm on a poker card


def generate(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = generate_goal(options, game.source.to_cover, seed)
    pinned, _ = read_pins(game, goal.pins)
    kept = [card for card in game.cards if goal.add or not card.grid or not card.count or card in pinned]
    held = sum(card.count for card in kept if card.grid)
    total = sum(card.count for card, _ in game.crosswords) if goal.count is None else goal.count
    count = total if goal.add else total - held
    in_play = count + sum(card.count for card in kept if card in game.in_play)
    if count < 1 or count + held > limits.CROSSWORDS or in_play < game.hand * game.setup.most:
        raise UsageError(
            f"That asks for {count} new crosswords. It must be at least 1, "
            f"leave {game.hand * game.setup.most} cards "
            f"for a deal, and keep the deck within {limits.CROSSWORDS:,}: change --count."
        )
    target = _DEFAULT_TARGET if goal.target is None and goal.mix is None else goal.target
    base = replace(game, cards=tuple(kept))
    try:
        pool = invent_pool(game, base, goal, count, progress)
    except Mistake as mistake:
        raise UsageError(f"With these word lengths {mistake.message}. {mistake.remedy}") from None
    picker = Picker(game, Stock.of(base), pool, count, goal.seed)
    new = _as_cards(base, picker.aim(goal.mix or _EVEN_MIX, target, progress), goal.set)
    ordered = (*(card for card in kept if card.grid), *new, *(card for card in kept if not card.grid))
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(replace(game, cards=ordered), set(kept), old_points, goal.seed, progress)

    before, after = (fresh_analysis(each, goal.seed, progress) for each in (game, result))
    missed = tuple(_shortfalls(after.data, new, target, goal.mix))
    notes = (
        *missed,
        *_about_words(game, after.data, goal),
        *_about_sizes(game, result, goal),
        *caveats(game),
    )
    return Redesign({"cards": card_records(result)}, measures(before), measures(after), notes, not missed)


def _shortfalls(data: Record, new: list[Card], target: float | None, mix: Mix | None) -> Iterator[str]:
    hands = data["hands"]
    if target is not None and abs(hands["odds"] - target) > _CLOSE:
        yield f"The target of {target:.2f} can't be met by this search; the nearest is {hands['odds']:.2f}."
    if hands["possible"] < POSSIBLE:
        yield f"Only {hands['possible']:.1%} of hands can be finished, short of the {POSSIBLE:.0%} aimed at."
    got = list(bands(data["cards"][card.id] for card in new).values())
    if mix and any(
        abs(n - share / sum(mix) * len(new)) > max(1.5, _MIX_SLACK * len(new))
        for n, share in zip(got, mix, strict=True)
    ):
        why = " --target comes first, so leave it out." if target is not None else ""
        yield (
            "The mix can't be met by this search: {} new cards are easy, {} medium and {} hard.".format(*got)
            + why
        )


def _about_words(game: DiceT, data: Record, goal: GenerateGoal) -> Iterator[str]:
    if not (words := data.get("words")):
        return
    if game.source.only_listed and data["hands"]["odds"] < _DEFAULT_TARGET - _CLOSE and goal.target is None:
        more = (
            "Add `tier: family` under words to let others count."
            if game.folding.language.english
            else "Add more."
        )
        yield f"With so few words, few rolls fill a hand. {more}"
    if not (unused := words["unused"]):
        yield f"The cards use {words['used']:,} of the {counted(words['listed'], 'listed word')}."
        return
    yield (
        f"No card uses {len(unused):,} of the {counted(words['listed'], 'listed word')}: "
        f"{printable(', '.join(unused))}."
    )
    longest = min(goal.word_lengths[1], max(goal.max_grid or goal.word_lengths))
    fitting = sum(goal.word_lengths[0] <= len(game.folding.fold(word)) <= longest for word in unused)
    if fitting:
        yield "More cards would use more of them: run generate on the result, with --add 10."
    if fitting < len(unused):
        yield f"These cards can only take words of {goal.word_lengths[0]} to {longest} letters."


def _about_sizes(source: DiceT, result: DiceT, goal: GenerateGoal) -> Iterator[str]:
    if goal.max_grid and min(goal.max_grid) < goal.word_lengths[0]:
        yield "The grids are too narrow for words to cross. Widen --max-grid, or lower --min-word."
    if not _too_large(source) and (large := _too_large(result)):
        yield (
            f"On poker cards, {counted(large, 'grid')} will have spaces too small for 16 mm dice. "
            "Play with the roll slips, or print on larger cards."
        )


def _too_large(game: DiceT) -> int:
    columns, rows = _ROOM_FOR_DICE
    grids = (grid.trimmed() for _, grid in game.crosswords)
    return sum(len(grid.rows[0]) > columns or len(grid.rows) > rows for grid in grids)


def _as_cards(base: DiceT, grids: list[Grid], in_set: str) -> list[Card]:
    names = (name for number in count_from(1) if (name := f"c{number:02}") not in base.by_id)
    cards = []
    for grid, name in zip(grids, names, strict=False):
        record = Map(base.at)
        record.update(id=name, points=1, grid=base.groups.typed("\n".join(grid.rows)) + "\n")
        record.update({"set": in_set} if in_set else {})
        cards.append(Card(name, "crossword", 1, grid, grid, 1, record))
    return cards
