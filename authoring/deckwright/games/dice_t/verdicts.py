"""Each crossword: whether it can be filled and how often, or why not, and whether it spoils its hands.

Every reason is itself proved by a search.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.dice_t.fixes import CardMender
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.hands import HandOdds
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.odds import Estimate, RollSample
from deckwright.games.dice_t.solving.search import FREE, LetterDice, find_fills
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import FAMILIAR, WordIndex
from deckwright.words.folding import format_letters
from deckwright.words.lexicon import OFFENSIVE, RAREST

_FAIR = 0.75  # the quantile of hand odds that stands for a fair card, even among many poor ones
_TOO_RARE = 0.02  # hand odds: if even a fair card has less, the sample can't single any out
_OFTEN = 0.5  # odds alone: with less, a card's letters are likelier at fault than its size
_MOSTLY = 0.9  # of a card's hands must have been tried, before it is blamed for them
_MENDED_CODES = ("unsolvable-card", "low-odds", "low-hand-odds")
_SIMPLIFY = "Print a letter or two, or take out a crossing."
_OTHER_WORDS = "Change a printed letter, or allow another word in game.yaml."
_TABLE_DECIDES = (
    "Change a printed letter. No list of ours has a word for it, but the table's dictionary decides: "
    "if yours has one, add it under words.allow."
)
_ALLOW = "Change a printed letter, or list words that your players know under words.allow."
_ONLY_OFFENSIVE = (
    "offensive-words",
    "has no fill that is fit to show: only offensive words were found",
    "Change a printed letter. If the words aren't English, set language in game.yaml.",
)


@dataclass(frozen=True)
class CardVerdict:
    """What is known of one crossword. None stands for what the search ended before settling."""

    solvable: bool | None
    example: str | None = None  # the least rare fill that was found, unless it is offensive
    odds: Estimate | None = None
    familiar_odds: float | None = None
    only_rare: bool = False  # proved to have no fill in familiar words
    key_letters: str | None = None  # which a die must show for any fill
    no_fill_in_tier: bool = False  # so its odds are 0, though it may be solvable

    @property
    def has_odds(self) -> bool:
        """Whether its odds were measured, and so can be compared with other cards'."""
        return self.odds is not None and not self.no_fill_in_tier


def judge_card(game: DiceT, sample: RollSample, grid: Grid, budget: Budget) -> CardVerdict:
    """Prove that a crossword can be filled or that it can't, and measure its odds."""
    solver = get_solver(game)

    def rarity_of(fill: str) -> int:
        return max(map(game.words.lexicon.rarity, game.words.read(grid, fill)))

    try:
        fill = solver.find_fill(grid, budget.share(400_000, 2_000))
        if fill is None:
            return _judge_at_table(game, grid, budget.share(400_000, 2_000))
    except (OutOfBudget, Mistake):  # with groups, the fullest list may pass the limit on spellings
        return CardVerdict(None)
    only_rare = False
    with suppress(OutOfBudget):  # a search takes the first fill that it meets, so ask again for a better one
        for rarity in (FAMILIAR, RAREST):
            if rarity_of(fill) > rarity:
                fill = solver.find_fill(grid, budget.share(100_000, 500), rarity) or fill
                only_rare = rarity_of(fill) > FAMILIAR
    example = None if rarity_of(fill) == OFFENSIVE else fill
    if (needs := solver.needs(grid)) is None:
        return CardVerdict(True, example, sample.search_odds(grid, budget.share(900_000, 0)), None, only_rare)
    odds = sample.odds(needs)
    familiar = odds if needs.count_up_to(FAMILIAR) == len(needs) else sample.odds(needs, FAMILIAR)
    key_letters = _find_key_letters(solver.dice, needs)
    return CardVerdict(True, example, sample.add_margin(odds), familiar, only_rare, key_letters)


def _judge_at_table(game: DiceT, grid: Grid, budget: Budget) -> CardVerdict:
    """Judge a crossword that has no fill in the game's tier, by all the words that the leaflet allows."""
    solver, example = get_solver(game.at_table), None
    fill = None if game.at_table is game else solver.find_fill(grid, budget)
    if fill:  # OutOfBudget leaves the card undecided: with no example, it would be called offensive
        example = solver.find_fill(grid, budget, FAMILIAR) or solver.find_fill(grid, budget, RAREST)
    return CardVerdict(
        fill is not None, example, Estimate(0.0, 0.0), 0.0, key_letters="", no_fill_in_tier=True
    )


