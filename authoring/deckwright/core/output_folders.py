"""A game's own folder under --out. It has the name of the game's folder, which another game's may share."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_state_path

from deckwright.core.errors import OutputError
from deckwright.core.outputs import is_ours, turn_at


@contextmanager
def output_folder(out: Path, name: str, game: Path, force: bool) -> Iterator[Path]:
    """Refuses one that holds another game's outputs. If the block ends well, it is this game's."""
    folder = out / name
    with turn_at(folder, "owner-"):
        owner = _owner(real := folder.resolve())
        is_own = owner is not None and owner.samefile(game)
        if owner and not is_own and not force and any(map(is_ours, folder.rglob("*"))):
            raise OutputError(
                f"{folder} holds the outputs of another game of that name, {owner}. "
                "Give this one another --out, or add --force to replace them."
            )
        yield folder
        if not is_own:
            with suppress(OSError, RuntimeError):  # a user with no home still prints
                (note := _note(real)).parent.mkdir(parents=True, exist_ok=True)
                note.write_text(json.dumps({str(real): str(game.resolve())}))


def _note(folder: Path) -> Path:
    """Not with the outputs: programs list those, and they are the same bytes wherever the game lies.

    Notes stay behind, so there are only so many names. One that is taken over is merely forgotten.
    """
    return user_state_path("deckwright") / "outputs" / hashlib.sha256(os.fsencode(folder)).hexdigest()[:3]


def _owner(folder: Path) -> Path | None:
    """None if that game has since been moved or deleted."""
    with suppress(OSError, RuntimeError, ValueError, KeyError, TypeError):
        return Path(json.loads(_note(folder).read_bytes())[str(folder)]).resolve(strict=True)
    return None
