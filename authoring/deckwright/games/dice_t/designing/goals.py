"""What `generate` and `tune` were asked for. `plugin.py` declares the options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted
from deckwright.games.dice_t import limits
from deckwright.rules.interface import Options
from deckwright.rules.options import read_budget, read_target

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
