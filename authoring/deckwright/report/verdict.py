"""Whether the game works, and the few things most worth changing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.analysis import FullAnalysis
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.statistics import uneven_seats
from deckwright.core.wording import capital, counted, listed, percent
from deckwright.project.findings import catalogue
from deckwright.project.game import Game
from deckwright.report.gallery import Card, Links
from deckwright.rules.interface import Advice, Record

# --- Findings grouped by their code, the weightiest first.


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


# --- Whether the game works, and the few things most worth changing.

_SHOWN = 5
_EACH_ITS_OWN = ("failed-check",)  # codes whose findings have nothing else in common


@dataclass(frozen=True)
class Step:
    kind: str  # error, warning or advice
    title: str
    evidence: str
    remedy: str
    cards: Sequence[Card]
    at: Location | None = None
    group: Group | None = None  # of more like it

    @property
    def more_cards(self) -> list[Card]:
        firsts = (item.cards[0] for item in (self.group.items[1:] if self.group else ()) if item.cards)
        return list({card.anchor: card for card in firsts}.values())


@dataclass(frozen=True)
class Verdict:
    tone: str  # good, doubt or bad
    headline: str
    grounds: str
    steps: Sequence[Step]
    unshown: int  # further steps


def advice_on(game: Game, analysis: FullAnalysis, played: Record | None) -> Iterator[Advice]:
    if played and any(seats := uneven_seats(played)):
        shares = (f"seat {n} wins {percent(played['win_share'][n]['value'])}" for each in seats for n in each)
        yield Advice(
            "Where a player sits decides too many games",
            f"In the bots' games {listed(shares)}, where {percent(1 / played['players'])} would be fair.",
            "Have players take turns to begin, or give the weaker seats a head start.",
        )
    if (analyser := game.plugin.analyser) and analyser.advise:
        yield from analyser.advise(game.model, analysis.data, played)


def verdict_on(
    game: Game | None,
    analysis: FullAnalysis | None,
    groups: Sequence[Group],
    advice: Sequence[Advice],
    links: Links,
) -> Verdict:
    """`analysis` is None for a game whose files have errors."""
    # What is wrong with the play goes before a warning about the print.
    minor = [group for group in groups if group.severity == "warning" and not group.of_play]
    steps = [step for group in groups[: len(groups) - len(minor)] for step in _steps(group)]
    steps += [Step("advice", a.title, a.evidence, a.remedy, links.named(a.deck, a.ids)) for a in advice]
    steps += [step for group in minor for step in _steps(group)]
    return Verdict(*_judged(game, analysis, groups, len(steps)), steps[:_SHOWN], max(0, len(steps) - _SHOWN))


def _steps(group: Group) -> Iterator[Step]:
    apart = group.code in _EACH_ITS_OWN
    for item in group.items if apart else group.items[:1]:
        finding, more = item.finding, None if apart or len(group.items) == 1 else group
        yield Step(group.severity, capital(finding.message), "", finding.remedy, item.cards, finding.at, more)


def _judged(
    game: Game | None, analysis: FullAnalysis | None, groups: Sequence[Group], steps: int
) -> tuple[str, str, str]:
    errors = [group for group in groups if group.severity == "error"]
    if not (game and analysis):
        number = counted(sum(len(group.items) for group in errors), "error")
        return "bad", "The game can't be checked yet.", f"Its files have {number}, so nothing is proved."
    if any(group.of_play for group in errors):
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
    return (
        "doubt",
        f"The game prints{but}",
        "Whether it plays well is untested: no check says what must hold.",
    )
