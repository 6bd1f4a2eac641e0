"""Bind the checks in game.yaml to the decks that they look at."""

from collections.abc import Mapping
from functools import cache

from deckwright.checks.model import Check
from deckwright.checks.piles import Die, Pile, make_deck_pile, make_face_pile
from deckwright.checks.reading import CheckReader
from deckwright.core.errors import collect_errors
from deckwright.core.findings import Finding, error, has_hit_limit
from deckwright.core.located import Map, get_originals
from deckwright.core.wording import quoted
from deckwright.formats.coercion import copy_with
from deckwright.project.game import Game
from deckwright.project.sources import DeckSource
from deckwright.rules.interface import Content


def read_checks(game: Game, records: list[Map], findings: list[Finding]) -> list[Check]:
    """Bind each check in game.yaml to the entries of its deck. The game must be otherwise valid."""
    list_decks = cache(game.decks)

    @cache
    def find_faces(pile: Pile) -> tuple[Pile, list[Die]]:
        return make_face_pile(pile, (piece for deck in list_decks() for piece in deck.pieces))

    reader = CheckReader(make_piles(game.content, game.sources), find_faces)
    by_name: dict[str, Map] = {}
    checks = []
    for record in records:
        if (first := by_name.setdefault(record["name"], record)) is not record:
            message = f"the check on line {first.at.line} is called {quoted(record['name'])} too"
            findings.append(error("duplicate-id", record.where("name"), message, "Rename one."))
        with collect_errors(findings, record.at):
            checks.append(reader.read(record, findings))
        if has_hit_limit(findings):
            break
    return checks


def make_piles(content: Content, sources: Mapping[str, DeckSource]) -> dict[str, Pile]:
    """Return each deck as a pile that checks can draw from."""
    piles = {}
    for name, source in sources.items():
        maxima = (schema.get("maximum") for schema in source.record.field("count").schemas)
        most_copies = min((int(most) for most in maxima if isinstance(most, int | float)), default=None)
        # An edition's cards are those of the first, whatever it calls their types.
        entries = content.entries[name]
        originals = (
            copy_with(each, (each | own).items()) if (own := get_originals(each)) else each
            for each in entries
        )
        piles[name] = make_deck_pile(name, copy_with(entries, originals), source.defaults, most_copies)
    return piles
