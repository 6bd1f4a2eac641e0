"""The settings and checks that games with rules have in common."""

from collections.abc import Iterable

from deckwright.core.findings import Finding, error
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.rules.interface import Content
from deckwright.rules.playing import Setup


def read_setup(content: Content, findings: list[Finding]) -> Setup:
    """From the settings `players` and `rounds`."""
    players = content.settings.section("players")
    usual = {"min": 2, "max": 4} | content.defaults.get("players", {})
    most = players.get("max", max(usual["max"], players.get("min", 0)))
    fewest = players.get("min", min(usual["min"], most))
    if fewest > most:
        message = f"the fewest players ({fewest}) are more than the most ({most})"
        findings.append(error("out-of-range", players.where("min"), message, "Swap min and max."))
    return Setup(fewest, most, content.setting("rounds") or 1)


def report_repeats(
    code: str,
    what: str,
    names: Iterable[tuple[str, str, Location, Location]],
    findings: list[Finding],
    way_out: str = "",
) -> None:
    """Each name comes as: how it compares, how it was typed, its place, and its entry's place."""
    first: dict[str, Location] = {}
    for key, typed, at, subject in names:
        if key in first:
            message = f"the {what} {quoted(typed)} is already used on line {first[key].line}"
            remedy = f"Rename one, or use count for copies. {way_out}".strip()
            findings.append(error(code, at, message, remedy, subject))
        first.setdefault(key, at)


def winners(totals: Iterable[float]) -> tuple[int, ...]:
    """The seats with the highest total: level totals share the win."""
    scores = list(totals)
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
