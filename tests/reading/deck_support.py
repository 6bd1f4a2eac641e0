"""What the tests of a deck's source share."""

from deckwright import load
from deckwright.core.located import to_plain

SHEET = "Title,Type,Cost,Qty\nAxe,item,1,2\nFox,beast,2,\nZap,Spell,3,3\n"


def decks(*lines):
    """For a plain game's game.yaml, in which the first deck is then on line 5."""
    return {"+game.yaml": "decks:\n" + "".join(f"  {line}\n" for line in lines)}


def entries(folder, deck="cards"):
    return to_plain(load(folder).content.entries[deck])


def printed(folder, field="name"):
    """Each plain deck's copies, by one field."""
    return {
        deck.name: [piece.fields[field] for piece in deck.pieces for _ in range(piece.count)]
        for deck in load(folder).decks()
    }


def layout(text):
    return f"shapes:\n  - {{type: text, text: '{text}', x: 5, y: 5, w: 50, h: 30}}\n"


def said(result):
    return " ".join(f"{finding.message} {finding.remedy}" for finding in result.findings)
