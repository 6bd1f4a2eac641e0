"""A spreadsheet's rows to the same located data as a YAML deck."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, error, too_many, warning
from deckwright.core.located import Bare, Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import field_name, quoted
from deckwright.reading.coercion import Expectation
from deckwright.reading.delimited import read_delimited
from deckwright.reading.folder import WORKBOOKS, Folder
from deckwright.reading.rows import NESTED, Row, find_header, too_many_cells
from deckwright.reading.yaml_reader import read_yaml

_ITEM = re.compile(r"[^,;|\s][^,;|\n]*")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


def read_table(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Seq | None:
    file, record = folder.shown(name), Expectation([schema], schema).item()
    known = {field_name(key): key for key in record.keys}
    rows = _rows(folder, name, known, findings)
    if not rows:
        return None
    header, *body = rows[find_header(rows, known) :]
    if record.closed:  # with no fields of the designer's own, "#" marks a column of notes
        notes = {column for column, text in header.cells.items() if text.startswith("#")}
        header, *body = _without(notes, [header, *body]) or [header]
    # A sheet that was printed or pasted in parts has its header again.
    body = [row for row in body if len(row.cells) == 1 or row.cells != header.cells]
    if not body:
        message = "this table has a header, but no rows under it"
        raise refusal("empty-file", header.at(file, 0), message, "Add a row for each entry.")
    if len(body) * len(header.cells) > limits.VALUES:
        raise ContentError([too_many_cells().at(body[limits.VALUES // len(header.cells)].at(file, 0))])
    before = len(findings)
    columns = _columns(header, known, file, findings)
    if _is_total(body, columns):
        message = "this row adds up the rows above it, and would be read as one more entry"
        findings.append(
            error("bad-table", body.pop().at(file, 0), message, "Delete it, or move it to another sheet.")
        )
    records, budget = Seq(header.at(file, 0)), [limits.VALUES]
    for row in body:
        entry = Map(row.at(file, min(columns)))
        for column, (key, nested) in columns.items():
            at, text = row.at(file, column), row.cells.get(column, "")
            value = (
                _nested(text, at, budget, findings) if nested else _value(text, record.field(key), at, budget)
            )
            entry.put(key, value, at, at if key in record.keys else header.at(file, column))
        for column in sorted(row.cells.keys() - header.cells.keys())[:1]:
            message = f"{quoted(row.cells[column])} is in a column with no heading"
            remedy = (
                "Give the column a heading, or clear it. In a CSV file, quote text that holds the separator."
            )
            findings.append(error("bad-table", row.at(file, column), message, remedy, entry.at))
        records.put(entry, entry.at)
        if len(findings) - before > limits.FINDINGS_PER_FILE:
            raise ContentError([too_many(entry.at)])
    return records


def _rows(folder: Folder, name: str, known: dict[str, str], findings: list[Finding]) -> list[Row]:
    file = folder.shown(name)
    if not name.lower().endswith(WORKBOOKS):
        return read_delimited(folder.text(name), file, known, findings)
    from deckwright.reading.workbook import read_workbook

    try:
        return read_workbook(folder.read(name), file, known, findings)
    except Mistake as mistake:
        raise ContentError([mistake.at(Location(file))]) from None


def _without(columns: set[int], rows: list[Row]) -> list[Row]:
    if columns:
        rows = [
            row._replace(cells={c: text for c, text in row.cells.items() if c not in columns}) for row in rows
        ]
    return [row for row in rows if row.cells]


def _is_total(body: list[Row], columns: dict[int, tuple[str, bool]]) -> bool:
    """Whether the last row is a sum: marked as a total, or nothing but a count."""
    *above, last = body
    words = [text for text in last.cells.values() if not text.isdecimal()]
    if words:
        marked = len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))
    else:
        marked = len(columns) > 1 and [columns.get(column) for column in last.cells] == [("count", False)]
    return marked and any(
        text == str(sum(_whole_numbers(above, column))) not in ("0", "1")
        for column, text in last.cells.items()
    )


def _whole_numbers(rows: list[Row], column: int) -> Iterator[int]:
    return (int(text) for row in rows if (text := row.cells.get(column, "")).isdecimal() and len(text) < 16)


def _columns(
    header: Row, known: dict[str, str], file: str, findings: list[Finding]
) -> dict[int, tuple[str, bool]]:
    columns: dict[int, tuple[str, bool]] = {}
    seen = set()
    for column, text in header.cells.items():
        nested = text.lower().endswith(NESTED)
        heading = " ".join((text[: -len(NESTED)] if nested else text).split())
        if field_name(heading) in seen:
            message = f"there are two columns called {quoted(heading)}"
            findings.append(error("duplicate-key", header.at(file, column), message, "Rename or remove one."))
        else:
            columns[column] = (known.get(field_name(heading), heading), nested)
        seen.add(field_name(heading))
        if len(findings) > limits.FINDINGS_PER_FILE:
            raise ContentError([too_many(header.at(file, column))])
    return columns


def _value(text: str, expected: Expectation, at: Location, budget: list[int]) -> Any:
    if not text:
        return None
    if expected.types != {"array"}:
        return Bare(text)
    bracketed = text[0] + text[-1] == "[]"  # as YAML, JSON or Python writes a list
    found = islice(_ITEM.finditer(text[1:-1] if bracketed else text), budget[0] + 1)
    items = [match[0].strip() for match in found]
    if bracketed:
        items = [item[1:-1] if item[0] == item[-1] in "'\"" else item for item in items]
    return _moved([Bare(item) for item in items], at, budget)


def _nested(text: str, at: Location, budget: list[int], findings: list[Finding]) -> Any:
    found, value = list[Finding](), None
    try:
        value = _moved(read_yaml(text, at.file, found), at, budget) if text else None
    except ContentError as failure:
        first = failure.findings[0]
        if first.code == "limit":
            raise ContentError([replace(first, at=at)]) from None
        found.append(first)
    findings += [
        (error if f.severity == "error" else warning)(f.code, at, f.message, f.remedy) for f in found
    ]
    return value


def _moved(value: Any, at: Location, budget: list[int]) -> Any:
    """The same data, all of it placed at one cell."""
    budget[0] -= 1
    if budget[0] < 0:
        raise refusal("limit", at, f"this table holds over {limits.VALUES:,} values", "Split the deck.")
    if isinstance(value, dict):
        mapping = Map(at)
        mapping.update((key, _moved(item, at, budget)) for key, item in value.items())
        return mapping
    if isinstance(value, list):
        items = Seq(at)
        for item in value:
            items.put(_moved(item, at, budget), at)
        return items
    return value
