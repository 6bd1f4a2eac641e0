"""A game's pictures by name: each read once, vetted on all cores, and counted against the game's budget."""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.core.tasks import Progress, threads
from deckwright.formats.folder import Folder
from deckwright.layout.art.art import SVG_TIME, Art, OverBudget, Work

# --- Pictures outlive their game, so that after a save the preview reads again only those that changed.

_MOST = 256 * 2**20  # bytes
_LEAST = 2**14  # what a picture is counted as, at least


class _Recent:
    def __init__(self) -> None:
        self._kept, self._held, self._lock = OrderedDict[Hashable, Art](), 0, threading.Lock()

    def __call__(self, what: Hashable, stat: os.stat_result, read: Callable[[], Art]) -> Art:
        """`what` and the file's `stat` tell one picture from another."""
        key = (what, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        settled, art = _has_settled(stat), read()
        with self._lock:
            if settled and key not in self._kept:
                self._kept[key] = art
                self._held += _LEAST + art.work.held
            while self._held > _MOST:
                self._held -= _LEAST + self._kept.popitem(last=False)[1].work.held
        return art


def _has_settled(stat: os.stat_result) -> bool:
    """A file that changes twice within one tick of its clock keeps its time."""
    changed = max(stat.st_mtime_ns, stat.st_ctime_ns)
    tick = 50_000_000 if changed % 10**7 else 2 * 10**9  # some file systems count in seconds
    return abs(time.time_ns() - changed) > tick


remembered = _Recent()


# --- A game's pictures by name: each read once, vetted on all cores, and counted against the game's budget.

_SVG = (".svg", ".svgz")


class _Part(NamedTuple):
    element: str
    in_place: bool


class _PictureBudget:
    """The limits on all of a game's pictures together. Passing one raises OverBudget."""

    def __init__(self) -> None:
        def allow(most: int, message: str) -> Budget:
            remedy = "Scale the largest down, export complex SVGs as PNG, or split the game."
            return Budget(most, refusal=partial(OverBudget, "limit", f"the game's {message}", remedy))

        def allow_total(most: int, what: str) -> Budget:
            return allow(most, f"pictures together have over {most:,} {what}")

        self._pixels = allow_total(limits.GAME_PIXELS, "pixels")
        self._flat_pixels = allow_total(
            limits.GAME_FLAT_PIXELS, f"pixels beyond {limits.PIXELS_A_BYTE} for each byte"
        )
        self._elements = allow_total(
            limits.GAME_SVG_ELEMENTS,
            f"SVG elements, at {limits.CHARACTERS_AN_ELEMENT} characters each at most",
        )
        seconds = f"{limits.GAME_SVG_SECONDS:g} s, and {limits.GAME_SECONDS_AN_SVG:g} s more for each,"
        self.time = allow(
            round(1000 * limits.GAME_SVG_SECONDS), f"SVGs together take over {seconds} to try out"
        )

    def spend(self, work: Work, file_size: int) -> None:
        """Count one more picture."""
        if work.elements:
            self.time.earn(round(1000 * limits.GAME_SECONDS_AN_SVG))
        self._pixels.spend(work.pixels)
        self._flat_pixels.spend(max(0, work.pixels - limits.PIXELS_A_BYTE * file_size))
        self._elements.spend(work.elements)
        self.time.spend(0)

    def require_room(self) -> None:
        """Raise OverBudget if any limit has been passed."""
        self.spend(Work(), 0)

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Count the time that the block spends drawing SVGs."""
        outer = SVG_TIME.set(self.time)
        try:
            yield
        finally:
            SVG_TIME.reset(outer)


class Gallery:
    def __init__(self, folder: Folder, fonts: Sequence[bytes] = ()) -> None:
        self._fonts = fonts  # the game's own, for text in an SVG
        self._folder, self._budget = folder, _PictureBudget()
        self._named: dict[tuple[str, bool], Art | Mistake] = {}
        self._at: dict[tuple[Path, _Part], Art | Mistake] = {}  # one file has endless names
        self._shared: dict[str, Art] = {}  # and one picture may be in many files
        self._pool: Executor | None = None
        self._vetting: dict[Art, Future[None]] = {}

    def get(self, name: str, in_place: bool = False, wait: bool = True) -> Art:
        """Return the picture with this file name. Raises Mistake if it is missing or damaged.

        `icons.svg#sword` is that element alone: cropped to it, or `in_place` on the whole page.
        Within `vetting_in_background`, a caller that needn't `wait` may get one that later proves damaged.
        """
        if (key := (name, in_place)) not in self._named:
            try:
                self._named[key] = self._find(name, in_place)
            except Mistake as mistake:
                self._named[key] = mistake
        found = self._named[key]
        if isinstance(found, Mistake):
            raise found.with_traceback(None)
        if "fault" not in found.known:
            self._budget.time.spend(0)
            if wait or not self._pool:
                self._vet(found)
            elif found not in self._vetting:
                self._vetting[found] = self._pool.submit(self._vet, found)
        # One that is vetted in the background is reported afterwards, however soon its thread ends.
        if found.fault and (wait or found not in self._vetting):
            raise found.fault.with_traceback(None)
        return found

    @contextmanager
    def vetting_in_background(self, progress: Progress) -> Iterator[list[Art]]:
        """Vet pictures on other threads during the block. After it, the list has the damaged ones."""
        damaged: list[Art] = []
        try:
            with threads() as self._pool:
                yield damaged
                for done, future in enumerate(self._vetting.values()):
                    progress("Checking pictures", done, len(self._vetting))
                    future.result()
            damaged += [art for art in self._vetting if art.fault]
        finally:
            self._pool, self._vetting = None, {}

    def count(self, art: Art, ink: str = "") -> None:
        """One that is no file; or a picture in another colour, which is drawn anew and so counts anew."""
        if art.key + ink not in self._shared:
            self._budget.spend(art.work, art.work.pixels)
            self._shared[art.key + ink] = art

    def _find(self, name: str, in_place: bool) -> Art | Mistake:
        file, _, element = name.rpartition("#")
        if not file.lower().endswith(_SVG) or self._is_file(name):
            file, element = name, ""
        path, part = self._folder.resolve(file), _Part(element, in_place and bool(element))
        self._folder.opened.add(file)
        if (path, part) not in self._at:
            try:
                self._at[path, part] = self._admit(file, part, path)
            except Mistake as mistake:
                self._at[path, part] = mistake
        return self._at[path, part]

    def _is_file(self, name: str) -> bool:
        with suppress(Mistake):
            return bool(self._folder.resolve(name))
        return False

    def _admit(self, file: str, part: _Part, path: Path) -> Art:
        self._budget.require_room()
        read = partial(self._read, file, part, path)
        try:
            stat = path.stat()
        except OSError:  # reading says why
            return read()
        art = remembered((path, file, part, *self._fonts), stat, read)
        if art.key not in self._shared:
            self._budget.spend(art.work, stat.st_size)
            self._shared[art.key] = art
            if isinstance(art.fault, OverBudget):  # of an earlier load, which had other pictures
                del art.known["fault"]
        return self._shared[art.key]

    def _read(self, file: str, part: _Part, path: Path) -> Art:
        data, shown = self._folder.read(file, limits.ASSET_BYTES), self._folder.shown(file)
        if not file.lower().endswith(_SVG):
            from deckwright.layout.art.bitmaps import read_bitmap

            return replace(read_bitmap(data, file, path), file=shown)
        from deckwright.layout.art.svg.reading import read_svg

        with self._budget.timing():
            return replace(read_svg(data, file, part.element, self._fonts, part.in_place), file=shown)

    def _vet(self, art: Art) -> None:
        """Read the whole picture, and note its fault, or that it has none."""
        try:
            self._budget.time.spend(0)
            with self._budget.timing():
                art.vet()
            art.known["fault"] = None
        except Mistake as mistake:
            art.known["fault"] = mistake