def _find_key_letters(dice: LetterDice, needs: Needs) -> str:
    """Return the letters that are in every need that the dice can show."""

    def is_key(letter: int) -> bool:
        others = needs.letters[:, needs.count_letter(letter) == 0]
        return not any(dice.can_show(need.tolist()) for need in others.T)

    shown = next(need.tolist() for need in needs.letters.T if dice.can_show(need.tolist()))
    return dice.words.decode(filter(is_key, sorted(set(shown))))


def check_cards(
    game: DiceT,
    sample: RollSample,
    verdicts: list[CardVerdict],
    hands: HandOdds,
    budget: Budget,
    seed: int,
    progress: Progress,
) -> list[Finding]:
    """Turn verdicts and hand odds into findings, with fixes for the worst few crosswords."""
    hand_odds, tried = hands.by_card[1:], hands.tried_by_card[1:] >= _MOSTLY
    sound = [odds for odds, each in zip(hand_odds, verdicts, strict=True) if each.has_odds]
    fair = float(np.quantile(sound or [0], _FAIR))
    spoils_hands = tried & (hand_odds < game.thresholds["hand_odds"] * fair) & (fair > _TOO_RARE)
    findings, mender = [], CardMender(game, sample, fair, seed)
    # The worst cards are mended first, since the budget may end.
    for done, number in enumerate(np.argsort(hand_odds, kind="stable").tolist()):
        progress("Looking for fixes", done, len(verdicts))
        (card, grid), verdict = game.crosswords[number], verdicts[number]
        problems = list(_list_problems(game, grid, verdict, budget))
        is_named = verdict.no_fill_in_tier or any(code in _MENDED_CODES for code, *_ in problems)
        if verdict.odds and spoils_hands[number] and not is_named:
            alone, own = verdict.odds.odds, hand_odds[number]
            problems.append(_explain_spoilt_hands(game, grid, alone, own, hands.odds))
        for code, message, remedy in problems:
            make = error if code == "unsolvable-card" else warning
            finding = make(code, card.at, f"{quoted(card.id)} {message}", remedy, card.at)
            needs_fixes = code in _MENDED_CODES or verdict.no_fill_in_tier
            findings.append(mender.attach_fixes(finding, number) if needs_fixes else finding)
    return findings


def _explain_spoilt_hands(
    game: DiceT, grid: Grid, alone: float, own: float, overall: float
) -> tuple[str, ...]:
    message = f"spoils its hands: a roll finishes {percent(own)} of them, against {percent(overall)} of all"
    is_large = grid.dice * game.hand > len(game.dice)
    if is_large and (alone > _OFTEN or set(grid.marks) == {DIE}):
        remedy = f"It takes {grid.dice} of the {len(game.dice)} dice that a hand shares. Give it fewer."
    else:
        remedy = f"Alone, {percent(alone)} of rolls fill it. Make a space Wild, or change a printed letter."
    return "low-hand-odds", message, remedy


def _list_problems(
    game: DiceT, grid: Grid, verdict: CardVerdict, budget: Budget
) -> Iterator[tuple[str, ...]]:
    """Yield the code, the message and the remedy of each. The message follows the card's name."""
    if verdict.solvable is None:
        message = "is undecided: the search ended with neither a fill nor a proof that there is none"
        yield "undecided", message, _SIMPLIFY
        return
    if not verdict.solvable:
        reason, remedy = _explain(game.at_table, grid, budget.share(100_000, 2_000))
        yield "unsolvable-card", f"can't be filled: {reason}", remedy
        return
    if verdict.no_fill_in_tier:
        yield _explain_missing_words(game, grid, verdict.example)
        return
    estimate, familiar, least = verdict.odds, verdict.familiar_odds, game.thresholds["card_odds"]
    if estimate is None or estimate.margin > 0.0101:
        known = f"known only to ±{estimate.margin:.2f}" if estimate else "undecided"
        yield "undecided", f"can be filled, but its odds are {known}", _SIMPLIFY
    if estimate and estimate.odds < least:
        share = percent(estimate.odds, least) if estimate.odds else "almost none"
        message = f"is almost never fillable: {share} of rolls can do it"
        yield "low-odds", message, "Make a space Wild, or change a printed letter."
    if verdict.only_rare and verdict.example:
        yield (
            "obscure-words",
            f"needs obscure words, such as {_name_rare(game, grid, verdict.example)}",
            _ALLOW,
        )
    elif verdict.only_rare:
        yield _ONLY_OFFENSIVE
    elif estimate and familiar is not None and familiar < game.thresholds["familiar"] * estimate.odds:
        drop = f"odds of {percent(estimate.odds)} fall to {percent(familiar)}"
        yield "obscure-words", f"leans on obscure words: {drop} without them", _ALLOW


