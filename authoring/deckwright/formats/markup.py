"""The one grammar of text, for a card's `markup` and for a rulebook's paragraphs.

It reads **bold**, *italic*, ~~struck~~, :icon:, [words]{colour=red}, HTML's usual tags and entities, links,
pictures, lists and rules. A sign is markup only where a reader would take it so; any other prints.

A rulebook differs only where Markdown must: a line end is a space, and it has code, notes and references.
"""

import html
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html.entities import html5
from itertools import accumulate, pairwise
from typing import NamedTuple

from deckwright.core.emphasis import BOLD, ITALIC, RAISED, STRUCK, split_runs, strip_marks
from deckwright.core.located import Location
from deckwright.core.prose import (
    CODE,
    ICON,
    KNOWN_ICON,
    MARKER,
    NOWHERE,
    OWN_ICON,
    RULE,
    Illustration,
    Settings,
    Span,
)
from deckwright.core.wording import find_closest, normalise_field
from deckwright.formats import html_tags
from deckwright.formats.delimiters import MOST_OPEN, DelimiterStack, is_in_word
from deckwright.formats.html_tags import Tag

SETTINGS = ("colour", "color", "size", "font")
BULLETS = "•–"  # by depth, in turn
NEW_PARAGRAPH = "\n\n"
COMMENT = r"\\<|<!--.*?(?:(?P<end>-->)|\Z)"  # one that is escaped, or never ends, prints

_ICON = r":[^\W\d_][\w-]*+:"
_BRACED = r"\{[\w/+½∞-]{1,30}(?: [^\W_]{1,20}){0,3}\}"
_BRACKETED = re.compile(r"\[[^\W_][\w-]{0,30}(?: [^\W_]{1,20}){0,3}\]")
_NOTE = r"\[\^([^][\s]++)\]"
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|\w{2,32});"
# Each group is read by the method of its name: `tag` by `_Reader._read_tag`.
_TOKEN = re.compile(
    r"(?P<escape>\\[!-/:-@\[-`{-~•・])"
    rf"|(?P<tag>{html_tags.TAG})"
    r"|(?P<address><(?:https?://|mailto:|[\w.+-]++@[\w-]++\.)[^\s<>]*+>)"
    rf"|(?P<entity>{_ENTITY})"
    r"|(?P<code>`++)"
    r"|(?P<delimiters>\*++|_++|~++)"
    rf"|(?P<icon>{_ICON}|{_BRACED})"
    rf"|(?P<notes>(?:{_NOTE})++)"
    r"|(?P<opening_bracket>!?\[)"
    r"|(?P<closing_bracket>\])"
    r"|(?P<line_end>\n)"
)
# On a card, a backslash prints unless what follows it could be markup.
_CARD_ESCAPE = re.compile(r"\\[\\*_~:\[\]{<&・]|\\[-+•](?=[ \xa0]|--)|(?<=\d)\\[.)](?=[ \xa0])")
_MARKER = r"[ \t]*+(?:(?:[-+*•]|\d{1,3}[.)])[ \xa0]++|・ *+)(?=\S)"
_LINE_START = re.compile(rf"(?P<rule>[ \t]*+-{{3,}}+[ \t]*+$)|{_MARKER}", re.MULTILINE)
_LIST_ITEM = re.compile(rf"(?:^|<br ?/?>){_MARKER}", re.MULTILINE | re.IGNORECASE)
_GAP, _HIDDEN_LINE_END = "\ufdee", "\ufdef"
_COMMENT_PLACE = re.compile(f"(?<![^ ]){_GAP}{_HIDDEN_LINE_END}*+ ?|[{_GAP}{_HIDDEN_LINE_END}]")
_LINE_END = re.compile(r" *+\n?")
_SETTINGS = re.compile(r"\{(?= *\w+ *[=:])([^{}\n]{0,200})\}")
_SETTING = re.compile(r"(\w+) *[=:] *(.*?)(?=[ ,;]+\w+ *[=:]|[ ,;]*$)")
_TARGET = re.compile(r'\(((?:[^()"\n]|\([^()\n]{0,200}+\))*+)\s*+(?:"([^"\n]{0,500}+)"\s*+)?\)')
_LABEL = re.compile(r"\[([^][]{0,200}+)\]")
# What tells a link from a remark in brackets, as in [Attack](once).
_ADDRESS = re.compile(
    r"#(?![0-9]+$)|[a-z]+:[^\s0-9]|www\.|\.{0,2}/|.{1,500}(?:\.[A-Za-z]\w{1,4}|/)(?:[#?]|$)"
)
_WEB = ("http://", "https://")
_UNSPACED_LINE_END = "[\u2e80-\u9fff\uff00-\uff60]\n[\u2e80-\u9fff\uff00-\uff60]"  # slow to compile
_LINE_BREAK, _HIDDEN, _SWAPS_ITALIC = "line break", 1 << 8, 1 << 9  # a role and two styles, used only here

