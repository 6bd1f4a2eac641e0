"""Judge all of a game's checks, and suggest fixes for the odds that fail."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckwright.checks.bounds import format_chance
from deckwright.checks.counting import judge_counts, judge_references
from deckwright.checks.fixes import find_fixes
from deckwright.checks.model import (
    FLAW_CODE,
    Check,
    CountCheck,
    DrawCheck,
    Flaw,
    OddsCheck,
    Outcome,
    ReferenceCheck,
    excerpt,
)
from deckwright.checks.odds import find_odds
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import ContentError
from deckwright.core.findings import Edit, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import capitalise, quoted

_FIXING_STEPS = 60_000_000  # for all the fixes of a game
_NO_FIX = "No change of {} was found that meets them. Change the fields, the wants or the odds."
_LARGE_FIX = "That is much of the deck, so the cards' fields or the check may be the better thing to change."


def judge_checks(checks: Sequence[Check], seed: int, progress: Progress) -> list[Outcome]:
    """Return each check's outcome. The seed matters only for odds that must be sampled."""
    outcomes = _measure_all(checks, seed, progress)
    others = [each.check for each in outcomes if each.ok or not isinstance(each.check, OddsCheck)]
    budget = Budget(_FIXING_STEPS)
    for index, outcome in enumerate(outcomes):
        if not (outcome.ok or outcome.findings):
            progress("Looking for fixes", index, len(checks))
            outcomes[index] = _explain_failed_odds(outcome, others, budget)
    return outcomes


def _measure_all(checks: Sequence[Check], seed: int, progress: Progress) -> list[Outcome]:
    """Measure each check. Odds that fail get no finding yet: their fixes depend on how the rest came out."""
    budget, outcomes = Budget(limits.GAME_CHECK_STEPS), []
    for done, check in enumerate(checks):
        progress("Checking", done, len(checks))
        unjudged = Outcome(check, ok=False, found="not worked out", wanted="", data={})
        try:
            outcomes.append(_fail_if_flawed(_measure(check, seed, budget)))
        except OutOfBudget:
            message = f"with {quoted(check.name)} the checks take over {limits.GAME_CHECK_STEPS:,} steps"
            finding = error(
                "limit", check.typed.at, message, "Use fewer checks, or fewer cards, dice or rerolls in them."
            )
            outcomes.append(replace(unjudged, findings=[finding]))
        except ContentError as refused:
            outcomes.append(replace(unjudged, findings=refused.findings))
    return outcomes


def _measure(check: Check, seed: int, budget: Budget) -> Outcome:
    if isinstance(check, CountCheck):
        return judge_counts(check)
    if isinstance(check, ReferenceCheck):
        return judge_references(check)
    assert isinstance(check, OddsCheck)
    odds, bounds = find_odds(check, {}, seed, budget), check.bounds
    several = check.wants if len(check.wants) > 1 else ()
    alone = [find_odds(replace(check, wants=[want]), {}, seed, budget) for want in several]
    data: dict[str, Any] = {"odds": float(odds.chance), "sampled": odds.sampled}
    if odds.sampled:
        data["margin"] = round(odds.margin, 6)
    found, wanted = odds.describe(bounds), bounds.describe(format_chance) if bounds else ""
    # Sampled odds fail only if their whole interval is out of bounds.
    ok = not bounds or odds.low <= bounds.clamp(odds.chance) <= odds.high
    findings = []
    if ok and bounds and not odds.is_within(bounds):
        why = "has too many dice to find the best rerolls" if odds.is_floor else "is too close to call"
        message = f"{quoted(check.name)} {why}: {found}, against {wanted}"
        remedy = "For exact odds, use fewer wants or sums, or a smaller draw or roll. Or loosen the check."
        findings.append(warning("undecided-check", check.typed.at, message, remedy, check.typed.at))
    return Outcome(check, ok, found, wanted, data, findings, odds, odds_by_want=alone)


def _explain_failed_odds(outcome: Outcome, others: Sequence[Check], budget: Budget) -> Outcome:
    """Give failed odds their finding, with the fixes that a search finds."""
    check, odds = outcome.check, outcome.odds
    assert isinstance(check, OddsCheck) and check.bounds and odds
    fixes = find_fixes(check, others, budget)
    remedy = capitalise("\nOr ".join(fix.describe(check) for fix in fixes))
    remedy = remedy or _NO_FIX.format("counts" if isinstance(check, DrawCheck) else "dice or faces")
    if isinstance(check, DrawCheck) and fixes and 3 * fixes[0].size > sum(check.pile.copies) + 15:
        remedy += f"\n{_LARGE_FIX}"
    if outcome.odds_by_want and odds.chance < check.bounds.clamp(odds.chance):
        pairs = zip(outcome.odds_by_want, check.wants, strict=True)
        rarest, want = min(pairs, key=lambda pair: pair[0].chance)
        remedy += f"\nThe rarest want is {excerpt(want.description, 200)}: {rarest.describe()} by itself."
    finding = check.fail(f"its odds are {outcome.found}, {check.bounds.describe_miss(format_chance)}", remedy)
    edits = tuple(Edit(fix.edit, tuple(fix.changes)) for fix in fixes if fix.changes)
    finding = replace(finding, fixes=tuple(fix.to_json() for fix in fixes), edits=edits)
    return replace(outcome, findings=[finding], entries=fixes[0].entries if fixes else ())


def _fail_if_flawed(outcome: Outcome) -> Outcome:
    """Fail a check that passes by missing something. If it fails anyway, a flaw may still be the cause."""
    check = outcome.check
    flaws = [flaw for flaw in check.flaws if flaw.misleads or outcome.ok]
    if outcome.ok and outcome.odds and isinstance(check, OddsCheck) and check.is_vacuous(outcome.odds):
        remedy = "See that they ask what you mean. If it should never happen, write `odds: 0`."
        flaws.append(Flaw("its wants can never be met, so it proves nothing", remedy))
    if not flaws:
        return outcome
    remedy = f"{flaws[0].remedy}\nIf the check is right as it stands, add `accept: [{FLAW_CODE}]` to it."
    finding = replace(check, has_warnings=False).fail(flaws[0].reason, remedy)
    return replace(outcome, ok=False, odds=None, findings=[finding], entries=())
