"""The sheets of an OpenDocument spreadsheet. Each cell is saved with the text that it shows."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import printable
from deckwright.formats.formatted import LONG_NUMBER, formatted
from deckwright.formats.rows import ERROR_VALUE, spreadsheet_error, too_many_cells
from deckwright.formats.workbooks import cells
from deckwright.formats.workbooks.cells import (
    PLAIN,
    STRUCK,
    Run,
    Sheet,
    Style,
    Tab,
    no_saved_value,
    tidied,
    too_many_styles,
    too_much_text,
    turned_into_date,
)
from deckwright.formats.workbooks.number_formats import general

# --- What an OpenDocument's styles say about text, and about which sheets are hidden.

OFFICE, TABLE, TEXT, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible")
)
_MARKS: dict[str, tuple[str, Callable[[str], bool]]] = {
    _FO + "font-weight": (cells.BOLD, lambda value: value in ("bold", "600", "700", "800", "900")),
    _FO + "font-style": (cells.ITALIC, lambda value: value != "normal"),
    _FO + "color": (cells.COLOURED, cells.is_colourful),
    _STYLE + "text-line-through-style": (cells.STRUCK, lambda value: value != "none"),
    _STYLE + "text-underline-style": (cells.UNDERLINED, lambda value: value != "none"),
    _STYLE + "text-position": (cells.SHIFTED, lambda value: not value.startswith("0")),
}


class Styles:
    def __init__(self, *documents: Any) -> None:
        self._by_name = {
            (style.get(_STYLE + "family"), style.get(_STYLE + "name")): style
            for document in documents
            for style in document.iter(_STYLE + "style")
        }
        if len(self._by_name) > limits.WORKBOOK_STYLES:
            raise too_many_styles()
        self._marks = {name: _marks(style) for name, style in self._by_name.items()}
        self._known: dict[tuple[str, str, Style], Style] = {}

    def hides(self, table: Any) -> bool:
        style = self._by_name.get(("table", table.get(TABLE + "style-name")), ())
        return any(part.get(TABLE + "display") == "false" for part in style[:8])

    def has_number_format(self, name: str) -> bool:
        style = self._by_name.get(("table-cell", name))
        return style is not None and style.get(_STYLE + "data-style-name", "N0") != "N0"

    def applied(self, family: str, name: str, around: Style = PLAIN) -> Style:
        """A style changes only what it mentions, itself or through its parents."""
        if (family, name, around) not in self._known:
            marks, key = dict[str, bool](), (family, name)
            for _ in range(limits.NESTING):  # parents may go round in a circle
                if key not in self._by_name:
                    break
                marks = self._marks[key] | marks
                key = (family, self._by_name[key].get(_STYLE + "parent-style-name", ""))
            marks = dict.fromkeys(around, True) | marks
            self._known[family, name, around] = frozenset(mark for mark in marks if marks[mark])
        return self._known[family, name, around]


def _marks(style: Any) -> dict[str, bool]:
    text = style.find(_STYLE + "text-properties")
    said = {} if text is None else text.attrib
    return {mark: is_on(said[name]) for name, (mark, is_on) in _MARKS.items() if name in said}


# --- The sheets of an OpenDocument spreadsheet. Each cell is saved with the text that it shows.

_CELL, _COVERED = TABLE + "table-cell", TABLE + "covered-table-cell"
_KIND, _FORMULA, _ODS_STYLE = OFFICE + "value-type", TABLE + "formula", TABLE + "style-name"
_ROWS, _COLUMNS = TABLE + "number-rows-repeated", TABLE + "number-columns-repeated"
_SPAN, _DEFAULT = TABLE + "number-rows-spanned", TABLE + "default-cell-style-name"
_OWN_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PARAGRAPHS = (TEXT + "p", TEXT + "h")
_SPACES = {TEXT + "s": " ", TEXT + "tab": "\t", TEXT + "line-break": "\n"}
_NUMBERS = ("float", "percentage", "currency")
_ELEMENT_COST = 8  # in letters, so that empty spans in a repeated cell count too
_ATTRIBUTES = etree.XPath("descendant-or-self::*/@*", smart_strings=False)
_SIMPLE = re.compile(r"(-?)[^0-9+(−-]*([0-9]+(?:\.[0-9]+)?)( ?%?)[^0-9)]*")


def ods_tabs(parts: dict[str, bytes]) -> list[Tab]:
    content = _parsed(parts["content.xml"])
    body = content.find(f"{OFFICE}body/{OFFICE}spreadsheet")
    if body is None:
        raise ValueError("it is another kind of document")
    shared = _parsed(parts["styles.xml"]).findall(OFFICE + "styles") if parts.get("styles.xml") else []
    styles = Styles(*shared, *content.findall(OFFICE + "automatic-styles"))
    book = _Book(styles)
    return [
        Tab(table.get(TABLE + "name", ""), not styles.hides(table), partial(book.fill, table))
        for table in body.findall(TABLE + "table")
        if not re.match("'.*'#", table.get(TABLE + "name", "")[:2000])  # a saved copy of another file's cells
    ]


def _parsed(xml: bytes) -> Any:
    """Always as UTF-8, so that no other encoding hides a declaration, or tags from being counted."""
    if b"<!ENTITY" in xml:
        raise ValueError("it declares XML entities")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(xml, parser)


def _times(element: Any, name: str) -> int:
    return max(1, int(element.get(name, 1)))


def _each(table: Any, kind: str) -> Iterator[Any]:
    """Its rows or its columns, out of any groups."""
    groups = [f"{TABLE}table-{name}" for name in (f"{kind}s", f"header-{kind}s", f"{kind}-group")]
    for child in table.iterchildren(f"{TABLE}table-{kind}", *groups):
        yield from _each(child, kind) if child.tag in groups else [child]


class _Book:
    """A few bytes can repeat a cell or a space a million times, so all sheets share one allowance."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._cells = self._letters = self._repeated = 0

    def fill(self, table: Any, sheet: Sheet) -> None:
        ends, defaults, number = [0], [""], 1
        for column in _each(table, "column"):
            ends.append(ends[-1] + _times(column, _COLUMNS))
            defaults.append(column.get(_DEFAULT, ""))
        defaults.append("")
        merges = []
        for row in _each(table, "row"):
            cells, times = list(self._filled(row)), _times(row, _ROWS)
            hidden = row.get(TABLE + "visibility", "visible") != "visible"
            self._cells += len(cells) * times
            if self._cells > limits.VALUES:
                raise too_many_cells()
            default = row.get(_DEFAULT)
            for cell, across in Counter(cell for _, cell in cells).items():
                if again := across * times - 1:
                    self._repeat(again * sum(len(value) + _ELEMENT_COST for value in _ATTRIBUTES(cell)))
            for repeat in range(number, number + times) if cells else ():
                if hidden:
                    sheet.hidden.add(repeat)
                for column, cell in cells:
                    style = cell.get(_ODS_STYLE) or default or defaults[bisect_right(ends, column)]
                    self._repeat(len(style))
                    self._put(sheet, repeat, column, cell, style)
                    if cell.get(_SPAN):
                        merges.append((column, repeat, repeat + _times(cell, _SPAN) - 1))
            number += times
        self._cells += sum(
            max(0, min(last, sheet.rows[-1].number) - first) for _, first, last in merges if sheet.rows
        )
        if self._cells > limits.VALUES:
            raise too_many_cells()
        sheet.fill_merged(merges)

    def _repeat(self, size: int) -> None:
        """A cell's attributes are read again for each place that it fills."""
        self._repeated += size
        if self._repeated > limits.WORKBOOK_REPEATED_BYTES:
            message = (
                f"this workbook's repeated cells come to over {limits.WORKBOOK_REPEATED_BYTES // 2**20} MB"
            )
            raise Mistake("limit", message, "Save the deck's sheet as CSV.")

    def _filled(self, row: Any) -> Iterator[tuple[int, Any]]:
        """What a merged cell covers doesn't show."""
        column = 0
        for cell in row.iterchildren(_CELL, _COVERED):
            end = column + _times(cell, _COLUMNS)
            if cell.tag == _CELL and (len(cell) or cell.get(_KIND) or cell.get(_FORMULA)):
                if end > limits.WORKBOOK_COLUMNS:
                    message = f"this sheet has over {limits.WORKBOOK_COLUMNS:,} columns"
                    raise Mistake("limit", message, "Delete what lies outside the deck.")
                yield from ((place, cell) for place in range(column, end))
            column = end

    def _put(self, sheet: Sheet, number: int, column: int, cell: Any, style_name: str) -> None:
        style, runs = self._styles.applied("table-cell", style_name), list[Run]()
        for paragraph in cell:
            self._letters += _ELEMENT_COST
            if paragraph.tag in _PARAGRAPHS:
                runs.append(Run("\n" if runs else "", style))
                self._gather(paragraph, style, runs)
        shown = "".join([run.text for run in runs])
        self._letters += len(shown)
        if self._letters > limits.FILE_BYTES:
            raise too_much_text()
        try:
            text = _read(cell, tidied(shown) if runs else None)
        except Mistake as mistake:
            sheet.refuse(number, column, mistake)
            return
        sheet.put(number, column, text)
        if not runs and cell.get(_KIND) in _NUMBERS and self._styles.has_number_format(style_name):
            sheet.unformatted[number, column] = ""
        if text and (STRUCK in style or any(run.style != style for run in runs)):
            sheet.note_style(number, column, runs or [Run(text, style)])

    def _gather(self, element: Any, style: Style, runs: list[Run]) -> None:
        """Comments and drawings aren't the cell's text. The parser limits how deep this goes."""
        runs.append(Run(element.text or "", style))
        for child in element:
            self._letters += _ELEMENT_COST
            if child.tag in _SPACES:
                self._letters += (times := _times(child, TEXT + "c"))
                if self._letters > limits.FILE_BYTES:
                    raise too_much_text()
                runs.append(Run(_SPACES[child.tag] * times, style))
            elif str(child.tag).startswith(TEXT) and child.tag != TEXT + "note":
                inner = self._styles.applied("text", child.get(TEXT + "style-name", ""), style)
                self._gather(child, inner, runs)
            runs.append(Run(child.tail or "", style))


