"""Findings grouped by their code, the weightiest first."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.core.findings import Finding
from deckwright.loading.codes import catalogue
from deckwright.report.gallery import Card, Links
from deckwright.stages.analysing import FullAnalysis


@dataclass(frozen=True)
class Item:
    anchor: str
    finding: Finding
    cards: Sequence[Card]


@dataclass(frozen=True)
class Group:
    anchor: str
    severity: str
    code: str
    meaning: str
    of_play: bool  # from the analysis; the rest are about the files and their printing
    items: Sequence[Item]


def grouped(findings: Sequence[Finding], analysis: FullAnalysis, links: Links) -> list[Group]:
    """Errors come before warnings, and play before print. An analysis lists its worst first."""
    ranks = {(each.code, each.at): rank for rank, each in enumerate(analysis.findings)}
    entries = {outcome.check.typed.at: outcome.entries for outcome in analysis.outcomes}
    alike = dict[tuple[str, str], list[Finding]]()
    for finding in sorted(findings, key=lambda each: ranks.get((each.code, each.at), len(ranks))):
        alike.setdefault((finding.severity, finding.code), []).append(finding)
    codes, groups = catalogue() if alike else {}, []
    for (severity, code), some in alike.items():
        anchor = f"{severity}-{code}"
        items = [
            Item(f"{anchor}-{number}", each, links.about(each, entries.get(each.at, ())))
            for number, each in enumerate(some, 1)
        ]
        meaning = codes[code].meaning if code in codes else ""
        groups.append(Group(anchor, severity, code, meaning, (code, some[0].at) in ranks, items))
    return sorted(groups, key=lambda group: group.severity != "error")


def by_card(groups: Sequence[Group]) -> dict[str, list[Item]]:
    """By the anchor of the card that each is about."""
    found = dict[str, list[Item]]()
    for item in (item for group in groups for item in group.items):
        if item.cards and item.cards[0].piece.at == item.finding.subject:
            found.setdefault(item.cards[0].anchor, []).append(item)
    return found
