"""Many cards, against Typst; every kind of piece; and the ink that --low-ink saves."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2

from benchmarks import games
from benchmarks.measure import HERE, Bench, deckwright, in_turns, timed
from deckwright.core.shipped import CONTENT
from deckwright.layout.text.fonts import FONTS_FOLDER


def pdf(bench: Bench) -> None:
    flags = ("--only", "cards", "--backs", "none", "--out", bench.scratch / "out")
    for count, times, most, megabytes in ((1000, 9, 4, 100), (10_000, 3, 2.5, 300)):
        cards = games.plain(bench.scratch / f"cards-{count}", count)
        typst = partial(
            timed, sys.executable, HERE / "with_typst.py", cards, FONTS_FOLDER, bench.scratch / "typst.pdf"
        )
        run, ratio = in_turns(partial(deckwright, "pdf", cards, *flags), typst, times)
        result = f"{run}; {ratio:.1f}× the time of Typst, which takes {typst().megabytes:.0f} MB"
        met = ratio <= most and run.megabytes <= megabytes
        bench.row(f"`pdf`, {count:,} distinct cards", result, f"{most}×, {megabytes} MB", met)


def press(bench: Bench) -> None:
    out = ("--out", bench.scratch / "out")
    for name, game in (("the plain starter", CONTENT / "plain"), ("1,000 distinct cards", bench.cards)):
        export = partial(deckwright, "export", game, "--to", "press", *out)
        run, ratio = in_turns(export, partial(deckwright, "pdf", game, *out), 3)
        bench.row(f"`export --to press`, {name}", f"{run}; {ratio:.1f}× the time of `pdf`", "3×", ratio <= 3)


def sheet(bench: Bench) -> None:
    file, out = games.sheet(bench.scratch / "spells.csv", 60), ("--out", bench.scratch / "out")
    run, ratio = in_turns(
        partial(deckwright, "pdf", file, *out), partial(deckwright, "pdf", CONTENT / "plain", *out), 7
    )
    bench.row(
        "`pdf`, a lone sheet of 60 cards", f"{run}; {ratio:.2f}× the plain starter's time", "1×", ratio <= 1
    )
    many = deckwright("pdf", games.sheet(bench.scratch / "many.csv", 1000), *out, times=3)
    bench.row("The same, 1,000 cards", many)


def pieces(bench: Bench) -> None:
    """200 cards in two boxes, 300 tokens, 30 dice, 5 boards, 3 pads and a rulebook; then ten times that."""
    small, large = (games.every_kind(bench.scratch / f"kinds-{times}", times) for times in (1, 10))
    for measure, command in (("`pdf`", ["pdf"]), ("`export --to cut`", ["export", "--to", "cut"])):
        turns = [
            [deckwright(*command, game, "--out", bench.scratch / "out") for game in (small, large)]
            for _ in range(3)
        ]
        one, ten = sorted(turns, key=lambda runs: runs[1].seconds / runs[0].seconds)[1]
        ratios = ten.seconds / one.seconds, ten.megabytes / one.megabytes
        bench.row(f"{measure}, 540 distinct pieces of every kind and 12 pages of rules", one)
        result = "{:.1f}× the time, {:.1f}× the memory".format(*ratios)
        bench.row("The same, ten times as many", result, "11×", ratios[0] <= 11)


def ink(bench: Bench) -> None:
    for game in sorted(CONTENT.iterdir()):
        for mode in ("--full-ink", "--low-ink"):
            deckwright("pdf", game, mode, "--out", bench.scratch / mode)
        full, low = (
            _ink(bench.scratch / mode / game.name / "print-and-play.pdf")
            for mode in ("--full-ink", "--low-ink")
        )
        bench.row(
            f"`--low-ink`, all of {game.name}", f"{low / full:.0%} of the ink", "a third", low <= full / 3
        )


def _ink(file: Path) -> int:
    """How far each pixel's red, green and blue are from white, summed at 100 dpi."""
    with pypdfium2.PdfDocument(file) as document:
        return sum(
            int((255 - np.asarray(page.render(100 / 72).to_pil())).sum(dtype=np.int64)) for page in document
        )
