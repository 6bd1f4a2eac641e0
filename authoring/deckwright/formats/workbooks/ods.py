"""Read the sheets of an OpenDocument spreadsheet. Each cell is saved with the text that it shows."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.core.budget import Budget, make_limit
from deckwright.core.errors import Mistake
from deckwright.core.wording import printable
from deckwright.formats.formatted_cells import LONG_NUMBER, make_cell
from deckwright.formats.rows import ERROR_VALUE, cell_limit_error, spreadsheet_error
from deckwright.formats.workbooks import worksheet
from deckwright.formats.workbooks.number_formats import format_general
from deckwright.formats.workbooks.worksheet import PLAIN, SheetTab, Style, StyledRun, Worksheet, tidy_text

_OFFICE, _TABLE, _TEXT, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible")
)
_STYLE_ATTRIBUTES: dict[str, tuple[str, Callable[[str], bool]]] = {
    _FO + "font-weight": (worksheet.BOLD, lambda value: value in ("bold", "600", "700", "800", "900")),
    _FO + "font-style": (worksheet.ITALIC, lambda value: value != "normal"),
    _FO + "color": (worksheet.COLOURED, worksheet.is_colourful),
    _STYLE + "text-line-through-style": (worksheet.STRUCK, lambda value: value != "none"),
    _STYLE + "text-underline-style": (worksheet.UNDERLINED, lambda value: value != "none"),
    _STYLE + "text-position": (worksheet.SHIFTED, lambda value: not value.startswith("0")),
}
_CELL, _COVERED = _TABLE + "table-cell", _TABLE + "covered-table-cell"
_VALUE_TYPE, _FORMULA, _STYLE_NAME = _OFFICE + "value-type", _TABLE + "formula", _TABLE + "style-name"
_ROWS, _COLUMNS = _TABLE + "number-rows-repeated", _TABLE + "number-columns-repeated"
_SPAN, _DEFAULT_STYLE = _TABLE + "number-rows-spanned", _TABLE + "default-cell-style-name"
_CALC_VALUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_NUMBER_TYPES = ("float", "percentage", "currency")
_LINKED_COPY = re.compile("'.*'#")  # the name of a saved copy of another file's cells
_ELEMENT_COST = 8  # in characters, so that empty spans in a repeated cell count too
_ATTRIBUTES = etree.XPath("descendant-or-self::*/@*", smart_strings=False)
_SIMPLE_NUMBER = re.compile(r"(-?)[^0-9+(−-]*([0-9]+(?:\.[0-9]+)?)( ?%?)[^0-9)]*")


def list_ods_tabs(parts: dict[str, bytes]) -> list[SheetTab]:
    """Return the workbook's sheets, unread. `parts` are the files inside it."""
    content = _parse_xml(parts["content.xml"])
    body = content.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if body is None:
        raise ValueError("it is another kind of document")
    shared = _parse_xml(parts["styles.xml"]).findall(_OFFICE + "styles") if parts.get("styles.xml") else []
    styles = _StyleSheet(*shared, *content.findall(_OFFICE + "automatic-styles"))
    book = _OdsReader(styles)
    return [
        SheetTab(table.get(_TABLE + "name", ""), not styles.is_hidden(table), partial(book.fill, table))
        for table in body.findall(_TABLE + "table")
        if not _LINKED_COPY.match(table.get(_TABLE + "name", "")[:2000])
    ]


def _parse_xml(xml: bytes) -> Any:
    """Parse as UTF-8, so that no other encoding hides a declaration, or tags from being counted."""
    if b"<!ENTITY" in xml:
        raise ValueError("it declares XML entities")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(xml, parser)


def _read_count(element: Any, name: str) -> int:
    return max(1, int(element.get(name, 1)))


def _iterate(table: Any, kind: str) -> Iterator[Any]:
    """Yield a table's rows or its columns, out of any groups."""
    groups = [f"{_TABLE}table-{name}" for name in (f"{kind}s", f"header-{kind}s", f"{kind}-group")]
    for child in table.iterchildren(f"{_TABLE}table-{kind}", *groups):
        yield from _iterate(child, kind) if child.tag in groups else [child]


