"""A game's files, ready to be written to another folder where they stand on their own."""

import json
import os
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.core.errors import ContentError, Mistake
from deckwright.core.located import Location
from deckwright.core.outputs import is_litter, is_ours
from deckwright.formats.folder import YAML, Folder, comparable_name
from deckwright.formats.writing import SCHEMA_LINE
from deckwright.project.game import Game
from deckwright.rules.registry import installed
from deckwright.rules.schemas import published

SCHEMA_FOLDER = "schemas"
_SCHEMA_LINE = re.compile(re.escape(SCHEMA_LINE).encode() + rb"\S*?([\w-]+)\.schema\.json")
_HISTORY = (".git", ".hg", ".svn", ".jj")
_MADE = ("node_modules", "__pycache__")
_LOCKS = ("~$", ".~lock.")


@dataclass
class Copy:
    # By their paths within the game. A Path is a file to be copied as it is.
    files: dict[str, bytes | Path] = field(default_factory=dict)
    originals: dict[str, Path] = field(default_factory=dict)  # what each file and folder takes its mode from
    left_out: dict[str, list[str]] = field(default_factory=dict)  # by what they are
    brought_in: dict[str, str] = field(default_factory=dict)  # each outside file's name here

    def read(self, name: str) -> bytes:
        data = self.files[name]
        return data if isinstance(data, bytes) else data.read_bytes()

    def name_of(self, used: str) -> str:
        """Return the name here of a file that the game calls `used`, perhaps in other capitals."""
        name = self.brought_in.get(used) or os.path.normpath(used.replace("\\", "/")).replace("\\", "/")
        if name in self.files:
            return name
        return next((each for each in self.files if comparable_name(each) == comparable_name(name)), name)


def schema_heading(name: str, up: int = 0) -> str:
    return f"{SCHEMA_LINE}{'../' * up}{SCHEMA_FOLDER}/{name}.schema.json\n"


def copy_of(game: Game) -> Copy:
    """With a copy of the schemas, for editors to find offline."""
    schemas = published(installed(), game.plugin)
    copy = Copy({f"{SCHEMA_FOLDER}/{name}.schema.json": data for name, data in schemas.items()})
    for name, path, why_not in _walk(game.folder, game.path, "", {game.path.resolve()}):
        if why_not:
            copy.left_out.setdefault(why_not, []).append(name)
        else:
            copy.files[name] = path
    _bring_in(game, copy)
    for name in copy.files:
        copy.originals |= {
            part.as_posix(): game.path / part
            for part in (Path(name), *Path(name).parents)
            if (game.path / part).exists()
        }
        if name.lower().endswith(YAML) and _SCHEMA_LINE.search(data := copy.read(name)):
            copy.files[name] = _pointed_at_copies(data, name.count("/"), schemas)
    return copy


def _walk(folder: Folder, below: Path, prefix: str, met: set[Path]) -> Iterator[tuple[str, Path, str]]:
    """Each file; and with the reason, each file or folder that isn't to be copied."""
    for path in sorted(path for path in below.iterdir() if not is_litter(path.name)):
        name, real = prefix + path.name, Path(os.path.realpath(path))
        if why_not := _why_not(folder, path, real, met):
            yield name + "/" * path.is_dir(), path, why_not
        elif path.is_dir():
            if path.is_symlink():
                met.add(real)
            within = list(_walk(folder, path, f"{name}/", met))
            reasons = {why_not for *_, why_not in within}
            as_one = len(reasons) == 1 and all(reasons)
            yield from [(f"{name}/", path, reasons.pop())] if as_one else within
        else:
            yield name, path, ""


def _why_not(folder: Folder, path: Path, real: Path, met: set[Path]) -> str:
    if path.name in _HISTORY:
        return "version history"
    if not folder.holds(real):
        return "links that lead outside the game (--allow takes them in)"
    if not (os.access(path, os.R_OK) and (path.is_file() or path.is_dir())):
        return "what can't be read"
    if path.is_symlink() and (real in met or path.parent.resolve().is_relative_to(real)):
        return "links to a folder that is copied already"
    if path.name in _MADE or path.name.startswith(_LOCKS) or (path / "pyvenv.cfg").exists():
        return "other programs' working files"
    return "Deckwright's own output" if is_ours(path) else ""


def _pointed_at_copies(data: bytes, depth: int, schemas: Container[str]) -> bytes:
    def line(match: re.Match[bytes]) -> bytes:
        name = match[1].decode()
        return schema_heading(name, depth).strip().encode() if name in schemas else match[0]

    return _SCHEMA_LINE.sub(line, data, 1)


def _bring_in(game: Game, copy: Copy) -> None:
    """Files that game.yaml names but the walk didn't meet, such as a word file in an allowed folder."""
    settings = game.content.settings.at.file
    text, numbers = game.folder.texts[settings], dict[str, int]()
    for used in sorted(game.folder.opened - copy.files.keys()):
        try:
            path, inside = game.folder.resolve(used), copy.name_of(used)
        except Mistake as mistake:
            raise ContentError([mistake.at(Location(settings))]) from None
        if not inside.startswith("../") and not Path(used).is_absolute():
            copy.files.setdefault(inside, path)
            copy.originals[inside] = path
            continue
        # By its stem, so that a dictionary's two files keep one name.
        number = numbers.setdefault(inside.rpartition(".")[0], len(copy.files))
        name = copy.brought_in[used] = f"brought-in/{number}-{Path(inside).name}"
        typed = re.compile(rf"""(["']?){re.escape(used)}(#[\w.:-]+)?\1""")  # perhaps an element of an SVG
        text = typed.sub(json.dumps(name, ensure_ascii=False).replace("\\", "\\\\")[:-1] + r'\2"', text)
        copy.files |= {name: path, Path(settings).name: text.encode()}
        copy.originals[name] = path