_Part = Span | Illustration


class Document(NamedTuple):
    """What a rulebook's paragraph needs to know of the rest."""

    closed_tags: frozenset[str]
    find_link: Callable[[str], tuple[str, str] | None]  # a label's address and title
    number_note: Callable[[str], int | None]


class ListItem(NamedTuple):
    """An item of a list, as it was typed."""

    sign: str
    depth: int
    words: str


def read_markup(text: str, style: int = 0, at: Location = NOWHERE) -> list[_Part]:
    """Read a card's text, which is set in `style` where it says nothing else."""
    if "<!--" in text:
        text, _ = drop_comments(text)
    return _Reader(text, None).read(style, at)


def read_paragraph(text: str, at: Location, document: Document) -> list[_Part]:
    """Read a rulebook's paragraph, heading or cell, which begins `at`."""
    return _Reader(text, document).read(0, at)


def read_literal(text: str, style: int = 0) -> list[Span]:
    """Read a text that has no markup. It may still have the styles of a workbook's cell."""
    return [Span(run.text, style | run.style, "", _set_colour(run.colour)) for run in split_runs(text)]


def _set_colour(colour: str) -> Settings:
    return (("colour", colour),) if colour else ()


def drop_comments(text: str, pattern: str = COMMENT) -> tuple[str, list[int]]:
    """Return the text without its comments, and the number that each of its lines had.

    A match of the `pattern` is a comment if it has a named group. A line that holds only a comment goes
    with it, so that it doesn't part a list or a table.
    """

    # Noncharacters hold the places of the comments, and of the line ends within them.
    def hide(found: re.Match[str]) -> str:
        return _GAP + _HIDDEN_LINE_END * found[0].count("\n") if found.lastgroup else found[0]

    hidden = re.sub(pattern, hide, re.sub(f"[{_GAP}{_HIDDEN_LINE_END}]", "", text), flags=re.DOTALL | re.M)
    lines, numbers, number = [], [], 1
    for line in hidden.split("\n"):
        kept = _COMMENT_PLACE.sub("", line)
        if kept == line or kept.strip():
            lines.append(kept)
            numbers.append(number)
        number += 1 + line.count(_HIDDEN_LINE_END)
    return "\n".join(lines), numbers or [1]


def escape_markup(text: str, icons: bool = False) -> str:
    """Return markup that prints as this text, but for its icons if they are wanted."""
    signs = rf"[\\*~]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|(?={_ENTITY})&"
    signs += "" if icons else rf"|:|(?={_BRACED})\{{"
    depths = list(accumulate(1 if bracket == "[" else -1 for bracket in re.findall(r"[][]", text)))
    has_icon = not icons and _BRACKETED.search(text)
    if has_icon or any(depths[-1:]) or min(depths, default=0) < 0 or re.search(r"\][({]", text):
        signs += r"|[][]"
    kept = rf"(\\:|{_ICON})" if icons else "(?!)()"
    escaped = re.sub(f"{kept}|{signs}", lambda sign: sign[1] or "\\" + sign[0], text)
    return re.sub(r"(?m)^[ \t]*+(?:(?=[-+•][ \xa0]|---|・)|\d{1,3}(?=[.)][ \xa0]))", r"\g<0>\\", escaped)


def choose_markers(items: Sequence[ListItem]) -> list[str]:
    """Return what each item's sign prints as.

    A dash or a star becomes a bullet only in what is plainly a list. Alone it may lead a name or a note; and
    before an amount, or beside a plus, a dash may be a minus sign.
    """

    def is_signed(item: ListItem) -> bool:
        first = next((letter for letter in item.words if letter.isalnum()), "0")
        return item.sign == "+" or (item.sign == "-" and first.isnumeric())

    signed = {item.depth for item in items if is_signed(item)}
    return [
        BULLETS[depth % 2]
        if len(items) > 1 and (sign == "*" or (sign == "-" and depth not in signed))
        else sign
        for sign, depth, _ in items
    ]


