"""A spreadsheet's rows to the same located data as a YAML deck."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, error, too_many, warning
from deckwright.core.located import Bare, Location, Map, Seq
from deckwright.core.wording import counted, field_name, quoted
from deckwright.formats.delimited import read_delimited
from deckwright.formats.folder import WORKBOOKS, Folder
from deckwright.formats.listing import Listing
from deckwright.formats.rows import NESTED, Row, find_header, passed_over, too_many_cells
from deckwright.formats.yaml_reader import read_yaml

_ITEM = re.compile(r"[^,;|\s][^,;|\n]*")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    """What the decks that share a table look for in it."""

    known: frozenset[str]  # headings, as they compare, by which the header is told
    counts: frozenset[str]  # those that give a number of copies
    notes: bool  # whether "#" marks a column of notes
    sheet: str = ""
    headings: tuple[str, ...] = ()  # for a table that has no header

    def place(self, at: Location) -> Location:
        """Cells of two sheets must not pass for one."""
        return at._replace(cell=f"sheet {quoted(self.sheet)}, {at.cell}") if self.sheet and at.cell else at


def read_table(folder: Folder, name: str, wanted: Wanted, findings: list[Finding]) -> Listing | None:
    """Raises Mistake if the sheet isn't there."""
    file = folder.shown(name)

    def at(row: Row, column: int) -> Location:
        return wanted.place(row.at(file, column))

    rows = _rows(folder, name, wanted, findings)
    if not rows:
        return None
    start = 0 if wanted.headings else find_header(rows, wanted.known)
    if lost := passed_over(rows, start, wanted.known):
        message = f"row {rows[start].number} is taken for the header, which leaves out the "
        message += f"{counted(len(lost), 'row')} above it"
        remedy = (
            "Move the header to the top. If it is there, name one of its columns under columns in game.yaml."
        )
        findings.append(warning("skipped-row", at(lost[0], min(lost[0].cells)), message, remedy))
    if wanted.headings:
        rows = [rows[0]._replace(cells=dict(enumerate(wanted.headings))), *rows]
    header, *body = _without(_unread(rows[start:], wanted), rows[start:]) or [rows[start]]
    # A sheet that was printed or pasted in parts has its header again.
    body = [row for row in body if len(row.cells) == 1 or row.cells != header.cells]
    if not body:
        message = "this table has a header, but no rows under it"
        raise refusal("empty-file", at(header, 0), message, "Add a row for each entry.")
    if len(body) * len(header.cells) > limits.VALUES:
        raise ContentError([too_many_cells().at(at(body[limits.VALUES // len(header.cells)], 0))])
    before = len(findings)
    columns = _columns(header, {column: at(header, column) for column in header.cells}, findings)
    records, budget, first = Seq(at(header, 0)), [limits.VALUES], min(columns)
    for row in body:
        entry = Map(at(row, first))
        for column, (heading, nested, heading_at) in columns.items():
            place, text = at(row, column), row.cells.get(column)
            value = text and (_nested(text, place, budget, findings) if nested else _bare(text))
            entry.put(heading, value, place, heading_at)
        for column in sorted(row.cells.keys() - header.cells.keys())[:1]:
            message = f"{quoted(row.cells[column])} is in a column with no heading"
            remedy = (
                "Give the column a heading, or clear it. In a CSV file, quote text that holds the separator."
            )
            findings.append(error("bad-table", at(row, column), message, remedy, entry.at))
        records.put(entry, entry.at)
        if len(findings) - before > limits.FINDINGS_PER_FILE:
            raise ContentError([too_many(entry.at)])
    cells = {column: heading for column, (heading, nested, _) in columns.items() if not nested}
    counts = {column for column, heading in cells.items() if field_name(heading) in wanted.counts}
    total = records[-1].at if _is_total(body, counts if len(columns) > 1 else set()) else None
    return Listing(records, tuple(records[0]), frozenset(cells.values()), table=True, total=total)


def _rows(folder: Folder, name: str, wanted: Wanted, findings: list[Finding]) -> list[Row]:
    file, found = folder.shown(name), list[Finding]()
    if not name.lower().endswith(WORKBOOKS):
        return read_delimited(folder.text(name), file, wanted.known, findings)
    from deckwright.formats.workbooks.workbook import read_workbook

    try:
        rows = read_workbook(folder.read(name), file, wanted.known, found, wanted.sheet, counts=wanted.counts)
    except Mistake as mistake:
        if wanted.sheet and mistake.code == "missing-file":
            raise
        raise ContentError([mistake.at(Location(file))]) from None
    for finding in found:
        at = wanted.place(finding.at)
        findings.append(replace(finding, at=at, message=finding.message.replace(finding.at.cell, at.cell)))
    return rows


def _unread(rows: list[Row], wanted: Wanted) -> set[int]:
    """Columns of notes, and the row numbers that some programs write under no heading."""
    header, *body = rows
    marked = {column: text for column, text in header.cells.items() if wanted.notes and text.startswith("#")}
    notes = {column for column, text in marked.items() if field_name(text) not in wanted.known}
    numbered = 0 not in header.cells and any(
        all(row.cells.get(0) == str(number) for number, row in enumerate(body, first)) for first in (0, 1)
    )
    return notes | {0} if numbered else notes


def _without(columns: set[int], rows: list[Row]) -> list[Row]:
    if columns:
        rows = [
            row._replace(cells={c: text for c, text in row.cells.items() if c not in columns}) for row in rows
        ]
    return [row for row in rows if row.cells]


def _is_total(body: list[Row], counts: set[int]) -> bool:
    """Whether the last row is a sum: marked as a total, or nothing but a count."""
    *above, last = body
    words = [text for text in last.cells.values() if not _NUMBER.fullmatch(text)]
    if words:
        marked = len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))
    else:
        marked = len(last.cells) == 1 and last.cells.keys() <= counts
    return marked and any(
        text == str(sum(_whole_numbers(above, column))) not in ("0", "1")
        for column, text in last.cells.items()
    )


def _whole_numbers(rows: list[Row], column: int) -> Iterator[int]:
    return (int(text) for row in rows if (text := row.cells.get(column, "")).isdecimal() and len(text) < 16)


def _columns(
    header: Row, places: dict[int, Location], findings: list[Finding]
) -> dict[int, tuple[str, bool, Location]]:
    """Each one's heading, whether its cells hold YAML, and its place."""
    columns: dict[int, tuple[str, bool, Location]] = {}
    seen = set()
    for column, text in header.cells.items():
        nested = text.lower().endswith(NESTED)
        heading = " ".join((text[: -len(NESTED)] if nested else text).split())
        if field_name(heading) in seen:
            message = f"there are two columns called {quoted(heading)}"
            findings.append(error("duplicate-key", places[column], message, "Rename or remove one."))
        else:
            columns[column] = (heading, nested, places[column])
        seen.add(field_name(heading))
        if len(findings) > limits.FINDINGS_PER_FILE:
            raise ContentError([too_many(places[column])])
    return columns


def _bare(text: str) -> Bare:
    """A reader may give a kind of bare text that knows more of its cell."""
    return text if isinstance(text, Bare) else Bare(text)


def cell_items(text: str, at: Location, budget: list[int]) -> Any:
    """A cell that holds a list. `budget` is how many more values its table may have."""
    bracketed = text[0] + text[-1] == "[]"  # as YAML, JSON or Python writes a list
    found = islice(_ITEM.finditer(text[1:-1] if bracketed else text), budget[0] + 1)
    items = [match[0].strip() for match in found]
    if bracketed:
        items = [item[1:-1] if item[0] == item[-1] in "'\"" else item for item in items]
    return _moved([Bare(item) for item in items], at, budget)


def _nested(text: str, at: Location, budget: list[int], findings: list[Finding]) -> Any:
    found, value = list[Finding](), None
    try:
        value = _moved(read_yaml(text, at.file, found), at, budget)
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
