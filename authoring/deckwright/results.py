"""Sum up all that a command found in a game, and what it wrote."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.analysis import FullAnalysis
from deckwright.core.findings import Finding, has_errors
from deckwright.core.pieces import Deck
from deckwright.core.wording import counted, listed
from deckwright.pieces.kinds import FORMS
from deckwright.project.findings import prepare_findings
from deckwright.project.game import Game
from deckwright.project.loose_decks import describe_unprinted


@dataclass(frozen=True)
class Result:
    """What `validate` or `check` found in one game."""

    path: Path
    findings: tuple[Finding, ...]
    analysis: dict[str, Any] | None = None  # as in the JSON output; None unless a valid game was checked
    summary: str = field(default="", compare=False)
    checks: tuple[str, ...] = field(default=(), compare=False)  # a line on what each one counted
    editions: Mapping[str, "Result"] = field(default_factory=dict)  # each one's own, which `findings` take in

    @property
    def ok(self) -> bool:
        """Whether there are no errors. There may be warnings."""
        return not has_errors(self.findings)

    def to_json(self) -> dict[str, Any]:
        """Return it as `--format json` gives it."""
        data: dict[str, Any] = {
            "path": self.path.as_posix(),
            "findings": [each.to_json() for each in self.findings],
        }
        if self.analysis is not None:
            data["analysis"] = self.analysis
        if self.editions:
            data["editions"] = {
                name: {"ok": own.ok, "analysis": own.analysis} for name, own in self.editions.items()
            }
        return data

    def add_editions(self, editions: Mapping[str, "Result"]) -> "Result":
        """Add the other editions' results. A finding that the first doesn't have says whose it is."""

        def identify(finding: Finding) -> Hashable:
            # A message may begin with the card's name, which each edition has its own of.
            return finding.code, finding.at, re.sub('^"[^"]*": ', "", finding.message)

        common, added = set(map(identify, self.findings)), []
        owners: dict[Hashable, dict[str, Finding]] = {}
        for name, result in editions.items():
            for finding in result.findings:
                owners.setdefault(identify(finding), {}).setdefault(name, finding)
        for own in (own for key, own in owners.items() if key not in common):
            finding, *others = own.values()
            whose = f"the {'editions' if others else 'edition'} {listed(own)}"
            added.append(replace(finding, message=f"in {whose}, {finding.message}"))
        return replace(self, findings=(*self.findings, *added), editions=editions)


@dataclass(frozen=True)
class Output:
    """The files that were written, and the findings that didn't stop them."""

    files: tuple[Path, ...]
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()  # after a partial run, what its files hold
    out_of_date: tuple[Path, ...] = ()  # earlier outputs that it left, which no longer match the game


def sum_up(
    game: Game, found: Iterable[Finding], analysis: FullAnalysis | None, decks: Sequence[Deck] = ()
) -> Result:
    """Gather the findings of loading, of laying out (`found`) and of the analysis, less the accepted ones.

    Where the analysis has no summary of its own, the pieces of `decks` are counted for one.
    """
    every = [*game.findings, *game.gaps, *found, *(analysis.findings if analysis else ())]
    findings = prepare_findings(every, game.folder, game.content, [check.typed for check in game.checks])
    if analysis is None:
        return Result(game.path, findings)
    summary = f"{analysis.summary or _count_pieces(decks)} {analysis.checks_summary}".strip()
    if game.folder.is_loose:
        summary = " ".join(
            [summary, *describe_unprinted(game.declared), "With no game.yaml, there are no rules to prove."]
        )
    return Result(
        game.path, findings, analysis.data, summary, tuple(each.describe() for each in analysis.outcomes)
    )


def _count_pieces(decks: Sequence[Deck]) -> str:
    dealt = {form.kind for form in FORMS if form.dealt}
    cards = sum(piece.count for deck in decks if deck.kind in dealt for piece in deck.pieces)
    others = sum(piece.count for deck in decks for piece in deck.pieces) - cards
    if cards and others:
        return f"{listed([counted(cards, 'card'), counted(others, 'other piece')])}."
    return f"{counted(others, 'piece') if others else counted(cards, 'card')}."
