"""`make clean`: remove our outputs and the caches.

It needs no environment, and spares files that aren't ours.
"""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "authoring"))

from deckwright.core.outputs import is_ours  # noqa: E402

for path in sorted((ROOT / "output").rglob("*"), reverse=True):
    if is_ours(path):
        path.unlink()
    elif path.is_dir():
        with suppress(OSError):  # it still holds something
            path.rmdir()
for cache in (".hypothesis", ".import_linter_cache", ".mypy_cache", ".pytest_cache", ".ruff_cache"):
    shutil.rmtree(ROOT / cache, ignore_errors=True)