class _StyleSheet:
    """What a document's styles say about text, and about which sheets are hidden."""

    def __init__(self, *documents: Any) -> None:
        self._by_name = {
            (style.get(_STYLE + "family"), style.get(_STYLE + "name")): style
            for document in documents
            for style in document.iter(_STYLE + "style")
        }
        worksheet.check_style_count(len(self._by_name))
        self._marks = {name: _read_marks(style) for name, style in self._by_name.items()}
        self._resolved: dict[tuple[str, str, Style], Style] = {}

    def is_hidden(self, table: Any) -> bool:
        style = self._by_name.get(("table", table.get(_STYLE_NAME)), ())
        return any(part.get(_TABLE + "display") == "false" for part in style[:8])

    def has_number_format(self, name: str) -> bool:
        style = self._by_name.get(("table-cell", name))
        return style is not None and style.get(_STYLE + "data-style-name", "N0") != "N0"

    def resolve(self, family: str, name: str, inherited: Style = PLAIN) -> Style:
        """Return the `inherited` style, changed by what the named one and its parents mention."""
        if (family, name, inherited) not in self._resolved:
            marks: dict[str, bool] = {}
            key = (family, name)
            for _ in range(limits.NESTING):  # parents may go round in a circle
                if key not in self._by_name:
                    break
                marks = self._marks[key] | marks
                key = (family, self._by_name[key].get(_STYLE + "parent-style-name", ""))
            marks = dict.fromkeys(inherited, True) | marks
            self._resolved[family, name, inherited] = frozenset(mark for mark in marks if marks[mark])
        return self._resolved[family, name, inherited]


def _read_marks(style: Any) -> dict[str, bool]:
    text = style.find(_STYLE + "text-properties")
    attributes = {} if text is None else text.attrib
    known = _STYLE_ATTRIBUTES.items()
    return {mark: is_on(attributes[name]) for name, (mark, is_on) in known if name in attributes}


class _OdsReader:
    """Reads sheets. A few bytes can repeat a cell or a space a million times, so all share its budgets."""

    def __init__(self, styles: _StyleSheet) -> None:
        self._styles = styles
        self._cell_budget = Budget(limits.VALUES, refusal=cell_limit_error)
        self._text_budget = worksheet.build_text_budget()
        # A cell's attributes are read again for each place that it fills.
        most = limits.WORKBOOK_REPEATED_BYTES
        message = f"this workbook's repeated cells come to over {most // 2**20} MB"
        self._repeat_budget = make_limit(most, message, "Save the deck's sheet as CSV.")

    def fill(self, table: Any, sheet: Worksheet) -> None:
        ends, column_styles = [0], [""]
        for column in _iterate(table, "column"):
            ends.append(ends[-1] + _read_count(column, _COLUMNS))
            column_styles.append(column.get(_DEFAULT_STYLE, ""))
        column_styles.append("")
        merges = []
        first = 1
        for row in _iterate(table, "row"):
            filled = list(self._find_filled_cells(row))
            times = _read_count(row, _ROWS)
            self._cell_budget.spend(len(filled) * times)
            for cell, across in Counter(cell for _, cell in filled).items():
                if again := across * times - 1:
                    self._repeat_budget.spend(again * sum(len(a) + _ELEMENT_COST for a in _ATTRIBUTES(cell)))
            hidden = row.get(_TABLE + "visibility", "visible") != "visible"
            row_style = row.get(_DEFAULT_STYLE)
            for number in range(first, first + times) if filled else ():
                if hidden:
                    sheet.hidden.add(number)
                for column, cell in filled:
                    style = cell.get(_STYLE_NAME) or row_style or column_styles[bisect_right(ends, column)]
                    self._repeat_budget.spend(len(style))
                    self._put_cell(sheet, number, column, cell, style)
                    if cell.get(_SPAN):
                        merges.append((column, number, number + _read_count(cell, _SPAN) - 1))
            first += times
        for _, top, bottom in merges if sheet.rows else ():
            self._cell_budget.spend(max(0, min(bottom, sheet.rows[-1].number) - top))
        sheet.fill_merged(merges)

    def _find_filled_cells(self, row: Any) -> Iterator[tuple[int, Any]]:
        """Yield each cell that has contents, after its column. What a merged cell covers doesn't show."""
        column = 0
        for cell in row.iterchildren(_CELL, _COVERED):
            end = column + _read_count(cell, _COLUMNS)
            if cell.tag == _CELL and (len(cell) or cell.get(_VALUE_TYPE) or cell.get(_FORMULA)):
                if end > limits.WORKBOOK_COLUMNS:
                    message = f"this sheet has over {limits.WORKBOOK_COLUMNS:,} columns"
                    raise Mistake("limit", message, "Delete what lies outside the deck.")
                yield from ((place, cell) for place in range(column, end))
            column = end

    def _put_cell(self, sheet: Worksheet, number: int, column: int, cell: Any, style_name: str) -> None:
        style = self._styles.resolve("table-cell", style_name)
        runs: list[StyledRun] = []
        for paragraph in cell:
            self._text_budget.spend(_ELEMENT_COST)
            if paragraph.tag in _PARAGRAPHS:
                runs.append(StyledRun("\n" if runs else "", style))
                self._collect_runs(paragraph, style, runs)
        shown = "".join([run.text for run in runs])
        self._text_budget.spend(len(shown))
        try:
            text = _read_cell(cell, tidy_text(shown) if runs else None)
        except Mistake as mistake:
            sheet.add_error(number, column, mistake)
            return
        sheet.put(number, column, text)
        if not runs and cell.get(_VALUE_TYPE) in _NUMBER_TYPES and self._styles.has_number_format(style_name):
            sheet.unformatted[number, column] = ""
        if text and (worksheet.STRUCK in style or any(run.style != style for run in runs)):
            sheet.note_style(number, column, runs or [StyledRun(text, style)])

    def _collect_runs(self, element: Any, style: Style, runs: list[StyledRun]) -> None:
        """Add the element's text to `runs`, without comments and drawings. The parser limits the depth."""
        runs.append(StyledRun(element.text or "", style))
        for child in element:
            self._text_budget.spend(_ELEMENT_COST)
            if child.tag in _SPACES:
                self._text_budget.spend(times := _read_count(child, _TEXT + "c"))
                runs.append(StyledRun(_SPACES[child.tag] * times, style))
            elif str(child.tag).startswith(_TEXT) and child.tag != _TEXT + "note":
                inner = self._styles.resolve("text", child.get(_TEXT + "style-name", ""), style)
                self._collect_runs(child, inner, runs)
            runs.append(StyledRun(child.tail or "", style))


