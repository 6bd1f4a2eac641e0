"""Read the sheets of an OpenDocument spreadsheet. Each cell is saved with the text that it shows."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from lxml import etree

from deckwright.core import emphasis, limits
from deckwright.core.budget import Budget, make_limit
from deckwright.core.emphasis import StyledRun
from deckwright.core.errors import Mistake
from deckwright.core.lengths import UNITS
from deckwright.core.wording import printable
from deckwright.formats.formatted_cells import LONG_NUMBER, make_cell
from deckwright.formats.rows import ERROR_VALUE, cell_limit_error, spreadsheet_error
from deckwright.formats.workbooks import worksheet
from deckwright.formats.workbooks.cell_styles import PLAIN, clear_link_look, read_colour, tidy_text
from deckwright.formats.workbooks.number_formats import format_general
from deckwright.formats.workbooks.worksheet import PICTURE_FORMULA, SheetTab, Worksheet

_OFFICE, _TABLE, _TEXT, _STYLE, _FO, _DRAW, _SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible", "drawing", "svg-compatible")
)
_COLOUR, _POSITION = _FO + "color", _STYLE + "text-position"
_STRIKE = _STYLE + "text-line-through-style"
# For each style, the attribute that sets it, and how a value that switches it on begins.
_SWITCHES = {
    emphasis.BOLD: (_FO + "font-weight", re.compile("bold|[6-9]00")),
    emphasis.ITALIC: (_FO + "font-style", re.compile("italic|oblique")),
    emphasis.STRUCK: (_STRIKE, re.compile("(?!none)")),
    emphasis.UNDERLINED: (_STYLE + "text-underline-style", re.compile("(?!none)")),
    emphasis.RAISED: (_POSITION, re.compile("super|[1-9]")),
    emphasis.LOWERED: (_POSITION, re.compile("sub|-[1-9]")),
}
_FONT_ATTRIBUTES = {_COLOUR, *(attribute for attribute, _ in _SWITCHES.values())}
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
_LINE_COST = 500  # likewise, of measuring a row or a column
_LENGTH = re.compile(r"([0-9.]{1,20})(mm|cm|in|pt)")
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


def _read_length(text: str | None) -> float:
    found = _LENGTH.fullmatch(text or "")
    return float(found[1]) * UNITS[found[2]] if found else 0


def _is_picture(frame: Any) -> bool:
    """Say whether a frame holds a picture. A chart's frame has one too, to stand in for it."""
    return frame.find(_DRAW + "image") is not None and frame.find(_DRAW + "object") is None


def _iterate(table: Any, kind: str) -> Iterator[Any]:
    """Yield a table's rows or its columns, out of any groups."""
    groups = [f"{_TABLE}table-{name}" for name in (f"{kind}s", f"header-{kind}s", f"{kind}-group")]
    for child in table.iterchildren(f"{_TABLE}table-{kind}", *groups):
        yield from _iterate(child, kind) if child.tag in groups else [child]


class _StyleSheet:
    """What a document's styles say about text, the sizes of cells, and which sheets are hidden."""

    def __init__(self, *documents: Any) -> None:
        self._by_name = {
            (style.get(_STYLE + "family"), style.get(_STYLE + "name")): style
            for document in documents
            for style in document.iter(_STYLE + "style")
        }
        worksheet.check_style_count(len(self._by_name))
        self._settings = {name: _read_settings(style) for name, style in self._by_name.items()}
        self._resolved: dict[tuple[str, str, StyledRun], StyledRun] = {}

    def is_hidden(self, table: Any) -> bool:
        style = self._by_name.get(("table", table.get(_STYLE_NAME)), ())
        return any(part.get(_TABLE + "display") == "false" for part in style[:8])

    def has_number_format(self, name: str) -> bool:
        style = self._by_name.get(("table-cell", name))
        return style is not None and style.get(_STYLE + "data-style-name", "N0") != "N0"

    def get_size(self, line: Any, kind: str, measure: str) -> float:
        """Return a row's height or a column's width, in millimetres."""
        style = self._by_name.get((f"table-{kind}", line.get(_STYLE_NAME)), ())
        is_shown = line.get(_TABLE + "visibility", "visible") == "visible"
        return sum(_read_length(part.get(f"{_STYLE}{kind}-{measure}")) for part in style[:8] if is_shown)

    def resolve(self, family: str, name: str, inherited: StyledRun = PLAIN) -> StyledRun:
        """Return the `inherited` font, changed by what the named style and its parents mention."""
        if (family, name, inherited) not in self._resolved:
            settings: dict[str, str] = {}
            key = (family, name)
            for _ in range(limits.NESTING):  # parents may go round in a circle
                if key not in self._by_name:
                    break
                settings = self._settings[key] | settings
                key = (family, self._by_name[key].get(_STYLE + "parent-style-name", ""))
            style = inherited.style
            for bit, (attribute, switched_on) in _SWITCHES.items():
                if attribute in settings:
                    style = style | bit if switched_on.match(settings[attribute]) else style & ~bit
            colour = read_colour(settings.get(_COLOUR, inherited.colour))
            self._resolved[family, name, inherited] = StyledRun("", style, colour)
        return self._resolved[family, name, inherited]


