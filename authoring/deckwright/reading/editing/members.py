"""A member put into a list or a mapping, or taken out, with its neighbours and their comments left alone.

Only the text from that member on changes, so several can be done from the last to the first.
"""

import re

from deckwright.reading.editing.spans import (
    FLOW,
    Span,
    column,
    leads_its_line,
    line_end,
    line_start,
    past_gap,
)

_WIDTH = 110  # past which a list in brackets goes on to another line
_REST_OF_LINE = re.compile(r"( *,)?[ \t]*(?:#.*)?(?=\n)")


def inserted(text: str, parent: Span, after: int, members: list[str]) -> str:
    """`after` is a member's number, or -1. In an indented list, the new ones have their dashes."""
    if parent.style == FLOW:
        return _in_brackets(text, parent, after, members)
    first = parent.starts[0]
    indent = "\n" + " " * column(text, first)
    if after < 0:
        return text[:first] + indent.join([*members, text[first:]])
    end = line_end(text, parent.items[after].end)
    spaced = parent.starts[1:] and re.search(r"\n *\n", text[parent.items[0].end : parent.starts[1]])
    between = "\n" * bool(spaced and parent.kind == "list") + indent
    return between.join([text[:end], *members]) + text[end:]


def _in_brackets(text: str, parent: Span, after: int, members: list[str]) -> str:
    if not parent.items:
        return text[: parent.start + 1] + ", ".join(members) + text[parent.start + 1 :]
    first = parent.starts[0]
    if all(leads_its_line(text, start) for start in parent.starts):
        indent = "\n" + text[line_start(text, first) : first]
        if after >= 0 and (rest := _REST_OF_LINE.match(text, end := parent.items[after].end)):
            new = indent + f",{indent}".join(members) + "," * bool(rest[1])
            return text[:end] + "," * (not rest[1]) + rest[0] + new + text[rest.end() :]
        comma = "," + indent
    else:
        tight = parent.starts[1:] and text[parent.items[0].end : parent.starts[1]] == ","
        comma = "," if tight else ", "
    if after < 0:
        return text[:first] + comma.join([*members, text[first:]])
    end, new = parent.items[after].end, ""
    reach, indent = column(text, end), _hanging(text, parent)
    for member in members:
        wraps = comma == ", " and reach + len(member) + 3 > _WIDTH
        new += f",\n{indent}{member}" if wraps else comma + member
        reach = (len(indent) if wraps else reach + 2) + len(member)
    return text[:end] + new + text[end:]


def _hanging(text: str, parent: Span) -> str:
    """The indent of the lines that its members run on to."""
    led = next((start for start in parent.starts if leads_its_line(text, start)), None)
    if led is not None:
        return text[line_start(text, led) : led]
    line = text[line_start(text, parent.start) : parent.start]
    return " " * (len(line) - len(line.lstrip(" -")) + 2)


def removed(text: str, parent: Span, number: int) -> str:
    """A comment after a member stays, unless the member is a list or a mapping on lines of its own."""
    start, item = parent.starts[number], parent.items[number]
    end = item.end
    if parent.style == FLOW:
        if text[following := past_gap(text, end)] == ",":
            return _cut(_cut(text, following, following + 1, False), start, end, item.kind == "mapping")
        text = _cut(text, start, end, item.kind == "mapping")
        if number:  # it was the last, so the comma before it goes
            comma = past_gap(text, parent.items[number - 1].end)
            text = _cut(text, comma, comma + 1, False)
        return text
    if not leads_its_line(text, start):  # it follows a dash, which the next must now do
        following = past_gap(text, end)
        return text[:start] + text[following:] if "#" not in text[end:following] else _cut(text, start, end)
    place = line_start(text, start)
    text = _cut(text, start, end, parent.kind == "list" and item.kind == "mapping")
    # Entries may have a blank line between them.
    place = min(len(text), place)
    doubled = (
        parent.kind == "list" and text[:place].endswith("\n\n") and text[place : place + 1] in ("\n", "")
    )
    return text[: place - 1] + text[place:] if doubled else text


def _cut(text: str, start: int, end: int, with_comment: bool = False) -> str:
    """With the spaces beside it, and its line if nothing else is left there."""
    top, bottom = line_start(text, start), line_end(text, end)
    before, after = text[top:start], text[end:bottom].lstrip(" \t")
    if before.strip():
        if not after or after[0] in "]}":
            return text[:top] + before.rstrip() + text[end:]
        spaced = after[0] == "#" or not before.endswith((" ", "[", "{"))
        return text[:start] + (text[end:] if spaced else after + text[bottom:])
    if after and not (with_comment and after[0] == "#"):
        return text[:start] + after + text[bottom:]
    return text[:top] + text[bottom + 1 :] if bottom < len(text) else text[: max(0, top - 1)]
