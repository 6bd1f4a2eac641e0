"""Each crossword on its own: whether it can be filled and how often, or why not and what would mend it.

Every reason is itself proved by a search, and every fix is solved and measured before it is offered.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, compress, islice
from typing import NamedTuple

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import Mistake
from deckwright.core.fields import format_grid_like
from deckwright.core.findings import Change, Edit, Finding, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.odds import Estimate, RollSample
from deckwright.games.dice_t.solving.search import FREE, LetterDice, find_fills
from deckwright.games.dice_t.solving.solver import GridSolver, get_solver
from deckwright.games.dice_t.words import FAMILIAR, WordIndex
from deckwright.words.folding import format_letters
from deckwright.words.lexicon import OFFENSIVE, RAREST

_CARDS_MENDED = 30  # fixes are sought for this many cards in one run
_MENDING_STEPS = 80_000_000  # partial fills, for all of them
_ROWS_A_NEED = 10  # partial fills that take as long as one need's odds
_ROWS_AN_EDIT = 150_000
_EDITS_TRIED = 120  # of each size, for one card
_MOST_SPACES_EDITED = 3
_FIXES_OFFERED = 3
_SIMPLIFY = "Print a letter or two, or take out a crossing."
_OTHER_WORDS = "Change a printed letter, or allow another word in game.yaml."


@dataclass(frozen=True)
class CardVerdict:
    """What is known of one crossword. None stands for what the search ended before settling."""

    solvable: bool | None
    example: str | None = None  # the least rare fill that was found, unless it is offensive
    odds: Estimate | None = None
    familiar_odds: float | None = None
    only_rare: bool = False  # proved to have no fill in familiar words
    key_letters: str | None = None  # which a die must show for any fill


class _GridFix(NamedTuple):
    description: str
    grid: Grid
    odds: float
    example: str


def judge_card(solver: GridSolver, sample: RollSample, grid: Grid, budget: Budget) -> CardVerdict:
    """Prove that a crossword can be filled or that it can't, and measure its odds."""

    def rarity_of(fill: str) -> int:
        return max(map(solver.words.lexicon.rarity, solver.words.read(grid, fill)))

    try:
        fill = solver.find_fill(grid, budget.share(400_000, 2_000))
    except OutOfBudget:
        return CardVerdict(None)
    if fill is None:
        return CardVerdict(False, odds=Estimate(0.0, 0.0), familiar_odds=0.0, key_letters="")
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


def _find_key_letters(dice: LetterDice, needs: Needs) -> str:
    """Return the letters that are in every need that the dice can show."""

    def is_key(letter: int) -> bool:
        others = needs.letters[:, needs.count_letter(letter) == 0]
        return not any(dice.can_show(need.tolist()) for need in others.T)

    shown = next(need.tolist() for need in needs.letters.T if dice.can_show(need.tolist()))
    return dice.words.decode(filter(is_key, sorted(set(shown))))


def check_cards(
    game: DiceT, sample: RollSample, verdicts: list[CardVerdict], budget: Budget, progress: Progress
) -> list[Finding]:
    """Turn the crosswords' verdicts into findings, with fixes for the first few that need them."""
    findings, mended, mending = [], 0, Budget(_MENDING_STEPS)
    for done, ((card, grid), verdict) in enumerate(zip(game.crosswords, verdicts, strict=True)):
        progress("Looking for fixes", done, len(verdicts))
        for code, message, remedy in _list_problems(game, grid, verdict, budget):
            make = error if code == "unsolvable-card" else warning
            finding = make(code, card.at, f"{quoted(card.id)} {message}", remedy, card.at)
            if code in ("unsolvable-card", "low-odds") and mended < _CARDS_MENDED:
                mended += 1
                fixes = _find_fixes(get_solver(game), sample, grid, game.thresholds["card_odds"], mending)
                finding = _attach_fixes(finding, card, fixes, game.groups)
            findings.append(finding)
    return findings


def _list_problems(
    game: DiceT, grid: Grid, verdict: CardVerdict, budget: Budget
) -> Iterator[tuple[str, ...]]:
    """Yield the code, the message and the remedy of each. The message follows the card's name."""
    if verdict.solvable is None:
        message = "is undecided: the search ended with neither a fill nor a proof that there is none"
        yield "undecided", message, _SIMPLIFY
        return
    if not verdict.solvable:
        reason, remedy = _explain(grid, get_solver(game).dice, budget.share(100_000, 2_000))
        yield "unsolvable-card", f"can't be filled: {reason}", remedy
        return
    estimate, familiar, least = verdict.odds, verdict.familiar_odds, game.thresholds["card_odds"]
    if estimate is None or estimate.margin > 0.0101:
        known = f"known only to ±{estimate.margin:.2f}" if estimate else "undecided"
        yield "undecided", f"can be filled, but its odds are {known}", _SIMPLIFY
    if estimate and estimate.odds < least:
        share = percent(estimate.odds, least) if estimate.odds else "almost none"
        message = f"is almost never fillable: {share} of rolls can do it"
        yield "low-odds", message, "Make a space Wild, or change a printed letter."
    remedy = "Change a printed letter, or list words that your players know under words.allow."
    if verdict.only_rare and verdict.example:
        words = game.words.read(grid, verdict.example)
        rare = [format_letters(word) for word in words if word not in game.words.lexicon.familiar]
        yield "obscure-words", f"needs obscure words, such as {listed(rare)}", remedy
    elif verdict.only_rare:
        remedy = "Change a printed letter."
        if not game.folding.language.code:
            remedy += " If the words aren't English, set language in game.yaml."
        yield "offensive-words", "has no fill that is fit to show: only offensive words were found", remedy
    elif estimate and familiar is not None and familiar < game.thresholds["familiar"] * estimate.odds:
        drop = f"odds of {percent(estimate.odds)} fall to {percent(familiar)}"
        yield "obscure-words", f"leans on obscure words: {drop} without them", remedy


