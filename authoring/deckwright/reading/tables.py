"""A spreadsheet's rows to the same located data as a YAML deck."""

import re
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, error
from deckwright.core.located import Bare, Location, Map, Seq
from deckwright.core.wording import field_name, quoted
from deckwright.reading.coercion import Expectation, Schema
from deckwright.reading.delimited import read_delimited
from deckwright.reading.folder import Folder
from deckwright.reading.rows import Row, find_header
from deckwright.reading.yaml_reader import read_yaml

NESTED = " (yaml)"  # after a heading: the column's cells hold lists or mappings, written as YAML


def read_table(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Seq | None:
    file, record = folder.shown(name), Expectation([schema], schema).item()
    known = {field_name(key): key for key in record.keys}
    if name.lower().endswith(".xlsx"):
        from deckwright.reading.workbook import read_workbook

        try:
            rows = read_workbook(folder.read(name), file, findings)
        except Mistake as mistake:
            raise ContentError([mistake.at(Location(file))]) from None
    else:
        rows = read_delimited(folder.text(name), file, known)
    start = find_header(rows, known)
    if start >= len(rows) - 1:
        return None
    columns = _columns(rows[start], known, file, findings)
    records, budget = Seq(rows[start].at(file, 0)), [limits.VALUES]
    for row in rows[start + 1 :]:
        if row.cells == rows[start].cells:
            continue  # the header again, as in a sheet that was printed or pasted in parts
        entry = Map(row.at(file, min(columns, default=0)))
        for column, (key, nested) in columns.items():
            at, text = row.at(file, column), row.cells.get(column, "")
            value = _nested(text, at, budget, findings) if nested else _value(text, record.field(key), at)
            entry.put(key, value, at, rows[start].at(file, column) if key not in record.keys else at)
        for column in sorted(row.cells.keys() - rows[start].cells.keys())[:1]:
            message = f"{quoted(row.cells[column])} is in a column with no heading"
            remedy = (
                "Give the column a heading, or clear it. In a CSV file, quote text that holds the separator."
            )
            findings.append(error("bad-table", row.at(file, column), message, remedy, entry.at))
        records.put(entry, entry.at)
        if len(records) * len(columns) > limits.VALUES:
            raise refusal(
                "limit", entry.at, f"this table has over {limits.VALUES:,} cells", "Split the deck."
            )
    return records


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
    return columns


def _value(text: str, expected: Expectation, at: Location) -> Any:
    if not text:
        return None
    if expected.types != {"array"}:
        return Bare(text)
    items = Seq(at)
    for item in re.split("[,;|\n]", text[1:-1] if text[0] + text[-1] == "[]" else text):
        if item.strip():
            items.put(Bare(item.strip()), at)
    return items


def _nested(text: str, at: Location, budget: list[int], findings: list[Finding]) -> Any:
    try:
        return _moved(read_yaml(text, at.file, []), at, budget)
    except ContentError as failure:
        first = failure.findings[0]
        if first.code == "limit":
            raise refusal(first.code, at, first.message, first.remedy) from None
        findings.append(error(first.code, at, first.message, first.remedy))
        return None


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
