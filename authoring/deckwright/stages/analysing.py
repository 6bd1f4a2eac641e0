"""A game put to its rules' analysis, and to its designer's own checks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckwright.checks.model import Outcome
from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.progress import Progress, quietly
from deckwright.loading.game import Game
from deckwright.rules.interface import Analysis


@dataclass(frozen=True, kw_only=True)
class FullAnalysis(Analysis):
    """Its data and findings are the checks' too."""

    outcomes: Sequence[Outcome] = ()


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
    analysis = FullAnalysis(**vars(own), outcomes=judged(game, seed, progress))
    data = {each.check.name: {"ok": each.ok} | each.data for each in analysis.outcomes}
    findings = [*own.findings, *(finding for each in analysis.outcomes for finding in each.findings)]
    return replace(analysis, data=own.data | {"checks": data}, findings=findings) if data else analysis


def judged(game: Game, seed: int = 0, progress: Progress = quietly) -> list[Outcome]:
    if not game.checks:
        return []
    from deckwright.checks.judging import judge  # a game with none needn't load NumPy

    return judge(game.checks, seed, progress)
