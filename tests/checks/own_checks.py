"""Build games with checks, and find their odds by listing every hand or roll."""

import json
from fractions import Fraction
from itertools import combinations, product

import deckwright
from support import PLAIN, make_game


def checked(folder, checks, **decks):
    """Write a game and check it. Checks and decks are YAML or data; a deck with faces is of dice."""
    kinds = {name: {"kind": "dice"} if "faces" in str(deck) else {} for name, deck in decks.items()}
    typed = checks if isinstance(checks, str) else "".join(f"\n  - {json.dumps(each)}" for each in checks)
    files = {
        f"{name}.yaml": deck if isinstance(deck, str) else json.dumps(deck) for name, deck in decks.items()
    }
    files["game.yaml"] = f"{PLAIN}decks: {json.dumps(kinds)}\nchecks: {typed}\n"
    return deckwright.check(make_game(folder, files=files))


def _keeps(where, thing):
    def has(field, wanted):
        if isinstance(wanted, dict):
            return field in thing and wanted.get("min", -99) <= thing[field] <= wanted.get("max", 99)
        return thing.get(field) in (wanted if isinstance(wanted, list) else [wanted])

    return all(has(*pair) for pair in where.items())


def _meets(wants, things):
    def met(want):
        kept = [thing for thing in things if _keeps(want.get("where", {}), thing)]
        total = sum(Fraction(str(each.get(want["sum"], 0))) for each in kept) if "sum" in want else len(kept)
        return Fraction(str(want.get("min", -999))) <= total <= Fraction(str(want.get("max", 999)))

    return all(map(met, wants))


def _share(wants, cases):
    results = [_meets(wants, case) for case in cases]
    return Fraction(sum(results), len(results)) if results else None


def draw_odds(cards, size, wants):
    """Return the share of all hands that meet the wants, or None if there are too few cards."""
    return _share(wants, combinations([card for card in cards for _ in range(card["count"])], size))


def roll_odds(dice, roll, wants):
    """Return the share of all rolls that meet the wants."""
    return _share(wants, product(*(die["faces"] for die in dice for _ in range(roll.get(die["name"], 0)))))


def random_thing(chance):
    """Return random fields for a card or a face."""
    return {
        "type": chance.choice("abc"),
        "cost": chance.randint(0, 3),
        "gold": chance.choice([-1, 0, 0.1, 0.2, 2]),
    }


def random_wants(chance, picks, most=4):
    """Return up to `most` random wants for a hand or roll of `picks` things."""
    wants = []
    for _ in range(chance.randint(1, most)):
        where = chance.choice(
            [{"type": chance.choice("abc")}, {"type": ["a", "b"]}, {"cost": {"max": 1}}, {}]
        )
        field = chance.choice(["", "", "cost", "gold"])
        low = chance.choice([0.3, -1, 1, picks]) if field else chance.randint(0, (picks + 1) // 2)
        ends = chance.choice(
            [{"min": low}, {"max": low + 1}, {"min": low, "max": low + chance.randint(0, 3)}]
        )
        wants.append(({"where": where} if where else {}) | ({"sum": field} if field else {}) | ends)
    return wants
