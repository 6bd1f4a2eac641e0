"""What reading, laying out and analysing found, together."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.core.findings import Finding, has_errors
from deckwright.core.wording import counted, listed
from deckwright.project.findings import sifted
from deckwright.project.game import Game
from deckwright.stages.analysing import FullAnalysis
from deckwright.stages.laying_out import Printout


@dataclass(frozen=True)
class Result:
    """What `validate` or `check` found in one game."""

    path: Path
    findings: tuple[Finding, ...]
    analysis: dict[str, Any] | None = None  # as in the JSON output; None unless a valid game was checked
    summary: str = field(default="", compare=False)

    @property
    def ok(self) -> bool:
        """No errors; there may be warnings."""
        return not has_errors(self.findings)

    def to_json(self) -> dict[str, Any]:
        data = {"path": self.path.as_posix(), "findings": [finding.to_json() for finding in self.findings]}
        return data if self.analysis is None else data | {"analysis": self.analysis}


@dataclass(frozen=True)
class Output:
    """The files that were written, and the findings that didn't stop them."""

    files: tuple[Path, ...]
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()  # after a partial run, what its files hold
    out_of_date: tuple[Path, ...] = ()  # earlier outputs that it left, which no longer match the game


def result_of(game: Game, printout: Printout, analysis: FullAnalysis | None) -> Result:
    found = [*game.findings, *printout.findings, *(analysis.findings if analysis else ())]
    findings = sifted(found, game.folder, game.content, [check.typed for check in game.checks])
    if analysis is None:
        return Result(game.path, findings)
    cards = sum(drawn.piece.count for deck in printout.dealt for drawn in deck.pieces)
    others = sum(piece.count for deck in printout.sources for piece in deck.pieces) - cards
    pieces = [counted(cards, "card")] if cards or not others else []
    pieces += [counted(others, "other piece" if cards else "piece")] if others else []
    summary = " ".join(filter(None, [analysis.summary or f"{listed(pieces)}.", analysis.checks_summary]))
    return Result(game.path, findings, analysis.data, summary)
