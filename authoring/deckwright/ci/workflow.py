"""`workflow`: GitHub checks a repository's games."""

import base64
import csv
import hashlib
import io
import json
import os
import re
import shlex
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from deckwright.core.errors import ContentError, OutputError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.outputs import File, write_files
from deckwright.core.shipped import CONTENT, PACKAGE
from deckwright.core.wording import printable, quoted
from deckwright.formats.folder import Folder
from deckwright.project.discovery import StrPath, find_games, game_folder, holds_games, repository_top
from deckwright.project.settings import read_game_settings
from deckwright.rules.registry import entry_point, installed, rules_names, starters

# --- How another machine can install a package just as this one has it, with no index that lists it.

_WHEEL = "Wheel-Version: 1.0\nGenerator: deckwright\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class Package(NamedTuple):
    address: str = ""  # for pip
    wheel: File | None = None  # where it has none


def package_of(point: EntryPoint) -> Package:
    """By the address that pip recorded (PEP 610), if that needs no password and always gives the same."""
    assert point.dist
    origin = json.loads(point.dist.read_text("direct_url.json") or "{}")
    url, version = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if url.scheme == "https" and "@" not in url.netloc and version:
        within = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
        return Package(f"{version['vcs']}+{url.geturl()}@{version['commit_id']}{within}")
    return Package(wheel=_wheel(point))


def _wheel(point: EntryPoint) -> File:
    assert point.dist
    stem = f"{re.sub(r'[-_.]+', '_', point.dist.name).lower()}-{point.dist.version}"
    about = {name: point.dist.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    about["METADATA"] = about["METADATA"] or point.dist.read_text("PKG-INFO") or ""
    for name in point.dist.metadata.get_all("License-File", ()):
        about[f"licenses/{name}"] = (
            point.dist.read_text(f"licenses/{name}") or point.dist.read_text(name) or ""
        )
    files = dict(_modules(point.module.partition(".")[0]))
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in (about | {"WHEEL": _WHEEL}).items()}
    record, listing = f"{stem}.dist-info/RECORD", io.StringIO()
    csv.writer(listing).writerows(
        [*((name, _hash(data), len(data)) for name, data in files.items()), (record, "", "")]
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as wheel:
        for name, data in (files | {record: listing.getvalue().encode()}).items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated: the same bytes again
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _modules(top: str) -> Iterator[File]:
    """From where Python finds them, since an editable install lists none."""
    path = Path(import_module(top).__file__ or "")
    if path.stem != "__init__":
        yield path.name, path.read_bytes()
        return
    folders = {top: path.parent}
    if path.parent.resolve() == PACKAGE:  # beside the starters, content/ may hold the designer's own games
        games = (game for game in starters(installed()).values() if game.parent == CONTENT)
        folders |= {f"{top}/shipped/content/{game.name}": game for game in games}
    for name, folder in folders.items():
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            is_private = any(part.startswith(".") or part == "__pycache__" for part in parts)
            is_private |= CONTENT in file.parents and folder.parent != CONTENT  # installed within the package
            if file.is_file() and not is_private:
                yield "/".join([name, *parts]), file.read_bytes()


def _hash(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


# --- The text of a GitHub workflow.

FOLDER = ".github/workflows"
NAME = "deckwright.yml"
_CHECK = "deckwright check --strict --format github"
_CONTENT = Path("content")
_NEXT_LINE = "\n" + " " * 10


def workflow_text(packages: Sequence[str], games: Sequence[Path]) -> str:
    """`packages` are for pip, and `games` are paths from the top of the repository."""
    for word in (*packages, *map(str, games)):
        if "${{" in word or word != printable(word):  # GitHub would run it, whatever quotes it had
            raise UsageError(f"{quoted(word)} can't stand in a workflow. Rename it.")
    # By their folder, so that games which are added there later are checked too.
    folders = list(dict.fromkeys(_CONTENT if game.parent == _CONTENT else game for game in games))
    named = "" if folders in ([_CONTENT], [Path()]) else _words(folders)
    prints = [f"deckwright pdf{named}"]
    if len({game.name.casefold() for game in games}) < len(games):  # they can't share an --out
        prints = [f"deckwright pdf{_words([game])} --out{_words(['output' / game.parent])}" for game in games]
    lines = {
        "INSTALL": f"pip install {shlex.join(packages)}",
        "CHECK": _CHECK + named,
        "LIST": f"deckwright check --strict{named}",
        "DIFF": f'deckwright diff "$BASE"{named}',
        "PDF": _NEXT_LINE.join(prints),
    }
    return re.sub(
        "@([A-Z]+)@", lambda key: lines[key[1]], Path(__file__).with_suffix(".yml").read_text("utf-8")
    )


def named_in(workflow: str) -> list[str]:
    """The folders that it checks. With none named, the two where `check` looks."""
    with suppress(ValueError):
        if line := re.search(f"{_CHECK}(.*)", workflow):
            return [word for word in shlex.split(line[1]) if not word.startswith("-")] or [".", "content"]
    return []


def _words(paths: Iterable[Path]) -> str:
    names = (path.as_posix() for path in paths)
    return "".join(f" {shlex.quote('./' * name.startswith('-') + name)}" for name in names)


# --- `workflow`: GitHub checks a repository's games.


def write_workflow(paths: Sequence[StrPath], force: bool) -> list[Path]:
    """For these games, and those that it checks already. Nothing is written if it is up to date.

    With a wheel of Deckwright, and of the games' rules, unless they were installed from a git address.
    """
    top = repository_top(Path(os.path.commonpath([game_folder(path).resolve() for path in paths or ["."]])))
    folder = Path(os.path.relpath(top)) / FOLDER if Path.cwd().anchor == top.anchor else top / FOLDER
    old = (folder / NAME).read_text("utf-8", "replace") if (folder / NAME).is_file() else ""
    earlier = [top / name for name in named_in(old) if holds_games(top / name)]
    asked = paths or [path for path in (Path(), Path("content")) if holds_games(path)]
    games = sorted({game.resolve() for game in find_games([*asked, *earlier])})
    if not all(game.is_relative_to(top) for game in games):
        raise UsageError(f"Some of those games are outside {top}. Name those of one repository.")
    # Ours come first among the rules, and so Deckwright among the packages.
    points = map(entry_point, [rules_names()[0], *map(_rules_of, games)])
    packages = list(map(package_of, {point.dist and point.dist.name: point for point in points}.values()))
    wheels = [package.wheel for package in packages if package.wheel]
    sources = [package.address for package in packages if package.address]
    sources += [f"{FOLDER}/{name}" for name, _ in wheels]
    text = workflow_text(sources, [game.relative_to(top) for game in games])
    if text == old and not force and all((folder / name).exists() for name, _ in wheels):
        return []
    if old and not force:
        raise OutputError(
            f"{folder / NAME} already exists. `deckwright workflow --force`, with any new games' folders, "
            "writes it anew: its games stay, and edits of your own don't."
        )
    return write_files(folder, [(NAME, text.encode()), *wheels], force=force)


def _rules_of(game: Path) -> str:
    if (settings := read_game_settings(Folder(game), findings := list[Finding]())) is None:
        raise ContentError(findings)
    return str(settings["rules"])
