"""Decide which of a cell's styles print, and what a styled cell counts as."""

import re
from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from operator import and_

from deckwright.core.emphasis import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED, StyledRun, mark_runs
from deckwright.formats.decoding import compose_accents
from deckwright.formats.formatted_cells import make_cell
from deckwright.formats.rows import strip_apostrophe

PLAIN = StyledRun("")  # a run with no text stands for a font
COLUMN_LOOK = BOLD | ITALIC | UNDERLINED  # only the sheet's look, if a whole column has them
PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|webp|svg)(?:#[\w-]{1,99})?\Z", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:\.[0-9]{1,15})?")
_RGB = re.compile("([0-9A-Fa-f]{2})" * 3 + r"\Z")
_SMALL_DIGITS = {
    RAISED: str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    LOWERED: str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


def tidy_text(text: str) -> str:
    """Normalize a cell's text. A CSV file that is saved as a workbook keeps its apostrophes; drop them."""
    return strip_apostrophe(_tidy_run(text).strip())


def _tidy_run(text: str) -> str:
    return compose_accents(text.replace("\r\n", "\n").replace("\r", "\n"))


def read_colour(rgb: str) -> str:
    """Return a real colour as "#rrggbb", or "". Pasted text comes in blacks and greys that nobody chose."""
    if not (found := _RGB.search(rgb[-6:])):
        return ""
    levels = [int(level, 16) for level in found.groups()]
    return f"#{found[0].lower()}" if max(levels) - min(levels) > 48 else ""


def find_common_style(runs: Iterable[StyledRun]) -> int:
    """Return the style that all of the text has."""
    return reduce(and_, [run.style for run in runs if run.text.strip()] or [0])


def clear_link_look(runs: Iterable[StyledRun]) -> list[StyledRun]:
    """Return the runs of a cell that has a hyperlink, without the underline and the colour that show it."""
    return [StyledRun(run.text, run.style & ~UNDERLINED) if run.style & UNDERLINED else run for run in runs]


def style_cell(cell: str, runs: list[StyledRun], look: int, is_id: bool) -> str:
    """Return the cell, made to print its runs' styles, but for those in `look` and a colour that all have."""
    is_one_colour = len({run.colour for run in runs if run.text.strip()}) == 1
    runs = [StyledRun(text, style & ~look, "" if is_one_colour else colour) for text, style, colour in runs]
    fonts = {run._replace(text="") for run in runs if run.text.strip()}
    if fonts <= {PLAIN}:
        return cell
    shown = getattr(cell, "shown", cell)  # with whatever a number format adds
    if len(fonts) == 1:
        return make_cell(cell, mark_runs([fonts.pop()._replace(text=shown)]), getattr(cell, "number", None))
    runs = _tidy_runs(runs)
    value, marked = _read_value(runs), mark_runs(runs)
    if is_id or PICTURE_FILE.search(value):  # these name something, and aren't text to print
        return value
    number = float(value) if _NUMBER.fullmatch(value) else None
    return make_cell(value, marked if shown == cell else shown.replace(cell, marked), number)


def _tidy_runs(runs: list[StyledRun]) -> list[StyledRun]:
    """Join neighbours that look alike, and drop from the ends what `tidy_text` does."""
    alike = groupby((run for run in runs if run.text), lambda run: (run.style, run.colour))
    runs = [StyledRun(_tidy_run("".join(run.text for run in group)), *font) for font, group in alike]
    whole = "".join(run.text for run in runs)
    end = len(whole.rstrip())
    start = end - len(strip_apostrophe(whole.strip()))
    trimmed = []
    for run in runs:
        if text := run.text[max(start, 0) : max(end, 0)]:
            trimmed.append(run._replace(text=text))
        start, end = start - len(run.text), end - len(run.text)
    return trimmed


def _read_value(runs: list[StyledRun]) -> str:
    """Return what a cell counts as: a struck-out 3 and a 2 is 2, and 10 with a raised 2 is 10², not 102."""
    if not find_common_style(runs) & STRUCK:
        runs = [run for run in runs if not run.style & STRUCK]
    parts = [run.text for run in runs]
    for index in range(1, len(runs)):
        before, after = runs[index - 1 : index + 1]
        if (before.style ^ after.style) & (RAISED | LOWERED):
            small = index if after.style & (RAISED | LOWERED) else index - 1
            if before.text[-1] in "0123456789." and after.text[0] in "0123456789.":
                parts[small] = parts[small].translate(_SMALL_DIGITS[runs[small].style & RAISED or LOWERED])
    value = ""
    for part in parts:  # a struck-out word leaves the spaces that were on both sides of it
        value += part.lstrip(" ") if value.endswith(" ") else part
    return value.strip()
