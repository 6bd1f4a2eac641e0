"""The settings and checks that games with rules have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from deckwright.core.errors import UsageError
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.rules.interface import Content
from deckwright.words.folding import Folding
from deckwright.words.lexicon import read_word_list


@dataclass(frozen=True)
class Setup:
    fewest: int
    most: int
    rounds: int
    thresholds: Mapping[str, float]
    at: Location

    def require(self, players: int, rounds: int | None) -> int:
        """Refuses a table that the game can't seat; returns the rounds to play."""
        if not self.fewest <= players <= self.most:
            raise UsageError(f"This game is for {self.fewest} to {self.most} players, not {players}.")
        if rounds is not None and rounds < 1:
            raise UsageError("A game has at least one round.")
        return rounds or self.rounds


def read_setup(settings: Map, rounds: int, thresholds: Mapping[str, float], findings: list[Finding]) -> Setup:
    players = settings.section("players")
    most = players.get("max", max(4, players.get("min", 0)))
    fewest = players.get("min", min(2, most))
    if fewest > most:
        message = f"the fewest players ({fewest}) are more than the most ({most})"
        findings.append(error("out-of-range", players.where("min"), message, "Swap min and max."))
    limits = {**thresholds, **settings.section("thresholds")}
    return Setup(fewest, most, settings.get("rounds", rounds), limits, settings.at)


def own_words(content: Content, folding: Folding, findings: list[Finding]) -> list[str]:
    if content.word_file is None:
        return []
    name, text = content.word_file
    return read_word_list(text, name, folding, findings)


def report_repeats(
    code: str, what: str, names: Iterable[tuple[str, str, Location, Location]], findings: list[Finding]
) -> None:
    """Each name comes as: how it compares, how it was typed, its place, and its entry's place."""
    first: dict[str, Location] = {}
    for key, typed, at, subject in names:
        if key in first:
            message = f"the {what} {quoted(typed)} is already used on line {first[key].line}"
            findings.append(error(code, at, message, "Rename one, or use count for copies.", subject))
        first.setdefault(key, at)


def winners(totals: Iterable[float]) -> tuple[int, ...]:
    """The seats with the highest total: level totals share the win."""
    scores = list(totals)
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