def _explain_missing_words(game: DiceT, grid: Grid, example: str | None) -> tuple[str, ...]:
    """Return the problem of a crossword that only words beyond the game's tier can fill."""
    if example is None:
        return _ONLY_OFFENSIVE
    words = _name_rare(game, grid, example)
    return (
        "obscure-words",
        f"needs words beyond {game.source.name}, such as {words}, so its odds count as 0",
        _ALLOW,
    )


def _name_rare(game: DiceT, grid: Grid, fill: str) -> str:
    """Name the words of a fill that aren't familiar."""
    words = dict.fromkeys(game.words.read(grid, fill))
    return listed(format_letters(word) for word in words if word not in game.words.lexicon.familiar)


def _explain(game: DiceT, grid: Grid, budget: Budget) -> tuple[str, str]:
    """Return the reason and a remedy, for a grid that is known to have no fill."""
    words, dice = game.words, get_solver(game).dice
    for_words = _OTHER_WORDS if game.source.only_listed else _TABLE_DECIDES
    if grid.dice > dice.count:
        reason = f"it has {grid.dice} die spaces, and a player has {counted(dice.count, 'die', 'dice')}"
        return reason, "Print some of its letters, or make them Wilds."

    def fill_without(banned: list[str]) -> list[str] | None:
        """Search with dice that each have every other letter."""
        faces = "".join(letter for letter in words.letters if letter not in banned)
        return find_fills([grid], LetterDice([faces] * grid.dice, words), budget)

    missing = [letter for letter, holders in zip(words.letters, dice.holders, strict=True) if not holders]
    try:
        if not fill_without([]):
            return _explain_words(grid, words), for_words
        if fills := fill_without(missing):
            remedy = "Print one of them on the card, or move one to another die."
            return _explain_shared_dice(grid, dice, fills[0]), remedy
        for letter in missing.copy():  # shrink to letters of which every fill needs one
            if not fill_without([other for other in missing if other != letter]):
                missing.remove(letter)
    except OutOfBudget:
        return "no words fit it with letters that the dice can show together", for_words
    names = listed(words.groups.spell(missing), "or")
    remedy = f"Print the letter on the card, or put {names} on a die."
    return f"every fill needs {names}, and no die has {names if len(missing) == 1 else 'any of them'}", remedy


def _explain_words(grid: Grid, words: WordIndex) -> str:
    """Say why the words don't fit, whatever the dice."""
    allowed: list[dict[int, set[str]]] = []  # by slot and space, the letters of the words that fit
    for slot, pattern in zip(grid.slots, grid.patterns, strict=True):
        fitting = list(compress(words.of_length(len(slot)).words, words.match(pattern)))
        if not fitting:
            (row, column), (next_row, _) = grid.spaces[slot[0]], grid.spaces[slot[1]]
            way = f"across row {row + 1}" if row == next_row else f"down column {column + 1}"
            return f"no word fits {words.groups.bracket(pattern)} ({way})"
        allowed.append({space: {word[i] for word in fitting} for i, space in enumerate(slot)})
    for across, down in combinations(allowed, 2):
        for space in across.keys() & down.keys():
            if not across[space] & down[space]:
                what = f"the {'Wild' if grid.marks[space] == WILD else 'die'} at {grid.describe_space(space)}"
                one, other = (listed(words.groups.spell(sorted(s[space])), "or", 8) for s in (across, down))
                return f"{what} can't serve both words: across it must be {one}, and down {other}"
    return "each slot has words, but no choice of them agrees at every crossing"


def _explain_shared_dice(grid: Grid, dice: LetterDice, fill: str) -> str:
    """Say which letters compete for too few dice, given a fill whose every letter is on some die."""
    words, showing = dice.words, [FREE] * dice.count
    for letter in (words.number[letter] for letter in grid.read_die_spaces(fill)):
        crowded: set[int] = set()
        if not dice.assign(letter, showing, crowded):
            break
    rivals = Counter([letter, *(showing[die] for die in crowded)])
    names = listed(words.groups.spell(words.decode(sorted(rivals.elements()))))
    holders = listed(sorted(die + 1 for die in crowded))
    only = f"only die {holders} has them" if len(crowded) == 1 else f"only dice {holders} have them"
    needs = list_needs(grid, words, dice.caps.clip(max=1) * grid.dice, 200_000)
    if needs and all((needs.count_letter(letter) >= count).all() for letter, count in rivals.items()):
        return f"every fill needs {names} together, and {only}"
    return f"every fill needs letters that share too few dice: one needs {names}, and {only}"
