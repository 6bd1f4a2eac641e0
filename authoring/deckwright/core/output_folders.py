"""A game's own folder under --out. It has the name of the game's folder, which another game's may share."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckwright.core.errors import OutputError
from deckwright.core.outputs import is_ours, json_file, turn_at, write_files


@contextmanager
def output_folder(out: Path, name: str, game: Path, force: bool) -> Iterator[Path]:
    """Refuses one that holds another game's outputs. If the block ends well, it is this game's from then on.

    Whose it is stands in a note beside it, so that the outputs are the same bytes wherever the game lies.
    """
    folder, note = out / name, out / f".{name}.source.json"
    with turn_at(folder, "source-"):
        owner = _owner(note)
        is_own = owner is not None and owner.samefile(game)
        if owner and not is_own and not force and any(map(is_ours, folder.rglob("*"))):
            raise OutputError(
                f"{folder} holds the outputs of another game of that name, {_path_to(owner, Path())}. "
                "Give this one another --out, or add --force to replace them."
            )
        yield folder
        if not is_own:
            with suppress(OutputError):  # the outputs matter more
                write_files(out, [json_file(note.name, {"game": _path_to(game, out)})])


def _owner(note: Path) -> Path | None:
    """None if that game has since been moved or deleted."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return Path(note.parent, json.loads(note.read_bytes())["game"]).resolve(strict=True)
    return None


def _path_to(path: Path, start: Path) -> str:
    """Relative, so that a project can be moved whole; unless they are on different drives."""
    with suppress(ValueError):
        return Path(os.path.relpath(path.resolve(), start.resolve())).as_posix()
    return str(path.resolve())
