"""`generate` and `tune`, judged by a `check` with a seed of its own."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import EARLIER, Bench, Timing, deckwright, in_turns


def _analyse(game: Path) -> dict:
    return deckwright("check", game, "--format", "json", "--seed", 12345).json["games"][0]["analysis"]


def design(bench: Bench) -> None:
    """Time `generate` and `tune`, and measure the games that they make."""
    made = bench.scratch / "generated"

    def generate(run: Callable[..., Timing]) -> Timing:
        shutil.rmtree(made, ignore_errors=True)
        return run("generate", bench.dice_t, "--count", 50, "--target", 0.5, "--out", made)

    run, ratio = in_turns(partial(generate, deckwright), partial(generate, bench.run_earlier), 3)
    generate(deckwright)
    hands = _analyse(made)["hands"]
    met = ratio <= 0.7 and abs(hands["odds"] - 0.5) <= 0.03 and hands["possible"] >= 0.95
    result = f"{run}; {ratio:.2f}× the time of {EARLIER}"
    result += f"; odds {hands['odds']:.3f}, possible {hands['possible']:.3f}"
    bench.row("`generate` 50 crosswords for odds of 0.5", result, "0.7×; ±0.03, 0.95", met)

    run = deckwright("tune", bench.dice_t, "--out", made := bench.scratch / "tuned-dice")
    before, after = (_analyse(game)["hands"]["odds"] for game in (bench.dice_t, made))
    result = f"{before:.2f} to {after:.2f}; {run}"
    bench.row("`tune` random dice: `hands.odds`", result, "0.44", after >= 0.44)

    run = deckwright("tune", bench.tidbit, "--out", made := bench.scratch / "tuned-tiles")
    before, after = (
        min(theme["playable"] for theme in _analyse(game)["themes"].values()) for game in (bench.tidbit, made)
    )
    result = f"{before:.2f} to {after:.2f}; {run}"
    bench.row("`tune` tiles: the worst theme", result, "0.95", after >= 0.95)
