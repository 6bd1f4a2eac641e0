"""Better dice, or fairer points, for the cards that a designer has.

A roll's worth (the share of hands that it finishes) is fitted as a sum over its letters and its pairs of
letters. Dice are independent, so that model gives the gain of any change of faces in closed form. The search
takes a few of the best changes, rolls the new dice, fits again, and keeps the best dice that it measured.
"""

from dataclasses import replace

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed
from deckwright.games.dice_t.designing.face_search import FaceSearch, RollModel
from deckwright.games.dice_t.designing.goals import TuneGoal, tune_goal
from deckwright.games.dice_t.designing.redesign import (
    STEPS,
    card_records,
    die_records,
    fresh_analysis,
    measures,
    read_pins,
    repriced,
)
from deckwright.games.dice_t.model import DiceT, caveats
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Options, Redesign

_CLOSE = 0.02
_SECONDS_A_ROUND = 1.0
_IDLE_ROUNDS = 4  # with no move worth making, after which the search ends early
_STRAY = 0.12  # how often a sampled die shows a random letter, so that the model sees letters it lacks
_MOVES = 10  # in one round


def tune(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = tune_goal(options, max(6, *map(len, game.dice)), seed)
    if not game.crosswords:
        raise UsageError("There are no crosswords to tune for.")
    tuned = (_tune_points if goal.points else _tune_dice)(game, goal, progress)
    return replace(tuned, notes=(*tuned.notes, *caveats(game)))


def _tune_points(game: DiceT, goal: TuneGoal, progress: Progress) -> Redesign:
    if goal.target is not None:
        raise UsageError("--points reprices the cards and has no --target.")
    if goal.same_letters:
        raise UsageError("--points leaves the dice alone, so it has no --same-letters.")
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(game, read_pins(game, goal.pins)[0], old_points, goal.seed, progress)
    before, after = (measures(fresh_analysis(each, goal.seed, progress)) for each in (game, result))
    if after["priced out of order"] > before["priced out of order"]:
        return Redesign({}, before, before, ("No better prices were found, so they are unchanged.",), False)
    notes = ("Pinned cards keep some points out of order.",) if after["priced out of order"] else ()
    return Redesign({"cards": card_records(result)}, before, after, notes, not notes)


def _tune_dice(game: DiceT, goal: TuneGoal, progress: Progress) -> Redesign:
    target = 1.0 if goal.target is None else goal.target
    faces, letters = _search(game, goal, target, progress)
    notes = []
    result = replace(
        game,
        dice=tuple(
            old if new == old else "".join(sorted(new)) for old, new in zip(game.dice, faces, strict=True)
        ),
    )
    before, after = (measures(fresh_analysis(each, goal.seed, progress)) for each in (game, result))
    nearer = abs(after["hands.odds"] - target) < abs(before["hands.odds"] - target)
    if not nearer or after["unsolvable"] > before["unsolvable"]:
        result, after, notes = game, before, ["No better dice were found, so they are unchanged."]
    if missing := sorted(set(letters) - set("".join(result.dice))):
        why = "the dice that were found with them did no better" if result is game else "no face was free"
        names = listed(game.groups.faces(missing), "or")
        notes.append(f"No die has {names}: {why}. Add them by hand, then tune again.")
    met = goal.target is None or abs(after["hands.odds"] - target) <= _CLOSE
    if not met:
        notes.append(
            f"The target of {target:.2f} can't be met by this search; "
            f"the nearest is {after['hands.odds']:.2f}."
        )
    if after["priced out of order"] > before["priced out of order"]:
        notes.append(
            "The new dice change which cards are hard. Run `deckwright tune --points` on the result."
        )
    entries = {} if result is game else {"dice": die_records(game, result.dice)}
    return Redesign(entries, before, after, tuple(notes), met)


def _search(
    game: DiceT, goal: TuneGoal, target: float, progress: Progress
) -> tuple[tuple[str, ...], list[str]]:
    """The best dice that it measured, and the letters that dice should have."""
    words, random = game.words, np.random.default_rng([goal.seed, 5])
    # Needs listed for any dice at all, since the dice will change.
    solver = GridSolver(words, game.dice, np.full(len(words.letters), len(game.dice), np.uint8))
    finisher = Finisher(solver, Stock.of(game))
    search = FaceSearch(game, solver, read_pins(game, goal.pins)[1], goal)
    model = RollModel(len(search.allowed))
    seconds = (
        _SECONDS_A_ROUND * (1 if finisher.tables and len(game.dice) <= 12 else 3) * max(1, game.hand - 2)
    )
    odds, rounds = _odds(finisher, goal.seed), max(2, round((goal.budget - 4) / seconds))
    best = (not search.complete, abs(odds - target), game.dice)
    idle = 0
    for done in range(rounds):
        progress("Tuning dice", done, rounds)
        model.learn(*_sample(finisher, random))
        moved = search.improve(model, target - odds, max(_MOVES, 60 // rounds))
        solver.dice = Dice(search.faces, words)
        odds = _odds(finisher, goal.seed) if moved else odds
        best = min(best, (not search.complete, abs(odds - target), search.faces))
        idle = 0 if moved else idle + 1
        if idle == _IDLE_ROUNDS or (best[1] < _CLOSE / 5 and search.complete):
            break
    return best[2], [words.faces[face] for face in np.flatnonzero(search.required)]


def _odds(finisher: Finisher, seed: int) -> float:
    return measure_hands(finisher, seed, finisher.stock.budget(STEPS), rolls=4096).odds


def _sample(finisher: Finisher, random: np.random.Generator) -> tuple[Array, Array]:
    """Rolls near those of the present dice, and the share of some random hands that each finishes."""
    stock, solver = finisher.stock, finisher.solver
    blocks, width, hands = (28, 512, 96) if finisher.tables else (24, 64, 3)
    rolls = solver.dice.rolls(blocks * width, random)
    strays = random.integers(len(solver.words.letters), size=rolls.shape, dtype=np.uint8)
    rolls = np.where(random.random(rolls.shape) < _STRAY, strays, rolls)
    worth = np.zeros((blocks, width))
    for block in range(blocks):
        dealt = stock.random_hands(hands, random)
        try:
            shown = rolls[:, block * width :][:, :width]
            worth[block] = finisher.finished(
                dealt[finisher.listed[dealt].all(axis=1)], shown, Budget(STEPS)
            ).sum(axis=0)
        except OutOfBudget:
            continue
    # Each block had its own hands, so only differences within a block say anything about letters.
    return rolls, ((worth - worth.mean(axis=1, keepdims=True)) / hands).ravel()
