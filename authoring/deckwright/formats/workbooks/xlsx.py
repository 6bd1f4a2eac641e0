"""Read the sheets of an .xlsx workbook, in either Transitional or Strict Open XML, with parts of openpyxl."""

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
from deckwright.core.budget import make_limit
from deckwright.core.errors import Mistake
from deckwright.formats.rows import spreadsheet_error
from deckwright.formats.workbooks import number_formats, worksheet
from deckwright.formats.workbooks.worksheet import PLAIN, SheetTab, Style, StyledRun, Worksheet, tidy_text

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_STRICT = re.compile(
    rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(spreadsheetml/main|officeDocument/relationships)"""
)
_TRANSITIONAL = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_ESCAPE = re.compile("_x(000[9AD]|005F)_", re.IGNORECASE)
# The library's copy of the accounting format has lost its semicolons.
_BUILT_IN_FORMATS = {**BUILTIN_FORMATS, 44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'}
_STYLE_TAGS = {
    "b": worksheet.BOLD,
    "i": worksheet.ITALIC,
    "strike": worksheet.STRUCK,
    "u": worksheet.UNDERLINED,
    "vertAlign": worksheet.SHIFTED,
}
_OFF = ("0", "false", "none", "baseline")
_FIRST_ACCENT = 4  # a theme's colours before it are for text and paper


def list_xlsx_tabs(data: bytes, parts: dict[str, bytes]) -> list[SheetTab]:
    """Return the workbook's sheets, unread. `parts` are the files inside `data`."""
    # The steps of load_workbook, without the sheets: it would pad them with every blank cell, and tell a
    # blank from a formula with no value only by a second reading.
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive.close()  # `data` only gets it built. All is read from `parts`, whose size is checked
    reader.archive = archive = _Archive(parts)
    reader.read_manifest()
    reader.read_workbook()
    styles = {ARC_STYLE: _truncate_formats(archive.read(ARC_STYLE))} if ARC_STYLE in parts else {}
    apply_stylesheet(_Archive(styles), reader.wb)  # type: ignore[arg-type]
    strings = reader.package.find(SHARED_STRINGS)
    texts = list(_read_shared_strings(archive.open(strings.PartName[1:]))) if strings else []
    book = _XlsxReader(reader.wb, archive, texts)
    tabs = {  # by their files, so that one that is listed twice is read once
        link.target: SheetTab(sheet.name, sheet.state == "visible", partial(book.fill, link.target))
        for sheet, link in reader.parser.find_sheets()
        if link.Type.endswith("/worksheet")
    }
    return list(tabs.values())


def _truncate_formats(xml: bytes) -> bytes:
    """Cut long number formats, which slow openpyxl, to one over the limit, so they are still refused."""
    styles = fromstring(xml)
    long = [each for each in styles.iter() if len(each.get("formatCode") or "") > limits.NUMBER_FORMAT]
    for each in long:
        each.set("formatCode", each.get("formatCode", "")[: limits.NUMBER_FORMAT + 1])
    return cast(bytes, tostring(styles)) if long else xml


class _Archive:
    """Stands in for the zip file. It turns Strict's namespaces into Transitional ones, for openpyxl."""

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


class _RichText:
    """A cell's text. A run with no style of its own has the cell's."""

    def __init__(self, element: Any) -> None:
        text = _unescape(element.findtext(_MAIN + "t", ""))
        self._runs: list[tuple[str, Style | None]] = [(text, None)]
        self.styled = False
        for run in element.findall(_MAIN + "r"):
            font = run.find(_MAIN + "rPr")
            if own := _unescape(run.findtext(_MAIN + "t", "")):
                self._runs.append((own, None if font is None else _read_font(font)))
                self.styled |= font is not None
        self.whole = tidy_text("".join([own for own, _ in self._runs]) if self._runs[1:] else text)

    def list_runs(self, of_cell: Style) -> list[StyledRun]:
        return [StyledRun(text, of_cell if style is None else style) for text, style in self._runs if text]


def _read_shared_strings(source: io.BytesIO) -> Iterator[_RichText]:
    for _, element in iterparse(source):
        if element.tag == _MAIN + "si":
            yield _RichText(element)
            element.clear()


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_" in text else text


def _read_font(font: Any) -> Style:
    marks = set()
    for setting in font:
        name, theme = setting.tag.rpartition("}")[2], setting.get("theme", "")
        is_accent = name == "color" and theme.isdecimal() and int(theme) >= _FIRST_ACCENT
        if name in _STYLE_TAGS and setting.get("val") not in _OFF:
            marks.add(_STYLE_TAGS[name])
        elif is_accent or (name == "color" and worksheet.is_colourful(setting.get("rgb", ""))):
            marks.add(worksheet.COLOURED)
    return frozenset(marks)


class _SheetParser(WorkSheetParser):
    """Also says whether a cell has a formula, and keeps the styled runs of an inline string."""

    def parse_cell(self, element: Any) -> Any:
        inline = element.find(INLINE_STRING) if element.get("t") == "inlineStr" else None
        if inline is not None:
            element.remove(inline)
        cell: dict[str, Any] = {**super().parse_cell(element)}
        cell["formula"] = element.find(FORMULA_TAG) is not None
        return cell if inline is None else cell | {"value": _RichText(inline)}


class _XlsxReader:
    def __init__(self, book: Any, archive: _Archive, strings: list[_RichText]) -> None:
        self._book, self._archive, self._strings = book, archive, strings
        message = f"this workbook has over {limits.WORKBOOK_ELEMENTS:,} pieces of styled text"
        self._run_budget = make_limit(limits.WORKBOOK_ELEMENTS, message, "Clear its formatting.")
        fonts = {number: _read_font(font.to_tree()) for number, font in enumerate(book._fonts)}
        self._styles = {
            number: (self._find_number_format(style.numFmtId), fonts.get(style.fontId, PLAIN))
            for number, style in enumerate(book._cell_styles)
        }

    def _find_number_format(self, number: int) -> str:
        if number >= BUILTIN_FORMATS_MAX_SIZE:
            own = self._book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE :]
            return str(own[0]) if own else "General"
        return _BUILT_IN_FORMATS.get(number, f"[built-in format {number}]")  # which differs by country

    def fill(self, part: str, sheet: Worksheet) -> None:
        parser: Any = _SheetParser(
            self._archive.open(part),
            self._strings,  # type: ignore[arg-type]
            data_only=True,
            epoch=self._book.epoch,
            date_formats=self._book._date_formats,
            timedelta_formats=self._book._timedelta_formats,
        )
        for row_number, row_cells in parser.parse():
            row = parser.row_dimensions.pop(str(row_number), {})
            if row.get("hidden") in ("1", "true") or row.get("ht") in ("0", "0.0"):
                sheet.hidden.add(row_number)
            for cell in row_cells:
                self._put_cell(sheet, row_number, cell)
        merges = parser.merged_cells.mergeCell if parser.merged_cells else []
        sheet.fill_merged([(merge.min_col - 1, merge.min_row, merge.max_row) for merge in merges])

    def _put_cell(self, sheet: Worksheet, row_number: int, cell: dict[str, Any]) -> None:
        column, value = cell["column"] - 1, cell["value"]
        pattern, style = self._styles.get(cell["style_id"] or 0, ("General", PLAIN))
        try:
            text = _read_cell(cell, pattern)
        except number_formats.UnsupportedFormat:
            text = _read_cell(cell, "General")
            sheet.unformatted[row_number, column] = pattern
        except Mistake as mistake:
            sheet.add_error(row_number, column, mistake)
            return
        sheet.put(row_number, column, text)
        if text and isinstance(value, _RichText) and value.styled:
            runs = value.list_runs(style)
            self._run_budget.spend(len(runs))  # many cells can share one text
            sheet.note_style(row_number, column, runs)
        elif text and worksheet.STRUCK in style:
            sheet.struck.add((row_number, column))


def _read_cell(cell: dict[str, Any], pattern: str) -> str:
    value = cell["value"]
    if isinstance(value, _RichText):
        return value.whole and number_formats.format_text_cell(value.whole, pattern)
    if value is None:
        if cell["formula"] and cell["data_type"] not in ("str", "s"):
            raise worksheet.unsaved_formula_error()
        return ""
    if cell["data_type"] == "e":
        raise spreadsheet_error(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return number_formats.format_number_cell(value, pattern)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        shown_as = pattern.lower().replace("\\", "").removesuffix(";@")  # Excel adds that, for text
        if isinstance(value, datetime.date) and shown_as == "yyyy-mm-dd":
            return value.isoformat()[:10]
        raise worksheet.date_cell_error(value)
    text = tidy_text(_unescape(str(value)))  # a formula's result
    return text and number_formats.format_text_cell(text, pattern)
