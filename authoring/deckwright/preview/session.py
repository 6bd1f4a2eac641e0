"""What the preview shows: the game as last saved, or as it last could be drawn.

After each save, from the page or any other program, the game is loaded again; a `ReadCache` spares the files
and entries that haven't changed. The save is then shown in three steps, the quickest first: the pieces that
it changed, every piece, and the analysis. A newer save ends the steps that are left.

The last two run in the background. The `Scheduler` holds them back while a person waits for an answer, but
for two seconds at most, so that an answer which needs their work can't hang.
"""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from deckwright.analysis import FullAnalysis, analyse
from deckwright.core.editions import Editions
from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import Finding, error, has_errors
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.editing.files import Draft, EditConflict
from deckwright.formats.folder import Folder, ReadCache
from deckwright.layout.face_checks import is_drawing_error
from deckwright.pipeline import Printout, lay_out
from deckwright.preview import faces, views
from deckwright.preview.entries import EntryIndex
from deckwright.preview.faces import Inspector, PieceFaces, ShownDeck, ShownPiece
from deckwright.preview.keys import RUN_ID
from deckwright.preview.rendering import PageRenderer, ShownSheets, make_sheets
from deckwright.preview.search import SearchText, find_matches, index_texts
from deckwright.project.discovery import find_game, name_game
from deckwright.project.game import Game
from deckwright.project.loading import read_game_files
from deckwright.project.settings import find_broken_keys, read_game_settings
from deckwright.project.sources import DeckSource, find_sources
from deckwright.results import sum_up
from deckwright.rules.registry import find_rules

_HEAD_START = 0.1  # seconds for the page to ask for its new pictures
_LONGEST_PAUSE = 2.0  # seconds for which one answer may hold the background back


class Scheduler:
    """Puts answers before background work, since Python runs only one thread at a time."""

    def __init__(self) -> None:
        self._deadlines: list[float] = []  # of the answers that are being worked on
        self._answered = threading.Condition()
        self._draw_lock = threading.RLock()  # a game's pictures and face makers are not thread-safe

    @contextmanager
    def foreground(self) -> Iterator[None]:
        """Hold the background back while the block runs, or until its time is up."""
        with self._answered:
            self._deadlines.append(deadline := time.monotonic() + _LONGEST_PAUSE)
        try:
            yield
        finally:
            with self._answered:
                self._deadlines.remove(deadline)
                self._answered.notify_all()

    @contextmanager
    def drawing(self, foreground: bool = True) -> Iterator[None]:
        """Be the only thread that draws while the block runs."""
        with self.foreground() if foreground else nullcontext(), self._draw_lock:
            yield

    def pause_background(self, drawing: bool = False) -> None:
        """Wait until no answer is pending. With `drawing`, the caller's draw lock is let go meanwhile."""
        if not self._deadlines:
            return
        if drawing:
            self._draw_lock.release()
        with self._answered:
            while (left := max(self._deadlines, default=0) - time.monotonic()) > 0:
                self._answered.wait(left)
        if drawing:
            self._draw_lock.acquire()


class _Superseded(Exception):
    """A newer save has made this work pointless."""


@dataclass(frozen=True)
class Snapshot:
    """The last save that could be read."""

    save: int
    inspector: Inspector
    entries: EntryIndex
    decks: Sequence[ShownDeck]
    findings: Sequence[Finding] = ()
    blocking: Sequence[Finding] = ()  # the errors that keep a piece from being drawn
    printout: Printout | None = None  # once every piece is drawn
    analysis: FullAnalysis | None = None
    summary: str = ""

    @property
    def game(self) -> Game:
        """The game as it was saved."""
        return self.inspector.game

    @cached_property
    def pieces(self) -> dict[str, ShownPiece]:
        """Every piece, by its key."""
        return faces.index_pieces(self.decks)

    @cached_property
    def by_digest(self) -> dict[str, tuple[PieceFaces, int]]:
        """Every face's piece and side (0 for a front, 1 for a back), by the face's digest."""
        return {
            face.digest: (shown.faces, side)
            for shown in self.pieces.values()
            for side, face in enumerate((shown.faces.drawn.front, shown.faces.drawn.back))
            if face
        }


