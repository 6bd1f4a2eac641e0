"""Read the sheets of an .xlsx workbook, in either Transitional or Strict Open XML, with parts of openpyxl."""

import colorsys
import datetime
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, ARC_THEME, REL_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse, tostring

from deckwright.core import emphasis, limits
from deckwright.core.budget import make_limit
from deckwright.core.emphasis import StyledRun
from deckwright.core.errors import Mistake
from deckwright.formats.rows import spreadsheet_error
from deckwright.formats.workbooks import number_formats, worksheet
from deckwright.formats.workbooks.cell_styles import PLAIN, clear_link_look, read_colour, tidy_text
from deckwright.formats.workbooks.worksheet import PICTURE_FORMULA, SheetTab, Worksheet

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_STRICT = re.compile(
    rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(spreadsheetml/main|officeDocument/relationships)"""
)
_TRANSITIONAL = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_ESCAPE = re.compile("_x(000[9AD]|005F)_", re.IGNORECASE)
# The library's copy of the accounting format has lost its semicolons.
_BUILT_IN_FORMATS = {**BUILTIN_FORMATS, 44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'}
_STYLES = {  # by a font's tag or, for vertAlign, its value
    "b": emphasis.BOLD,
    "i": emphasis.ITALIC,
    "strike": emphasis.STRUCK,
    "u": emphasis.UNDERLINED,
    "superscript": emphasis.RAISED,
    "subscript": emphasis.LOWERED,
}
_OFF = ("0", "false", "none")
_THEME_COLOURS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")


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
    fonts = _FontReader(parts.get(ARC_THEME), list(reader.wb._colors))
    texts = list(_read_shared_strings(archive.open(strings.PartName[1:]), fonts)) if strings else []
    book = _XlsxReader(reader.wb, archive, texts, fonts)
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


class _FontReader:
    """Reads fonts, whose colours may be numbers in the workbook's theme or in its palette."""

    def __init__(self, theme: bytes | None, palette: list[str]) -> None:
        self._palette = {str(number): rgb for number, rgb in enumerate(palette)}
        self._theme: dict[str, str] = {}
        scheme = fromstring(theme).find(".//{*}clrScheme") if theme else None
        for number, name in enumerate(_THEME_COLOURS) if scheme is not None else ():
            if (colour := scheme.find(f"{{*}}{name}/{{*}}srgbClr")) is not None:  # type: ignore[union-attr]
                self._theme[str(number)] = colour.get("val", "")

    def read(self, font: Any) -> StyledRun:
        style, colour = 0, ""
        for setting in font:
            name, value = setting.tag.rpartition("}")[2], setting.get("val")
            if name == "color":
                colour = self._read_colour(setting)
            elif value not in _OFF:
                style |= _STYLES.get(value if name == "vertAlign" else name, 0)
        return StyledRun("", style, colour)

    def _read_colour(self, setting: Any) -> str:
        listed = self._theme.get(setting.get("theme")) or self._palette.get(setting.get("indexed"), "")
        colour = read_colour(setting.get("rgb") or listed)
        if not colour or not 0 < abs(tint := float(setting.get("tint", 0))) <= 1:
            return colour
        hue, light, saturation = colorsys.rgb_to_hls(*(level / 255 for level in bytes.fromhex(colour[1:])))
        light += tint * (light if tint < 0 else 1 - light)
        return "#" + bytes(round(255 * level) for level in colorsys.hls_to_rgb(hue, light, saturation)).hex()


class _RichText:
    """A cell's text. A run with no font of its own has the cell's."""

    def __init__(self, element: Any, fonts: _FontReader) -> None:
        text = _unescape(element.findtext(_MAIN + "t", ""))
        self._runs: list[tuple[str, StyledRun | None]] = [(text, None)]
        self.styled = False
        for run in element.findall(_MAIN + "r"):
            font = run.find(_MAIN + "rPr")
            if own := _unescape(run.findtext(_MAIN + "t", "")):
                self._runs.append((own, None if font is None else fonts.read(font)))
                self.styled |= font is not None
        self.whole = tidy_text("".join([own for own, _ in self._runs]) if self._runs[1:] else text)

    def list_runs(self, of_cell: StyledRun) -> list[StyledRun]:
        return [(font or of_cell)._replace(text=text) for text, font in self._runs if text]


def _read_shared_strings(source: io.BytesIO, fonts: _FontReader) -> Iterator[_RichText]:
    for _, element in iterparse(source):
        if element.tag == _MAIN + "si":
            yield _RichText(element, fonts)
            element.clear()


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_" in text else text


class _SheetParser(WorkSheetParser):
    """Also gives a cell's formula and whether it is a picture, and leaves an inline string unread."""

    def parse_cell(self, element: Any) -> Any:
        inline = element.find(INLINE_STRING) if element.get("t") == "inlineStr" else None
        if inline is not None:
            element.remove(inline)
        cell: dict[str, Any] = {**super().parse_cell(element), "inline": inline}
        cell["formula"] = formula = element.findtext(FORMULA_TAG)
        # Excel saves a picture that is placed in a cell as an error, with a pointer to the picture.
        is_placed = cell["value"] == "#VALUE!" and element.get("vm")
        cell["picture"] = is_placed or (formula and PICTURE_FORMULA.search(formula))
        return cell


class _XlsxReader:
    def __init__(self, book: Any, archive: _Archive, strings: list[_RichText], fonts: _FontReader) -> None:
        self._book, self._archive, self._strings, self._fonts = book, archive, strings, fonts
        message = f"this workbook has over {limits.WORKBOOK_ELEMENTS:,} pieces of styled text"
        self._run_budget = make_limit(limits.WORKBOOK_ELEMENTS, message, "Clear its formatting.")
        by_number = {number: fonts.read(font.to_tree()) for number, font in enumerate(book._fonts)}
        self._styles = {
            number: (self._find_number_format(style.numFmtId), by_number.get(style.fontId, PLAIN))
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
        for link in parser.hyperlinks.hyperlink:
            column, number, _, _ = range_boundaries(link.ref)
            if (place := (number or 0, (column or 0) - 1)) in sheet.runs:
                self._run_budget.spend(len(sheet.runs[place]))
                sheet.runs[place] = clear_link_look(sheet.runs[place])
        sheet.pictures.update(self._find_floating_pictures(part))
        merges = parser.merged_cells.mergeCell if parser.merged_cells else []
        sheet.fill_merged([(merge.min_col - 1, merge.min_row, merge.max_row) for merge in merges])

    def _read_drawings(self, part: str) -> Iterator[Any]:
        """Yield the XML of each drawing that belongs to a sheet."""
        names = set(self._archive.namelist())
        if (path := get_rels_path(part)) in names:  # type: ignore[no-untyped-call]
            links = get_dependents(self._archive, path)  # type: ignore[arg-type]
            for name in names & {link.target for link in links.find(f"{REL_NS}/drawing")}:
                xml = self._archive.read(name)
                self._run_budget.spend(xml.count(b"<") - xml.count(b"</"))  # many sheets can share one
                yield fromstring(xml)

    def _find_floating_pictures(self, part: str) -> Iterator[worksheet.Place]:
        for drawing in self._read_drawings(part):
            for anchor in drawing:
                if anchor.find(".//{*}pic") is not None and (corner := anchor.find("{*}from")) is not None:
                    yield int(corner.findtext("{*}row")) + 1, int(corner.findtext("{*}col"))

    def _put_cell(self, sheet: Worksheet, row_number: int, cell: dict[str, Any]) -> None:
        place = row_number, cell["column"] - 1
        if cell["picture"]:
            sheet.pictures.add(place)
            return
        if cell["inline"] is not None:
            cell["value"] = _RichText(cell["inline"], self._fonts)
        pattern, font = self._styles.get(cell["style_id"] or 0, ("General", PLAIN))
        try:
            text = _read_cell(cell, pattern)
        except number_formats.UnsupportedFormat:
            text = _read_cell(cell, "General")
            sheet.unformatted[place] = pattern
        except Mistake as mistake:
            sheet.add_error(*place, mistake)
            return
        sheet.put(*place, text)
        if text and isinstance(value := cell["value"], _RichText) and value.styled:
            sheet.runs[place] = value.list_runs(font)
            self._run_budget.spend(len(sheet.runs[place]))  # many cells can share one text
        elif text and font.style:
            runs = [font._replace(text=text)]
            sheet.runs[place] = clear_link_look(runs) if "HYPERLINK(" in (cell["formula"] or "") else runs


def _read_cell(cell: dict[str, Any], pattern: str) -> str:
    value = cell["value"]
    if isinstance(value, _RichText):
        return value.whole and number_formats.format_text_cell(value.whole, pattern)
    if value is None:
        if cell["formula"] is not None and cell["data_type"] not in ("str", "s"):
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
