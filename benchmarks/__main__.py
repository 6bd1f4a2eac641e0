import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import checking, designing, desk, odds, photos, printing, solving
from benchmarks.measure import Bench
from deckwright.core.shipped import PACKAGE

PARTS = {
    "starters": checking.starters,
    "check": checking.check,
    "odds": odds.odds,
    "scale": checking.scale,
    "words": checking.words,
    "solve": solving.solve,
    "simulate": checking.simulate,
    "pdf": printing.pdf,
    "sheet": printing.sheet,
    "pieces": printing.pieces,
    "press": printing.press,
    "editions": checking.editions,
    "photos": photos.photos,
    "ink": printing.ink,
    "design": designing.design,
    "desk": desk.desk,
}

wanted = list(dict.fromkeys(sys.argv[1:] or PARTS))
if unknown := set(wanted) - set(PARTS):
    sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
# As pip does on installing. Under PYTHONDONTWRITEBYTECODE a checkout would be compiled again in every run.
compileall.compile_dir(PACKAGE, quiet=1)
with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(Path(scratch))
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores.\n")
    print("| measure | result | target | |\n| --- | --- | --- | --- |")
    for name in wanted:
        PARTS[name](bench)