def _read_settings(style: Any) -> dict[str, str]:
    """Return what a style says about its font."""
    text = style.find(_STYLE + "text-properties")
    attributes = {} if text is None else text.attrib
    settings = {name: attributes[name] for name in _FONT_ATTRIBUTES if name in attributes}
    if kind := attributes.get(_STYLE + "text-line-through-type"):  # all that LibreOffice saves for some text
        settings.setdefault(_STRIKE, kind)
    if attributes.get(_STYLE + "use-window-font-color") == "true":
        settings[_COLOUR] = ""
    return settings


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
        sheet.pictures.update(self._find_floating_pictures(table))

    def _find_floating_pictures(self, table: Any) -> Iterator[worksheet.Place]:
        """Yield the cell under the middle of each picture that is anchored to the page, and not to a cell."""
        for frame in filter(_is_picture, table.iterfind(f"{_TABLE}shapes/{_DRAW}frame")):
            x, y, width, height = (
                _read_length(frame.get(_SVG + key)) for key in ("x", "y", "width", "height")
            )
            row = self._find_index(table, "row", "height", y + height / 2)
            yield row + 1, self._find_index(table, "column", "width", x + width / 2)

    def _find_index(self, table: Any, kind: str, measure: str, position: float) -> int:
        """Return the index of the row or the column that lies so many millimetres into the sheet."""
        index = 0
        for line in _iterate(table, kind):
            self._repeat_budget.spend(_LINE_COST)
            times = _read_count(line, f"{_TABLE}number-{kind}s-repeated")
            size = self._styles.get_size(line, kind, measure)
            if size and position < size * times:
                return index + int(position / size)
            index, position = index + times, position - size * times
        return index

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
        if PICTURE_FORMULA.search(formula := cell.get(_FORMULA, "")):
            sheet.pictures.add((number, column))
            return
        style = self._styles.resolve("table-cell", style_name)
        runs: list[StyledRun] = []
        for paragraph in cell:
            self._text_budget.spend(_ELEMENT_COST)
            if paragraph.tag in _PARAGRAPHS:
                runs.append(style._replace(text="\n" if runs else ""))
                self._collect_runs(paragraph, style, runs)
            elif _is_picture(paragraph):
                sheet.pictures.add((number, column))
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
        if text and (style.style or any(run.style or run.colour != style.colour for run in runs)):
            runs = runs or [style._replace(text=text)]
            is_link = "HYPERLINK(" in formula or cell.find(f".//{_TEXT}a") is not None
            sheet.runs[number, column] = clear_link_look(runs) if is_link else runs

    def _collect_runs(self, element: Any, style: StyledRun, runs: list[StyledRun]) -> None:
        """Add the element's text to `runs`, without comments and drawings. The parser limits the depth."""
        runs.append(StyledRun(element.text or "", style.style, style.colour))
        for child in element:
            self._text_budget.spend(_ELEMENT_COST)
            if child.tag in _SPACES:
                self._text_budget.spend(times := _read_count(child, _TEXT + "c"))
                runs.append(style._replace(text=_SPACES[child.tag] * times))
            elif str(child.tag).startswith(_TEXT) and child.tag != _TEXT + "note":
                inner = self._styles.resolve("text", child.get(_TEXT + "style-name", ""), style)
                self._collect_runs(child, inner, runs)
            runs.append(style._replace(text=child.tail or ""))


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
