"""Each crossword on its own: a proof or a reason, its odds, and what to say about it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.fields import retyped
from deckwright.core.findings import Change, Edit, Finding, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed, percent, quoted
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.groups import Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.fixes import find_fixes
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.odds import Estimate, RollSample
from deckwright.games.dice_t.solving.reasons import explain
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.words.folding import written
from deckwright.words.lexicon import OBSCURE, OFFENSIVE, RAREST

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
