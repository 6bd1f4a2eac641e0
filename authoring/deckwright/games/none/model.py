"""Plain decks, built from their files."""

from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import CARDS, size
from deckwright.core.located import Map, Seq
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import quoted
from deckwright.rules.interface import Content
from deckwright.rules.setup import report_repeats

_ALWAYS = {"name": "", "text": "", "image": "", "back": ""}  # the built-in layout's fields


def files(settings: Map) -> dict[str, str]:
    return dict.fromkeys(settings.section("decks") or ["cards"], "deck")


def build(content: Content, findings: list[Finding]) -> list[Deck]:
    settings = content.settings.section("decks")
    decks = [_deck(name, cards, settings.section(name), findings) for name, cards in content.entries.items()]
    if content.damaged.isdisjoint(content.entries) and not any(deck.pieces for deck in decks):
        at = next(iter(content.entries.values())).at
        findings.append(
            error("deck-too-small", at, "there are no cards to print", "Give some a count above 0.")
        )
    return decks


def _looks_like_count(key: str) -> bool:
    return len(key) == len("count") and key != "count" and sorted(key.lower()) == sorted("count")


def _deck(name: str, cards: Seq, settings: Map, findings: list[Finding]) -> Deck:
    ids = [
        (str(card["id"]), str(card["id"]), card.where("id"), card.at)
        for card in cards
        if card.get("id", "") != ""
    ]
    report_repeats("duplicate-id", "id", ids, findings)
    # A layout named with "|" is the first of the names that exists.
    front, back = settings.get("front", f"{name}|card"), settings.get("back", f"{name}-back|card-back")
    taken, pieces = {name for name, *_ in ids}, []
    for number, card in enumerate(cards, 1):
        own = str(card.get("id", ""))
        if not own:
            own = " ".join(str(card.get("name", "")).split()) or f"card-{number}"
            while own in taken:
                own += f"-{number}"
            taken.add(own)
        fields: dict[str, Any] = {**_ALWAYS, "id": own, "count": 1, **card}
        if fields["count"]:
            pieces.append(
                Piece(own, fields, card.at, front=front, back=back, count=fields["count"], typed=card)
            )
    try:
        card_size = size(settings["card"], CARDS) if "card" in settings else None
    except Mistake as mistake:
        card_size = None
        findings.append(mistake.at(settings.where("card")))
    if name.lower() == "game":
        findings.append(
            error("bad-value", settings.at, f"a deck can't be called {quoted(name)}", "Rename it.")
        )
    slips = {key: card for card in reversed(cards) for key in card if _looks_like_count(key)}
    for key, card in slips.items():
        message = f"{quoted(key)} doesn't set the number of copies"
        findings.append(
            warning("unused-field", card.where_key(key), message, 'Did you mean "count"?', card.at)
        )
    optional = frozenset(key for card in cards for key in card)
    title = settings.get("title", name.capitalize())
    return Deck(name, "cards", pieces, size=card_size, title=title, optional=optional)
