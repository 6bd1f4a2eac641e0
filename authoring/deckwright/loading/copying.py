"""A game's files, ready to be written to another folder where they stand on their own."""

import json
import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake
from deckwright.core.located import Location
from deckwright.core.outputs import is_ours
from deckwright.loading.game import Game
from deckwright.reading.folder import YAML
from deckwright.reading.writing import SCHEMA_LINE
from deckwright.rules.registry import installed
from deckwright.rules.schemas import published

SCHEMA_FOLDER = "schemas"
_SCHEMA_LINE = re.compile(re.escape(SCHEMA_LINE).encode() + rb"\S*?([\w-]+)\.schema\.json")
_NOT_CONTENT = ("output", "venv", "node_modules", "__pycache__")


def schema_heading(name: str, up: int = 0) -> str:
    return f"{SCHEMA_LINE}{'../' * up}{SCHEMA_FOLDER}/{name}.schema.json\n"


def game_files(game: Game) -> dict[str, bytes]:
    """By their paths within the game, with a copy of the schemas for editors to find offline."""
    schemas = published(installed(), game.plugin)
    files = {f"{SCHEMA_FOLDER}/{name}.schema.json": data for name, data in schemas.items()}
    for name in _walk(game.path):
        try:
            data = game.folder.read(name, limits.ASSET_BYTES)
        except Mistake:
            # a link that leads outside, or something too large to be content: the game can't be using it
            continue
        files[name] = (
            _pointed_at_copies(data, name.count("/"), schemas) if name.lower().endswith(YAML) else data
        )
    _bring_in(game, files)
    return files


def _walk(root: Path) -> Iterator[str]:
    for folder, below, names in os.walk(root):
        below[:] = sorted(name for name in below if not name.startswith(".") and name not in _NOT_CONTENT)
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from (path.relative_to(root).as_posix() for path in paths if not is_ours(path))


def _pointed_at_copies(data: bytes, depth: int, schemas: Container[str]) -> bytes:
    def line(match: re.Match[bytes]) -> bytes:
        name = match[1].decode()
        return schema_heading(name, depth).strip().encode() if name in schemas else match[0]

    return _SCHEMA_LINE.sub(line, data, 1)


def _bring_in(game: Game, files: dict[str, bytes]) -> None:
    """Files that game.yaml names but the walk didn't meet, such as a word file in an allowed folder."""
    settings = game.content.settings
    name = Path(settings.at.file).name
    lines = game.folder.texts[settings.at.file].split("\n")
    numbers: dict[str, int] = {}
    for used in sorted(game.folder.opened - files.keys()):
        try:
            data = game.folder.read(used, limits.ASSET_BYTES)
        except Mistake as mistake:
            raise ContentError([mistake.at(Location(settings.at.file))]) from None
        inside = os.path.normpath(used).replace("\\", "/")
        if not inside.startswith("../") and not Path(used).is_absolute():
            files.setdefault(inside, data)
            continue
        # By its stem, so that a dictionary's two files keep one name.
        number = numbers.setdefault(inside.rpartition(".")[0], len(files))
        copy = f"brought-in/{number}-{Path(inside).name}"
        files[copy] = data
        typed = re.compile(rf"""(["']?){re.escape(used)}(#[\w.:-]+)?\1""")  # perhaps an element of an SVG
        renamed = json.dumps(copy, ensure_ascii=False).replace("\\", "\\\\")[:-1] + r'\2"'
        lines = [typed.sub(renamed, line) for line in lines]
        files[name] = _pointed_at_copies("\n".join(lines).encode(), 0, ["game"])
