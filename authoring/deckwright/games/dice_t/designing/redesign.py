"""What generating and tuning share: pins, repricing, and measuring the result on fresh rolls."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from deckwright.core.errors import UsageError
from deckwright.core.located import changed
from deckwright.core.tasks import Progress
from deckwright.core.wording import quoted, suggestion
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.analysis import analyse, difficulty, fair_points
from deckwright.games.dice_t.model import Card, DiceT, typed_faces
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.rules.interface import FRESH, Analysis, Options, Record
from deckwright.rules.options import read_budget, read_target

# --- What `generate` and `tune` were asked for. `plugin.py` declares the options.

Mix = tuple[float, float, float]  # easy, medium, hard

USUAL_LONGEST = 5  # letters, which fit real dice down a poker card
_LONGEST_SET = 60  # as the cards' schema has it


@dataclass(frozen=True)
class GenerateGoal:
    target: float | None
    count: int | None
    add: bool
    mix: Mix | None
    max_grid: tuple[int, int] | None  # columns, rows
    word_lengths: tuple[int, int]
    set: str
    pins: Sequence[str]
    seed: int


@dataclass(frozen=True)
class TuneGoal:
    target: float | None
    points: bool
    all_letters: bool
    same_letters: bool
    repeats: int  # the most of one letter on a die
    budget: float
    pins: Sequence[str]
    seed: int


def generate_goal(options: Options, to_cover: Sequence[str], seed: int) -> GenerateGoal:
    mix, box, shortest, longest = (options[name] for name in ("mix", "max_grid", "min_word", "max_word"))
    usual = min(limits.GRID_SIDE, max(USUAL_LONGEST, shortest, *map(len, to_cover)))
    lengths = (shortest, usual if longest is None else longest)
    if not 2 <= lengths[0] <= lengths[1] <= limits.GRID_SIDE:
        raise UsageError(
            f"Word lengths go from 2 to {limits.GRID_SIDE}, with --min-word no more than --max-word."
        )
    if len(options["set"] or "") > _LONGEST_SET:
        raise UsageError(f"--set takes a name of up to {_LONGEST_SET} characters.")
    shape = (_read_mix(mix) if mix else None, _read_box(box) if box else None, lengths, options["set"] or "")
    return GenerateGoal(read_target(options), options["count"], options["add"], *shape, options["pins"], seed)


def _read_mix(text: str) -> Mix:
    try:
        easy, medium, hard = map(float, re.split("[,:/]", text))
        if min(easy, medium, hard) >= 0 and 0 < easy + medium + hard < 1e9:
            return easy, medium, hard
    except ValueError:
        pass
    raise UsageError(
        f"--mix can't be {quoted(text)}. Give three shares, for easy, medium and hard: 30,40,30."
    )


def _read_box(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"([0-9]{1,3})(?:[x×,]([0-9]{1,3}))?", text.lower()):
        box = int(sides[1]), int(sides[2] or sides[1])
        if min(box) >= 1 and 2 <= max(box) <= limits.GRID_SIDE:
            return box
    raise UsageError(
        f"--max-grid can't be {quoted(text)}. "
        f"Give columns by rows, such as 3x5, up to {limits.GRID_SIDE} each way."
    )


def tune_goal(options: Options, faces: int, seed: int) -> TuneGoal:
    if not 1 <= options["repeats"] <= faces:
        raise UsageError(f"--repeats goes from 1 to {faces}.")
    dice = (options["points"], options["all_letters"], options["same_letters"], options["repeats"])
    return TuneGoal(read_target(options), *dice, read_budget(options), options["pins"], seed)


# --- What generating and tuning share: pins, repricing, and measuring the result on fresh rolls.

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
