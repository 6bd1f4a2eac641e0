"""The pictures, fonts and icons that the page offers, and uploads of more."""

import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from deckwright.core import limits
from deckwright.core.errors import Mistake, UsageError
from deckwright.core.wording import is_device_name, listed, printable, quoted
from deckwright.editing.files import Draft, EditConflict, plan_new_file
from deckwright.formats.folder import PICTURE_SUFFIXES, Folder
from deckwright.layout.art.gallery import Gallery
from deckwright.layout.art.icons import list_icon_names, read_icon_outline, search_icons
from deckwright.layout.text.fonts import read_font_file
from deckwright.output.raster import encode_png
from deckwright.preview.forms import Json
from deckwright.project.game import Game

# The endings of each kind of file, and the folder that an upload goes to.
_UPLOADS = {
    "picture": (PICTURE_SUFFIXES, "art"),
    "font": ((".ttf", ".otf", ".ttc", ".woff", ".woff2"), "fonts"),
}
_MOST_ICONS = 120
_MOST_FILES = 500
_LONGEST_STEM = 60  # characters


def list_files(folder: Folder, kind: str) -> list[str]:
    """Return the game's pictures, or its fonts."""
    endings = _UPLOADS[kind][0] if kind in _UPLOADS else ()
    return sorted((name for name in folder.list_files() if name.lower().endswith(endings)), key=str.lower)[
        :_MOST_FILES
    ]


def make_thumbnail(folder: Folder, name: str) -> bytes | None:
    """Return a small PNG of one of the game's pictures, or None if it can't be drawn."""
    with suppress(Mistake):
        return encode_png(Gallery(folder).get(name).render_thumbnail().convert("RGBA"))
    return None


def find_icons(game: Game | None, text: str) -> Iterator[Json]:
    """Yield the icons whose names have these words: the game's with their files, then ours as SVG paths."""
    own = game.assets.icons if game else {}
    for name, file in list(own.items())[:_MOST_FILES]:
        if all(word in name.lower() for word in text.lower().split()):
            yield {"name": name, "file": file}
    for name in (search_icons(text) if text.strip() else list_icon_names())[:_MOST_ICONS]:
        steps = (
            {"h": "Z"}.get(verb, verb.upper()) + " ".join(f"{n:.3f}" for n in numbers)
            for verb, numbers in read_icon_outline(name)
        )
        if name not in own:
            yield {"name": name, "path": "".join(steps)}


def plan_upload(folder: Folder, typed: str, data: bytes, on_clash: str) -> Draft:
    """Vet an uploaded picture or font, and return the draft that adds it to the game.

    If the game has another of that name, `on_clash` must be "replace" or "keep-both".
    """
    stem, _, ending = re.split(r"[/\\]", unicodedata.normalize("NFC", typed))[-1].rpartition(".")
    kind = next((kind for kind, (endings, _) in _UPLOADS.items() if f".{ending.lower()}" in endings), "")
    if not kind:
        known = listed((each for endings, _ in _UPLOADS.values() for each in endings), "or")
        raise UsageError(f"{quoted(typed)} is neither a picture nor a font. Its name must end in {known}.")
    # Only what is safe in a file's name on any system, and plain text in YAML, markup and templates.
    stem = re.sub(r"[^\w-]+", "-", stem)[:_LONGEST_STEM].strip("-") or kind
    if is_device_name(stem):
        stem += "-1"
    _vet_upload(kind, f"{stem}.{ending}", data)
    for number in count(1):
        numbered = f"{stem}-{number}" if number > 1 else stem
        name = f"{_UPLOADS[kind][1]}/{numbered}.{ending.lower()}"
        draft = plan_new_file(folder, name, data)
        if not folder.has_file(name):
            return draft
        old = folder.read(name, limits.ASSET_BYTES)
        if old == data or on_clash == "replace":
            as_it_is = f"{Path(name).parent}/{draft.path.name}"  # it may have other capitals
            return replace(draft, name=as_it_is, before=old, creates=False)
        if on_clash != "keep-both":
            break
    raise EditConflict(f"The game already has another {printable(name)}.")


def _vet_upload(kind: str, name: str, data: bytes) -> None:
    """Read a file as printing would. Raises Mistake if it is damaged or past a limit."""
    if kind == "font":
        read_font_file(data, name)
        return
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name).write_bytes(data)
        Gallery(Folder(Path(scratch))).get(name)
