"""A deck of phone photographs: its PDF, its exports, and its preview."""

import io
import sys
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import games
from benchmarks.desk import time_preview
from benchmarks.measure import HERE, Bench, deckwright, in_turns, timed

_CARDS, _SIZE, _SCENES = 300, (4032, 3024), 6
_LAYOUT = """
shapes:
  - {type: image, file: "{{ image }}", fit: cover}
  - {type: box, y: 100% - 16, fill: "#00000099"}
  - {type: text, text: "{{ name }}", x: 5, y: 100% - 14, w: 100% - 10, h: 9, colour: white, size: 14}
"""


def photos(bench: Bench) -> None:
    out = bench.scratch / "out"
    for count, most in ((36, 1), (_CARDS, 0.55)):
        game = _deck(bench.scratch / f"photos-{count}", count)
        script = partial(timed, sys.executable, HERE / "bare_pillow.py", game, bench.scratch / "reduced")
        home, ratio = in_turns(partial(deckwright, "pdf", game, "--out", out), script, 3)
        each = (out / game.name / "cards.pdf").stat().st_size / count / 10**6
        bench.row(
            f"`pdf`, {count} photographs of 12 megapixels",
            f"{home}; {ratio:.2f}× the time of a bare Pillow script; {each:.2f} MB a card",
            f"{most}×, 500 MB; 0.8 MB",
            ratio <= most and home.megabytes < 500 and each < 0.8,
        )
    press = deckwright("export", game, "--to", "press", "--out", out)
    each = (out / game.name / "press" / "cards.pdf").stat().st_size / _CARDS / 10**6
    bench.row(
        "`export --to press`, the same",
        f"{press}; {press.seconds / home.seconds:.1f}× the time of `pdf`; {each:.2f} MB a card",
        "3×, 500 MB",
        press.seconds <= 3 * home.seconds and press.megabytes < 500,
    )
    run = deckwright("export", game, "--to", "png", "--out", out)
    bench.row(
        "`export --to png`, the same",
        f"{run.seconds:.0f} s, {run.megabytes:.0f} MB, {run.cores:.1f} cores busy",
    )
    edits = [f"Photo {n}" for n in range(1001, 1010)]
    time_preview(bench, "`preview`, the same, after a change of text", game, r"Photo \d+", edits)


def _deck(folder: Path, count: int) -> Path:
    """Every second file is turned by EXIF. No two are alike, though few scenes are made."""
    cards = [{"name": f"Photo {n}", "image": f"{n}.jpg"} for n in range(count)]
    games.write(folder, {"rules": "none"}, cards=cards)
    (folder / "layouts").mkdir()
    (folder / "layouts" / "card.yaml").write_text(_LAYOUT)
    scenes = [_scene(seed) for seed in range(_SCENES)]
    for n in range(count):
        scene = scenes[n % _SCENES]
        (folder / f"{n}.jpg").write_bytes(scene[:2] + b"\xff\xfe\0\6" + b"%04d" % n + scene[2:])  # a comment
    return folder


def _scene(seed: int) -> bytes:
    """Detail at every scale, and grain, so that it packs as a photograph does: into about 3 MB."""
    chance, total = np.random.default_rng(seed), np.full((*_SIZE[::-1], 3), 128, "float32")
    for cell, depth, bands in ((500, 40, 3), (100, 22, 3), (20, 14, 1), (5, 9, 1), (1, 3, 1)):
        noise = chance.normal(0, depth, (bands, _SIZE[1] // cell, _SIZE[0] // cell)).astype("float32")
        total += np.dstack([Image.fromarray(band).resize(_SIZE) for band in noise])
    exif = Image.Exif()
    exif[0x0112] = 6 if seed % 2 else 1
    Image.fromarray(total.clip(0, 255).astype("uint8")).save(
        file := io.BytesIO(), "JPEG", quality=90, exif=exif
    )
    return file.getvalue()