def _read_cell(cell: Any, shown: str | None) -> str:
    kind = cell.get(_VALUE_TYPE)
    if cell.get(_FORMULA) and kind is None and shown is None:
        raise worksheet.unsaved_formula_error()
    if cell.get(_CALC_VALUE_TYPE) == "error" or (cell.get(_FORMULA) and ERROR_VALUE.match(shown or "")):
        raise spreadsheet_error(shown or "")
    if kind in _NUMBER_TYPES and cell.get(_OFFICE + "value"):
        return _read_number(float(cell.get(_OFFICE + "value")), shown)
    if kind == "boolean":
        return "TRUE" if cell.get(_OFFICE + "boolean-value", "").lower() in ("true", "1") else "FALSE"
    if kind in ("date", "time"):
        value = cell.get(f"{_OFFICE}{kind}-value", "")
        if kind == "time" or shown != value[:10]:
            raise worksheet.date_cell_error(printable((shown or value)[:30]))
    return tidy_text(cell.get(_OFFICE + "string-value", "")) if shown is None else shown


def _read_number(number: float, shown: str | None) -> str:
    """Return a number's cell. As in .xlsx, zeros, a percent sign or a unit are part of its value."""
    value = f"{number:.15g}"
    if (shown == value and len(value) < LONG_NUMBER) or not math.isfinite(number):
        return value
    if shown is None or shown.startswith("###"):  # for a column that is too narrow
        shown = format_general(number)
    if simple := _SIMPLE_NUMBER.fullmatch(shown):
        read = float(simple[1] + simple[2])
        scale = 100 if "%" in simple[3] else 1
        # Otherwise it isn't the number rounded: 1.500 may be in thousands, and 0 stand for "none".
        if abs(read - number * scale) <= 0.5:
            return make_cell(shown, shown, read if shown == simple[1] + simple[2] else float(value))
    return make_cell(value, shown, float(value))
