"""Write a deck as YAML, JSON, CSV, TSV or .xlsx, so that it reads back the same."""

import datetime
import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from deckwright.core.errors import UsageError
from deckwright.core.located import BareText
from deckwright.core.shipped import Schema
from deckwright.formats.coercion import Expectation, coerce, expect_entry, guess_type
from deckwright.formats.folder import JSON_SUFFIX, YAML_SUFFIXES
from deckwright.formats.formatted_cells import PRINTS_AS
from deckwright.formats.rows import FORMULA_LIKE, NESTED_SUFFIX, quote_cell

Records = Sequence[Mapping[str, Any]]
SCHEMA_LINE = "# yaml-language-server: $schema="
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufeff\ufffe\uffff]")  # in a plain cell
_WORKBOOK_ESCAPE = re.compile(r"(?<!\\)x(?=[0-9A-Fa-f]{4}_)")  # a workbook reads _x000A_ as a line break
_MAX_CELL_LENGTH = 32_767  # the most that a workbook's cell holds


def serialize_deck(records: Records, name: str, schema: Schema, heading: str = "") -> bytes:
    """Return a file in the format that `name` ends in. `heading` is comments, which only YAML can hold."""
    if name.lower().endswith(YAML_SUFFIXES):
        return (heading + _dump_yaml(list(records))).encode()
    if name.lower().endswith(JSON_SUFFIX):
        return (json.dumps(list(records), indent=2, ensure_ascii=False) + "\n").encode()
    rows = _build_table(records, expect_entry(schema))
    if name.lower().endswith(".xlsx"):
        return _write_workbook(rows)
    separator = "\t" if name.lower().endswith(".tsv") else ","
    lines = (separator.join(_write_csv_cell(cell, separator) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")  # without the mark, Excel misreads accents


def is_number(text: str) -> bool:
    """Say whether our reader takes the unquoted text for a number. It knows some that YAML doesn't: 1e+20."""
    return not isinstance(guess_type(text), str)


def _write_csv_cell(cell: str | float, separator: str) -> str:
    text = f"'{cell}" if isinstance(cell, str) and FORMULA_LIKE.match(cell) else str(cell)
    # A spreadsheet program may split a CSV file at these signs too.
    return quote_cell(text, separator, separator == "," and (";" in text or "\t" in text))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_bare(dumper: Any, value: float | BareText | None) -> Any:
    """Write a number as it prints, and None as a blank. The stock 1.0e+20 and null would read as text."""
    text = "" if value is None else str(value)
    return dumper.represent_scalar(dumper.resolve(yaml.ScalarNode, text, (True, False)), text)


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    unprintable = not text.replace("\n", "").isprintable()  # only double quotes can spell these out
    # Our reader would warn of these, or take them for something else.
    misread = text[:1] in "“‘„”" or ("#" in text and "\n" not in text) or is_number(text)
    style = "|" if "\n" in text else None
    if unprintable or misread or _WORKBOOK_ESCAPE.search(text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    flow = dumper.default_flow_style or not any(isinstance(item, dict) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow)


def _represent_mapping(dumper: _Dumper, mapping: dict[str, Any]) -> yaml.Node:
    flow = dumper.default_flow_style or PRINTS_AS in mapping
    return dumper.represent_mapping("tag:yaml.org,2002:map", mapping, flow)


_Dumper.add_representer(dict, _represent_mapping)
_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(float, _represent_bare)
_Dumper.add_representer(BareText, _represent_bare)
_Dumper.add_representer(type(None), _represent_bare)
_Dumper.add_representer(list, _represent_list)


def _dump_yaml(data: Any, flow: bool = False) -> str:
    options: Any = {"allow_unicode": True, "sort_keys": False, "width": 2**30 if flow else 108}
    return str(yaml.dump(data, Dumper=_Dumper, default_flow_style=flow, **options))


def _build_table(records: Records, record: Expectation) -> list[list[Any]]:
    columns: list[list[Any]] = []
    records = [{key: "" if value is None else value for key, value in entry.items()} for entry in records]
    # An empty row would be no card.
    records = [
        entry if any(str(value).strip("\n") for value in entry.values()) else {**entry, "count": 1}
        for entry in records
    ]
    for key in dict.fromkeys(key for entry in records for key in entry):
        cells = [_write_plain_cell(entry.get(key, ""), record.field(key)) for entry in records]
        if None in cells:  # something that plain cells would lose
            nested = [_write_nested_cell(entry[key]) if entry.get(key, "") != "" else "" for entry in records]
            columns.append([key + NESTED_SUFFIX, *nested])
        else:
            columns.append([key, *cells])
    return [list(row) for row in zip(*columns, strict=True)]


def _write_nested_cell(value: Any) -> str:
    """Return the value as one line of YAML."""
    return _WORKBOOK_ESCAPE.sub(r"\\x78", _dump_yaml([value], flow=True).strip()[1:-1])


def _write_plain_cell(value: Any, expected: Expectation) -> str | float | None:
    """Return the value as a plain cell, or None if that wouldn't read back the same."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, BareText):
        return str(value)
    if isinstance(value, str):
        # A cell's outer spaces aren't read. A final line break, which `|` adds in YAML, prints nothing.
        text = value.rstrip("\n")
        kept = text == value.strip() and not _UNWRITABLE.search(text) and not _WORKBOOK_ESCAPE.search(text)
        return text if kept and coerce(BareText(text), expected) == text else None
    if isinstance(value, int | float):
        # A workbook would show 2.0 as 2, and 1e+20 as 1E+20.
        return value if f"{value:.15G}" == str(value) else str(value)
    if not (isinstance(value, list) and value and expected.types == {"array"}):
        return None
    for item in value:
        is_word = isinstance(item, str) and item and not any(sign in item for sign in ",;|\n[]")
        if not is_word or _write_plain_cell(item, expected.item()) != item:
            return None
    return ", ".join(value)


def _write_workbook(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    sheet = book.worksheets[0]
    for r, row in enumerate(rows, 1):
        for c, value in enumerate(row, 1):
            cell: Any = sheet.cell(r, c)
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(bold=r == 1)
            if not isinstance(value, str):
                cell.value = value
                continue
            if len(value) > _MAX_CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(value):
                raise UsageError(f"Row {r} has text that a workbook's cell can't hold. Use CSV.")
            if value.startswith("'") and FORMULA_LIKE.match(value):
                value = f"'{value}"  # reading takes one away
            cell.value = value or None
            # Stored and formatted as text: never a formula, and safe from being retyped as a date.
            cell.data_type = "s" if value else "n"
            cell.number_format = "@"
    for c, column in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(c)].width = min(70, 4 + longest)
    sheet.freeze_panes = "A2"
    # Fixed dates, so that the same deck gives the same bytes.
    book.properties.created = book.properties.modified = datetime.datetime(2000, 1, 1)
    dated, fixed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(fixed, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()
