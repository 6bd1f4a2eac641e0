"""What a file's name says of it."""

import os
import re
import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path

YAML = (".yaml", ".yml")
WORKBOOKS = (".xlsx", ".ods")
TABLES = (".csv", ".tsv", ".xlsx")
JSON = ".json"
# Found by a deck's name only if no other is: a game may keep cards.ods beside the cards.csv made from it.
LAST_RESORTS = (JSON, ".ods")
DECKS = YAML + TABLES + LAST_RESORTS


def is_table(name: str) -> bool:
    return name.lower().endswith(TABLES + WORKBOOKS)


def kept_aside(name: str, is_taken: Callable[[str], bool]) -> str:
    """A name under which a deck's old file is no longer read."""
    return next(kept for number in count() if not is_taken(kept := f"{name}.{number or ''}bak"))


def is_schema(name: str) -> bool:
    return re.search(r"(^|[._-])schema\.json$", name.lower()) is not None


def is_called(name: str, stem: str) -> bool:
    """Whether `Folder.find` would take this file for `stem`."""
    return comparable_name(Path(name).stem) == comparable_name(stem)


def composed_name(name: str) -> str:
    return unicodedata.normalize("NFC", _from_file_system(name))


def comparable_name(name: str) -> str:
    return composed_name(name).lower()


def _from_file_system(name: str) -> str:
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace") if os.name != "nt" else name
