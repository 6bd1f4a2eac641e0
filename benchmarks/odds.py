"""Time a designer's own checks: what their odds add to `check`, and what a fix adds to that."""

import json
import random

from benchmarks.measure import Bench, deckwright

_TAGS = "abcde"


def odds(bench: Bench) -> None:
    """Add a row for each of two hard draws, and for a hard roll."""
    chance = random.Random(1)
    cards = [{"name": f"c{n}"} | {tag: chance.choice("yn") for tag in _TAGS} for n in range(60)]
    dice = [
        {"name": f"d{sides}", "faces": [_random_face(chance) for _ in range(sides)], "count": 5}
        for sides in (6, 8, 12, 20)
    ]
    for size in (7, 30):
        wants = [{"where": {tag: "y"}, "min": size // 2 - 1, "max": size // 2 + 2} for tag in _TAGS]
        _time_check(
            bench,
            f"{size} of 60 cards, five overlapping wants",
            "cards",
            cards,
            {"draw": size, "want": wants},
        )
    wants = [{"sum": "hit", "min": 40}, {"sum": "block", "min": 25, "max": 35}]
    wants.append({"where": {"icon": "star"}, "min": 5})
    _time_check(bench, "twenty dice, two sums and a count", "dice", dice, {"roll": "all", "want": wants})


def _random_face(chance: random.Random) -> dict:
    return {
        "hit": chance.randint(0, 4),
        "block": chance.randint(0, 3),
        "icon": chance.choice(["star", "eye", "leaf"]),
    }


def _time_check(bench: Bench, what: str, kind: str, entries: list[dict], check: dict) -> None:
    """Time one deck with no check, with the check only measured, and with it failing."""

    def run(*checks: dict):
        folder = bench.scratch / "odds"
        folder.mkdir(exist_ok=True)
        (folder / "deck.json").write_text(json.dumps(entries))
        settings = {"format": 1, "rules": "none", "title": "Odds", "decks": {"deck": {"kind": kind}}}
        (folder / "game.yaml").write_text(json.dumps(settings | {"checks": checks}))
        return deckwright("check", folder, "--format", "json", times=5, status=None)

    bare, measured = run(), run(check | {"name": "x"})
    answer = measured.json["games"][0]["analysis"]["checks"]["x"]
    failing = run(check | {"name": "x", "odds": {"min": round(answer["odds"] + 0.05, 3)}})
    fixed = any(finding.get("fixes") for finding in failing.json["games"][0]["findings"])
    more = [(each.seconds - bare.seconds) / bench.yardstick.seconds for each in (measured, failing)]
    bench.row(
        f"`check`, odds of {what}",
        f"{bench.cost(measured)}; {'sampled' if answer['sampled'] else 'exact'} odds add {more[0]:.1f}×, "
        f"and {more[1]:.1f}× with {'a' if fixed else 'no'} fix",
        "1 s for the odds",
        not answer["sampled"] and measured.seconds - bare.seconds < 1,
    )
