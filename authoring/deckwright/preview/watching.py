"""Follows the saves in a game's folder."""

import threading
from pathlib import Path

import watchfiles

from deckwright.preview.editor import Editor


def follow(editor: Editor, stop: threading.Event, watching: threading.Event) -> None:
    session, polling = editor.session, None
    while not stop.is_set():
        folders = [path.absolute() for path in (session.folder, *session.allow) if path.is_dir()]
        identity = _identity(session.folder)
        ticks = watchfiles.watch(
            *folders,
            debounce=100,
            step=20,
            stop_event=stop,
            rust_timeout=50,
            yield_on_timeout=True,
            force_polling=polling,
            poll_delay_ms=100,
            raise_interrupt=False,
        )
        try:
            for number, changes in enumerate(ticks):
                # The first tick comes once the watch is in place, so no save can slip in before it.
                if not number:
                    session.refresh()
                elif changes:
                    editor.saved(path for _, path in changes)
                watching.set()
                # A watch ends with its folder, which a branch switch or a move may replace with another.
                gone = any((watchfiles.Change.deleted, str(folder)) in changes for folder in folders)
                if gone or _identity(session.folder) != identity:
                    break
        except (OSError, RuntimeError):  # the system has no watches left to give
            polling = True
            stop.wait(0.2)
        finally:
            watching.set()


def _identity(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None
