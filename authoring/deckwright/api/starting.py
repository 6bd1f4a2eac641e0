"""Files for a designer to start from: a whole game, a layout, the schemas."""

import json
import re
from pathlib import Path

from deckwright.api.copying import SCHEMA_FOLDER, game_files, schema_files, schema_heading
from deckwright.api.discovery import is_game
from deckwright.api.game import Game
from deckwright.api.loading import load
from deckwright.core.errors import OutputError, UsageError
from deckwright.core.outputs import require_empty, write_files, write_new_folder
from deckwright.core.shipped import CONTENT
from deckwright.core.wording import choose_from, listed, printable, quoted, suggestion
from deckwright.reading.writing import SCHEMA_LINE


def new_game(folder: Path, starter: str) -> list[str]:
    """A copy of a starter game, titled after its folder. Returns the names of the files to edit."""
    starters = sorted(path.name for path in CONTENT.iterdir() if is_game(path))
    if starter not in starters:
        raise UsageError(f"--from can't be {quoted(starter)}. {choose_from(starter, starters)}")
    require_empty(folder)
    game = load(CONTENT / starter)
    files = game_files(game)
    title = " ".join(
        word[0].upper() + word[1:] for word in re.split(r"[\s_-]+", folder.resolve().name) if word
    )
    # A folder's name needn't be printable or short, and a new game must pass its checks.
    if (
        0 < len(title) <= 24
        and all(c in game.look.family("display")[0].first.widths for c in title)
        and title == printable(title)
    ):
        line = f"title: {json.dumps(title, ensure_ascii=False)}".encode()
        files["game.yaml"] = re.sub(rb"(?m)^title: .*", lambda _: line, files["game.yaml"])
    write_new_folder(folder, files | {".gitignore": b"/output/\n"})
    return ["game.yaml", *game.files.values()]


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


def write_schemas(out: Path | None, force: bool) -> list[Path]:
    """Earlier copies of ours are replaced; a designer's own file of the same name is not."""
    folder, files = out or Path(SCHEMA_FOLDER), schema_files()
    for name, data in files.items():
        path = folder / name
        if (
            not force
            and path.is_file()
            and f'"title": "{json.loads(data)["title"]}"'.encode() not in path.read_bytes()
        ):
            raise OutputError(
                f"{path} is in the way, and Deckwright didn't write it. Move it, or add --force."
            )
    return write_files(folder, files.items(), force=True)
