"""Make a deck: invent many crosswords, measure them, and pick those that give the odds asked for."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count as count_from

from deckwright.core.errors import UsageError
from deckwright.core.located import Map
from deckwright.core.progress import Progress
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.designing.goals import GenerateGoal, Mix, generate_goal
from deckwright.games.dice_t.designing.invention import Inventor
from deckwright.games.dice_t.designing.picking import POSSIBLE, Picker
from deckwright.games.dice_t.designing.redesign import (
    bands,
    card_records,
    fresh_analysis,
    measures,
    read_pins,
    repriced,
)
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import HAND, Card, DiceT
from deckwright.games.dice_t.solving.hands import Stock
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.rules.interface import Options, Record, Redesign
from deckwright.words.lexicon import OBSCURE

_DEFAULT_TARGET = 0.6
_EVEN_MIX = (1.0, 1.0, 1.0)
_CLOSE = 0.03
_MIX_SLACK = 0.12  # of the new cards
_LEAST_ODDS = 0.2  # in familiar words


def generate(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = generate_goal(options, seed)
    pinned, _ = read_pins(game, goal.pins)
    kept = [card for card in game.cards if goal.add or not card.grid or not card.count or card in pinned]
    held = sum(card.count for card in kept if card.grid)
    total = sum(card.count for card, _ in game.crosswords) if goal.count is None else goal.count
    count = total if goal.add else total - held
    in_play = count + sum(card.count for card in kept if card in game.in_play)
    if count < 1 or count + held > limits.CROSSWORDS or in_play < HAND * game.setup.most:
        raise UsageError(
            f"That asks for {count} new crosswords. It must be at least 1, "
            f"leave {HAND * game.setup.most} cards "
            f"for a deal, and keep the deck within {limits.CROSSWORDS:,}: change --count."
        )
    target = _DEFAULT_TARGET if goal.target is None and goal.mix is None else goal.target
    base = replace(game, cards=tuple(kept))
    picker = Picker(game, Stock.of(base), _invent_pool(game, goal, count, progress), count, goal.seed)
    new = _as_cards(base, picker.aim(goal.mix or _EVEN_MIX, target, progress))
    ordered = (*(card for card in kept if card.grid), *new, *(card for card in kept if not card.grid))
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(replace(game, cards=ordered), set(kept), old_points, goal.seed, progress)

    before, after = (fresh_analysis(each, goal.seed, progress) for each in (game, result))
    notes = tuple(_shortfalls(after.data, new, target, goal.mix))
    return Redesign({"cards": card_records(result)}, measures(before), measures(after), notes, not notes)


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


def _invent_pool(game: DiceT, goal: GenerateGoal, count: int, progress: Progress) -> list[Grid]:
    """Crosswords proved fillable in familiar words, several times as many as are wanted."""
    solver, chance = solver_of(game), random.Random(goal.seed)
    inventor = Inventor(game.words, goal.max_grid or _usual_box(game, goal), goal.word_lengths, chance)
    sample = RollSample(solver.dice, game.words, goal.seed, 1024)
    third, wanted = max(1, len(game.dice) // HAND), min(max(300, 10 * count), 300 + 3 * count)
    sizes = [
        min(size, 5, len(game.dice)) for size in (max(1, third - 2), max(1, third - 1), third, third + 1)
    ]
    least = max(_LEAST_ODDS, 2 * game.thresholds["card_odds"])
    familiar_share = min(1.0, max(0.75, game.thresholds["familiar"] + 0.1))
    seen, pool = {card.grid.identity for card in game.cards if card.grid}, list[Grid]()
    for _ in range(40 * wanted):
        progress("Inventing crosswords", len(pool), wanted)
        grid = inventor.invent(chance.choices(sizes, (3, 7, 9, 1))[0])
        if grid is None or grid.identity in seen:
            continue
        seen.add(grid.identity)
        needs = solver.needs(grid)
        # A sampled roll that fills it is the proof.
        if (
            needs
            and (odds := sample.odds(needs, OBSCURE - 1)) >= least
            and odds >= familiar_share * sample.odds(needs)
        ):
            pool.append(grid)
            if len(pool) == wanted:
                break
    if len(pool) < count:
        raise UsageError(
            f"These dice and words gave only {len(pool)} sound crosswords, not {count}. "
            "Add words, loosen --max-grid or the word lengths, or lower --count."
        )
    return pool


def _usual_box(game: DiceT, goal: GenerateGoal) -> tuple[int, int]:
    """No larger than the source's cards, since its layout is known to suit those; but room for the words."""
    grids = [grid.trimmed() for _, grid in game.crosswords]
    columns, rows = (
        max((len(g.rows[0]) for g in grids), default=5),
        max((len(g.rows) for g in grids), default=5),
    )
    return max(columns, 3), max(rows, 3, goal.word_lengths[1] if columns < goal.word_lengths[1] else 0)


def _as_cards(base: DiceT, grids: list[Grid]) -> list[Card]:
    names = (name for number in count_from(1) if (name := f"c{number:02}") not in base.by_id)
    cards = []
    for grid, name in zip(grids, names, strict=False):
        record = Map(base.at)
        record.update(id=name, points=1, grid="\n".join(grid.rows) + "\n")
        cards.append(Card(name, "crossword", 1, grid, grid, 1, record))
    return cards
