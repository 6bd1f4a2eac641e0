"""The sheets of an .xlsx workbook, in either Transitional or Strict Open XML."""

import datetime
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse, tostring

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.formats.rows import spreadsheet_error
from deckwright.formats.workbooks import cells as styling
from deckwright.formats.workbooks.cells import (
    PLAIN,
    Run,
    Sheet,
    Style,
    Tab,
    no_saved_value,
    tidied,
    turned_into_date,
)
from deckwright.formats.workbooks.number_formats import NotUnderstood, number_cell, text_cell

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_STRICT = re.compile(
    rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(spreadsheetml/main|officeDocument/relationships)"""
)
_TRANSITIONAL = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_ESCAPE = re.compile("_x(000[9AD]|005F)_", re.IGNORECASE)
# The library's copy of the accounting format has lost its semicolons.
_BUILT_IN = {**BUILTIN_FORMATS, 44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'}
_MARKS = {
    "b": styling.BOLD,
    "i": styling.ITALIC,
    "strike": styling.STRUCK,
    "u": styling.UNDERLINED,
    "vertAlign": styling.SHIFTED,
}
_OFF = ("0", "false", "none", "baseline")
_FIRST_ACCENT = 4  # a theme's colours before it are for text and paper


def xlsx_tabs(data: bytes, parts: dict[str, bytes]) -> list[Tab]:
    # The steps of load_workbook, without the sheets: it would pad them with every blank cell, and tell a
    # blank from a formula with no value only by a second reading.
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive.close()
    reader.archive = archive = _Archive(parts)
    reader.read_manifest()
    reader.read_workbook()
    styles = {ARC_STYLE: _with_short_formats(archive.read(ARC_STYLE))} if ARC_STYLE in parts else {}
    apply_stylesheet(_Archive(styles), reader.wb)  # type: ignore[arg-type]
    strings = reader.package.find(SHARED_STRINGS)
    book = _Book(reader.wb, archive, list(_strings(archive.open(strings.PartName[1:]))) if strings else [])
    tabs = {
        link.target: Tab(sheet.name, sheet.state == "visible", partial(book.fill, link.target))
        for sheet, link in reader.parser.find_sheets()
        if link.Type.endswith("/worksheet")
    }
    return list(tabs.values())


def _with_short_formats(xml: bytes) -> bytes:
    """The library searches a format again for each style. What is left is still too long to be understood."""
    styles, most = fromstring(xml), limits.NUMBER_FORMAT
    long = [each for each in styles.iter() if len(each.get("formatCode") or "") > most]
    for each in long:
        each.set("formatCode", each.get("formatCode", "")[: most + 1])
    return cast(bytes, tostring(styles)) if long else xml


class _Archive:
    """What the library asks of a zip file. It knows the Transitional names, and Strict differs in no more."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        self._parts = parts

    def namelist(self) -> list[str]:
        return list(self._parts)

    def read(self, name: str) -> bytes:
        if name not in self._parts:
            raise KeyError(f"it has no {name}")
        if b"//purl.oclc.org/ooxml/" not in self._parts[name]:
            return self._parts[name]
        return _STRICT.sub(lambda found: found[1] + _TRANSITIONAL[found[2]].encode(), self._parts[name])

    def open(self, name: str) -> io.BytesIO:
        return io.BytesIO(self.read(name))


class _Text:
    """A cell's text. A run with no style of its own has the cell's."""

    def __init__(self, element: Any) -> None:
        text = _unescaped(element.findtext(_MAIN + "t", ""))
        self._runs: list[tuple[str, Style | None]] = [(text, None)]
        self.styled = False
        for run in element.findall(_MAIN + "r"):
            font = run.find(_MAIN + "rPr")
            if own := _unescaped(run.findtext(_MAIN + "t", "")):
                self._runs.append((own, None if font is None else _style(font)))
                self.styled |= font is not None
        self.whole = tidied("".join([own for own, _ in self._runs]) if self._runs[1:] else text)

    def runs(self, cells: Style) -> list[Run]:
        return [Run(text, cells if style is None else style) for text, style in self._runs if text]


def _strings(source: io.BytesIO) -> Iterator[_Text]:
    for _, element in iterparse(source):
        if element.tag == _MAIN + "si":
            yield _Text(element)
            element.clear()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_" in text else text


def _style(font: Any) -> Style:
    marks = set()
    for setting in font:
        name, theme = setting.tag.rpartition("}")[2], setting.get("theme", "")
        if name in _MARKS and setting.get("val") not in _OFF:
            marks.add(_MARKS[name])
        elif name == "color" and (
            styling.is_colourful(setting.get("rgb", ""))
            or (theme.isdecimal() and int(theme) >= _FIRST_ACCENT)
        ):
            marks.add(styling.COLOURED)
    return frozenset(marks)


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        inline = element.find(INLINE_STRING) if element.get("t") == "inlineStr" else None
        if inline is not None:
            element.remove(inline)
        cell: dict[str, Any] = {**super().parse_cell(element)}
        cell["formula"] = element.find(FORMULA_TAG) is not None
        return cell if inline is None else cell | {"value": _Text(inline)}


class _Book:
    def __init__(self, book: Any, archive: _Archive, strings: list[_Text]) -> None:
        self._book, self._archive, self._strings = book, archive, strings
        self._runs = 0
        fonts = {number: _style(font.to_tree()) for number, font in enumerate(book._fonts)}
        self._looks = {
            number: (self._pattern(style.numFmtId), fonts.get(style.fontId, PLAIN))
            for number, style in enumerate(book._cell_styles)
        }

    def _pattern(self, number: int) -> str:
        own = self._book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE :][:1]
        if number >= BUILTIN_FORMATS_MAX_SIZE:
            return str(own[0]) if own else "General"
        return _BUILT_IN.get(number, f"[built-in format {number}]")  # which differs by country

    def fill(self, part: str, sheet: Sheet) -> None:
        parser: Any = _Parser(
            self._archive.open(part),
            self._strings,  # type: ignore[arg-type]
            data_only=True,
            epoch=self._book.epoch,
            date_formats=self._book._date_formats,
            timedelta_formats=self._book._timedelta_formats,
        )
        for number, cells in parser.parse():
            row = parser.row_dimensions.pop(str(number), {})
            if row.get("hidden") in ("1", "true") or row.get("ht") in ("0", "0.0"):
                sheet.hidden.add(number)
            for cell in cells:
                self._put(sheet, number, cell)
        merges = parser.merged_cells.mergeCell if parser.merged_cells else []
        sheet.fill_merged([(merge.min_col - 1, merge.min_row, merge.max_row) for merge in merges])

    def _put(self, sheet: Sheet, number: int, cell: dict[str, Any]) -> None:
        column, value = cell["column"] - 1, cell["value"]
        pattern, style = self._looks.get(cell["style_id"] or 0, ("General", PLAIN))
        try:
            text = _read(cell, pattern)
        except NotUnderstood:
            text, sheet.unformatted[number, column] = _read(cell, "General"), pattern
        except Mistake as mistake:
            sheet.refuse(number, column, mistake)
            return
        sheet.put(number, column, text)
        if text and isinstance(value, _Text) and value.styled:
            self._runs += len(runs := value.runs(style))
            if self._runs > limits.WORKBOOK_ELEMENTS:  # many cells can share one text
                message = f"this workbook has over {limits.WORKBOOK_ELEMENTS:,} pieces of styled text"
                raise Mistake("limit", message, "Clear its formatting.")
            sheet.note_style(number, column, runs)
        elif text and styling.STRUCK in style:
            sheet.struck.add((number, column))


def _read(cell: dict[str, Any], pattern: str) -> str:
    value = cell["value"]
    if isinstance(value, _Text):
        return value.whole and text_cell(value.whole, pattern)
    if value is None:
        if cell["formula"] and cell["data_type"] not in ("str", "s"):
            raise no_saved_value()
        return ""
    if cell["data_type"] == "e":
        raise spreadsheet_error(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return number_cell(value, pattern)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        if isinstance(value, datetime.date) and pattern.lower().replace("\\", "") == "yyyy-mm-dd":
            return value.isoformat()[:10]
        raise turned_into_date(value)
    text = tidied(_unescaped(str(value)))  # a formula's result
    return text and text_cell(text, pattern)
