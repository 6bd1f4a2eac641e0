"""A deck's records to the bytes of a file that reads back the same."""

import io
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from deckwright.core.errors import UsageError
from deckwright.core.located import Bare
from deckwright.core.shipped import Schema
from deckwright.formats.coercion import Expectation, coerce
from deckwright.formats.folder import JSON, YAML
from deckwright.formats.formatted import PRINTS_AS
from deckwright.formats.rows import GUARDED, NESTED, in_a_cell

Records = Sequence[Mapping[str, Any]]
SCHEMA_LINE = "# yaml-language-server: $schema="
_ANYTHING = Expectation([], {})
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufeff\ufffe\uffff]")  # in a plain cell
_WORKBOOK_ESCAPE = re.compile(r"(?<!\\)x(?=[0-9A-Fa-f]{4}_)")  # a workbook reads _x000A_ as a line break
_CELL_LENGTH = 32_767  # the most that a workbook's cell holds


def deck_bytes(records: Records, name: str, schema: Schema, heading: str = "") -> bytes:
    """The format follows the file's name. `heading` is comment lines, which only YAML has room for."""
    if name.lower().endswith(YAML):
        return (heading + _yaml(list(records))).encode()
    if name.lower().endswith(JSON):
        return (json.dumps(list(records), indent=2, ensure_ascii=False) + "\n").encode()
    rows = _table(records, Expectation([schema], schema).item())
    if name.lower().endswith(".xlsx"):
        return _workbook(rows)
    separator = "\t" if name.lower().endswith(".tsv") else ","
    lines = (separator.join(_delimited(cell, separator) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")  # without the mark, Excel misreads accents


def _delimited(cell: str | float, separator: str) -> str:
    text = f"'{cell}" if isinstance(cell, str) and GUARDED.match(cell) else str(cell)
    # A spreadsheet program may split a CSV file at these signs too.
    return in_a_cell(text, separator, separator == "," and (";" in text or "\t" in text))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def is_number(text: str) -> bool:
    """To our reader, which knows some that YAML doesn't: 1e+20."""
    return not isinstance(coerce(Bare(text), _ANYTHING), str)


def _float(dumper: Any, number: float) -> Any:
    """As it prints. The stock form of 1e+20 is 1.0e+20, which we would read as text."""
    return dumper.represent_scalar(dumper.resolve(yaml.ScalarNode, str(number), (True, False)), str(number))


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    hidden = not text.replace("\n", "").isprintable()  # only double quotes can spell these out
    style = "|" if "\n" in text else None
    if (
        hidden
        or _WORKBOOK_ESCAPE.search(text)
        or text[:1] in "“‘„”"
        or ("#" in text and "\n" not in text)
        or is_number(text)
    ):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    flow = dumper.default_flow_style or not any(isinstance(item, dict) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow)


def _mapping(dumper: _Dumper, mapping: dict[str, Any]) -> yaml.Node:
    flow = dumper.default_flow_style or PRINTS_AS in mapping
    return dumper.represent_mapping("tag:yaml.org,2002:map", mapping, flow)


_Dumper.add_representer(dict, _mapping)
_Dumper.add_representer(str, _text)
_Dumper.add_representer(float, _float)
_Dumper.add_representer(list, _list)


def _yaml(data: Any, flow: bool = False) -> str:
    text: str = yaml.dump(
        data,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=2**30 if flow else 108,
        default_flow_style=flow,
    )
    return text


def _table(records: Records, record: Expectation) -> list[list[Any]]:
    columns: list[list[Any]] = []
    # An empty row would be no card.
    records = [
        entry if any(str(value).strip("\n") for value in entry.values()) else {**entry, "count": 1}
        for entry in records
    ]
    for key in dict.fromkeys(key for entry in records for key in entry):
        cells = [_cell(entry.get(key, ""), record.field(key)) for entry in records]
        if None in cells:  # something that plain cells would lose
            nested = [_nested(entry[key]) if key in entry else "" for entry in records]
            columns.append([key + NESTED, *nested])
        else:
            columns.append([key, *cells])
    return [list(row) for row in zip(*columns, strict=True)]


def _one_line(value: Any) -> str:
    """As YAML."""
    return _yaml([value], True).strip()[1:-1]


def _nested(value: Any) -> str:
    return _WORKBOOK_ESCAPE.sub(r"\\x78", _one_line(value))


def _cell(value: Any, expected: Expectation) -> str | float | None:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # A cell's outer spaces aren't read. A final line break, which `|` adds in YAML, prints nothing.
        text = value.rstrip("\n")
        kept = text == value.strip() and not _UNWRITABLE.search(text) and not _WORKBOOK_ESCAPE.search(text)
        return text if kept and coerce(Bare(text), expected) == text else None
    if isinstance(value, int | float):
        # A workbook would show 2.0 as 2, and 1e+20 as 1E+20.
        return value if f"{value:.15G}" == str(value) else str(value)
    words = (
        isinstance(value, list)
        and value
        and all(isinstance(item, str) and item and _cell(item, expected.item()) == item for item in value)
    )
    if (
        words
        and expected.types == {"array"}
        and not any(sign in item for item in value for sign in ",;|\n[]")
    ):
        return ", ".join(value)
    return None


def _workbook(rows: list[list[Any]]) -> bytes:
    import datetime
    import zipfile

    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    sheet = book.worksheets[0]
    for r, row in enumerate(rows, 1):
        for c, value in enumerate(row, 1):
            if isinstance(value, str) and (len(value) > _CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(value)):
                raise UsageError(f"Row {r} has text that a workbook's cell can't hold. Use CSV.")
            if isinstance(value, str) and value.startswith("'") and GUARDED.match(value):
                value = f"'{value}"  # reading takes one away
            cell = sheet.cell(r, c, value if value != "" else None)
            cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=r == 1)
            if isinstance(value, str):
                # Stored and formatted as text: never a formula, and safe from being retyped as a date.
                cell.data_type, cell.number_format = "s" if value else "n", "@"
    for c, column in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(c)].width = min(
            70, 4 + max(len(str(value)) for value in column)
        )
    sheet.freeze_panes = "A2"
    # Fixed dates, so that the same deck gives the same bytes.
    book.properties.created = book.properties.modified = datetime.datetime(2000, 1, 1)
    dated, fixed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(fixed, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()
