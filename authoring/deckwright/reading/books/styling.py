"""Text that is styled within a cell."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

BOLD, ITALIC, STRUCK = "bold", "italic", "struck out"
UNDERLINED, SHIFTED, COLOURED = "underlined", "raised or lowered", "coloured"
Style = frozenset[str]
PLAIN: Style = frozenset()
_RGB = re.compile("([0-9A-Fa-f]{2})" * 3 + r"\Z")


class Run(NamedTuple):
    text: str
    style: Style


def is_colourful(rgb: str) -> bool:
    """Pasted text comes in all manner of blacks and greys, which nobody chose."""
    levels = [int(level, 16) for level in found.groups()] if (found := _RGB.search(rgb)) else [0]
    return max(levels) - min(levels) > 48


def throughout(runs: Iterable[Run]) -> Style:
    """What all of the text is."""
    styles = [run.style for run in runs if run.text.strip()]
    return frozenset.intersection(*styles) if styles else PLAIN


def in_part(runs: list[Run]) -> Style:
    """What some of the text is, and the rest isn't."""
    return PLAIN.union(*(run.style for run in runs if run.text.strip())) - throughout(runs)


def as_markup(runs: list[Run]) -> str:
    partial, texts = in_part(runs), []

    def stars(run: Run) -> str:
        return "**" * (BOLD in run.style & partial) + "*" * (ITALIC in run.style & partial)

    for mark, alike in groupby((run for run in runs if run.text), stars):
        text = "".join(run.text for run in alike)
        words = text.strip()  # stars count only where they touch the text
        texts.append(text.replace(words, mark + words + mark, 1) if words else text)
    return "".join(texts)