class Session:
    """One game's preview. `view` is what the page is told; it is replaced, never changed.

    `refresh` runs on the watcher's thread or an edit's, the later steps on their own, and the rest on the
    server's.
    """

    def __init__(self, game: Path, allow: Sequence[Path], edition: str = "") -> None:
        self._editions = Editions(edition)  # as game.yaml last gave them, with the one that is shown
        self.game, self.folder, self.allow = game, Folder(game).path, allow
        self.scheduler = Scheduler()
        self.renderer = PageRenderer()
        self.entries = EntryIndex()
        self.view: dict[str, Any] = {"version": 0, "run": RUN_ID, "title": name_game(game)}
        self.view |= {
            "decks": [],
            "lists": [],
            "findings": [],
            "entries": {},
            "editions": [],
            "edition": edition,
        }
        self.open_key = ""  # of the piece that is open, which is drawn first
        self.written: Sequence[Draft] = ()  # the last save, if it was the page's
        self.load_lock = threading.RLock()
        self._publish_lock = threading.RLock()
        self._memory = ReadCache()
        self.saves = 0  # how often the game has been read
        self._snapshot: Snapshot | None = None
        self._search_index: tuple[int, Mapping[str, SearchText]] = -1, {}  # with the view's version
        self._sheets: tuple[object, ShownSheets] | None = None  # with what they were made from
        self._worker: threading.Thread | None = None  # on the last save's later steps
        self._hurry = threading.Event()  # ends the page's head start on the worker
        self._drawn = threading.Event()

    def open_folder(self) -> Folder:
        """Return the game's files as they are now."""
        folder = Folder(self.game, self.allow, self._memory)
        folder.editions = self._editions
        return folder

    def list_read_subfolders(self) -> set[Path]:
        """Return the folders below the game's from which the last good save has read a file so far."""
        return self._snapshot.game.folder.list_opened_subfolders() if self._snapshot else set()

    def _interrupt(self) -> None:
        """End the work on the last save."""
        with self._publish_lock:
            self.saves += 1
            self._hurry.set()

    def refresh(self, written: Sequence[Draft] = (), **changes: Any) -> None:
        """Read the game again, and start its later steps. `changes` go into the first view of this save.

        `written` is the page's edit, if that is the cause. This never waits for the later steps, since its
        caller may hold a lock that they need.
        """
        with self.load_lock, self.scheduler.foreground():
            self._interrupt()
            self.written = written
            game, findings = self._read_game()
            editions = self._editions
            changes["editions"] = [name for name in editions.names if name != editions.first]
            changes["edition"] = "" if editions.is_first else editions.asked
            is_broken = game is None or has_errors(findings)
            sources = game.sources if game else self._find_sources()
            if is_broken:
                sources = {**self.entries.sources, **sources}
            self.entries = self.entries.reread(self.open_folder(), sources, written)
            changes["entries"] = self.entries.list_addresses()
            if game is None or is_broken:
                self._show_errors(findings, changes)
                return
            snapshot = self._draw_changed(Snapshot(self.saves, Inspector(game), self.entries, ()))
            self._drawn, self._hurry = threading.Event(), threading.Event()
            if snapshot.decks:
                self._show(snapshot, **changes)
            else:
                self._hurry.set()
                self.view = self.view | changes
            arguments = snapshot, self._drawn, self._hurry
            self._worker = threading.Thread(target=self._run_later_steps, args=arguments, daemon=True)
            self._worker.start()

    def show_edition(self, name: str) -> None:
        """Show one of the editions in the view, or with no name, the first."""
        with self.load_lock:
            if name not in ("", *self.view["editions"]):
                raise UsageError(f"The game has no edition {quoted(name)} now.")
            self._editions = replace(self._editions, asked=name)
            self.refresh()

    def _read_game(self) -> tuple[Game | None, Sequence[Finding]]:
        """Read the edition that is shown; or the first, if game.yaml no longer has that one."""
        try:
            game, findings = read_game_files(
                files := Folder(find_game(self.game), self.allow, self._memory, self._editions.asked)
            )
        except UsageError as failure:
            if self._editions.asked:
                self._editions = Editions()
                return self._read_game()
            # The folder itself is gone.
            return None, [error("missing-file", Location(self.game.as_posix()), str(failure), "Put it back.")]
        if game or files.editions.names:  # or game.yaml may just be half typed
            self._editions = files.editions
        return game, findings

    def _find_sources(self) -> Mapping[str, DeckSource]:
        """Return the decks' files of a game too broken to load, so that its entries can still be mended."""
        with suppress(DeckwrightError):
            settings = read_game_settings(files := self.open_folder(), found := list[Finding]())
            if settings is not None and "decks" not in find_broken_keys(settings, found):
                return find_sources(files, settings, find_rules(settings["rules"]), found)
        return {}

    def wait_until_drawn(self) -> None:
        """Wait until every piece of the last good save is drawn, if there has been one."""
        if self._worker:
            self._drawn.wait()

    def close(self) -> None:
        """Stop the background work, and delete the temporary files."""
        self._interrupt()
        if self._worker:
            self._worker.join(2)
        self.renderer.close()

    def _show_errors(self, findings: Sequence[Finding], changes: dict[str, Any]) -> None:
        # Findings' lines no longer match the old cards, so they stand apart.
        decks = [d | {"pieces": [p | {"findings": []} for p in d["pieces"]]} for d in self.view["decks"]]
        errors = [finding for finding in findings if finding.severity == "error"]
        listed = views.describe_findings(self.folder, findings, errors, self.entries)
        self.publish(
            decks=decks, findings=listed, stale=True, analysing=False, summary="", save=self.saves, **changes
        )

    def _draw_changed(self, snapshot: Snapshot) -> Snapshot:
        """Take the first step: draw what differs from the snapshot before, if there is one."""
        if self._snapshot is None:
            return snapshot
        before = self._snapshot.decks
        printout = faces.draw_changed(snapshot.game, snapshot.entries, before, self.open_key)
        decks = faces.show_decks(printout, snapshot.inspector, snapshot.entries, before, whole=False)
        findings = sum_up(snapshot.game, printout.findings, None).findings
        blocking = [*filter(is_drawing_error, printout.context.maker.findings)]
        return replace(snapshot, decks=decks, findings=findings, blocking=blocking)

    def _run_later_steps(self, snapshot: Snapshot, drawn: threading.Event, hurry: threading.Event) -> None:
        """Draw every piece, then analyse the game, and show the result of each."""

        def checkpoint(*progress: object, drawing: bool = False) -> None:
            self.scheduler.pause_background(drawing)
            if snapshot.save != self.saves:
                raise _Superseded

        try:
            hurry.wait(_HEAD_START)
            checkpoint()
            with self.scheduler.drawing(foreground=False):
                printout = lay_out(snapshot.game, progress=partial(checkpoint, drawing=True))
            before = snapshot.decks
            decks = faces.show_decks(printout, snapshot.inspector, snapshot.entries, before, whole=True)
            blocking = [*filter(is_drawing_error, printout.context.maker.findings)]
            snapshot = replace(snapshot, decks=decks, printout=printout, blocking=blocking)
            if snapshot.game.plugin.analyser or snapshot.game.checks:
                self._show(_add_findings(snapshot, printout, None))
                drawn.set()
            self._show(_add_findings(snapshot, printout, analyse(snapshot.game, 0, checkpoint)))
        except _Superseded:
            return
        finally:
            drawn.set()

    def _show(self, snapshot: Snapshot, **changes: Any) -> None:
        """Publish a snapshot, unless there has been a newer save."""
        solver = snapshot.game.plugin.solver
        options = solver.options if solver else ()
        analysis = snapshot.analysis or FullAnalysis()
        changes |= {
            "title": snapshot.game.title,
            "colours": snapshot.game.assets.colours,
            "playable": bool(solver and solver.deal),
            "question": {each.name: {"shown": each.shown, "columns": each.columns} for each in options},
            "decks": views.describe_decks(self.folder, snapshot.decks, snapshot.findings, analysis),
            "lists": views.describe_lists(snapshot.game, snapshot.entries, snapshot.decks),
            "findings": views.describe_findings(
                self.folder, snapshot.findings, snapshot.blocking, snapshot.entries
            ),
            "drawn": snapshot.printout is not None,
            "summary": snapshot.summary,
        }
        with self._publish_lock:
            if snapshot.save == self.saves:
                self._snapshot = snapshot
                self.publish(stale=False, analysing=snapshot.analysis is None, save=snapshot.save, **changes)

    def publish(self, **changes: Any) -> None:
        """Replace the view with a new version, which wakes the pages that wait for one."""
        with self._publish_lock:
            self.view = self.view | changes | {"version": self.view["version"] + 1}

    @property
    def snapshot(self) -> Snapshot:
        """The last save that could be read. Raises UsageError if there has been none."""
        if self._snapshot is None:
            raise UsageError("The game has errors, so there is nothing to show yet.")
        return self._snapshot

    def wait_until_finished(self) -> Snapshot:
        """Return the snapshot once its steps are done, or have been ended by a save with errors."""
        while True:
            with self.load_lock:
                work = self._worker
            if work:
                self._hurry.set()
                work.join()
            with self.load_lock:
                if work is self._worker:
                    return self.snapshot

    def find_game(self) -> Game | None:
        """Return the game as it last could be read, if it ever could."""
        return self._snapshot.game if self._snapshot else None

    def find_faces(self, piece: str) -> PieceFaces | None:
        """Return the faces of the piece with this key, if there is one."""
        shown = self._snapshot.pieces.get(piece) if self._snapshot else None
        return shown.faces if shown else None

    def require_faces(self, piece: str) -> PieceFaces:
        """Do as `find_faces`, for an edit that needs them."""
        if not (faces := self.find_faces(piece)):
            raise EditConflict("That piece is no longer in the game, so nothing was written.")
        return faces

    def list_left_out(self, deck: str) -> set[str]:
        """Return the keys of the entries that weren't in this deck, when the game last could be read."""
        if not (last := self._snapshot):
            return set()
        taken = (last.entries.find_at(record.at, deck) for record in last.game.content.entries.get(deck, ()))
        return last.entries.by_key.keys() - {entry.key for entry in taken if entry}

    def take_picture(self, digest: str, dpi: int, with_bleed: bool) -> bytes | None:
        """Return a PNG of the face with this digest, or None if there is none."""
        if (found := self.snapshot.by_digest.get(digest)) is None:
            return None
        piece_faces, side = found
        with self.scheduler.drawing():
            return piece_faces.take_picture(self.renderer, side, dpi, with_bleed)

    def search(self, text: str) -> list[str]:
        """Return the keys of the pieces and entries that have every word, the best first."""
        view = self.view
        version, texts = self._search_index
        if version != view["version"]:
            texts = index_texts(self.snapshot.pieces, self.entries, view)
            self._search_index = view["version"], texts
        return find_matches(texts, text)

    def lay_out_sheets(self, chosen: Mapping[str, str]) -> ShownSheets:
        """Return the sheets with these print settings. The last are kept, since each picture asks again."""
        snapshot, view = self.wait_until_finished(), self.view
        with self.scheduler.drawing():
            which = (view["save"], dict(chosen))
            if self._sheets is None or self._sheets[0] != which:
                is_draft = view["stale"] or has_errors(tuple(snapshot.findings))
                self._sheets = which, make_sheets(snapshot.game, snapshot.printout, chosen, is_draft)
            return self._sheets[1]

    def paint_pdf(self, chosen: Mapping[str, str] | None = None) -> bytes:
        """Return print-and-play.pdf with these print settings."""
        sheets = self.lay_out_sheets(chosen or {})
        with self.scheduler.drawing(foreground=False):
            return sheets.paint()


def _add_findings(snapshot: Snapshot, printout: Printout, analysis: FullAnalysis | None) -> Snapshot:
    result = sum_up(snapshot.game, printout.findings, analysis, printout.sources)
    return replace(snapshot, findings=result.findings, analysis=analysis, summary=result.summary)
