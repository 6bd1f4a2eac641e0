"""The files that the `words` section of game.yaml names."""

import codecs
import re
from contextlib import suppress

from deckwright.core import limits
from deckwright.core.errors import collecting, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.reading.folder import Folder
from deckwright.words.files import WordFile

_SET = re.compile(rb"(?:\A\xef\xbb\xbf|^|\r)SET[ \t]+([!-~]{1,40})", re.MULTILINE)
# All that hunspell knows, but for ISCII; by the part of each name that Python knows too.
_ENCODINGS = re.compile(r"utf-8|iso-?8859-[0-9]+|koi8-[ru]|cp125[0-8]|tis-?620")


def read_word_files(folder: Folder, words: Map, findings: list[Finding]) -> dict[str, WordFile]:
    files = {}
    for key in ("file", "familiar", "ban_file"):
        if isinstance(words.get(key), str):
            with collecting(findings, words.where(key)):
                files[key] = _read(folder, words[key], words.where(key))
    return files


def _read(folder: Folder, name: str, at: Location) -> WordFile:
    stem, _, ending = name.replace("\\", "/").rpartition(".")
    if ending.lower() == "aff":
        remedy = f"Name {quoted(stem + '.dic')}; this one is then found beside it."
        raise refusal("bad-value", at, f"{quoted(name)} holds a dictionary's affixes, not its words", remedy)
    folder.resolve(name)  # or a slip in its name would be blamed on the other
    affixes = folder.find(stem, (".aff",)) if ending.lower() == "dic" else None
    encoding = _declared(folder, affixes) if affixes else None
    text = folder.text(name, limits.WORD_FILE_BYTES, at, encoding)
    return WordFile(
        folder.shown(name), text, affixes and folder.text(affixes, limits.FILE_BYTES, at, encoding)
    )


def _declared(folder: Folder, affixes: str) -> str | None:
    """The encoding of both of a dictionary's files."""
    data = folder.read(affixes)
    if not (said := _SET.search(data)):
        return "iso8859-1"
    with suppress(LookupError):
        if known := _ENCODINGS.search(said[1].decode().lower()):
            return codecs.lookup(known[0]).name
    at = Location(folder.shown(affixes), data.count(b"\n", 0, said.end()) + 1)
    remedy = "Save this file and its .dic as UTF-8, and write SET UTF-8 here."
    raise refusal("bad-encoding", at, f"the encoding {quoted(said[1].decode())} isn't known", remedy)
