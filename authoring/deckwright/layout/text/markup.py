"""Opt-in inline markup: **bold**, *italic*, :icon:, and a backslash to print one of those signs."""

import re
from typing import NamedTuple

_TOKEN = re.compile(r"\\([\\*:])|(\*{1,3})|(?<![^\W_]):([^\W\d_][\w-]*):|(?<=\d):([^\W\d_][\w-]*):")

BOLD, ITALIC = 1, 2  # added up, they index a font family


class Span(NamedTuple):
    text: str  # or an icon's name
    style: int = 0
    icon: bool = False


def read_markup(text: str, style: int = 0) -> list[Span]:
    """As in Markdown, a star that has no partner, or has spaces on both sides, is just a star."""
    items: list[Span | int] = []  # a number switches that style
    opened: dict[int, int] = {}  # by style, where its opening stars are among the items
    position = 0
    for token in _TOKEN.finditer(text):
        items.append(Span(text[position : token.start()]))
        position = token.end()
        if not token[2]:
            items.append(Span(token[1]) if token[1] else Span(token[3] or token[4], icon=True))
            continue
        may_close, may_open = (
            text[token.start() - 1 : token.start()].strip(),
            text[position : position + 1].strip(),
        )
        for switch, stars in {1: [(ITALIC, "*")], 2: [(BOLD, "**")]}.get(
            len(token[2]), [(BOLD, "**"), (ITALIC, "*")]
        ):
            if switch in opened and may_close:
                items[opened.pop(switch)] = switch
                items.append(switch)
            else:
                if may_open:
                    opened[switch] = len(items)
                items.append(Span(stars))
    items.append(Span(text[position:]))
    spans = []
    for item in items:
        if isinstance(item, int):
            style ^= item
        elif item.text:
            spans.append(item._replace(style=style))
    return spans
