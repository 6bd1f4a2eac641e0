"""A grid of spaces as it is typed in a field: rows on lines, in a list, or with `/` between them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckwright.core.findings import Finding, error
from deckwright.core.located import Location
from deckwright.core.wording import field_name, listed, quoted, suggestion

# --- An entry's fields as values that compare, however they were typed. Entries may be typed, or still text.

Entry = Mapping[str, Any]
_WHOLE = re.compile(r"(-?[0-9]+)[.,]00?")
_NUMBER = re.compile(
    r"[+-]?(?![1-9][0-9]{0,2}\.[0-9]{2}0$)(?:[0-9]+(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?"
)
_BLANKS = ("null", "~")
_LONGEST = 200  # normalising a longer text can be slow


class Fields:
    """Those of some entries, under any spelling. `defaults` stand in for blanks."""

    def __init__(self, entries: Sequence[Entry], defaults: Entry) -> None:
        self.entries, self.defaults = entries, defaults
        self.searched = 0  # values compared with ones that filters ask for in vain
        self.names = dict.fromkeys(key for entry in (*entries, defaults) for key in entry)
        self._spellings: dict[str, list[str]] = {}
        for key in self.names:
            self._spellings.setdefault(field_name(key), []).append(key)

    def __contains__(self, field: str) -> bool:
        return field_name(field) in self._spellings

    def values(self, field: str) -> list[list[Any]]:
        """For each entry: none for a blank, and each item of a list."""
        keys = sorted(self._spellings.get(field_name(field), ()), key=field.__ne__)
        default = _items(next((self.defaults[key] for key in keys if key in self.defaults), None))
        return [
            _items(next((entry[key] for key in keys if key in entry), None)) or default
            for entry in self.entries
        ]

    def unknown(self, field: str, at: Location) -> Finding:
        remedy = f"{suggestion(field, self.names)}The fields are {listed(map(quoted, self.names))}."
        return error("unknown-key", at, f"no entry has the field {quoted(field)}", remedy)


def _items(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]


def copies_of(entry: Entry) -> int:
    return count if isinstance(count := entry.get("count"), int) else 1


def texts(values: Iterable[Any]) -> list[str]:
    """A workbook's cell counts as the number that it holds, and as its text too."""
    return [
        str(each) for value in values for each in (value, getattr(value, "number", None)) if each is not None
    ]


def _tidy(value: object) -> str:
    text = str(value)
    if not text.isascii() and len(text) < _LONGEST:
        text = unicodedata.normalize("NFKC", text).replace("−", "-")  # full-width letters and digits
    return " ".join(text.casefold().split())


def comparable(value: object) -> str:
    """Empty for a blank."""
    text = _tidy(value)
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else "" if text in _BLANKS else text


def number_in(text: str) -> float | None:
    """None unless it is a plain number: `$2`, `3+` and `1.200` aren't."""
    return float(tidy.replace(",", ".")) if _NUMBER.fullmatch(tidy := _tidy(text)) else None


def entry_name(entry: Mapping[str, Any], number: int) -> str:
    """What to call it in a list of changes."""
    return next(
        (str(entry[key]) for key in ("id", "name", "text", "kind") if entry.get(key)), f"no. {number}"
    )


# --- A grid of spaces as it is typed in a field: rows on lines, in a list, or with `/` between them.

Rows = Sequence[Sequence[str]]  # a text for each space

_SPACE = re.compile(r"\((\w{2,9})\)|(\S)")


def typed_rows(text: str, most: int = 0) -> list[str]:
    """Past `most`, the rest are left as one."""
    lines = re.split(r"[/|]\s*|\n", text.removesuffix("/"), maxsplit=most)
    if len(lines) == 1 and any(len(part) > 1 for part in text.split()):
        return text.split()  # without "|", YAML joins the rows with spaces
    return lines


def as_text(typed: str | Sequence[str]) -> str:
    return (typed if isinstance(typed, str) else "\n".join(typed)).replace("…", "...").strip()


def spaces_in(typed: str | Sequence[str]) -> list[list[str]]:
    """Several letters in one space are typed in brackets."""
    return [[group or sign for group, sign in _SPACE.findall(row)] for row in typed_rows(as_text(typed))]


def retyped(rows: Rows, like: str | Sequence[str]) -> str | list[str]:
    """In the manner of another."""
    old = typed_rows(text := as_text(like))
    gap = " " * (len(old) > 1 and all(re.fullmatch(r"\S( \S)+", row.strip()) for row in old))
    lines = [gap.join(space if len(space) == 1 else f"({space})" for space in row) for row in rows]
    if not isinstance(like, str):
        return lines
    between = re.search(r" *[/|]\s*|\n", text if len(old) > 1 else like)
    return (between[0] if between else "/").join(lines)
