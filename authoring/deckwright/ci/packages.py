"""How another machine can install a package just as this one has it, with no index that lists it."""

import base64
import csv
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path
from urllib.parse import urlsplit

from deckwright.core.outputs import OutputFile
from deckwright.core.shipped import CONTENT, PACKAGE
from deckwright.rules.registry import collect_starters, load_installed_rules

_WHEEL = "Wheel-Version: 1.0\nGenerator: deckwright\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def find_git_address(point: EntryPoint) -> str:
    """Return the address that pip recorded (PEP 610), if it needs no password and names one commit."""
    assert point.dist
    origin = json.loads(point.dist.read_text("direct_url.json") or "{}")
    url, version = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if url.scheme == "https" and "@" not in url.netloc and version:
        fragment = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
        return f"{version['vcs']}+{url.geturl()}@{version['commit_id']}{fragment}"
    return ""


def build_wheel(point: EntryPoint) -> OutputFile:
    """Pack the installed package that has this entry point into a wheel."""
    dist = point.dist
    assert dist
    stem = f"{re.sub(r'[-_.]+', '_', dist.name).lower()}-{dist.version}"
    metadata = {
        "METADATA": dist.read_text("METADATA") or dist.read_text("PKG-INFO"),
        "entry_points.txt": dist.read_text("entry_points.txt"),
    }
    for name in dist.metadata.get_all("License-File", ()):
        metadata[f"licenses/{name}"] = dist.read_text(f"licenses/{name}") or dist.read_text(name)
    metadata["WHEEL"] = _WHEEL
    files = dict(_read_package_files(point.module.partition(".")[0]))
    files |= {f"{stem}.dist-info/{name}": (text or "").encode() for name, text in metadata.items()}
    record, listing = f"{stem}.dist-info/RECORD", io.StringIO()
    rows = [(name, _hash_for_record(data), len(data)) for name, data in files.items()]
    csv.writer(listing).writerows([*rows, (record, "", "")])
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as wheel:
        for name, data in (files | {record: listing.getvalue().encode()}).items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated: the same bytes again
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _read_package_files(top: str) -> Iterator[OutputFile]:
    """Yield a package's files from where Python finds them, since an editable install lists none."""
    path = Path(import_module(top).__file__ or "")
    if path.stem != "__init__":
        yield path.name, path.read_bytes()
        return
    folders = {top: path.parent}
    if path.parent.resolve() == PACKAGE:  # beside the starters, content/ may hold the designer's own games
        games = (game for game in collect_starters(load_installed_rules()).values() if game.parent == CONTENT)
        folders |= {f"{top}/shipped/content/{game.name}": game for game in games}
    for name, folder in folders.items():
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            is_private = any(part.startswith(".") or part == "__pycache__" for part in parts)
            # Installed, content/ lies inside the package. Its starters have their own turn.
            is_content = CONTENT in file.parents and folder.parent != CONTENT
            if file.is_file() and not (is_private or is_content):
                yield "/".join([name, *parts]), file.read_bytes()


def _hash_for_record(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
