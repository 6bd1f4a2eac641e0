"""What the usual HTML tags mean on paper. None can fetch or run anything."""

import html
import re
from collections.abc import Container, Mapping
from string import ascii_lowercase
from typing import NamedTuple

from deckwright.core.emphasis import BOLD, ITALIC, STRUCK, TAGS, UNDERLINED
from deckwright.core.prose import Settings

# Each attribute needs a value, so that `a<b and c>d` is no tag.
_VALUE = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^\s"'<>]++)"""
_ATTRIBUTE = rf"\s++(?:([A-Za-z][\w:-]*+)\s*+=\s*+({_VALUE})|hidden\b|open\b|nowrap\b|markdown\b)"
TAG = rf"</?[A-Za-z][A-Za-z0-9]{{0,9}}(?:{_ATTRIBUTE}){{0,30}}+\s*+/?>"

_HEADINGS = [f"h{level}" for level in range(1, 7)]
_STYLES = {
    **TAGS,
    **dict.fromkeys(["strong", "th", "dt", "summary", "mark", *_HEADINGS], BOLD),
    **dict.fromkeys(["em", "cite", "var", "dfn"], ITALIC),
    **dict.fromkeys(["del", "strike"], STRUCK),
    "ins": UNDERLINED,
}
_SIZES = {"small": "83%", "big": "120%"}
_ON_OWN_LINE = (
    "div center section details summary figure figcaption table tr caption ul ol li dl dt dd pre hr"
)
# How many line ends stand before and after an element. Two make a new paragraph.
LINE_ENDS = dict.fromkeys(_ON_OWN_LINE.split(), 1) | dict.fromkeys(["p", "blockquote", *_HEADINGS], 2)
EMPTY = ("br", "hr", "img", "wbr", "source", "col")  # they have no closing tag
_OTHERS = "a span font q abbr code kbd tt samp nobr td thead tbody tfoot colgroup picture"
_KNOWN = {*_STYLES, *_SIZES, *LINE_ENDS, *EMPTY, *_OTHERS.split()}
# Any other may be a game's own word, as in "deal 2 to <source>", unless it is closed or has attributes.
_OFTEN_UNCLOSED = ("b", "i", "em", "strong", "p", "li", "td", "tr", "div")
_PIXELS = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(?:px)?")
_LENGTH = re.compile(r"[0-9.]{1,8} ?(?:mm|cm|in|pt|%)")
_EMS = re.compile(r"([0-9]{0,2}\.?[0-9]{1,4})r?em")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NO_COLOUR = ("", "inherit", "initial", "unset", "currentcolor", "windowtext", "auto")


class Tag(NamedTuple):
    """An opening or a closing tag. What its `style` says is among its attributes."""

    name: str
    closes: bool
    attributes: Mapping[str, str]

    @property
    def style(self) -> int:
        """The bits for bold, italic and so on."""
        style, said = _STYLES.get(self.name, 0), self.attributes
        if said.get("font-weight") in ("bold", "bolder", "600", "700", "800", "900"):
            style |= BOLD
        if said.get("font-style") in ("italic", "oblique"):
            style |= ITALIC
        for word, line in (("underline", UNDERLINED), ("line-through", STRUCK)):
            if word in said.get("text-decoration", ""):
                style |= line
        return style

    @property
    def settings(self) -> Settings:
        """The colour and the size. A size in pixels or points was chosen for a screen, so it is left out."""
        colour, size = self.attributes.get("color", ""), self.attributes.get("font-size", "")
        if ems := _EMS.fullmatch(size):
            size = f"{float(ems[1]) * 100:g}%"
        found = {
            "colour": "" if colour.lower() in _NO_COLOUR else colour,
            "size": size if size.endswith("%") else _SIZES.get(self.name, ""),
        }
        return tuple((key, value) for key, value in found.items() if value)

    @property
    def is_hidden(self) -> bool:
        """Whether a browser would show nothing of the element."""
        return self.attributes.get("display") == "none" or "hidden" in self.attributes

    @property
    def is_drawn_by_style(self) -> bool:
        """Whether it may show something with no text in it, as an icon or a patch of colour does."""
        is_icon = self.name in ("i", "span") and "class" in self.attributes
        is_patch = self.name in ("div", "span") and self.attributes.keys() & {
            "background",
            "background-color",
        }
        return is_icon or bool(is_patch)

    def label_item(self, index: int) -> str:
        """Return the label of an item of this `ol`, counted from 0: a number, or as its `type` asks."""
        number, kind = self.get_count("start") + index, self.attributes.get("type", "")
        label = str(number)
        if kind in ("a", "A") and 1 <= number <= len(ascii_lowercase):
            label = ascii_lowercase[number - 1]
        elif kind in ("i", "I") and 1 <= number < 40:
            label = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
        return f"{label.upper() if kind.isupper() else label}."

    def get_length(self, name: str) -> str:
        """Return a width or a height as a length that we read, or else nothing."""
        typed = self.attributes.get(name, "")
        if pixels := _PIXELS.fullmatch(typed):
            return f"{float(pixels[1]) * 0.75:g}pt"
        return typed if is_length(typed) else ""

    def get_count(self, name: str) -> int:
        """Return a small whole number, such as a list's `start`. It is 1 if it isn't given."""
        typed = self.attributes.get(name, "")
        return int(typed) if re.fullmatch("[0-9]{1,3}", typed) else 1


def is_length(text: str) -> bool:
    """Say whether the text is a number with a unit, such as 40mm or 60%."""
    return bool(_LENGTH.fullmatch(text))


def list_closed_tags(text: str) -> frozenset[str]:
    """Return the names of the tags that are closed somewhere in the text."""
    return frozenset(name.lower() for name in re.findall(r"</(\w{1,10})\s*+>", text))


def read_tag(typed: str, closed: Container[str]) -> Tag | None:
    """Read what `TAG` matched. Return None for what isn't plainly HTML, such as <Blade> or a lone <B>."""
    as_typed = re.split(r"[\s/>]", typed.lstrip("</"))[0]
    if (name := as_typed.lower()) not in _KNOWN:
        return None
    attributes = {
        key.lower(): html.unescape(value.strip("\"'")).strip()
        for key, value in re.findall(_ATTRIBUTE, typed)
        if key
    }
    if "hidden" in re.sub(rf"=\s*+{_VALUE}", "", typed).strip("</>").split():
        attributes["hidden"] = ""
    for declaration in attributes.pop("style", "").lower().split(";"):
        if ":" in declaration:
            key, _, value = declaration.partition(":")
            attributes[key.strip()] = value.removesuffix("!important").strip()
    if name == "img" and not attributes.get("src"):
        return None
    if attributes or name in closed or name in ("br", "hr", "wbr") or as_typed in _OFTEN_UNCLOSED:
        return Tag(name, typed.startswith("</"), attributes)
    return None
