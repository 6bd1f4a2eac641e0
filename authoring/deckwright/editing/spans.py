"""Where each value of a YAML or JSON text begins and ends, and how it is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

import yaml

from deckwright.formats.json_reader import TOKEN
from deckwright.formats.yaml_reader import events_of

FLOW = "flow"
GAP = re.compile(r"(?:\s+|#.*)*+")  # between two tokens
_PROPERTIES = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+|#.*)*+)*")
_COLON = re.compile(r"\s*:")


@dataclass(slots=True, eq=False)
class Span:
    kind: Literal["text", "list", "mapping", "alias"]
    start: int  # past any anchor or tag
    end: int
    style: str = ""  # a text's quote or block sign, or FLOW for what is in brackets
    lead: int = 0  # just past its key's colon, or its dash
    in_flow: bool = False
    keys: list["Span"] = field(default_factory=list)
    items: list["Span"] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # of each member: its key, its dash, or itself
    place: int = 0  # with any anchor or tag, as the reader counts it
    anchor: str = ""
    twin: "Span | None" = None  # an alias's anchor, or an anchor's first alias

    def all(self) -> Iterator["Span"]:
        yield self
        for each in (*self.keys, *self.items):
            yield from each.all()


def line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def yaml_spans(text: str) -> Span:
    """Of a text that can be read."""
    lines, top, anchors = line_starts(text), Span("list", 0, 0, FLOW), dict[str, Span]()
    stack = [top]

    def offset(mark: Any) -> int:
        return min(len(text), lines[mark.line] + int(mark.column))

    for event in events_of(text):
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            done.end = offset(event.end_mark) if done.style else done.items[-1].end
        elif isinstance(event, yaml.NodeEvent):
            span = _span(event, text, offset(event.start_mark), offset(event.end_mark))
            if span.kind == "alias":
                span.twin = anchor = anchors[event.anchor or ""]
                anchor.twin = anchor.twin or span
            elif event.anchor:
                span.anchor, anchors[event.anchor] = event.anchor, span
            span.in_flow = stack[-1].style == FLOW and stack[-1] is not top
            _add(stack[-1], span, text)
            if span.kind in ("list", "mapping"):
                stack.append(span)
    return next(span for span in top.items if span.end > span.start)


def _span(event: Any, text: str, place: int, end: int) -> Span:
    if isinstance(event, yaml.AliasEvent):
        return Span("alias", place, end, place=place)
    start = _past(_PROPERTIES, text, place) if event.anchor or event.tag else place
    if not isinstance(event, yaml.ScalarEvent):
        kind: Any = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
        return Span(kind, start, start, FLOW if event.flow_style else "", place=place)
    if event.style in ("|", ">"):  # it takes in the blank lines after it
        end = line_end(text, start + len(text[start:end].rstrip(" \t\n")))
    return Span("text", min(start, end), end, event.style or "", place=place)


def _add(parent: Span, span: Span, text: str) -> None:
    if parent.kind == "mapping" and len(parent.keys) == len(parent.items):
        parent.keys.append(span)
        parent.starts.append(span.place)
        return
    if parent.kind == "mapping":
        span.lead = _past(_COLON, text, parent.keys[-1].end)
    elif parent.style == FLOW:
        span.lead = span.place
        parent.starts.append(span.place)
    else:
        parent.starts.append(past_gap(text, parent.items[-1].end if parent.items else parent.start))
        span.lead = parent.starts[-1] + 1
    if span.kind == "text" and span.place == span.end:  # the parser puts a blank where it likes
        span.start = span.end = span.lead
    parent.items.append(span)


def json_spans(text: str) -> Span:
    """Of a text that can be read."""
    stack = [Span("list", 0, 0, FLOW)]
    for match in TOKEN.finditer(text):
        if (token := match[0]) in ("]", "}"):
            stack.pop().end = match.end()
        elif token != "\n":
            kind: Any = {"[": "list", "{": "mapping"}.get(token, "text")
            style = FLOW if kind != "text" else '"' * (token[0] == '"')
            span = Span(kind, *match.span(), style, in_flow=True, place=match.start())
            _add(stack[-1], span, text)
            stack += [span] if kind != "text" else []
    return stack[0].items[0]


def _past(pattern: re.Pattern[str], text: str, place: int) -> int:
    match = pattern.match(text, place)
    return match.end() if match else place


def past_gap(text: str, place: int) -> int:
    return _past(GAP, text, place)


def line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1


def line_end(text: str, place: int) -> int:
    return end if (end := text.find("\n", place)) >= 0 else len(text)


def column(text: str, place: int) -> int:
    return place - line_start(text, place)


def leads_its_line(text: str, place: int) -> bool:
    return not text[line_start(text, place) : place].strip()
