"""What `generate` and `tune` share: pins, fair prices, and measuring the result on fresh rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.located import copy_with
from deckwright.core.tasks import Progress
from deckwright.core.wording import did_you_mean, quoted
from deckwright.games.dice_t.analysis import analyse, compute_difficulty
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.hands import HandSolver, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import FRESH_SEED_OFFSET, Analysis, Record

STEPS = 1_000_000  # of search, for one measurement
ROUGH_ROLLS = 4096  # for a measurement that only guides a search
HARD_BELOW, EASY_FROM = 0.5, 0.65  # a card's hand odds
EASY_WORDS_TO_FIND = 1.75  # at most: one word, or two with three blanks between them
_MOST_POINTS = 999


def read_pins(game: DiceT, names: Sequence[str]) -> tuple[set[Card], set[int]]:
    """Return the cards and the dice (counted from 0) that must not change. A die is named by its number."""
    cards = {card for card in game.cards if card.record.get("pin")}
    dice = {die for die, record in enumerate(game.die_records) if record.get("pin")}
    numbers = {f"{prefix}{die + 1}": die for die in range(len(game.dice)) for prefix in ("", "die-")}
    for name in names:
        if name in game.by_id:
            cards.add(game.by_id[name])
        elif name in numbers:
            dice.add(numbers[name])
        else:
            hint = did_you_mean(name, game.by_id)
            raise UsageError(f"{quoted(name)} is neither a card's id nor a die's number. {hint}")
    return cards, dice


def reprice(game: DiceT, source: DiceT, fixed: set[Card], seed: int, progress: Progress) -> DiceT:
    """Return the game with fair points, in the range that `source` has, on the cards that aren't `fixed`."""
    cards = [card for card, _ in game.crosswords]
    measured = measure_hands(HandSolver(get_solver(game), Stock.from_game(game)), seed, STEPS, progress)
    old_points = [card.points for card, _ in source.crosswords]
    kept = {n: card.points for n, card in enumerate(cards) if card in fixed}
    prices = _find_prices(compute_difficulty(game.grids, measured.by_card[1:]), old_points, kept)
    points = dict(zip(cards, prices, strict=True))
    return replace(game, cards=tuple(replace(c, points=points.get(c, c.points)) for c in game.cards))


def _find_prices(difficulty: Array, old_points: Sequence[int], fixed: dict[int, int]) -> list[int]:
    """Return points that rise evenly with difficulty over the old range, in order with the `fixed` ones."""
    least, most = min(old_points, default=1), max(old_points, default=1)
    if most - least < 2:
        most = least + 4
    ease = -np.log(difficulty)  # so that a few nearly hopeless cards don't flatten the others' prices
    hardest, easiest = np.quantile(ease, [0.03, 0.97])
    share = np.clip((easiest - ease) / max(easiest - hardest, 0.2), 0, 1)
    points = np.minimum(least + (share * (most - least + 1)).astype(int), min(most, _MOST_POINTS))
    if fixed:
        # Sorted apart, the fixed cards give a falling curve even where they disagree among themselves.
        steps, prices = np.sort(ease[list(fixed)]), np.sort(list(fixed.values()))[::-1]
        harder = steps.searchsorted(ease)
        points = np.clip(points, np.append(prices, 1)[harder], np.append(_MOST_POINTS, prices)[harder])
    return [fixed.get(card, price) for card, price in enumerate(points.tolist())]


def write_cards(game: DiceT) -> list[Record]:
    """Return the entries for the deck's file, with the cards' present points."""
    return [copy_with(card.record, points=card.points) if card.grid else card.record for card in game.cards]


def analyse_afresh(game: DiceT, seed: int, progress: Progress) -> Analysis:
    """Analyse a game on rolls that no search has used, so that the search's luck doesn't flatter it."""
    return analyse(game, seed + FRESH_SEED_OFFSET, progress, with_advice=False)


def count_bands(cards: Iterable[Record]) -> dict[str, int]:
    """Count the easy, medium and hard cards, given their figures. Luck alone makes no card easy."""
    measured = [card for card in cards if card["hand_odds"] is not None]
    easy = sum(
        card["hand_odds"] >= EASY_FROM and card["words_to_find"] <= EASY_WORDS_TO_FIND for card in measured
    )
    hard = sum(card["hand_odds"] < HARD_BELOW for card in measured)
    return {"easy": easy, "medium": len(measured) - easy - hard, "hard": hard}


def pick_figures(analysis: Analysis) -> dict[str, float]:
    """Return the figures that are shown from before and after a redesign."""
    hands, cards = analysis.data["hands"], analysis.data["cards"].values()
    figures = {
        "hands.odds": hands["odds"],
        "hands.possible": hands["possible"],
        "lowest card odds": min((card["odds"] or 0.0 for card in cards), default=0.0),
        "crosswords": len(cards),
        **count_bands(cards),
        "unsolvable": sum(card["solvable"] is False for card in cards),
        "priced out of order": sum(finding.code == "points-out-of-order" for finding in analysis.findings),
        "hanging on a letter": sum(bool(card["key_letters"]) for card in cards),
    }
    if words := analysis.data.get("words"):
        figures["listed words used"] = words["used"]
    return figures
