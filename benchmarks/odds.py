"""Time a designer's own checks: what their odds add to `check`, and what a fix adds to that."""

import json
import random
from functools import partial
from itertools import product

from benchmarks.measure import Bench, Timing, deckwright

_TAGS = "abcde"
_FLUSH, _STRAIGHT = {"same": "suit", "min": 5}, {"run": "rank", "min": 5}
_NO_FLUSH, _NO_STRAIGHT = {"same": "suit", "max": 4}, {"run": "rank", "max": 4}
_POKER_HANDS = [
    [_FLUSH, _STRAIGHT],
    [_FLUSH, _NO_STRAIGHT],
    [_NO_FLUSH, _STRAIGHT],
    [_NO_FLUSH, _NO_STRAIGHT, {"same": "rank", "max": 1}],
    *(
        [{"same": "rank", "count": a}, {"different": "rank", "count": b}]
        for a, b in ((4, 2), (3, 2), (3, 3), (2, 3), (2, 4))
    ),
]


def odds(bench: Bench) -> None:
    """Add a row for each of two hard draws, for a hard roll, and for sets, runs and rerolls."""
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
    _time_patterns(bench, chance)


def _time_patterns(bench: Bench, chance: random.Random) -> None:
    """Add a row for the slowest poker hand, for five alike, and for the slowest of some pairs of patterns."""
    pack = [
        {"name": f"{r}{s}", "rank": [1, 14] if r == 1 else r, "suit": s} for r in range(1, 14) for s in "cdhs"
    ]
    hands = [{"draw": 5, "want": wants} for wants in _POKER_HANDS]
    _time_slowest(bench, "the slowest of nine poker hands", "cards", pack, hands)
    five = {"roll": {"d6": 5}, "rerolls": 2, "want": [{"same": "value", "min": 5}]}
    _time_slowest(
        bench, "five alike in three throws", "dice", [{"name": "d6", "faces": [*range(1, 7)]}], [five]
    )
    cards = [{"name": f"c{n}", "a": chance.randint(1, 20), "b": chance.randint(1, 10)} for n in range(100)]
    first, second = (
        [
            {"same": key, "min": 3},
            {"different": key, "min": 6},
            {"run": key, "min": 3},
            {"sum": key, "keep": 4, "min": least},
        ]
        for key, least in (("a", 55), ("b", 28))
    )
    pairs = [{"draw": 7, "want": list(wants)} for wants in product(first, second)]
    _time_slowest(bench, "7 of 100 cards, the slowest of 16 pairs of patterns", "cards", cards, pairs)


def _random_face(chance: random.Random) -> dict:
    return {
        "hit": chance.randint(0, 4),
        "block": chance.randint(0, 3),
        "icon": chance.choice(["star", "eye", "leaf"]),
    }


def _run_check(bench: Bench, kind: str, entries: list[dict], *checks: dict, times: int = 5) -> Timing:
    folder = bench.scratch / "odds"
    folder.mkdir(exist_ok=True)
    (folder / "deck.json").write_text(json.dumps(entries))
    settings = {"format": 1, "rules": "none", "title": "Odds", "decks": {"deck": {"kind": kind}}}
    (folder / "game.yaml").write_text(json.dumps(settings | {"checks": checks}))
    return deckwright("check", folder, "--format", "json", times=times, status=None)


def _time_slowest(bench: Bench, what: str, kind: str, entries: list[dict], checks: list[dict]) -> None:
    """Time each check by itself, and report the slowest against the same deck with no check."""
    bare = _run_check(bench, kind, entries)
    runs = [_run_check(bench, kind, entries, check | {"name": "x"}, times=3) for check in checks]
    is_sampled = any(run.json["games"][0]["analysis"]["checks"]["x"]["sampled"] for run in runs)
    slowest = max(runs, key=lambda run: run.seconds)
    more = slowest.seconds - bare.seconds
    bench.row(
        f"`check`, odds of {what}",
        f"{slowest}; {'sampled' if is_sampled else 'exact'} odds add {more:.1f} s",
        "1 s for the odds",
        not is_sampled and slowest.seconds - bare.seconds < 1,
    )


def _time_check(bench: Bench, what: str, kind: str, entries: list[dict], check: dict) -> None:
    """Time one deck with no check, with the check only measured, and with it failing."""
    run = partial(_run_check, bench, kind, entries)
    bare, measured = run(), run(check | {"name": "x"})
    answer = measured.json["games"][0]["analysis"]["checks"]["x"]
    failing = run(check | {"name": "x", "odds": {"min": round(answer["odds"] + 0.05, 3)}})
    fixed = any(finding.get("fixes") for finding in failing.json["games"][0]["findings"])
    more = [each.seconds - bare.seconds for each in (measured, failing)]
    bench.row(
        f"`check`, odds of {what}",
        f"{measured}; {'sampled' if answer['sampled'] else 'exact'} odds add {more[0]:.1f} s, "
        f"and {more[1]:.1f} s with {'a' if fixed else 'no'} fix",
        "1 s for the odds",
        not answer["sampled"] and measured.seconds - bare.seconds < 1,
    )
