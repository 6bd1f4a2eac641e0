"""An .xlsx or .ods workbook to the rows of the deck's sheet."""

import warnings
from collections.abc import Container
from pathlib import PurePosixPath

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.wording import listed, quoted, suggestion, yaml_text
from deckwright.formats.decoding import composed
from deckwright.formats.rows import Row, find_header, known_headings
from deckwright.formats.workbooks.cells import Sheet, Tab, losses, unpacked


def read_workbook(
    data: bytes,
    file: str,
    known: Container[str],
    findings: list[Finding],
    sheet: str = "",
    *,
    counts: Container[str] = ("count",),
) -> list[Row]:
    """Without a `sheet`, `known` are the headings by which the deck's is told from a sheet of notes.

    `counts` are those that give a number of copies: a row with none isn't warned about.
    """
    if not data:
        return []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which don't change the values
            tabs = _tabs(data)
            found = _filled(_named(tabs, sheet), file) if sheet else _likeliest(tabs, file, known)
    except Mistake:
        raise
    except Exception as failure:  # the libraries raise whatever the damage leads to
        message = f"this is not a workbook that can be read: {quoted(failure, 80)}"
        raise Mistake("bad-table", message, "Save it again as .xlsx or .ods, without a password.") from None
    findings += found.faults + losses(found, known, counts)
    return found.rows


def _tabs(data: bytes) -> list[Tab]:
    """By what is inside, whatever the file's name says."""
    parts = unpacked(data)
    if "content.xml" in parts:
        from deckwright.formats.workbooks.ods import ods_tabs

        tabs = ods_tabs(parts)
    else:
        from deckwright.formats.workbooks.xlsx import xlsx_tabs

        tabs = xlsx_tabs(data, parts)
    if sum(tab.visible for tab in tabs) > limits.WORKBOOK_SHEETS:
        message = f"this workbook has over {limits.WORKBOOK_SHEETS} sheets"
        raise Mistake("limit", message, "Keep only the deck's.")
    return tabs


def _filled(tab: Tab, file: str) -> Sheet:
    sheet = Sheet(tab.title, file)
    tab.fill(sheet)
    return sheet


def _called(tabs: list[Tab], name: str) -> list[Tab]:
    return [
        tab for tab in tabs if composed(tab.title).strip().casefold() == composed(name).strip().casefold()
    ]


def _named(tabs: list[Tab], name: str) -> Tab:
    if found := _called(tabs, name):
        return next((tab for tab in found if tab.title == name), found[0])
    titles = [tab.title for tab in tabs]
    remedy = f"{suggestion(name, titles)}Its sheets are: {listed(map(quoted, titles)) or 'none'}."
    raise Mistake("missing-file", f"this workbook has no sheet {quoted(name)}", remedy)


def _likeliest(tabs: list[Tab], file: str, known: Container[str]) -> Sheet:
    deck, visible = PurePosixPath(file).stem, [tab for tab in tabs if tab.visible]
    sheets = [_filled(tab, file) for tab in _called(visible, deck) or visible]
    filled = [sheet for sheet in sheets if sheet.rows]
    tables = [sheet for sheet in filled if not _is_notes(sheet.rows, known)] or filled
    if len(tables) > 1:
        titles = listed(quoted(sheet.title) for sheet in tables)
        message = f"this workbook has several sheets ({titles}), and none is called {quoted(deck)}"
        remedy = (
            f"Name the deck's sheet: under decks in game.yaml, give this deck a line such as "
            f"sheet: {yaml_text(tables[0].title[:100])}"
        )
        raise Mistake("bad-table", message, remedy)
    return tables[0] if tables else Sheet("", file)


def _is_notes(rows: list[Row], known: Container[str]) -> bool:
    return all(len(row.cells) == 1 for row in rows) and not known_headings(
        rows[find_header(rows, known)], known
    )
