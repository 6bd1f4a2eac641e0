"""Find where each value of a YAML or JSON text begins and ends, and insert or remove members there.

A member is an item of a list, or a key with its value. Its neighbours and their comments are left alone. Only
the text from that member on changes, so several can be done from the last to the first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

import yaml

from deckwright.formats.json_reader import JSON_TOKEN
from deckwright.formats.yaml_reader import parse_events

FLOW = "flow"  # the style of a list or mapping in brackets
BLOCK_STYLES = ("|", ">")
_WIDTH = 110  # past which a list in brackets goes on to another line
_GAP = re.compile(r"(?:\s+|#.*)*+")  # between two tokens
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+|#.*)*+)*")
_COLON = re.compile(r"\s*:")
_REST_OF_LINE = re.compile(r"( *,)?[ \t]*(?:#.*)?(?=\n)")


@dataclass(slots=True, eq=False)
class TextRange:
    """Where one value is in a text, how it is written, and the ranges of the values inside it."""

    kind: Literal["text", "list", "mapping", "alias"]
    outer_start: int  # with any anchor or tag, as the reader counts it
    start: int  # past any anchor or tag
    end: int
    style: str = ""  # a text's quote or block sign, or FLOW
    lead_end: int = 0  # just past its key's colon, or its dash
    in_flow: bool = False
    keys: list["TextRange"] = field(default_factory=list)
    items: list["TextRange"] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # of each member: its key, its dash, or itself
    anchor: str = ""
    shared_with: "TextRange | None" = None  # an alias's anchor, or an anchor's first alias

    def walk(self) -> Iterator["TextRange"]:
        """Yield this range and every range inside it."""
        yield self
        for child in (*self.keys, *self.items):
            yield from child.walk()


def find_yaml_ranges(text: str) -> TextRange:
    """Return the range of the top value of a YAML text, which must be valid."""
    lines = list_line_starts(text)
    top = TextRange("list", 0, 0, 0, FLOW)
    stack = [top]
    anchors: dict[str, TextRange] = {}

    def find_offset(mark: Any) -> int:
        return min(len(text), lines[mark.line] + int(mark.column))

    for event in parse_events(text):
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            done.end = find_offset(event.end_mark) if done.style else done.items[-1].end
        elif isinstance(event, yaml.NodeEvent):
            node = _make_range(event, text, find_offset(event.start_mark), find_offset(event.end_mark))
            if node.kind == "alias":
                node.shared_with = anchor = anchors[event.anchor or ""]
                anchor.shared_with = anchor.shared_with or node
            elif event.anchor:
                node.anchor = event.anchor
                anchors[event.anchor] = node
            node.in_flow = stack[-1].style == FLOW and stack[-1] is not top
            _add_child(stack[-1], node, text)
            if node.kind in ("list", "mapping"):
                stack.append(node)
    return next(node for node in top.items if node.end > node.start)


def find_json_ranges(text: str) -> TextRange:
    """Return the range of the top value of a JSON text, which must be valid."""
    stack = [TextRange("list", 0, 0, 0, FLOW)]
    for match in JSON_TOKEN.finditer(text):
        token, (start, end) = match[0], match.span()
        if token in ("]", "}"):
            stack.pop().end = end
        elif token in ("[", "{"):
            node = TextRange("list" if token == "[" else "mapping", start, start, end, FLOW, in_flow=True)
            _add_child(stack[-1], node, text)
            stack.append(node)
        elif token != "\n":
            quote = '"' if token[0] == '"' else ""
            _add_child(stack[-1], TextRange("text", start, start, end, quote, in_flow=True), text)
    return stack[0].items[0]


def _make_range(event: Any, text: str, outer_start: int, end: int) -> TextRange:
    if isinstance(event, yaml.AliasEvent):
        return TextRange("alias", outer_start, outer_start, end)
    start = _skip(_ANCHOR_AND_TAG, text, outer_start) if event.anchor or event.tag else outer_start
    if not isinstance(event, yaml.ScalarEvent):
        kind: Any = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
        return TextRange(kind, outer_start, start, start, FLOW if event.flow_style else "")
    if event.style in BLOCK_STYLES:  # the parser takes in the blank lines after it
        end = find_line_end(text, start + len(text[start:end].rstrip(" \t\n")))
    return TextRange("text", outer_start, min(start, end), end, event.style or "")


def _add_child(parent: TextRange, node: TextRange, text: str) -> None:
    if parent.kind == "mapping" and len(parent.keys) == len(parent.items):
        parent.keys.append(node)
        parent.starts.append(node.outer_start)
        return
    if parent.kind == "mapping":
        node.lead_end = _skip(_COLON, text, parent.keys[-1].end)
    elif parent.style == FLOW:
        node.lead_end = node.outer_start
        parent.starts.append(node.outer_start)
    else:
        parent.starts.append(_skip(_GAP, text, parent.items[-1].end if parent.items else parent.start))
        node.lead_end = parent.starts[-1] + 1
    if node.kind == "text" and node.outer_start == node.end:  # the parser puts a blank where it likes
        node.start = node.end = node.lead_end
    parent.items.append(node)


def insert_members(text: str, parent: TextRange, after: int, members: list[str]) -> str:
    """Insert members after that index, or first if it is -1. In an indented list they must have dashes."""
    if parent.style == FLOW:
        return _insert_in_brackets(text, parent, after, members)
    first = parent.starts[0]
    separator = "\n" + " " * len(get_line_before(text, first))
    if after < 0:
        return text[:first] + separator.join([*members, text[first:]])
    if parent.kind == "list" and re.search(r"\n *\n", _get_first_gap(text, parent)):
        separator = "\n" + separator
    end = find_line_end(text, parent.items[after].end)
    return separator.join([text[:end], *members]) + text[end:]


def _insert_in_brackets(text: str, parent: TextRange, after: int, members: list[str]) -> str:
    if not parent.items:
        return text[: parent.start + 1] + ", ".join(members) + text[parent.start + 1 :]
    first, end = parent.starts[0], parent.items[after].end
    if all(is_first_on_line(text, start) for start in parent.starts):
        indent = "\n" + get_line_before(text, first)
        comma = "," + indent
        if after >= 0 and (rest := _REST_OF_LINE.match(text, end)):  # a comment stays with its member
            new = rest[0] + indent + comma.join(members)
            return text[:end] + (f"{new}," if rest[1] else f",{new}") + text[rest.end() :]
    else:
        comma = "," if _get_first_gap(text, parent) == "," else ", "
    if after < 0:
        return text[:first] + comma.join([*members, text[first:]])
    # Members that don't fit run on to a line that is indented as the others are.
    leading = (get_line_before(text, start) for start in parent.starts if is_first_on_line(text, start))
    indent = next(leading, " " * find_child_indent(text, parent.start))
    column = len(get_line_before(text, end))
    new = ""
    for member in members:
        if comma == ", " and column + len(member) + 3 > _WIDTH:
            new += f",\n{indent}{member}"
            column = len(indent) + len(member)
        else:
            new += comma + member
            column += 2 + len(member)
    return text[:end] + new + text[end:]


def _get_first_gap(text: str, parent: TextRange) -> str:
    """Return what stands between the first two members."""
    return text[parent.items[0].end : parent.starts[1]] if parent.starts[1:] else ""


def remove_member(text: str, parent: TextRange, index: int) -> str:
    """Remove a member. A comment after it stays, unless it is a mapping on lines of its own."""
    start, end = parent.starts[index], parent.items[index].end
    is_mapping = parent.items[index].kind == "mapping"
    following = _skip(_GAP, text, end)
    if parent.style == FLOW:
        if text[following] == ",":
            return _cut(_cut(text, following, following + 1), start, end, is_mapping)
        text = _cut(text, start, end, is_mapping)
        if index:  # it was the last, so the comma before it goes
            comma = _skip(_GAP, text, parent.items[index - 1].end)
            text = _cut(text, comma, comma + 1)
        return text
    if not is_first_on_line(text, start):  # it follows a dash, which the next must now do
        return text[:start] + text[following:] if "#" not in text[end:following] else _cut(text, start, end)
    top = find_line_start(text, start)
    text = _cut(text, start, end, is_mapping)
    # Where entries have a blank line between them, there are now two.
    top = min(len(text), top)
    if parent.kind == "list" and text[:top].endswith("\n\n") and text[top : top + 1] in ("\n", ""):
        return text[: top - 1] + text[top:]
    return text


def swap_members(text: str, parent: TextRange, index: int) -> str:
    """Exchange a member and the next. On lines of their own, they take the comments beside and above them."""

    def find_span(member: int) -> slice:
        start, end = parent.starts[member], parent.items[member].end
        if parent.style == FLOW or not is_first_on_line(text, start):
            return slice(start, end)
        start = find_line_start(text, start)
        least = parent.items[member - 1].end if member else parent.lead_end
        while (above := find_line_start(text, start - 1)) > least and text[above:start].lstrip(" ")[0] == "#":
            start = above
        return slice(start, find_line_end(text, end))

    one, other = find_span(index), find_span(index + 1)
    return text[: one.start] + text[other] + text[one.stop : other.start] + text[one] + text[other.stop :]


def _cut(text: str, start: int, end: int, with_comment: bool = False) -> str:
    """Remove a range with the spaces beside it, and its line if nothing else is left there."""
    top, bottom = find_line_start(text, start), find_line_end(text, end)
    before, after = text[top:start], text[end:bottom].lstrip(" \t")
    if before.strip():
        if not after or after[0] in "]}":
            return text[:top] + before.rstrip() + text[end:]
        keeps_space = after[0] == "#" or not before.endswith((" ", "[", "{"))
        return text[:start] + (text[end:] if keeps_space else after + text[bottom:])
    if after and not (with_comment and after[0] == "#"):
        return text[:start] + after + text[bottom:]
    return text[:top] + text[bottom + 1 :] if bottom < len(text) else text[: max(0, top - 1)]


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def list_line_starts(text: str) -> list[int]:
    """Return the offset of each line."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def find_line_start(text: str, offset: int) -> int:
    """Return the offset at which this offset's line starts."""
    return text.rfind("\n", 0, offset) + 1


def find_line_end(text: str, offset: int) -> int:
    """Return the offset of the next line break, or of the text's end."""
    return end if (end := text.find("\n", offset)) >= 0 else len(text)


def get_line_before(text: str, offset: int) -> str:
    """Return what stands before an offset on its line."""
    return text[find_line_start(text, offset) : offset]


def is_first_on_line(text: str, offset: int) -> bool:
    """Tell whether only an indent stands before an offset."""
    return not get_line_before(text, offset).strip()


def find_child_indent(text: str, offset: int) -> int:
    """Return the indent for lines that continue this offset's line: two more than its spaces and dashes."""
    line = get_line_before(text, offset)
    return len(line) - len(line.lstrip(" -")) + 2
