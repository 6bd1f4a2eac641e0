"""A game put to its rules' analysis, and to its designer's own checks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.tasks import Progress, quietly
from deckwright.project.game import Game
from deckwright.rules.interface import Analysis

if TYPE_CHECKING:  # a game with no checks needn't load them
    from deckwright.checks.model import Outcome


@dataclass(frozen=True, kw_only=True)
class FullAnalysis(Analysis):
    """Its data and findings are the checks' too."""

    outcomes: "Sequence[Outcome]" = ()
    checks_summary: str = ""


def require_seed(seed: int) -> None:
    if seed < 0:
        raise UsageError("A seed is a whole number from 0 up.")


def analyse(game: Game, seed: int = 0, progress: Progress = quietly) -> FullAnalysis | None:
    """None for a game that isn't valid."""
    require_seed(seed)
    if has_errors(game.findings):
        return None
    analyser = game.plugin.analyser
    own = analyser.analyse(game.model, seed, progress) if analyser else Analysis()
    analysis = FullAnalysis(**vars(own))
    return _with_checks(analysis, game, seed, progress) if game.checks else analysis


def _with_checks(analysis: FullAnalysis, game: Game, seed: int, progress: Progress) -> FullAnalysis:
    from deckwright.checks.judging import judge
    from deckwright.checks.model import summary

    outcomes = judge(game.checks, seed, progress)
    return replace(
        analysis,
        data=analysis.data | {"checks": {each.check.name: {"ok": each.ok} | each.data for each in outcomes}},
        findings=[*analysis.findings, *(finding for each in outcomes for finding in each.findings)],
        outcomes=outcomes,
        checks_summary=summary(outcomes),
    )
