"""Each crossword on its own: a proof or a reason, its odds, and what to say about it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import Mistake
from deckwright.core.fields import retyped
from deckwright.core.findings import Change, Edit, Finding, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.odds import Estimate, RollSample
from deckwright.games.dice_t.solving.search import Dice, find_fills
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import WordIndex
from deckwright.words.folding import written
from deckwright.words.lexicon import OBSCURE, OFFENSIVE, RAREST

# --- Why a crossword can't be filled. Each reason is itself proved by a search.

_OTHER_WORDS = "Change a printed letter, or allow another word in game.yaml."


def explain(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str]:
    """The reason and a remedy, for a grid that is known to have no fill."""
    if grid.dice > solver.dice.count:
        reason = (
            f"it has {grid.dice} die spaces, and a player has {counted(solver.dice.count, 'die', 'dice')}"
        )
        return reason, "Print some of its letters, or make them Wilds."
    try:
        if find_fills([grid], solver.words, None, budget) is None:
            return _about_words(grid, solver.words)
        return _missing_letters(solver, grid, budget) or _shared_dice(solver, grid, budget)
    except OutOfBudget:
        return "no words fit it with letters that the dice can show together", _OTHER_WORDS


def _about_words(grid: Grid, words: WordIndex) -> tuple[str, str]:
    wanted: list[dict[int, set[str]]] = []  # by slot and space, the letters of the words that fit
    for slot in grid.slots:
        printed = [(i, grid.marks[space]) for i, space in enumerate(slot) if grid.marks[space].isalpha()]
        fitting = [
            word for word in words.shelf(len(slot)).words if all(word[i] == mark for i, mark in printed)
        ]
        if not fitting:
            return f"no word fits {grid.slot_name(slot, words.groups)}", _OTHER_WORDS
        wanted.append({space: {word[i] for word in fitting} for i, space in enumerate(slot)})
    for across, down in combinations(wanted, 2):
        for space in across.keys() & down.keys():
            if not across[space] & down[space]:
                what = "Wild" if grid.marks[space] == WILD else "die"
                one, other = (
                    listed(words.groups.faces(sorted(letters[space])), "or", 8) for letters in (across, down)
                )
                reason = f"the {what} at {grid.place(space)} can't serve both words"
                return f"{reason}: across it must be {one}, and down {other}", _OTHER_WORDS
    return "each slot has words, but no choice of them agrees at every crossing", _OTHER_WORDS


def _missing_letters(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str] | None:
    words = solver.words

    def fillable_without(letters: list[str]) -> bool:
        faces = "".join(letter for letter in words.letters if letter not in letters)
        return find_fills([grid], words, Dice([faces] * grid.dice, words), budget) is not None

    missing = [letter for letter, dice in zip(words.letters, solver.dice.holders, strict=True) if not dice]
    if fillable_without(missing):
        return None
    for letter in missing.copy():  # shrink to letters of which every fill needs one
        if not fillable_without([other for other in missing if other != letter]):
            missing.remove(letter)
    names = listed(words.groups.faces(missing), "or")
    remedy = f"Print the letter on the card, or put {names} on a die."
    return f"every fill needs {names}, and no die has {names if len(missing) == 1 else 'any of them'}", remedy


def _shared_dice(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str]:
    words, dice = solver.words, solver.dice
    remedy = "Print one of them on the card, or move one to another die."
    shown = "".join(letter for letter, holders in zip(words.letters, dice.holders, strict=True) if holders)
    fill = (find_fills([grid], words, Dice([shown] * grid.dice, words), budget) or [""])[0]
    showing = [-1] * dice.count
    for letter in (
        words.number[letter] for letter, mark in zip(fill, grid.marks, strict=True) if mark == DIE
    ):
        crowded: set[int] = set()
        if not dice.seat(letter, showing, crowded):
            rivals = Counter([letter, *(showing[die] for die in crowded)])
            break
    names = listed(words.groups.faces(words.letters[letter] for letter in sorted(rivals.elements())))
    holders = listed(sorted(die + 1 for die in crowded))
    only = f"only die {holders} has them" if len(crowded) == 1 else f"only dice {holders} have them"
    needs = list_needs(grid, words, (dice.caps > 0) * grid.dice, 200_000)
    if needs and all(((needs.letters == letter).sum(axis=0) >= n).all() for letter, n in rivals.items()):
        return f"every fill needs {names} together, and {only}", remedy
    return f"every fill needs letters that share too few dice: one needs {names}, and {only}", remedy


# --- The smallest edits that mend a crossword, each one solved and measured before it is offered.

_OFFERED = 3
_MOST_EDITS = 3
_TRIES = 120  # edited grids of each size, for one card
_MOST_ROWS = 150_000
_A_NEED = 10  # partial fills take as long as its odds


@dataclass(frozen=True)
class Fix:
    edit: str
    grid: Grid
    odds: float
    example: str


def find_fixes(
    solver: GridSolver, sample: RollSample, grid: Grid, least_odds: float, budget: Budget
) -> list[Fix]:
    """Edits that give a fill in familiar words, and at least those odds. The fewest edits that work.

    The budget counts partial fills and needs; when it ends, so does the search.
    """
    for size in range(1, _MOST_EDITS + 1):
        fixes = []
        for edits in islice(_edits(solver, grid, size), _TRIES):
            edited = Grid(tuple(grid.draw(edits.get(space, mark) for space, mark in enumerate(grid.marks))))
            if budget.steps <= 0:
                break
            needs = _needs(solver, edited)
            each = _A_NEED * (1 + len(solver.dice.wild) // 4)
            budget.steps -= _MOST_ROWS // 4 if needs is None else needs.rows + each * len(needs)
            if needs and sample.odds(needs, OBSCURE - 1) > 0 and (odds := sample.odds(needs)) >= least_odds:
                shown = (n for n in range(len(needs)) if solver.dice.can_show(needs.letters[:, n].tolist()))
                words = " and ".join(
                    _describe(grid, space, mark, solver.words.groups) for space, mark in edits.items()
                )
                fixes.append(Fix(words, edited, odds, needs.fill(next(shown))))
        if fixes:
            return sorted(fixes, key=lambda fix: -fix.odds)[:_OFFERED]
    return []


def _needs(solver: GridSolver, grid: Grid) -> Needs | None:
    if not (0 < grid.dice <= solver.dice.count and grid.slots and grid.connected):
        return None
    try:
        return list_needs(grid, solver.words, solver.caps, _MOST_ROWS)
    except Mistake:  # a slot of a new length, with too many spellings
        return None


def _edits(solver: GridSolver, grid: Grid, size: int) -> Iterator[dict[int, str]]:
    # Printed letters first: they are the usual cause.
    spaces = sorted(range(len(grid.marks)), key=lambda space: not grid.marks[space].isalpha())
    for some in combinations([space for space in spaces if grid.marks[space] != WILD], size):
        yield dict.fromkeys(some, WILD)
    if size == 1:
        for space in spaces:
            yield {space: NOTHING}
            if grid.marks[space].isalpha():
                yield {space: DIE}
            if grid.marks[space] != WILD and (letter := _likeliest(solver, grid, space)):
                yield {space: letter}


def _likeliest(solver: GridSolver, grid: Grid, space: int) -> str | None:
    needs = _needs(solver, grid.with_mark(space, WILD))
    letters = Counter(needs.fill(need)[space] for need in range(min(len(needs), 200))) if needs else Counter()
    letters.pop(grid.marks[space], None)
    return letters.most_common(1)[0][0] if letters else None


def _describe(grid: Grid, space: int, sign: str, groups: Groups) -> str:
    old, mark = groups.faces([grid.marks[space], sign])
    what = "the " + {DIE: "die space", WILD: "Wild"}.get(old, old)
    if grid.marks.count(grid.marks[space]) > 1:
        what += f" at {grid.place(space)}"
    if mark == NOTHING:
        return f"remove {what}"
    if mark in (WILD, DIE):
        return f"make {what} a {'Wild' if mark == WILD else 'die space'}"
    return f"print {mark} in {what}" if old == DIE else f"change {what} to {mark}"


# --- Each crossword on its own: a proof or a reason, its odds, and what to say about it.

_CARDS_MENDED = 30  # fixes are sought for this many cards in one run
_MENDING = 80_000_000  # steps for all of them
_SIMPLIFY = "Print a letter or two, or take out a crossing."


@dataclass(frozen=True)
class Verdict:
    solvable: bool | None
    fill: str | None = None  # the least rare that was found
    rarity: int = 0
    odds: Estimate | None = None
    familiar_odds: float | None = None
    only_rare: bool = False  # proved to have no fill in familiar words
    key_letters: str | None = None  # which a die must show for any fill

    @property
    def example(self) -> str | None:
        return self.fill if self.rarity != OFFENSIVE else None


def judge(solver: GridSolver, sample: RollSample, grid: Grid, budget: Budget) -> Verdict:
    try:
        fill = solver.example(grid, budget.share(400_000, 2_000))
    except OutOfBudget:
        return Verdict(None)
    if fill is None:
        return Verdict(False, odds=Estimate(0.0, 0.0), familiar_odds=0.0, key_letters="")
    only_rare = False
    with suppress(OutOfBudget):  # a search takes the first fill that it meets, so ask again for a better one
        for most in (OBSCURE - 1, RAREST):
            if solver.rarity(grid, fill) > most:
                fill = solver.example(grid, budget.share(100_000, 500), most) or fill
                only_rare = solver.rarity(grid, fill) >= OBSCURE
    verdict = Verdict(True, fill, solver.rarity(grid, fill), only_rare=only_rare)
    needs = solver.needs(grid)
    if needs is None:
        return replace(verdict, odds=sample.searched_odds(grid, budget.share(900_000, 0)))
    odds = sample.odds(needs)
    familiar = odds if needs.up_to(OBSCURE - 1) == len(needs) else sample.odds(needs, OBSCURE - 1)
    return replace(
        verdict, odds=sample.estimate(odds), familiar_odds=familiar, key_letters=_keys(solver, needs)
    )


def _keys(solver: GridSolver, needs: Needs) -> str:
    def is_key(letter: int) -> bool:
        others = needs.letters[:, ~needs.wanting(letter)]
        return not any(solver.dice.can_show(need.tolist()) for need in others.T)

    shown = next(need.tolist() for need in needs.letters.T if solver.dice.can_show(need.tolist()))
    return "".join(solver.words.letters[letter] for letter in sorted(set(shown)) if is_key(letter))


def card_findings(
    game: DiceT,
    solver: GridSolver,
    sample: RollSample,
    verdicts: list[Verdict],
    budget: Budget,
    progress: Progress,
) -> list[Finding]:
    findings, mended, mending = [], 0, Budget(_MENDING)
    for done, ((card, grid), verdict) in enumerate(zip(game.crosswords, verdicts, strict=True)):
        progress("Looking for fixes", done, len(verdicts))
        for finding in _about(game, solver, card, grid, verdict, budget):
            if finding.code in ("unsolvable-card", "low-odds") and mended < _CARDS_MENDED:
                mended += 1
                finding = _with_fixes(finding, solver, sample, card, game.thresholds["card_odds"], mending)
            findings.append(finding)
    return findings


def _about(
    game: DiceT, solver: GridSolver, card: Card, grid: Grid, verdict: Verdict, budget: Budget
) -> list[Finding]:
    name, at, limit = quoted(card.id), card.at, game.thresholds
    if verdict.solvable is None:
        message = f"{name} is undecided: the search ended with neither a fill nor a proof that there is none"
        return [warning("undecided", at, message, _SIMPLIFY, at)]
    if not verdict.solvable:
        reason, remedy = explain(solver, grid, budget.share(100_000, 2_000))
        return [error("unsolvable-card", at, f"{name} can't be filled: {reason}", remedy, at)]
    findings = []
    odds, familiar = verdict.odds, verdict.familiar_odds
    if odds is None or odds.margin > 0.0101:
        known = f"known only to ±{odds.margin:.2f}" if odds else "undecided"
        findings.append(
            warning("undecided", at, f"{name} can be filled, but its odds are {known}", _SIMPLIFY, at)
        )
    if odds and odds.odds < limit["card_odds"]:
        share = percent(odds.odds, limit["card_odds"]) if odds.odds else "almost none"
        message = f"{name} is almost never fillable: {share} of rolls can do it"
        findings.append(
            warning("low-odds", at, message, "Make a space Wild, or change a printed letter.", at)
        )
    remedy = "Change a printed letter, or list words that your players know under words.allow."
    if verdict.only_rare and verdict.example:
        made = game.words.read(grid, verdict.example)
        rare = [written(word) for word in made if word not in game.words.lexicon.familiar]
        findings.append(
            warning("obscure-words", at, f"{name} needs obscure words, such as {listed(rare)}", remedy, at)
        )
    elif verdict.only_rare:
        message = f"{name} has no fill that is fit to show: only offensive words were found"
        remedy = "Change a printed letter."
        remedy += (
            "" if game.folding.language.code else " If the words aren't English, set language in game.yaml."
        )
        findings.append(warning("offensive-words", at, message, remedy, at))
    elif odds and familiar is not None and familiar < limit["familiar"] * odds.odds:
        message = (
            f"{name} leans on obscure words: odds of {percent(odds.odds)} fall to "
            f"{percent(familiar)} without them"
        )
        findings.append(warning("obscure-words", at, message, remedy, at))
    return findings


def _with_fixes(
    finding: Finding, solver: GridSolver, sample: RollSample, card: Card, least_odds: float, budget: Budget
) -> Finding:
    assert card.grid
    fixes, groups = find_fixes(solver, sample, card.grid, least_odds, budget), solver.words.groups
    lines = [f"Or {fix.edit}: {percent(fix.odds)} of rolls then fill it." for fix in fixes]
    data = tuple(
        {
            "edit": fix.edit,
            "grid": list(map(groups.typed, fix.grid.rows)),
            "odds": round(fix.odds, 4),
            "example": groups.spelt(fix.grid.draw(fix.example)),
        }
        for fix in fixes
    )
    edits = tuple(
        Edit(fix.edit, (Change(card.at, ("grid",), _typed(card, fix.grid, groups)),)) for fix in fixes
    )
    return replace(finding, remedy="\n".join([finding.remedy, *lines]), fixes=data, edits=edits)


def _typed(card: Card, mended: Grid, groups: Groups) -> str | list[str]:
    """The card's grid with that one's changes. Its other letters keep their accents."""
    assert card.grid and card.printed
    rows = [
        groups.faces(printed if old == new else new for printed, old, new in zip(*row, strict=True))
        for row in zip(card.printed.rows, card.grid.rows, mended.rows, strict=True)
    ]
    return retyped(rows, card.record["grid"])
