"""An entry as a form: its values as they are typed, and what its schemas say of each."""

from collections import Counter
from contextlib import suppress
from typing import Any

from deckwright.core.grids import retyped, spaces_in
from deckwright.core.located import Map
from deckwright.loading.editing.entries import EntryFile
from deckwright.loading.editing.fields import Fields
from deckwright.reading.coercion import Expectation

_OPEN_ELSEWHERE = "The file is open in a spreadsheet program. Saving it there will replace edits made here."
_DEEPEST = 3  # a schema may refer to itself
_MOST_SUGGESTED = 30
_LARGEST_GRID = 1_000  # characters


def form_of(file: EntryFile, number: int, read_only: bool) -> dict[str, Any]:
    fields, values, opened = Fields(file), file.values(number), file.file
    others = [heading for heading in file.listing.headings if heading not in values]
    usual = {*values, *others, file.heading_of("count"), *filter(fields.is_required, fields.unused)}
    whole = "The preview was started with --read-only." if read_only else file.obstacle(number)

    def field_of(heading: str) -> dict[str, Any]:
        about, value = _described(fields.expected(heading), _DEEPEST), values.get(heading)
        grid = {"rows": spaces_in(value or "")} if "spaces" in about and _may_be_a_grid(value) else {}
        return grid | {
            "heading": heading,
            "value": value,
            "about": about,
            "usual": heading in usual or "spaces" in about or "commas" in about,
            "suggestions": _suggestions(file, heading),
            "locked": whole or file.obstacle(number, heading),
        }

    return {
        "file": opened.name,
        "place": file.place(number),
        "revision": opened.revision,
        "locked": whole,
        "fixed": bool(read_only or opened.obstacle),  # no entry can even be added or deleted
        "note": _OPEN_ELSEWHERE if opened.open_elsewhere and not whole else "",
        "open": fields.open,
        "fields": [field_of(heading) for heading in (*values, *others, *fields.unused)],
    }


def from_rows(rows: list[list[str]], old: Any) -> str | list[str]:
    """A grid's spaces, written as its last ones were."""
    return retyped(rows, old if old and _may_be_a_grid(old) else "")


def _may_be_a_grid(value: Any) -> bool:
    texts = value if isinstance(value, list) else [value or ""]
    return all(isinstance(text, str) for text in texts) and sum(map(len, texts)) < _LARGEST_GRID


def _described(expected: Expectation, depth: int) -> dict[str, Any]:
    def said(keyword: str) -> Any:
        return next((schema[keyword] for schema in expected.schemas if keyword in schema), None)

    types = expected.types - {"null"}
    about = {keyword: said(keyword) for keyword in ("description", "default", "minimum", "maximum")}
    about |= _hints(said("x-input"))
    simple = [choice for choice in expected.choices if isinstance(choice, str | int | float)]
    about["choices"] = [*dict.fromkeys(str(c).lower() if isinstance(c, bool) else str(c) for c in simple)]
    about["types"] = sorted(types)
    # What a blank can't be, or wouldn't be as text, is left out instead.
    about["blank"] = types <= {"string"} and not (simple or said("minLength") or said("pattern"))
    with suppress(TimeoutError):
        about["item"] = _described(expected.item(), depth - 1) if depth and "array" in types else None
        keys = list(expected.keys)[:_MOST_SUGGESTED] if depth else ()
        about["fields"] = {key: _described(expected.field(key), depth - 1) for key in keys}
    return about


def _hints(given: Any) -> dict[str, Any]:
    """A designer's schema may use the keyword for another tool."""
    commas, spaces = (given.get(key) if isinstance(given, dict) else None for key in ("commas", "spaces"))
    if isinstance(spaces, dict) and spaces and all(isinstance(name, str) for name in spaces.values()):
        return {"spaces": spaces}
    return {"commas": True} if commas is True else {}


def _suggestions(file: EntryFile, heading: str) -> list[str]:
    """The values of a field that has only a few."""
    values = (entry.get(heading) for entry in file.entries if isinstance(entry, Map))
    uses = Counter(value for value in values if value and isinstance(value, str) and len(value) < 40)
    return sorted(uses) if len(uses) <= min(_MOST_SUGGESTED, uses.total() / 2) else []
