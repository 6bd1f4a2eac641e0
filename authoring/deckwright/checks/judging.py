"""All of a game's checks, judged."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckwright.checks.bounds import as_percent
from deckwright.checks.counting import judge_amounts, judge_references
from deckwright.checks.fixes import Fix, Others, draw_fixes, roll_fixes
from deckwright.checks.model import (
    Amounts,
    Chance,
    Check,
    Draw,
    Outcome,
    References,
    Roll,
    failure,
    odds_words,
    short,
)
from deckwright.checks.odds import odds_of
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import ContentError
from deckwright.core.findings import Edit, Finding, error, warning
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import capital, quoted

_MENDING_STEPS = 60_000_000  # for all the fixes of a game
_NO_FIX = "No change of counts was found that meets them. Change the fields, the wants or the odds."


def judge(checks: Sequence[Check], seed: int, progress: Progress) -> list[Outcome]:
    outcomes = _measured(checks, seed, progress)
    others = Others(
        [each.check for each in outcomes if each.ok or not isinstance(each.check, Chance)],
        Budget(_MENDING_STEPS),
    )
    for place, outcome in enumerate(outcomes):
        if outcome.odds and not outcome.ok:
            progress("Looking for fixes", place, len(checks))
            outcomes[place] = _with_failure(outcome, others)
    return [_unless_mistyped(outcome) for outcome in outcomes]


def all_hold(checks: Sequence[Check]) -> bool:
    """Without the search for fixes."""
    return all(_unless_mistyped(outcome).ok for outcome in _measured(checks, 0, quietly))


def _measured(checks: Sequence[Check], seed: int, progress: Progress) -> list[Outcome]:
    """Odds that fail have no finding yet: their fixes depend on how the rest came out."""
    budget, outcomes = Budget(limits.GAME_CHECK_STEPS), []
    for done, check in enumerate(checks):
        progress("Checking", done, len(checks))
        try:
            outcomes.append(_outcome(check, seed, budget))
        except OutOfBudget:
            message = f"with {quoted(check.name)} the checks take over {limits.GAME_CHECK_STEPS:,} steps"
            outcomes.append(
                _unjudged(check, error("limit", check.typed.at, message, "Use fewer, or smaller draws."))
            )
        except ContentError as refused:
            outcomes.append(_unjudged(check, *refused.findings))
    return outcomes


def _unless_mistyped(outcome: Outcome) -> Outcome:
    """Finding nothing meets any maximum, so a slip could switch a check off."""
    if not (outcome.ok and outcome.wanted and outcome.check.slip):
        return outcome
    finding = failure(outcome.check, "it looks for what no entry has, so it proves nothing", "")
    remedy = f"{finding.remedy}\nIf it is meant, add `accept: [{outcome.check.slip.code}]` to the check."
    return replace(outcome, ok=False, findings=[replace(finding, remedy=remedy)])


def _unjudged(check: Check, *findings: Finding) -> Outcome:
    return Outcome(check=check, ok=False, found="not worked out", wanted="", data={}, findings=findings)


def _outcome(check: Check, seed: int, budget: Budget) -> Outcome:
    if isinstance(check, Amounts):
        return judge_amounts(check)
    if isinstance(check, References):
        return judge_references(check)
    assert isinstance(check, Chance)
    odds, bounds = odds_of(check, check.wants, {}, seed, budget), check.bounds
    alone = [odds_of(check, [want], {}, seed, budget) for want in check.wants if len(check.wants) > 1]
    data: dict[str, Any] = {"odds": float(odds.chance), "sampled": odds.sampled}
    found = odds_words(odds, bounds)
    # Sampled odds fail only if all that they could be is out of bounds.
    ok, findings = not bounds or odds.low <= bounds.nearest(odds.chance) <= odds.high, []
    if ok and bounds and not odds.within(bounds):
        message = f"{quoted(check.name)} is too close to call: {found}, against {bounds.words(as_percent)}"
        remedy = "For exact odds, use fewer wants or sums, or a smaller draw or roll. Or loosen the check."
        findings.append(warning("undecided-check", check.typed.at, message, remedy, check.typed.at))
    return Outcome(
        check=check,
        ok=ok,
        found=found,
        wanted=bounds.words(as_percent) if bounds else "",
        data=data | ({"margin": round(odds.margin, 6)} if odds.sampled else {}),
        findings=findings,
        odds=odds,
        alone=alone,
    )


def _with_failure(outcome: Outcome, others: Others) -> Outcome:
    check, odds, fixes = outcome.check, outcome.odds, list[Fix]()
    assert isinstance(check, Draw | Roll) and check.bounds and odds
    if not check.slip:
        fixes = draw_fixes(check, others) if isinstance(check, Draw) else roll_fixes(check, others)
    edits = "\nOr ".join(fix.words(check) for fix in fixes)
    remedy = capital(edits) or _NO_FIX
    if isinstance(check, Draw) and fixes and 3 * fixes[0].size > sum(check.pile.copies) + 15:
        remedy += (
            "\nThat is much of the deck, so the cards' fields or the check may be the better thing to change."
        )
    if outcome.alone and odds.chance < check.bounds.nearest(odds.chance):
        rarest, want = min(zip(outcome.alone, check.wants, strict=True), key=lambda pair: pair[0].chance)
        remedy += f"\nThe rarest want is {short(want.words, 200)}: {odds_words(rarest)} by itself."
    finding = failure(check, f"its odds are {outcome.found}, {check.bounds.denied(as_percent)}", remedy)
    made = tuple(Edit(fix.edit, tuple(fix.changes)) for fix in fixes if fix.changes)
    finding = replace(finding, fixes=tuple(fix.to_json() for fix in fixes), edits=made)
    return replace(outcome, findings=[finding], entries=[at for fix in fixes[:1] for at in fix.entries])