def is_address(text: str) -> bool:
    """Say whether the text looks like what a link leads to: a web page, a file or a heading."""
    return bool(_ADDRESS.match(text))


class _Range(NamedTuple):
    """A stretch of the text that has a style or settings."""

    start: int
    end: int
    style: int = 0
    settings: Settings = ()


@dataclass
class _OpenTag:
    tag: Tag
    start: int  # of what it holds
    items: int = 0  # so far, if it is a list


class _Reader:
    """Reads one text. It notes which stretches are styled and which are replaced, and then assembles them.

    So a sign that finds no partner needs no undoing: nothing has replaced it, and it prints.
    """

    def __init__(self, text: str, document: Document | None) -> None:
        self._text, self._document = strip_marks(text), document
        self._closed_tags = document.closed_tags if document else html_tags.list_closed_tags(self._text)
        # Wrapped prose may happen to begin one line with a dash or a number.
        self._has_lists = not document or len(_LIST_ITEM.findall(self._text)) > 1
        self._replacements: dict[int, tuple[int, Sequence[_Part]]] = {}  # by their start: the end, and parts
        self._ranges: list[_Range] = []
        self._delimiters = DelimiterStack(self._text, prose=bool(document))
        self._brackets: deque[re.Match[str]] = deque(maxlen=MOST_OPEN)
        self._tags: list[_OpenTag] = []
        position = 0
        for run in split_runs(text) if text != self._text else ():
            self._ranges.append(
                _Range(position, position + len(run.text), run.style, _set_colour(run.colour))
            )
            position += len(run.text)

    def read(self, style: int, at: Location) -> list[_Part]:
        position = self._start_line(0)
        while token := _TOKEN.search(self._text, position):
            # Each method returns where to go on, or nothing if the token is only text.
            position = getattr(self, f"_read_{token.lastgroup}")(token) or token.start() + 1
        while self._tags:
            self._close_tag(len(self._text))
        return _join_parts(self._assemble(style, at))

    def _replace(self, start: int, end: int, *parts: _Part) -> int:
        self._replacements[start] = end, parts
        return end

    def _start_line(self, position: int) -> int:
        found = self._has_lists and _LINE_START.match(self._text, position)
        if not found:
            return position
        return self._replace(*found.span(), Span(found[0], role=RULE if found["rule"] else MARKER))

    def _read_line_end(self, token: re.Match[str]) -> int:
        start, end = token.span()
        following = self._start_line(end)
        before = self._text[max(0, start - 2) : start]
        if not self._document or following > end or before == "  ":
            return following
        if before.endswith("\\") and start - 2 not in self._replacements:
            self._replace(start - 1, start)
        elif re.match(_UNSPACED_LINE_END, self._text[max(0, start - 1) : start + 2]):
            self._replace(start, end)
        else:
            self._replace(start, end, Span("" if before.endswith(" ") else " "))
        return end

    def _read_escape(self, token: re.Match[str]) -> int | None:
        if self._document or _CARD_ESCAPE.match(self._text, token.start()):
            return self._replace(*token.span(), Span(token[0][1]))
        return None

    def _read_entity(self, token: re.Match[str]) -> int | None:
        letters = html.unescape(token[0]) if token[0][1] == "#" else html5.get(token[0][1:], "")
        return None if letters in ("", "\ufffd") else self._replace(*token.span(), Span(letters))

    def _read_address(self, token: re.Match[str]) -> int:
        return self._replace(*token.span(), Span(token[0][1:-1]))

    def _read_code(self, token: re.Match[str]) -> int:
        as_many = re.compile(f"{token[0]}(?<!`{token[0]})(?!`)")
        if not (closing := self._document and as_many.search(self._text, token.end())):
            return token.end()
        code = self._text[token.end() : closing.start()].replace("\n", " ")
        return self._replace(token.start(), closing.end(), Span(code.strip() or code, CODE))

    def _read_icon(self, token: re.Match[str]) -> int:
        start, end = token.span()
        before, after = self._text[max(0, start - 1) : start], self._text[end : end + 1]
        if token[0].startswith("{") or (is_in_word(before) and not before.isdigit() and is_in_word(after)):
            role = OWN_ICON
        else:
            role = KNOWN_ICON if before.isalpha() else ICON
        return self._replace(*token.span(), Span(token[0], role=role))

    def _read_notes(self, token: re.Match[str]) -> int:
        labels = re.findall(_NOTE, token[0])
        if self._document and all(numbers := list(map(self._document.number_note, labels))):
            self._replace(*token.span(), Span(",".join(map(str, numbers)), RAISED))
        return token.end()

    def _read_delimiters(self, token: re.Match[str]) -> int:
        for start, end, signs in self._delimiters.add(*token.span()):
            style = STRUCK if signs == "~~" else BOLD if len(signs) == 2 else _SWAPS_ITALIC
            self._ranges.append(_Range(start, end, style))
            self._replace(start - len(signs), start)
            self._replace(end, end + len(signs))
        return token.end()

    def _read_opening_bracket(self, token: re.Match[str]) -> int:
        self._brackets.append(token)
        return token.end()

    def _read_closing_bracket(self, token: re.Match[str]) -> int | None:
        """Read what may follow words in brackets: their settings, or the address of a link or a picture."""
        if not self._brackets:
            return None
        opening, (start, end) = self._brackets.pop(), token.span()
        if (typed := _SETTINGS.match(self._text, end)) and (settings := _read_settings(typed[1])):
            self._ranges.append(_Range(opening.end(), start, 0, settings))
            self._replace(opening.end() - 1, opening.end())
            return self._replace(start, typed.end())
        words = self._text[opening.end() : start]
        address, title, end = self._find_target(words, end)
        if opening[0] == "![" and address and (self._document or is_address(address)):
            width = title if html_tags.is_length(title) else ""  # a title is a width, or else the caption
            caption = title if title and not width else " ".join(words.split())
            return self._replace(opening.start(), end, Illustration(address, NOWHERE, caption, width))
        if address and (is_address(address) or normalise_field(address) == normalise_field(words[:500])):
            self._replace(opening.end() - 1, opening.end())
            return self._replace(start, end, _spell_out(address, words))
        if _BRACKETED.fullmatch(name := self._text[opening.end() - 1 : start + 1]):
            return self._replace(opening.end() - 1, start + 1, Span(name, role=OWN_ICON))
        return None

    def _find_target(self, words: str, position: int) -> tuple[str, str, int]:
        """Return a link's address and title, or blanks, and where they end."""
        if typed := _TARGET.match(self._text, position):
            address = re.sub(r"\\([ ()_])", r"\1", typed[1].strip().removeprefix("<").removesuffix(">"))
            return address.replace("&amp;", "&"), (typed[2] or "").strip(), typed.end()
        if typed := _LABEL.match(self._text, position):
            words, position = typed[1] or words, typed.end()
        found = self._document and len(words) <= 200 and self._document.find_link(words)
        return *(found or ("", "")), position

    def _read_tag(self, token: re.Match[str]) -> int | None:
        if not (tag := html_tags.read_tag(token[0], self._closed_tags)):
            return None
        start, end = token.span()
        # On paper an empty element that a site's styles would draw is nothing, so it prints as typed.
        if tag.is_drawn_by_style and self._text.startswith(closing := f"</{tag.name}>", end):
            return end + len(closing)
        parts: list[_Part] = []
        if line_ends := html_tags.LINE_ENDS.get(tag.name):
            parts.append(Span("\n" * line_ends, role=_LINE_BREAK))
        if tag.name == "br":
            if line_end := _LINE_END.match(self._text, end):  # it is only there to lay out the source
                end = line_end.end()
            return self._start_line(self._replace(start, end, Span("\n")))
        if tag.closes:
            opened = next((each for each in reversed(self._tags) if each.tag.name == tag.name), None)
            if opened:
                self._close_tag(start, self._tags.index(opened))
                words = self._text[opened.start : min(start, opened.start + 2000)]
                parts.append(_spell_out(opened.tag.attributes.get("href", ""), words))
            return self._replace(start, end, *parts, Span("”" if tag.name == "q" else ""))
        parts += self._show_tag(tag)
        if tag.name not in html_tags.EMPTY and not token[0].endswith("/>"):
            if len(self._tags) == MOST_OPEN:
                self._close_tag(start, 0)
            self._tags.append(_OpenTag(tag, end))
        return self._replace(start, end, *parts)

    def _show_tag(self, tag: Tag) -> list[_Part]:
        """Return what an opening tag prints by itself."""
        match tag.name:
            case "img":
                width, height = tag.get_length("width"), tag.get_length("height")
                return [Illustration(tag.attributes["src"], NOWHERE, "", width, height)]
            case "hr":
                return [Span("---", role=RULE), Span("\n", role=_LINE_BREAK)]
            case "li":
                lists = [each for each in self._tags if each.tag.name in ("ul", "ol")]
                depth = max(0, len(lists) - 1)
                sign = BULLETS[depth % 2]
                if lists and lists[-1].tag.name == "ol":
                    sign = lists[-1].tag.label_item(lists[-1].items)
                    lists[-1].items += 1
                return [Span(f"{'  ' * depth}{sign} ", role=MARKER)]
        return [Span({"q": "“", "wbr": "\u200b", "td": "\u2003", "th": "\u2003"}.get(tag.name, ""))]

    def _close_tag(self, end: int, index: int = -1) -> None:
        opened = self._tags.pop(index)
        style = _HIDDEN if opened.tag.is_hidden else opened.tag.style
        self._ranges.append(_Range(opened.start, end, style, opened.tag.settings))

    def _assemble(self, base: int, at: Location) -> Iterator[_Part]:
        """Yield each stretch of the text, or what replaces it, in the styles that lie over it."""
        text, position = self._text, 0
        line_ends = [found.start() for found in re.finditer("\n", text)] if self._document else []
        cuts = {0, len(text), *line_ends, *self._replacements}
        cuts.update([end for end, _ in self._replacements.values()], *(each[:2] for each in self._ranges))
        cuts.update(end + 1 for end in line_ends)
        waiting = deque(sorted(self._ranges, key=lambda each: (each.start, -each.end)))
        active: list[_Range] = []
        for start, end in pairwise(sorted(cuts)):
            if start < position:
                continue
            while waiting and waiting[0].start <= start:
                active.append(waiting.popleft())
            active = [each for each in active if each.end > start][-3 * MOST_OPEN :]
            style, settings = _combine(base, active)
            position, parts = self._replacements.get(start) or (end, [Span(text[start:end])])
            here = at._replace(line=at.line + bisect_left(line_ends, start)) if line_ends else at
            for part in () if style & _HIDDEN else parts:
                if isinstance(part, Illustration):
                    yield part._replace(at=here)
                elif part.text:
                    yield Span(part.text, style | part.style, part.role, settings, here)


