"""What an OpenDocument's styles say about text, and about which sheets are hidden."""

from collections.abc import Callable
from typing import Any

from deckwright.core import limits
from deckwright.reading.books import styling
from deckwright.reading.books.parts import too_many_styles
from deckwright.reading.books.styling import PLAIN, Style

OFFICE, TABLE, TEXT, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible")
)
_MARKS: dict[str, tuple[str, Callable[[str], bool]]] = {
    _FO + "font-weight": (styling.BOLD, lambda value: value in ("bold", "600", "700", "800", "900")),
    _FO + "font-style": (styling.ITALIC, lambda value: value != "normal"),
    _FO + "color": (styling.COLOURED, styling.is_colourful),
    _STYLE + "text-line-through-style": (styling.STRUCK, lambda value: value != "none"),
    _STYLE + "text-underline-style": (styling.UNDERLINED, lambda value: value != "none"),
    _STYLE + "text-position": (styling.SHIFTED, lambda value: not value.startswith("0")),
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
