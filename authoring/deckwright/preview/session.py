"""What the preview shows: the game as last saved, or as it last could be drawn.

A save is shown in three steps, each sooner than the next: the pieces that it changed, every piece, and the
analysis. A newer save ends the steps that are left.
"""

import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.analysis import FullAnalysis, analyse, sum_up
from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import Finding, error, has_errors
from deckwright.core.located import Location
from deckwright.core.tasks import Progress
from deckwright.formats.folder import Folder, Memory
from deckwright.layout.face_checks import spoils
from deckwright.layout.shapes import Group, Run, Shape
from deckwright.pipeline import Printout, lay_out
from deckwright.preview import trying, views
from deckwright.preview.entries import RUN, Entries
from deckwright.preview.faces import (
    Camera,
    Inspector,
    PieceFaces,
    Sheets,
    ShownDeck,
    ShownPiece,
    draw_changed,
    index_pieces,
    sheets_of,
    show_all,
    show_changed,
)
from deckwright.project.game import Game
from deckwright.project.loading import read_game
from deckwright.project.settings import broken_keys, read_game_settings
from deckwright.project.sources import Source, find_sources
from deckwright.rules.registry import find_rules

# --- What a person is waiting for goes before the work that nobody has asked for yet.

# Seconds. An answer may itself need the background's work, so the background never waits for one for good.
_LONGEST_TURN = 2.0


class Turns:
    """Python runs one thread at a time, so work in the background would halve the speed of an answer."""

    def __init__(self) -> None:
        self._deadlines: list[float] = []  # of the answers that are being worked on
        self._calm = threading.Condition()
        self._drawing = threading.RLock()  # a game's pictures and face makers are not thread-safe

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """Hold the background back while the block runs, or until its time is up."""
        with self._calm:
            self._deadlines.append(deadline := time.monotonic() + _LONGEST_TURN)
        try:
            yield
        finally:
            with self._calm:
                self._deadlines.remove(deadline)
                self._calm.notify_all()

    @contextmanager
    def drawing(self, awaited: bool = True) -> Iterator[None]:
        with self.awaited() if awaited else nullcontext(), self._drawing:
            yield

    def give_way(self, drawing: bool = False) -> None:
        """Pause the background, between two steps. `drawing` is whether it is within that block."""
        if not self._deadlines:
            return
        if drawing:
            self._drawing.release()
        with self._calm:
            while (left := max(self._deadlines, default=0) - time.monotonic()) > 0:
                self._calm.wait(left)
        if drawing:
            self._drawing.acquire()


# --- Pieces and entries by any text: typed in their file, printed on them, or said of them.


def searchable(pieces: Mapping[str, ShownPiece], entries: Entries, view: Mapping[str, Any]) -> dict[str, str]:
    """All the text of each piece and each entry, by its key."""
    typed = {key: " ".join(_texts(entry.typed)) for key, entry in entries.by_key.items()}
    found = dict(typed)
    for each in (each for deck in view["decks"] for each in deck["pieces"] if each["key"] in pieces):
        drawn = pieces[each["key"]].faces.drawn
        said = [view["findings"][number][key] for number in each["findings"] for key in ("code", "message")]
        # What is on every back would match every piece, so a back is found by its fields alone.
        texts = [
            each["id"],
            typed.get(each["entry"], ""),
            *_printed(drawn.front.shapes),
            *each["captions"],
            *said,
        ]
        found[each["key"]] = " ".join(texts)
    return {key: _folded(text) for key, text in found.items()}


def matching(texts: Mapping[str, str], asked: str) -> list[str]:
    """Those with every word, whatever its case and accents."""
    words = _folded(asked).split()
    return [key for key, text in texts.items() if all(word in text for word in words)]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'")
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f" and letter != "\xad")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from {value, getattr(value, "shown", value)}
    elif value:
        items: Iterable[Any] = value.values() if isinstance(value, dict) else value
        yield from (text for item in items for text in _texts(item))


