"""`layout`: a built-in layout, copied into a game to edit."""

import re
from pathlib import Path

from deckwright.core.errors import OutputError, UsageError
from deckwright.core.outputs import write_files
from deckwright.core.wording import listed, quoted, suggestion
from deckwright.loading.copying import schema_heading
from deckwright.loading.game import Game
from deckwright.reading.writing import SCHEMA_LINE


def copy_layout(game: Game, name: str, as_name: str | None) -> Path:
    shipped = game.library.shipped
    if name not in shipped:
        raise UsageError(
            f"There is no built-in layout {quoted(name)}. "
            f"{suggestion(name, shipped)}This game has {listed(sorted(shipped))}."
        )
    as_name = as_name or name
    if not re.fullmatch(r"\w[\w -]*", as_name):
        raise UsageError("--as takes a name of letters, digits, spaces, _ and -.")
    if as_name in game.library.own:
        raise OutputError(f"{game.path} already has a layout {quoted(as_name)}. Move it first, or use --as.")
    pointer = re.search(
        re.escape(SCHEMA_LINE) + r"(\S*)game\.schema\.json", game.folder.texts[game.content.settings.at.file]
    )
    relative = pointer and "://" not in pointer[1] and not pointer[1].startswith("/")
    heading = (
        f"{SCHEMA_LINE}../{pointer[1]}layouts.schema.json\n"
        if pointer and relative
        else schema_heading("layouts", 1)
    )
    folder = game.path / "layouts"
    if not folder.resolve().is_relative_to(game.path.resolve()):
        raise OutputError(f"{folder} leads outside the game's folder.")
    return write_files(folder, [(f"{as_name}.yaml", heading.encode() + shipped[name].read_bytes())])[0]
