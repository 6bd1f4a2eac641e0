"""Build games with checks, and find their odds by listing every hand or roll."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product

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


def _score(want, things):
    kept = [thing for thing in things if _keeps(want.get("where", {}), thing)]
    if "sum" in want:
        keep = want.get("keep", len(kept))
        amounts = sorted((Fraction(str(each.get(want["sum"], 0))) for each in kept), reverse=keep > 0)
        return sum(amounts[: abs(keep)])
    if not (field := want.get("same") or want.get("different") or want.get("run")):
        return len(kept)
    lists = (
        each[field] if isinstance(each[field], list) else [each[field]] for each in kept if field in each
    )
    held = Counter(value for values in lists for value in values)
    if "run" in want:
        return max((next(n for n in count() if first + n not in held) for first in held), default=0)
    return max(held.values(), default=0) if "same" in want else len(held)


def _meets(wants, things):
    ends = ((Fraction(str(want.get("min", -999))), Fraction(str(want.get("max", 999)))) for want in wants)
    return all(low <= _score(want, things) <= high for want, (low, high) in zip(wants, ends, strict=True))


def _share(wants, cases):
    results = [_meets(wants, case) for case in cases]
    return Fraction(sum(results), len(results)) if results else None


def draw_odds(cards, size, wants):
    """Return the share of all hands that meet the wants, or None if there are too few cards."""
    return _share(wants, combinations([card for card in cards for _ in range(card["count"])], size))


def roll_odds(dice, roll, wants, rerolls=0):
    """Return the share of all rolls that meet the wants, after trying every choice of dice to throw again."""
    rolled = [die["faces"] for die in dice for _ in range(roll.get(die["name"], 0))]

    @cache
    def throw(held, rerolls):
        sides = (
            range(len(faces)) if side is None else [side] for faces, side in zip(rolled, held, strict=True)
        )
        worths = [judge(shown, rerolls) for shown in product(*sides)]
        return Fraction(sum(worths), len(worths))

    @cache
    def judge(shown, rerolls):
        if not rerolls:
            return _meets(wants, [faces[side] for faces, side in zip(rolled, shown, strict=True)])
        return max(throw(held, rerolls - 1) for held in product(*((side, None) for side in shown)))

    return throw((None,) * len(rolled), rerolls)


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


def random_ranked_thing(chance):
    """Return `random_thing` with a rank that may be missing, or an ace's, and a list of tags."""
    rank = chance.choice([{"rank": n} for n in (1, 2, 3, 3, 4, 5, 7, 8, [1, 9])] + [{}])
    return (
        random_thing(chance)
        | rank
        | {"tags": chance.sample(["red", "big", "old", "wet"], chance.randint(1, 2))}
    )


def random_patterns(chance, picks):
    """Return one to three random wants of `same`, `different`, `run` or `keep`, and perhaps a plain one."""
    wants = random_wants(chance, picks, 1) if chance.random() < 0.3 else []
    for _ in range(chance.choice([1, 1, 2, 2, 3])):
        low = chance.randint(0, min(3, picks))
        want = chance.choice(
            [
                {"same": chance.choice(["rank", "type", "tags"])},
                {"different": chance.choice(["cost", "type", "tags"])},
                {"run": chance.choice(["rank", "cost"])},
                {
                    "sum": chance.choice(["cost", "gold"]),
                    "keep": chance.choice([1, -1]) * chance.randint(1, picks),
                },
            ]
        )
        want |= chance.choice(
            [{"min": low + 1}, {"min": low}, {"max": low + 1}, {"min": low, "max": low + 1}]
        )
        wants.append(want | chance.choice([{}, {}, {"where": {"type": ["a", "b"]}}]))
    return wants