def _printed(shapes: Sequence[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Run):
            yield shape.text
        elif isinstance(shape, Group):
            yield from _printed(shape.shapes)


# --- What the preview shows: the game as last saved, or as it last could be drawn.
# --- A save is shown in three steps, each sooner than the next: the pieces that it changed, every piece,
# --- and the
# --- analysis. A newer save ends the steps that are left.

_HEAD_START = 0.1  # seconds for the page to ask for its new pictures


class _Superseded(Exception):
    """A newer save has made this work pointless."""


@dataclass(frozen=True)
class Snapshot:
    """The last save that could be read."""

    save: int
    inspector: Inspector
    entries: Entries
    decks: Sequence[ShownDeck]
    findings: Sequence[Finding] = ()
    pinned: Sequence[Finding] = ()  # the errors that spoil a piece
    printout: Printout | None = None  # once every piece is drawn
    analysis: FullAnalysis | None = None
    summary: str = ""

    @property
    def game(self) -> Game:
        return self.inspector.game

    @cached_property
    def pieces(self) -> dict[str, ShownPiece]:
        return index_pieces(self.decks)

    @cached_property
    def faces(self) -> dict[str, tuple[PieceFaces, int]]:
        """By digest, with 0 for a front or 1 for a back."""
        return {
            face.digest: (shown.faces, side)
            for shown in self.pieces.values()
            for side, face in enumerate((shown.faces.drawn.front, shown.faces.drawn.back))
            if face
        }


class Session:
    """`refresh` runs on the watcher's thread or an edit's, the later steps on their own, and the rest on the
    server's.
    """

    def __init__(self, folder: Path, allow: Sequence[Path]) -> None:
        self.folder, self.allow, self.turns = folder, allow, Turns()
        self.view: dict[str, Any] = {
            "version": 0,
            "run": RUN,
            "title": folder.resolve().name,
            "decks": [],
            "lists": [],
            "findings": [],
            "entries": {},
        }
        self.entries, self.camera = Entries(), Camera()
        self.in_hand = ""  # the key of the piece that is open
        self.loading = threading.RLock()
        self._good: Snapshot | None = None
        self._searched: tuple[int, Mapping[str, str]] = -1, {}
        self._sheets: tuple[object, Sheets] | None = None
        self._memory, self._saves = Memory(), 0
        self._publishing = threading.RLock()
        self._finishing: threading.Thread | None = None
        self._hurry, self._drawn = threading.Event(), threading.Event()

    def files(self) -> Folder:
        return Folder(self.folder, self.allow, self._memory)

    def _interrupt(self) -> None:
        """Ends the work on the last save."""
        with self._publishing:
            self._saves += 1
            self._hurry.set()

    def refresh(self, **changes: Any) -> None:
        """Read the game again, and start its later steps. `changes` go into the first view of this save.

        It never waits for those steps, since its caller may hold what they need.
        """
        with self.loading, self.turns.awaited():
            self._interrupt()
            try:
                game, findings = read_game(self.folder, self.allow, self._memory)
            except UsageError as failure:  # the folder itself is gone
                game, findings = (
                    None,
                    (error("missing-file", Location(self.folder.as_posix()), str(failure), "Put it back."),),
                )
            unread = game is None or has_errors(findings)
            sources = {
                **(self.entries.sources if unread else {}),
                **(game.sources if game else self._find_sources()),
            }
            self.entries = self.entries.followed(self.files(), sources)
            changes["entries"] = self.entries.list_digests()
            if game is None or unread:
                self._show_errors(findings, changes)
                return
            good = self._first_look(Snapshot(self._saves, Inspector(game), self.entries, ()))
            self._drawn, self._hurry = threading.Event(), threading.Event()
            if good.decks:
                self._show(good, **changes)
            else:
                self._hurry.set()
                self.view = self.view | changes
            self._finishing = threading.Thread(
                target=self._finish, args=(good, self._drawn, self._hurry), daemon=True
            )
            self._finishing.start()

    def _find_sources(self) -> Mapping[str, Source]:
        """Return the decks' files of a game too broken to load, so that its entries can still be mended."""
        with suppress(DeckwrightError):
            settings = read_game_settings(files := self.files(), found := list[Finding]())
            if settings is not None and "decks" not in broken_keys(settings, found):
                return find_sources(files, settings, find_rules(settings["rules"]), found)
        return {}

    def wait_until_drawn(self) -> None:
        """Wait until every piece of the last good save is drawn, if there has been one."""
        if self._finishing:
            self._drawn.wait()

    def close(self) -> None:
        self._interrupt()
        if self._finishing:
            self._finishing.join(2)
        self.camera.close()

    def _show_errors(self, findings: Sequence[Finding], changes: dict[str, Any]) -> None:
        # Findings' lines no longer match the old cards, so they stand apart.
        decks = [
            deck | {"pieces": [p | {"findings": []} for p in deck["pieces"]]} for deck in self.view["decks"]
        ]
        errors = [finding for finding in findings if finding.severity == "error"]
        listed = views.findings_json(self.folder, findings, errors, self.entries)
        self.publish(
            decks=decks, findings=listed, stale=True, analysing=False, summary="", save=self._saves, **changes
        )

    def _first_look(self, good: Snapshot) -> Snapshot:
        if self._good is None:
            return good
        printout = draw_changed(good.game, good.entries, self._good.decks, self.in_hand)
        return replace(
            good,
            decks=show_changed(printout, good.inspector, good.entries, self._good.decks),
            findings=sum_up(good.game, printout.findings, None).findings,
            pinned=[*filter(spoils, printout.context.maker.findings)],
        )

    def _finish(self, good: Snapshot, drawn: threading.Event, hurry: threading.Event) -> None:
        def between_steps(drawing: bool) -> Progress:
            def step(task: str, done: int, total: int) -> None:
                self.turns.give_way(drawing)
                if good.save != self._saves:
                    raise _Superseded

            return step

        try:
            hurry.wait(_HEAD_START)
            between_steps(False)("", 0, 0)
            with self.turns.drawing(awaited=False):
                printout = lay_out(good.game, progress=between_steps(True))
            decks = show_all(printout, good.inspector, good.entries, good.decks)
            good = replace(
                good,
                decks=decks,
                printout=printout,
                pinned=[*filter(spoils, printout.context.maker.findings)],
            )
            if good.game.plugin.analyser or good.game.checks:
                self._show(_judged(good, printout, None))
                drawn.set()
            self._show(_judged(good, printout, analyse(good.game, 0, between_steps(False))))
        except _Superseded:
            return
        finally:
            drawn.set()

    def _show(self, good: Snapshot, **changes: Any) -> None:
        solver, analysis = good.game.plugin.solver, good.analysis or FullAnalysis()
        changes |= {
            "title": good.game.title,
            "playable": bool(solver and solver.deal),
            "question": {
                o.name: {"shown": o.shown, "columns": o.columns} for o in (solver.options if solver else ())
            },
            "decks": views.decks_json(self.folder, good.decks, good.findings, analysis),
            "lists": views.lists_json(good.game, good.entries, good.decks),
            "findings": views.findings_json(self.folder, good.findings, good.pinned, good.entries),
            "drawn": good.printout is not None,
            "summary": good.summary,
        }
        with self._publishing:
            if good.save == self._saves:
                self._good = good
                self.publish(stale=False, analysing=good.analysis is None, save=good.save, **changes)

    def publish(self, **changes: Any) -> None:
        with self._publishing:
            self.view = self.view | changes | {"version": self.view["version"] + 1}

    @property
    def good(self) -> Snapshot:
        if self._good is None:
            raise UsageError("The game has errors, so there is nothing to show yet.")
        return self._good

    def finished(self) -> Snapshot:
        """Once its steps are done, or have been ended by a save with errors."""
        while True:
            with self.loading:
                work = self._finishing
            if work:
                self._hurry.set()
                work.join()
            with self.loading:
                if work is self._finishing:
                    return self.good

    def picture(self, digest: str, dpi: int, with_bleed: bool) -> bytes | None:
        if (found := self.good.faces.get(digest)) is None:
            return None
        with self.turns.drawing():
            return found[0].take_picture(self.camera, found[1], dpi, with_bleed)

    def search(self, text: str) -> list[str]:
        view, (version, texts) = self.view, self._searched
        if version != view["version"]:
            texts = searchable(self.good.pieces, self.entries, view)
            self._searched = view["version"], texts
        return matching(texts, text)

    def sheets(self, chosen: Mapping[str, str]) -> Sheets:
        """The last that were asked for are kept, since each of their pictures asks again."""
        good, view = self.finished(), self.view
        with self.turns.drawing():
            which, unsound = (view["save"], dict(chosen)), view["stale"] or has_errors(tuple(good.findings))
            if self._sheets is None or self._sheets[0] != which:
                self._sheets = which, sheets_of(good.game, good.printout, chosen, unsound)
            return self._sheets[1]

    def pdf(self, chosen: Mapping[str, str] | None = None) -> bytes:
        sheets = self.sheets(chosen or {})
        with self.turns.drawing(awaited=False):
            return sheets.pdf()

    def deal(self, seed: int) -> dict[str, str]:
        return trying.deal(self.good.game, seed)

    def solve(self, question: Mapping[str, str]) -> str:
        return trying.solve(self.good.game, question)


def _judged(good: Snapshot, printout: Printout, analysis: FullAnalysis | None) -> Snapshot:
    result = sum_up(good.game, printout.findings, analysis, printout.sources)
    return replace(good, findings=result.findings, analysis=analysis, summary=result.summary)