def _spell_out(address: str, words: str) -> Span:
    """Return what follows a link's words: its address if that is on the web, since paper can't be clicked."""
    return Span(f" ({address})" if address.startswith(_WEB) and address != words else "")


def _read_settings(typed: str) -> Settings:
    """Return the settings, if any is known or looks like a typo for one: `[d6]{n=2}` is just text."""
    found = tuple((key.lower(), value.strip("\"'")) for key, value in _SETTING.findall(typed))
    return found if any(key in SETTINGS or find_closest(key, SETTINGS) for key, _ in found[:5]) else ()


def _combine(style: int, ranges: Sequence[_Range]) -> tuple[int, Settings]:
    """Return the style and settings under these ranges. Stars within italics set their words upright."""
    settings: Settings = ()
    for each in ranges:
        style = style ^ ITALIC if each.style == _SWAPS_ITALIC else style | each.style
        settings += each.settings
    return style, settings


def _join_parts(parts: Iterator[_Part]) -> list[_Part]:
    """Turn the breaks round HTML's blocks into line ends. They don't add up, and no space is beside one."""
    joined: list[_Part] = []
    wanted = 0  # line ends, before whatever prints next
    for part in parts:
        if isinstance(part, Span) and part.role == _LINE_BREAK:
            wanted = max(wanted, len(part.text))
            continue
        if wanted and isinstance(part, Span) and not part.role:
            part = part._replace(text=part.text.lstrip())
            if not part.text:
                continue
        if wanted and _trim_end(joined):
            joined.append(Span("\n" * wanted, at=part.at))
        joined.append(part)
        wanted = 0
    return joined


def _trim_end(parts: list[_Part]) -> bool:
    """Drop the spaces and line ends that the parts end with. Say whether a line is left to be ended."""
    while parts and isinstance(last := parts[-1], Span) and not last.role:
        if text := last.text.rstrip():
            parts[-1] = last._replace(text=text)
            break
        parts.pop()
    return bool(parts) and getattr(parts[-1], "role", "") != MARKER
