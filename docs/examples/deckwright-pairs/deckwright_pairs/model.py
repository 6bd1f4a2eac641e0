"""A game of Pairs, built from its files."""

from dataclasses import dataclass

from deckwright.plugin import Content, Finding, Location, error, quoted


@dataclass(frozen=True, eq=False)
class Card:
    id: str
    symbols: tuple[str, ...]
    count: int
    at: Location


@dataclass(frozen=True)
class Pairs:
    cards: tuple[Card, ...]
    jumble: bool
    at: Location  # of game.yaml


def build(content: Content, findings: list[Finding]) -> Pairs:
    # Two of the designer's names for one picture are one symbol on the table.
    pictures, names = content.settings.section("icons"), dict[str, str]()
    cards: dict[str, Card] = {}
    for number, entry in enumerate(content.entries["cards"], 1):
        typed = [name.strip() for name in entry["symbols"]]
        symbols = tuple(names.setdefault(pictures.get(name, name), name) for name in typed)
        card = Card(entry.get("id", f"card-{number}"), symbols, entry.get("count", 1), entry.at)
        if card.id in cards:
            message = f"the id {quoted(card.id)} is already used on line {cards[card.id].at.line}"
            findings.append(error("duplicate-id", entry.where("id"), message, "Rename one.", card.at))
        elif card.count:
            cards[card.id] = card
        for symbol in dict.fromkeys(each for each in symbols if symbols.count(each) > 1):
            message = f"{quoted(card.id)} shows {quoted(symbol)} twice"
            findings.append(error("repeated-symbol", entry.where("symbols"), message, "Change one.", card.at))
    if sum(card.count for card in cards.values()) < 2 and "cards" not in content.damaged:
        at = content.entries["cards"].at
        findings.append(error("deck-too-small", at, "a game needs two cards or more", "Add cards."))
    return Pairs(tuple(cards.values()), content.setting("jumble"), content.settings.at)