def _read(cell: Any, shown: str | None) -> str:
    kind = cell.get(_KIND)
    if cell.get(_FORMULA) and kind is None and shown is None:
        raise no_saved_value()
    if cell.get(_OWN_KIND) == "error" or (cell.get(_FORMULA) and ERROR_VALUE.match(shown or "")):
        raise spreadsheet_error(shown or "")
    if kind in _NUMBERS and cell.get(OFFICE + "value"):
        return _number(float(cell.get(OFFICE + "value")), shown)
    if kind == "boolean":
        return "TRUE" if cell.get(OFFICE + "boolean-value", "").lower() in ("true", "1") else "FALSE"
    if kind in ("date", "time"):
        value = cell.get(f"{OFFICE}{kind}-value", "")
        if kind == "time" or shown != value[:10]:
            raise turned_into_date(printable((shown or value)[:30]))
    return tidied(cell.get(OFFICE + "string-value", "")) if shown is None else shown


def _number(number: float, shown: str | None) -> str:
    """As in an .xlsx workbook, zeros, a percent sign or a unit are part of the value."""
    value = f"{number:.15g}"
    if (shown == value and len(value) < LONG_NUMBER) or not math.isfinite(number):
        return value
    if shown is None or shown.startswith("###"):  # for a column that is too narrow
        shown = general(number)
    if simple := _SIMPLE.fullmatch(shown):
        read, scale = float(simple[1] + simple[2]), 100 if "%" in simple[3] else 1
        # Otherwise it isn't the number rounded: 1.500 may be in thousands, and 0 stand for "none".
        if abs(read - number * scale) <= 0.5:
            return formatted(shown, shown, read if shown == simple[1] + simple[2] else float(value))
    return formatted(value, shown, float(value))
