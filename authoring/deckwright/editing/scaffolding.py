"""Write the files that a designer starts from: a new game, a built-in layout to edit, and the schemas."""

import json
import re
from pathlib import Path

from deckwright.core import wording
from deckwright.core.errors import OutputError, UsageError
from deckwright.core.outputs import require_empty, write_files, write_new_folder
from deckwright.core.wording import capitalise, did_you_mean, listed, printable, quoted, yaml_quote
from deckwright.editing.copying import SCHEMA_FOLDER, copy_game, format_schema_line
from deckwright.formats.writing import SCHEMA_LINE
from deckwright.project.game import Game
from deckwright.project.loading import load_valid_game
from deckwright.rules.registry import collect_starters, load_installed_rules
from deckwright.rules.schemas import dump_schemas

_ABOUT_BACKS = "# On the backs, so that new cards mix with the old. Delete it to print your title there."


def create_game(folder: Path, starter: str) -> list[str]:
    """Copy a starter game into a folder, titled after it. Return the names of the files to edit.

    A starter that is the rules' own game keeps its backs, since the copy may be an expansion for it.
    """
    known = collect_starters(load_installed_rules())
    if starter not in known:
        cause = "no rules with that game are installed"
        remedy = wording.suggest_choices(starter, known)
        raise UsageError(f"--from can't be {quoted(starter)}: {cause}. {remedy}")
    require_empty(folder)
    game = load_valid_game(known[starter])
    copy = copy_game(game)
    title = " ".join(capitalise(word) for word in re.split(r"[\s_-]+", folder.resolve().name) if word)
    # A folder's name needn't be printable or short, and a new game must pass its checks.
    fits = 0 < len(title) <= 24 and title == printable(title)
    if fits and game.assets.get_family("display")[0].first.file.characters.issuperset(title):
        lines = f"title: {json.dumps(title, ensure_ascii=False)}"
        if game.title == game.plugin.title != title and "back_title" not in game.content.settings:
            lines += f"\n{_ABOUT_BACKS}\nback_title: {yaml_quote(game.title)}"
        copy.files["game.yaml"] = re.sub(rb"(?m)^title: .*", lambda _: lines.encode(), copy.read("game.yaml"))
    write_new_folder(folder, {".gitignore": b"/output/\n", **copy.files})
    prose = [Path(deck.prose[0].at.file).name for deck in game.declared if deck.prose]
    return ["game.yaml", *dict.fromkeys(game.files.values()), *prose]


def copy_layout(game: Game, name: str, as_name: str | None) -> Path:
    """Copy a built-in layout into a game's layouts/, and return the new file's path."""
    shipped = game.library.shipped
    if name not in shipped:
        hint = f"{did_you_mean(name, shipped)}This game has {listed(sorted(shipped))}."
        raise UsageError(f"There is no built-in layout {quoted(name)}. {hint}")
    as_name = as_name or name
    if not re.fullmatch(r"\w[\w -]*", as_name):
        raise UsageError("--as takes a name of letters, digits, spaces, _ and -.")
    if as_name in game.library.own:
        raise OutputError(f"{game.path} already has a layout {quoted(as_name)}. Move it first, or use --as.")
    # The layout's schema is beside game.yaml's, if that is named by a relative path.
    settings_text = game.folder.texts[game.content.settings.at.file]
    pointer = re.search(re.escape(SCHEMA_LINE) + r"(\S*)game\.schema\.json", settings_text)
    schema_line = format_schema_line("layouts", 1)
    if pointer and "://" not in pointer[1] and not pointer[1].startswith("/"):
        schema_line = f"{SCHEMA_LINE}../{pointer[1]}layouts.schema.json\n"
    folder = game.path / "layouts"
    if not folder.resolve().is_relative_to(game.path.resolve()):
        raise OutputError(f"{folder} leads outside the game's folder.")
    return write_files(folder, [(f"{as_name}.yaml", schema_line.encode() + shipped[name].read_bytes())])[0]


def write_schemas(out: Path | None, force: bool) -> list[Path]:
    """Write the JSON Schemas for editors. Earlier copies of ours are replaced, but not a designer's own."""
    folder = out or Path(SCHEMA_FOLDER)
    files = {f"{name}.schema.json": data for name, data in dump_schemas(load_installed_rules()).items()}
    for name, data in files.items():
        path = folder / name
        title = f'"title": {json.dumps(json.loads(data).get("title"), ensure_ascii=False)}'.encode()
        if not force and path.is_file() and (old := path.read_bytes()) != data and title not in old:
            remedy = "Move it, or add --force."
            raise OutputError(f"{path} is in the way, and Deckwright didn't write it. {remedy}")
    return write_files(folder, files.items(), force=True)
