"""What generating and tuning share: pins, repricing, and measuring the result on fresh rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from deckwright.core.errors import UsageError
from deckwright.core.located import changed
from deckwright.core.tasks import Progress
from deckwright.core.wording import quoted, suggestion
from deckwright.games.dice_t.analysis import analyse
from deckwright.games.dice_t.balance import difficulty, fair_points
from deckwright.games.dice_t.faces import typed_faces
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.rules.interface import FRESH, Analysis, Record

STEPS = 1_000_000  # of search, for one measurement
HARD, EASY = 0.5, 0.65  # the hand odds below which a card is hard, and from which it is easy


def read_pins(game: DiceT, names: Sequence[str]) -> tuple[set[Card], set[int]]:
    """The pinned cards, and the pinned dice counted from 0. A die is named by its number."""
    cards = {card for card in game.cards if card.record.get("pin")}
    dice = {die for die, record in enumerate(game.die_records) if record.get("pin")}
    numbers = {f"{prefix}{die + 1}": die for die in range(len(game.dice)) for prefix in ("", "die-")}
    for name in names:
        if name in game.by_id:
            cards.add(game.by_id[name])
        elif name in numbers:
            dice.add(numbers[name])
        else:
            raise UsageError(
                f"{quoted(name)} is neither a card's id nor a die's number. {suggestion(name, game.by_id)}"
            )
    return cards, dice


def repriced(
    game: DiceT, fixed: set[Card], old_points: Sequence[int], seed: int, progress: Progress
) -> DiceT:
    cards = [card for card, _ in game.crosswords]
    stock = Stock.of(game)
    odds = measure_hands(Finisher(solver_of(game), stock), seed, stock.budget(STEPS), progress).by_card[1:]
    hardness = difficulty([grid for _, grid in game.crosswords], odds)
    kept = {n: card.points for n, card in enumerate(cards) if card in fixed}
    points = dict(zip(cards, fair_points(hardness, old_points, kept), strict=True))
    return replace(
        game, cards=tuple(replace(card, points=points.get(card, card.points)) for card in game.cards)
    )


def card_records(game: DiceT) -> list[Record]:
    return [changed(card.record, points=card.points) if card.grid else card.record for card in game.cards]


def die_records(game: DiceT, dice: Sequence[str]) -> list[Record]:
    """With these faces. Copies of a die stay one entry while they are alike."""
    records: list[Record] = []
    each = zip(game.die_records, game.dice, dice, strict=True)
    for _, alike in groupby(each, lambda die: (id(die[0]), die[2])):
        (record, old, new), *copies = alike
        faces = record["faces"] if new == old else typed_faces(game.groups.faces(new))
        records.append(changed(record, faces=faces, count=1 + len(copies)))
    return records


def fresh_analysis(game: DiceT, seed: int, progress: Progress) -> Analysis:
    return analyse(game, seed + FRESH, progress)


def bands(cards: Iterable[Record]) -> dict[str, int]:
    hand_odds = [card["hand_odds"] for card in cards if card["hand_odds"] is not None]
    easy, hard = sum(odds >= EASY for odds in hand_odds), sum(odds < HARD for odds in hand_odds)
    return {"easy": easy, "medium": len(hand_odds) - easy - hard, "hard": hard}


def measures(analysis: Analysis) -> dict[str, float]:
    hands, cards = analysis.data["hands"], analysis.data["cards"].values()
    words = analysis.data.get("words")
    return {
        "hands.odds": hands["odds"],
        "hands.possible": hands["possible"],
        "lowest card odds": min((card["odds"] or 0.0 for card in cards), default=0.0),
        "crosswords": len(cards),
        **bands(cards),
        "unsolvable": sum(card["solvable"] is False for card in cards),
        "priced out of order": sum(finding.code == "points-out-of-order" for finding in analysis.findings),
        "hanging on a letter": sum(bool(card["key_letters"]) for card in cards),
        **({"listed words used": words["used"]} if words else {}),
    }
