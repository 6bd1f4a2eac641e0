"""Plain decks, built from their files."""

from typing import Any

from deckwright.core.advice import column_line
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.lengths import CARDS, Size, size
from deckwright.core.located import Map, Seq
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import quoted
from deckwright.games.none.columns import read_columns, unread_counts
from deckwright.rules.interface import Content, Printed
from deckwright.rules.setup import report_repeats

_ALWAYS = {"name": "", "text": "", "image": "", "back": ""}  # the built-in layout's fields


def files(settings: Map) -> dict[str, str]:
    return dict.fromkeys(settings.section("decks") or ["cards"], "deck")


def build(content: Content, findings: list[Finding]) -> list[Deck]:
    settings = content.settings.section("decks")
    decks = [
        _deck(name, cards, settings.section(name), content.printed, findings)
        for name, cards in content.entries.items()
    ]
    if content.damaged.isdisjoint(content.entries) and not any(deck.pieces for deck in decks):
        at = next(iter(content.entries.values())).at
        findings.append(
            error("deck-too-small", at, "there are no cards to print", "Give some a count above 0.")
        )
    return decks


def _deck(name: str, cards: Seq, settings: Map, layouts: Printed, findings: list[Finding]) -> Deck:
    ids = [
        (str(card["id"]), str(card["id"]), card.where("id"), card.at)
        for card in cards
        if card.get("id", "") != ""
    ]
    way_out = f"If cards may share it, write {column_line(name, 'id', 'none')}."
    report_repeats("duplicate-id", "id", ids, findings, way_out)
    # A layout named with "|" is the first of the names that exists.
    front, back = settings.get("front", f"{name}|card"), settings.get("back", f"{name}-back|card-back")
    own_front, own_back = (
        next((layouts[n] for n in side.split("|") if n in layouts), None) for side in (front, back)
    )
    columns = read_columns(cards, settings)
    findings += unread_counts(name, cards, columns, {*(own_front or ()), *(own_back or ())})
    # A column that is freed from its role may be printed by that name, but never by a built-in layout.
    built_in = {field for field in _ALWAYS if (own_back if field == "back" else own_front) is None}
    lent = {field: key for field, key in columns.displaced.items() if field in columns.freed - built_in}
    # The others are told from our fields of the same names by their exact spelling.
    exact = {each for pair in columns.displaced.items() - lent.items() for each in pair}
    blanks = _ALWAYS | dict.fromkeys(columns.displaced.values(), "")
    taken, pieces = {name for name, *_ in ids}, []
    for number, card in enumerate(cards, 1):
        own = str(card.get("id", ""))
        if not own:
            own = " ".join(str(card.get("name", "")).split()) or f"card-{number}"
            while own in taken:
                own += f"-{number}"
            taken.add(own)
        fields: dict[str, Any] = {**blanks, "id": own, "count": 1, **card}
        if count := fields["count"]:
            fields.update((field, fields[key]) for field, key in lent.items())
            typed = columns.without_used(card)
            pieces.append(Piece(own, fields, card.at, front=front, back=back, count=count, typed=typed))
    if name.lower() == "game":
        findings.append(
            error("bad-value", settings.at, f"a deck can't be called {quoted(name)}", "Rename it.")
        )
    optional, title = frozenset(columns.firsts.keys() - exact), settings.get("title", name.capitalize())
    return Deck(name, "cards", pieces, size=_size(settings, findings), title=title, optional=optional)


def _size(settings: Map, findings: list[Finding]) -> Size | None:
    try:
        return size(settings["card"], CARDS) if "card" in settings else None
    except Mistake as mistake:
        findings.append(mistake.at(settings.where("card")))
        return None
