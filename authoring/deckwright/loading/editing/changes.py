"""Values that are known by where they were typed, as a fix's and a shape's are, to a draft."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.core.edits import Change
from deckwright.core.located import Location, Map
from deckwright.loading.editing.entries import EntryFile
from deckwright.loading.editing.files import Draft, OpenFile
from deckwright.reading.editing.documents import Document
from deckwright.reading.editing.values import Route, as_typed, replaced, updated


def in_entries(file: EntryFile, changes: Sequence[Change]) -> Draft | None:
    """None unless they are all in that file's entries."""
    numbers = {entry.at: n for n, entry in reversed(list(enumerate(file.entries))) if isinstance(entry, Map)}
    if not all(change.at in numbers for change in changes):
        return None
    values: dict[int, dict[str, Any]] = {}
    for at, (field, *within), value in changes:
        own, heading = values.setdefault(numbers[at], {}), file.heading_of(str(field))
        old = own.get(heading, file.values(numbers[at]).get(heading))
        own[heading] = replaced(old, tuple(within), as_typed(value))
    return file.with_values(values)


def in_mapping(file: OpenFile, at: Location, values: Mapping[str, Any]) -> Draft:
    """None takes a key away."""
    with file.editing(f"line {at.line}"):
        route = route_to_mapping(file.document, at)
        new = updated(file.document.value(route), as_typed(dict(values)))
        return file.draft(file.document.with_values({route: new}))


def route_to_mapping(document: Document, at: Location) -> Route:
    return document.route_to(lambda value, *_: isinstance(value, Map) and value.at == at)
