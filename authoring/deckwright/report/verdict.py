"""Whether the game works, the few things most worth changing, and its findings grouped by code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.analysis import FullAnalysis
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.statistics import find_uneven_seats
from deckwright.core.wording import capitalise, counted, listed, percent
from deckwright.project.findings import load_catalogue
from deckwright.project.game import Game
from deckwright.report.gallery import CardIndex, GalleryCard
from deckwright.rules.interface import Advice, Record

_MOST_SHOWN = 5
_UNGROUPED_CODES = ("failed-check",)  # codes whose findings have nothing else in common


@dataclass(frozen=True)
class LinkedFinding:
    """A finding, with the cards that it is about."""

    anchor: str
    finding: Finding
    cards: Sequence[GalleryCard]


@dataclass(frozen=True)
class FindingGroup:
    """The findings of one severity and code."""

    anchor: str
    severity: str
    code: str
    meaning: str
    is_about_play: bool  # from the analysis; the rest are about the files and their printing
    items: Sequence[LinkedFinding]


@dataclass(frozen=True)
class Recommendation:
    """One thing worth changing."""

    kind: str  # error, warning or advice
    title: str
    evidence: str
    remedy: str
    cards: Sequence[GalleryCard]
    at: Location | None = None
    group: FindingGroup | None = None  # of more like it

    @property
    def more_cards(self) -> list[GalleryCard]:
        """The cards that the rest of its group is about."""
        firsts = (item.cards[0] for item in (self.group.items[1:] if self.group else ()) if item.cards)
        return list({card.anchor: card for card in firsts}.values())


@dataclass(frozen=True)
class GameVerdict:
    """What the top of the report says."""

    tone: str  # good, doubt or bad
    headline: str
    grounds: str
    steps: Sequence[Recommendation]
    steps_left_out: int


def group_findings(
    findings: Sequence[Finding], analysis: FullAnalysis, index: CardIndex
) -> list[FindingGroup]:
    """Group findings by code: errors before warnings, and play before print in the analysis's order."""
    ranks = {(each.code, each.at): rank for rank, each in enumerate(analysis.findings)}
    entries = {outcome.check.typed.at: outcome.entries for outcome in analysis.outcomes}
    alike = dict[tuple[str, str], list[Finding]]()
    for finding in sorted(findings, key=lambda each: ranks.get((each.code, each.at), len(ranks))):
        alike.setdefault((finding.severity, finding.code), []).append(finding)
    codes = load_catalogue() if alike else {}
    groups = []
    for (severity, code), some in alike.items():
        anchor = f"{severity}-{code}"
        items = [
            LinkedFinding(f"{anchor}-{number}", each, index.find_for_finding(each, entries.get(each.at, ())))
            for number, each in enumerate(some, 1)
        ]
        meaning = codes[code].meaning if code in codes else ""
        groups.append(FindingGroup(anchor, severity, code, meaning, (code, some[0].at) in ranks, items))
    return sorted(groups, key=lambda group: group.severity != "error")


def index_by_card(groups: Sequence[FindingGroup]) -> dict[str, list[LinkedFinding]]:
    """Return the findings by the anchor of the card that each is about."""
    found = dict[str, list[LinkedFinding]]()
    for item in (item for group in groups for item in group.items):
        if item.cards and item.cards[0].piece.at == item.finding.subject:
            found.setdefault(item.cards[0].anchor, []).append(item)
    return found


def collect_advice(game: Game, analysis: FullAnalysis, played: Record | None) -> Iterator[Advice]:
    """Yield advice on unfair seats in the simulation `played`, then the rules' own."""
    if played and any(seats := find_uneven_seats(played)):
        shares = (f"seat {n} wins {percent(played['win_share'][n]['value'])}" for each in seats for n in each)
        yield Advice(
            "Where a player sits decides too many games",
            f"In the bots' games {listed(shares)}, where {percent(1 / played['players'])} would be fair.",
            "Have players take turns to begin, or give the weaker seats a head start.",
        )
    if (analyser := game.plugin.analyser) and analyser.advise:
        yield from analyser.advise(game.model, analysis.data, played)


def reach_verdict(
    game: Game | None,
    analysis: FullAnalysis | None,
    groups: Sequence[FindingGroup],
    advice: Sequence[Advice],
    index: CardIndex,
) -> GameVerdict:
    """Sum the game up, and rank what to change. `analysis` is None if its files have errors."""
    # What is wrong with the play goes before a warning about the print.
    minor = [group for group in groups if group.severity == "warning" and not group.is_about_play]
    steps = [step for group in groups[: len(groups) - len(minor)] for step in _recommend(group)]
    for each in advice:
        cards = index.find_by_ids(each.deck, each.ids)
        step = Recommendation("advice", each.title, each.evidence, each.remedy, cards)
        steps.insert(0 if each.is_cause else len(steps), step)
    steps += [step for group in minor for step in _recommend(group)]
    tone, headline, grounds = _judge(game, analysis, groups, len(steps))
    if tone != "bad" and any(each.is_cause for each in advice):
        headline = "The game can be played, but not well."
    return GameVerdict(tone, headline, grounds, steps[:_MOST_SHOWN], len(steps[_MOST_SHOWN:]))


def _recommend(group: FindingGroup) -> Iterator[Recommendation]:
    apart = group.code in _UNGROUPED_CODES
    more = None if apart or len(group.items) == 1 else group
    for item in group.items if apart else group.items[:1]:
        finding, title = item.finding, capitalise(item.finding.message)
        yield Recommendation(group.severity, title, "", finding.remedy, item.cards, finding.at, more)


def _judge(
    game: Game | None, analysis: FullAnalysis | None, groups: Sequence[FindingGroup], steps: int
) -> tuple[str, str, str]:
    """Return the verdict's tone, headline and grounds."""
    errors = [group for group in groups if group.severity == "error"]
    if not (game and analysis):
        number = counted(sum(len(group.items) for group in errors), "error")
        return "bad", "The game can't be checked yet.", f"Its files have {number}, so nothing is proved."
    if any(group.is_about_play for group in errors):
        return "bad", "The game doesn't work yet.", ""
    if errors:
        return "bad", "The game can't be printed yet.", ""
    but = f", but {counted(steps, 'thing is', 'things are')} worth changing." if steps else "."
    checks = [each for each in analysis.outcomes if each.wanted]
    if not analysis.proved or any(each.findings for each in checks):
        return "doubt", f"The game prints{but}", "It isn't proved that all of it can be played."
    if game.plugin.analyser:
        return "doubt" if steps else "good", f"The game works{but}", ""
    if checks:
        grounds = "Deckwright doesn't know its rules, so that is all that is proved."
        return "doubt" if steps else "good", f"The game passes its checks{but}", grounds
    grounds = "Whether it plays well is untested: no check says what must hold."
    return "doubt", f"The game prints{but}", grounds
