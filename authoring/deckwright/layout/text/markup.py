"""Opt-in markup: **bold**, *italic*, :icon:, [words]{colour=red}, lists, rules, and \\ to print a sign."""

import re
from typing import NamedTuple

from deckwright.layout.text.families import BOLD, ITALIC

ICON, MARKER, RULE = "icon", "marker", "rule"

# A backslash is a sign only before what could be one, so that elsewhere it prints.
_SIGN = r"{0}[\\*:]|(?<!-){0}[-•](?= |--)|(?<=\d){0}[.)](?= )|(?<=\]){0}\{{(?= *\w+=)".format
_TOKEN = re.compile(
    "|".join(
        [
            "(?P<escape>" + _SIGN(r"\\") + ")",
            r"^(?P<rule>[ \t]*-{3,}[ \t]*)(?=\r?$)",
            r"^(?P<marker>[ \t]*(?:[-*•]|\d{1,3}[.)]) +)(?=\S)",
            r"(?P<stars>\*{1,3})",
            r"(?:(?<![^\W_])|(?<=\d)):(?P<icon>[^\W\d_][\w-]*):",
            r"(?P<open>\[)",
            r"(?P<close>\])(?:\{ *(?P<settings>\w+=[^{}\n]{0,200})\})?",
        ]
    ),
    re.MULTILINE,
)
_SETTING = re.compile(r"(\w+)=(.*?)(?=[ ,;]+\w+=|$)")
_STARS = {1: [(ITALIC, "*")], 2: [(BOLD, "**")], 3: [(BOLD, "**"), (ITALIC, "*")]}
_MOST_OPEN = 20  # brackets within brackets

Settings = tuple[tuple[str, str], ...]  # the later of two wins


class Span(NamedTuple):
    text: str  # or an icon's name
    style: int = 0
    role: str = ""  # ICON, MARKER or RULE, if it isn't just text
    settings: Settings = ()


def literal(text: str) -> str:
    """Markup that prints as this text."""
    return re.sub(_SIGN(""), r"\\\g<0>", text)


def read_markup(text: str, style: int = 0) -> list[Span]:
    """As in Markdown, a star that has no partner, or has spaces on both sides, is just a star."""
    items: list[Span | int | Settings] = []  # a number switches that style; settings begin, and () ends them
    opened: dict[int, int] = {}  # by style, where its opening stars are among the items
    brackets: list[int] = []
    position = 0
    for token in _TOKEN.finditer(text):
        items.append(Span(text[position : token.start()]))
        position = token.end()
        if token["stars"]:
            before, after = text[token.start() - 1 : token.start()], text[position : position + 1]
            _read_stars(len(token["stars"]), bool(before.strip()), bool(after.strip()), items, opened)
        elif token["close"] and brackets and token["settings"]:
            items[brackets.pop()] = tuple(_SETTING.findall(token["settings"].strip()))
            items.append(())
        elif token["escape"] or token["icon"]:
            items.append(Span(token["icon"], role=ICON) if token["icon"] else Span(token[0][1]))
        else:
            if token["open"]:
                brackets = [*brackets[-_MOST_OPEN:], len(items)]
            elif token["close"]:
                del brackets[-1:]
            items.append(Span(token[0], role=RULE if token["rule"] else MARKER if token["marker"] else ""))
    items.append(Span(text[position:]))
    return _styled(items, style)


def _read_stars(
    many: int, may_close: bool, may_open: bool, items: list[Span | int | Settings], opened: dict[int, int]
) -> None:
    for switch, stars in _STARS[many]:
        if switch in opened and may_close:
            items[opened.pop(switch)] = switch
            items.append(switch)
        else:
            if may_open:
                opened[switch] = len(items)
            items.append(Span(stars))


def _styled(items: list[Span | int | Settings], style: int) -> list[Span]:
    spans: list[Span] = []
    within: list[Settings] = [()]
    for item in items:
        if isinstance(item, int):
            style ^= item
        elif not isinstance(item, Span):
            within = [*within, within[-1] + item] if item else within[:-1]
        elif item.text:
            span = Span(item.text, style, item.role, within[-1])
            if spans and not span.role and spans[-1][1:] == span[1:]:  # so that it is shaped as one
                span = span._replace(text=spans.pop().text + span.text)
            spans.append(span)
    return spans