def _explain(grid: Grid, dice: LetterDice, budget: Budget) -> tuple[str, str]:
    """Return the reason and a remedy, for a grid that is known to have no fill."""
    words = dice.words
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
            return _explain_words(grid, words), _OTHER_WORDS
        if fills := fill_without(missing):
            remedy = "Print one of them on the card, or move one to another die."
            return _explain_shared_dice(grid, dice, fills[0]), remedy
        for letter in missing.copy():  # shrink to letters of which every fill needs one
            if not fill_without([other for other in missing if other != letter]):
                missing.remove(letter)
    except OutOfBudget:
        return "no words fit it with letters that the dice can show together", _OTHER_WORDS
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


def _find_fixes(
    solver: GridSolver, sample: RollSample, grid: Grid, least_odds: float, budget: Budget
) -> list[_GridFix]:
    """Return the best of the smallest edits that give a fill in familiar words, and at least those odds."""
    need_cost = _ROWS_A_NEED * (1 + len(solver.dice.wild) // 4)
    for size in range(1, _MOST_SPACES_EDITED + 1):
        fixes = []
        for edit in islice(_propose_edits(solver, grid, size), _EDITS_TRIED):
            if budget.steps <= 0:
                break
            needs = _list_edited_needs(solver, grid.replace_marks(edit))
            with suppress(OutOfBudget):  # the work is done, so this edit still counts
                budget.spend(_ROWS_AN_EDIT // 4 if needs is None else needs.rows + need_cost * len(needs))
            if needs and sample.odds(needs, FAMILIAR) > 0 and (odds := sample.odds(needs)) >= least_odds:
                shown = (n for n in range(len(needs)) if solver.dice.can_show(needs.letters[:, n].tolist()))
                changes = (_describe_change(grid, *change, solver.words.groups) for change in edit.items())
                fixes.append(_GridFix(" and ".join(changes), needs.grid, odds, needs.make_fill(next(shown))))
        if fixes:
            return sorted(fixes, key=lambda fix: -fix.odds)[:_FIXES_OFFERED]
    return []


def _list_edited_needs(solver: GridSolver, grid: Grid) -> Needs | None:
    """List the needs of an edited grid, unless it is no longer a valid one or is too open."""
    if 0 < grid.dice <= solver.dice.count and grid.slots and grid.is_connected:
        with suppress(Mistake):  # a slot of a new length, with too many spellings
            return list_needs(grid, solver.words, solver.caps, _ROWS_AN_EDIT)
    return None


def _propose_edits(solver: GridSolver, grid: Grid, size: int) -> Iterator[dict[int, str]]:
    """Yield new marks for so many spaces. Printed letters come first, since they are the usual cause."""
    spaces = sorted(range(len(grid.marks)), key=lambda space: not grid.marks[space].isalpha())
    for chosen in combinations([space for space in spaces if grid.marks[space] != WILD], size):
        yield dict.fromkeys(chosen, WILD)
    if size > 1:
        return
    for space in spaces:
        mark = grid.marks[space]
        yield {space: NOTHING}
        if mark.isalpha():
            yield {space: DIE}
        if mark != WILD and (needs := _list_edited_needs(solver, grid.replace_marks({space: WILD}))):
            letters = Counter(needs.make_fill(need)[space] for need in range(min(len(needs), 200)))
            del letters[mark]
            yield from ({space: letter} for letter, _ in letters.most_common(1))


def _describe_change(grid: Grid, space: int, mark: str, groups: Groups) -> str:
    old, new = groups.spell([grid.marks[space], mark])
    names = {DIE: "die space", WILD: "Wild"}
    what = f"the {names.get(old, old)}"
    if grid.marks.count(grid.marks[space]) > 1:
        what += f" at {grid.describe_space(space)}"
    if new == NOTHING:
        return f"remove {what}"
    if new in names:
        return f"make {what} a {names[new]}"
    return f"print {new} in {what}" if old == DIE else f"change {what} to {new}"


def _attach_fixes(finding: Finding, card: Card, fixes: list[_GridFix], groups: Groups) -> Finding:
    """Add the fixes to a finding: as sentences, as data, and as edits of the card's file."""
    assert card.grid and card.printed
    lines, data, edits = [finding.remedy], [], []
    for fix in fixes:
        lines.append(f"Or {fix.description}: {percent(fix.odds)} of rolls then fill it.")
        rows = list(map(groups.bracket, fix.grid.rows))
        example = groups.spell_rows(fix.grid.draw(fix.example))
        data.append({"edit": fix.description, "grid": rows, "odds": round(fix.odds, 4), "example": example})
        typed = [  # the letters that aren't changed keep their accents
            groups.spell(printed if old == new else new for printed, old, new in zip(*row, strict=True))
            for row in zip(card.printed.rows, card.grid.rows, fix.grid.rows, strict=True)
        ]
        change = Change(card.at, ("grid",), format_grid_like(typed, card.record["grid"]))
        edits.append(Edit(fix.description, (change,)))
    return replace(finding, remedy="\n".join(lines), fixes=tuple(data), edits=tuple(edits))
