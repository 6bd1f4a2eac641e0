"""The checks in game.yaml, each bound to the entries of its deck."""

from collections.abc import Callable, Mapping
from functools import cache

from deckwright.checks.model import Check
from deckwright.checks.piles import Die, Pile, deck_pile, face_pile
from deckwright.checks.reading import Reader
from deckwright.core.errors import collecting
from deckwright.core.findings import Finding, error
from deckwright.core.located import Map
from deckwright.core.pieces import Deck
from deckwright.core.wording import quoted
from deckwright.loading.content import past_a_limit
from deckwright.loading.sources import Source
from deckwright.rules.interface import Content


def piles_of(content: Content, sources: Mapping[str, Source]) -> dict[str, Pile]:
    def most_copies(source: Source) -> int | None:
        ends = (schema.get("maximum") for schema in source.record.field("count").schemas)
        return min((int(end) for end in ends if isinstance(end, int | float)), default=None)

    return {
        name: deck_pile(name, content.entries[name], source.defaults, most_copies(source))
        for name, source in sources.items()
    }


def read_checks(
    typed: list[Map], piles: Mapping[str, Pile], decks: Callable[[], list[Deck]], findings: list[Finding]
) -> list[Check]:
    """Of a game that is otherwise valid."""
    decks = cache(decks)

    @cache
    def faces(pile: Pile) -> tuple[Pile, list[Die]]:
        return face_pile(pile, (piece for deck in decks() for piece in deck.pieces))

    reader, checks, first = Reader(piles, faces), [], dict[str, Map]()
    for each in typed:
        if (twin := first.setdefault(each["name"], each)) is not each:
            message = f"the check on line {twin.at.line} is called {quoted(each['name'])} too"
            findings.append(error("duplicate-id", each.where("name"), message, "Rename one."))
        with collecting(findings, each.at):
            checks.append(reader.read(each, findings))
        if past_a_limit(findings):
            break
    return checks
