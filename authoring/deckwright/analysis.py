"""Analyse a loaded game: by its rules, and by its designer's own checks."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.processes import run_meanwhile
from deckwright.core.tasks import Progress, ignore_progress
from deckwright.rules.interface import Analysis, Rules
from deckwright.rules.registry import find_rules, is_built_in

# Both are slow to import: most games have no checks, and the second process never reads a game.
if TYPE_CHECKING:
    from deckwright.checks.model import Check, Outcome
    from deckwright.project.game import Game


@dataclass(frozen=True, kw_only=True)
class FullAnalysis(Analysis):
    """The rules' analysis, with the data and findings of the designer's own checks added."""

    outcomes: "Sequence[Outcome]" = ()
    checks_summary: str = ""


def require_seed(seed: int) -> None:
    """Refuse a negative seed."""
    if seed < 0:
        raise UsageError("A seed is a whole number from 0 up.")


def analyse(game: "Game", seed: int = 0, progress: Progress = ignore_progress) -> FullAnalysis | None:
    """Run the rules' analysis and the designer's own checks. Returns None for a game with errors."""
    require_seed(seed)
    return (
        None if has_errors(game.findings) else _analyse(game.plugin, game.model, game.checks, seed, progress)
    )


def start_analysis(
    game: "Game", seed: int
) -> AbstractContextManager[Callable[[Progress], FullAnalysis | None]]:
    """Analyse a game on another core during a block, which is given a function that returns the result."""
    require_seed(seed)
    has_work = bool(game.plugin.analyser or game.checks) and not has_errors(game.findings)
    if has_work and is_built_in(game.rules):  # a plugin's model may not survive being copied
        return run_meanwhile(partial(_analyse_by_name, game.rules, game.model, game.checks, seed))
    return nullcontext(partial(analyse, game, seed))


def _analyse_by_name(rules: str, *arguments: Any) -> FullAnalysis:
    """Do as `_analyse`. Another process is sent the rules' name, since rules hold code and don't pickle."""
    return _analyse(find_rules(rules), *arguments)


def _analyse(
    rules: Rules[Any], model: Any, checks: "Sequence[Check]", seed: int, progress: Progress
) -> FullAnalysis:
    analyser = rules.analyser
    analysis = FullAnalysis(**vars(analyser.analyse(model, seed, progress))) if analyser else FullAnalysis()
    if not checks:
        return analysis
    from deckwright.checks.judging import judge_checks
    from deckwright.checks.model import summarise_outcomes

    outcomes = judge_checks(checks, seed, progress)
    return replace(
        analysis,
        data=analysis.data | {"checks": {each.check.name: each.to_json() for each in outcomes}},
        findings=[*analysis.findings, *(finding for each in outcomes for finding in each.findings)],
        outcomes=outcomes,
        checks_summary=summarise_outcomes(outcomes),
    )
