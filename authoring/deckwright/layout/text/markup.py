"""Opt-in markup: **bold**, *italic*, :icon:, [words]{colour=red}, lists, rules, and \\ to print a sign."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from deckwright.core.wording import find_closest
from deckwright.layout.text.families import BOLD, ITALIC

ICON, MARKER, RULE = "icon", "marker", "rule"
SETTINGS = ("colour", "color", "size", "font")

_ICON_NAME = r"[^\W\d_][\w-]*"
_OPENS_SETTINGS = r"\{ *\w+ *[=:]"
_TOKEN = re.compile(
    # A backslash is a sign only before what could be one, so that elsewhere it prints.
    r"(?P<escape>\\[\\*:\[\]・]|\\[-•](?= |--)|(?<=\d)\\[.)](?= ))"
    r"|^(?P<rule>[ \t]*-{3,}[ \t]*)(?=\r?$)"
    r"|^(?P<marker>[ \t]*(?:(?:[-*•]|\d{1,3}[.)]) +|・ *))(?=\S)"
    r"|(?P<stars>\*{1,3})"
    rf"|(?:(?<![^\W_])|(?<=\d)):(?P<icon>{_ICON_NAME}):"
    r"|(?P<open>\[)"
    rf"|(?P<close>\])(?:(?={_OPENS_SETTINGS})\{{(?P<settings>[^{{}}\n]{{0,200}})\}})?",
    re.MULTILINE,
)
# In these scripts no space need come between a word and an icon, and a plain colon is seldom used.
_ICON_IN_A_WORD = re.compile(r"(?<=[\u0590-\u1cff\u2e80-\ud7ff]):([A-Za-z][A-Za-z0-9_-]*):")
_STARTS_A_BLOCK = re.compile(r"^[ \t]*(?:(?=[-•] |---|・)|\d{1,3}(?=[.)] ))", re.MULTILINE)
_SETTING = re.compile(r"(\w+) *[=:] *(.*?)(?=[ ,;]+\w+ *[=:]|[ ,;]*$)")
_STARS = {1: [(ITALIC, "*")], 2: [(BOLD, "**")], 3: [(BOLD, "**"), (ITALIC, "*")]}
_MOST_OPEN = 20  # brackets within brackets

Settings = tuple[tuple[str, str], ...]  # keys and values, from [words]{key=value}; the later of two wins


class Span(NamedTuple):
    """Text that the markup styles the same throughout."""

    text: str  # or an icon's name
    style: int = 0
    role: str = ""  # ICON, MARKER or RULE, if it isn't just text
    settings: Settings = ()


_Item = Span | int | Settings  # a number toggles that style; settings begin, and () ends them


def escape_markup(text: str) -> str:
    """Return markup that prints as this text."""
    depths = list(accumulate(1 if bracket == "[" else -1 for bracket in re.findall(r"[][]", text)))
    brackets_pair_up = not any(depths[-1:]) and min(depths, default=0) >= 0 and "]{" not in text
    escaped = re.sub(r"[\\*:]" if brackets_pair_up else r"[][\\*:]", r"\\\g<0>", text)
    return _STARTS_A_BLOCK.sub(r"\g<0>\\", escaped)


def escape_all_but_icons(text: str) -> str:
    """Return markup that prints as this text, except that each :icon: in it is drawn."""
    parts = re.split(rf"((?<![^\W_])(?<!\\):{_ICON_NAME}:|(?<=\d):{_ICON_NAME}:|\\:)", text)
    return "".join(part if n % 2 else escape_markup(part) for n, part in enumerate(parts))


def read_markup(text: str, style: int = 0, is_icon: Callable[[str], bool] = bool) -> list[Span]:
    """Read markup into spans. As in Markdown, a star with no partner, or between spaces, is just a star."""
    items: list[_Item] = []
    opened: dict[int, int] = {}  # by style, where its opening stars are among the items
    brackets: list[int] = []
    position = 0
    for token in _TOKEN.finditer(text):
        items += _split_at_icons(text[position : token.start()], is_icon)
        position = token.end()
        if token["stars"]:
            before, after = text[token.start() - 1 : token.start()], text[position : position + 1]
            _read_stars(len(token["stars"]), bool(before.strip()), bool(after.strip()), items, opened)
        elif token["close"] and brackets and (settings := _read_settings(token["settings"] or "")):
            items[brackets.pop()] = settings
            items.append(())
        elif token["icon"]:
            items.append(Span(token["icon"], role=ICON))
        elif token["escape"]:
            items.append(Span(token[0][1]))
        else:
            if token["open"]:
                brackets = [*brackets[-_MOST_OPEN:], len(items)]
            elif token["close"]:
                del brackets[-1:]
            items.append(Span(token[0], role=RULE if token["rule"] else MARKER if token["marker"] else ""))
    items += _split_at_icons(text[position:], is_icon)
    return _apply_styles(items, style)


def _split_at_icons(text: str, is_icon: Callable[[str], bool]) -> list[Span]:
    return [
        Span(part, role=ICON) if n % 2 and is_icon(part) else Span(f":{part}:" if n % 2 else part)
        for n, part in enumerate(_ICON_IN_A_WORD.split(text))
    ]


def _read_settings(typed: str) -> Settings:
    """Return the settings, if any is known or looks like a typo for one: `[d6]{n=2}` is just text."""
    found = tuple((key.lower(), value.strip("\"'")) for key, value in _SETTING.findall(typed))
    return found if any(key in SETTINGS or find_closest(key, SETTINGS) for key, _ in found[:5]) else ()


def _read_stars(
    count: int, may_close: bool, may_open: bool, items: list[_Item], opened: dict[int, int]
) -> None:
    for toggle, stars in _STARS[count]:
        if toggle in opened and may_close:
            items[opened.pop(toggle)] = toggle
            items.append(toggle)
        else:
            if may_open:
                opened[toggle] = len(items)
            items.append(Span(stars))


def _apply_styles(items: list[_Item], style: int) -> list[Span]:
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
