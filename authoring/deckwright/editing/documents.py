"""A YAML or JSON file, edited. Each result is read back, and must differ in just what was asked."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from deckwright.core.errors import ContentError
from deckwright.core.located import Location, Map, Seq
from deckwright.editing.spans import (
    FLOW,
    Span,
    column,
    json_spans,
    leads_its_line,
    line_end,
    line_start,
    line_starts,
    past_gap,
    yaml_spans,
)
from deckwright.editing.values import (
    Route,
    Step,
    Unsafe,
    block_lines,
    content,
    partners,
    replaced,
    same,
    spelt,
)
from deckwright.formats.yaml_reader import read_yaml

# --- A member put into a list or a mapping, or taken out, with its neighbours and their comments left alone.
# --- Only the text from that member on changes, so several can be done from the last to the first.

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


# --- A YAML or JSON file, edited. Each result is read back, and must differ in just what was asked.

_BLOCKS = ("|", ">")
_FOLD = 78  # the least width of lines under ">"


class Document:
    """`read` gives a text's located data, and raises ContentError for one with errors."""

    def __init__(self, text: str, read: Callable[[str], Any], is_json: bool) -> None:
        self.text, self.data, self._read, self._is_json = text, read(text), read, is_json

    @cached_property
    def _root(self) -> Span:
        return json_spans(self.text) if self._is_json else yaml_spans(self.text)

    @cached_property
    def _shares(self) -> bool:
        """Whether it may have an anchor or a merge."""
        return not self._is_json and re.search(r"<<|(?<![^\s\[{,])&\S", self.text) is not None

    @cached_property
    def _lines(self) -> list[int]:
        return line_starts(self.text)

    def route_to(self, wanted: Callable[[Any, Location, Location], bool]) -> Route:
        """Of the first value that is wanted, given it, its place, and its key's place."""
        waiting: list[tuple[Route, Any]] = [((), self.data)]
        for route, node in waiting:
            for step in node if isinstance(node, Map) else range(len(node)):
                at = node.where(step)
                if wanted(node[step], at, node.where_key(step) if isinstance(step, str) else at):
                    return (*route, step)
                waiting += [((*route, step), node[step])] if isinstance(node[step], Map | Seq) else []
        raise Unsafe("its place in the file can't be told")

    def value(self, route: Route) -> Any:
        data = self.data
        for step in route:
            data = data[step]
        return data

    def obstacle(self, route: Route) -> str:
        """Why what is there, or would be, can't be edited; if it can't."""
        if not self._shares:
            return ""
        try:
            span, data = self._find(route[:-1])
            if isinstance(data, Seq) or route[-1] in data:
                for each in span.items[self._number(span, data, route[-1])].all():
                    self._require_own(each)
        except Unsafe as reason:
            return str(reason)
        return ""

    def lines_of(self, route: Route) -> tuple[int, int]:
        """Its first and last, from 1."""
        span, _ = self._find(route, editing=False)
        return self._line(span.place), self._line(span.end)

    def with_values(self, values: Mapping[Route, Any]) -> str:
        """No route may lie within another."""
        expected = self.data
        for route, value in values.items():
            expected = replaced(expected, route, value)
        before, part, after = self._part_with({route[0] for route in values if route})
        routes = values if part is self else {(0, *route[1:]): value for route, value in values.items()}
        return self._verified(lambda plainly: before + part._set(routes, plainly) + after, expected)

    def _part_with(self, steps: set[Step]) -> tuple[str, "Document", str]:
        """One entry of a list, if it reads the same alone: to find every span of a long one is slow."""
        if len(steps) == 1 and isinstance(number := steps.pop(), int) and not (self._is_json or self._shares):
            starts = [self._lines[at.line - 1] for at in self.data.places[number : number + 2]]
            start, end = [*starts, len(self.text)][:2]
            with suppress(ContentError):
                part = yaml_document(self.text[start:end], "")
                if part.data == [self.data[number]]:
                    return self.text[:start], part, self.text[end:]
        return "", self, ""

    def _set(self, values: Mapping[Route, Any], plainly: bool) -> str:
        text, found = self.text, [(*self._find(route), value) for route, value in values.items()]
        for span, old, new in sorted(found, key=lambda each: -each[0].start):
            text = self._changed(text, span, old, new, plainly)
        return text

    def with_members(self, after: Route, members: Sequence[tuple[str, Any]], copy: bool = False) -> str:
        """More in a list, or under their keys in a mapping. A `copy` has the very text of the one before."""
        parent, data = self._find(after[:-1])
        number = self._number(parent, data, after[-1])
        like = parent.items[number]

        def member(key: str, value: Any, plainly: bool) -> str:
            if copy and not plainly and not any(each.anchor for each in like.all()):
                start = parent.keys[number].end if parent.keys else parent.starts[number]
                end = like.end if parent.style else line_end(self.text, like.end)
                return (self._spelt(key, True) if parent.keys else "") + self.text[start:end]
            return self._member(parent, key, value, like, plainly)

        def edit(plainly: bool) -> str:
            return inserted(self.text, parent, number, [member(*pair, plainly) for pair in members])

        values = [value for _, value in members]
        more = (
            {**data, **dict(members)} if parent.keys else [*data[: number + 1], *values, *data[number + 1 :]]
        )
        return self._verified(edit, replaced(self.data, after[:-1], more))

    def without(self, within: Route, steps: Iterable[Step]) -> str:
        """Some members of one list or mapping."""
        parent, data = self._find(within)
        numbers, rest = {self._number(parent, data, step): step for step in steps}, data.copy()
        for number in sorted(numbers, reverse=True):
            del rest[numbers[number]]
        if not rest:
            return self.with_values({within: rest})
        text = self.text
        for number in sorted(numbers, reverse=True):
            self._require_unshared(parent.items[number])
            text = removed(text, parent, number)
        return self._verified(lambda _: text, replaced(self.data, within, rest))

    def with_key(self, route: Route, key: str) -> str:
        parent, data = self._find(route[:-1])
        old = parent.keys[self._number(parent, data, route[-1])]
        renamed = {key if each == route[-1] else each: value for each, value in data.items()}
        text = self.text[: old.start] + self._spelt(key, True, old.style) + self.text[old.end :]
        return self._verified(lambda _: text, replaced(self.data, route[:-1], renamed))

    def _verified(self, edit: Callable[[bool], str], expected: Any) -> str:
        """A block of text may take in what follows it, so the second try writes none."""
        for plainly in (False, True):
            try:
                if same(self._read(text := edit(plainly)), expected):
                    return text
            except ContentError:
                continue
        raise Unsafe("it is written in a way that can't be changed without touching other values")

    def _find(self, route: Route, editing: bool = True) -> tuple[Span, Any]:
        span, data = self._root, self.data
        for step in route:
            span, data = span.items[self._number(span, data, step)], data[step]
            if editing:
                self._require_own(span)
            elif span.kind == "alias" and span.twin:
                span = span.twin
        return span, data

    def _number(self, span: Span, data: Any, step: Step) -> int:
        if isinstance(step, int):
            return step
        at = data.where_key(step)
        if (place := self._lines[at.line - 1] + at.column - 1) not in span.starts:
            raise Unsafe(f'it is merged in by "<<" from line {at.line}, and shared with what is there')
        return span.starts.index(place)

    def _line(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    def _require_own(self, span: Span) -> None:
        if span.twin and span.kind == "alias":
            raise Unsafe(f"it is an alias of &{span.twin.anchor}, on line {self._line(span.twin.place)}")
        if span.twin:
            raise Unsafe(f"line {self._line(span.twin.place)} shares it, as *{span.anchor}")

    def _require_unshared(self, span: Span) -> None:
        """An alias may go, but not what one stands for."""
        for each in span.all():
            if each.kind != "alias":
                self._require_own(each)

    def _spelt(self, value: Any, in_flow: bool, quote: str = "") -> str:
        return spelt(value, self._is_json, in_flow, quote)

    def _changed(self, text: str, span: Span, old: Any, new: Any, plainly: bool) -> str:
        """Only what is from the span's lead on changes, so those before it stay true."""
        if same(old, new):
            return text
        self._require_own(span)
        if isinstance(old, Seq) and isinstance(new, list) and (new or span.style):
            found = partners(list(map(content, old)), list(map(content, new)))
            plan = [(number, "", value) for number, value in zip(found, new, strict=True)]
            return self._rebuilt(text, span, dict(enumerate(old)), plan, plainly)
        if isinstance(old, Map) and isinstance(new, dict) and (old.keys() & new.keys() or span.style):
            return self._rebuilt(text, span, *self._plan(span, old, new), plainly)
        self._require_unshared(span)
        return self._replaced(text, span, new, plainly)

    def _plan(
        self, span: Span, old: Map, new: dict[str, Any]
    ) -> tuple[dict[int, Any], list[tuple[int | None, str, Any]]]:
        """Of the keys that change or go; and the new ones, which come last."""
        numbers = {
            self._number(span, old, key): key for key in old if key not in new or not same(old[key], new[key])
        }
        kept = [
            (n, "", new[numbers[n]] if n in numbers else None)
            for n in range(len(span.items))
            if n not in numbers or numbers[n] in new
        ]
        added = [(None, key, value) for key, value in new.items() if key not in old]
        return {number: old[key] for number, key in numbers.items()}, [*kept, *added]

    def _rebuilt(
        self,
        text: str,
        span: Span,
        old: dict[int, Any],
        plan: list[tuple[int | None, str, Any]],
        plainly: bool,
    ) -> str:
        """The plan has each member to be: the number that it had, its key if it is new, and its value."""
        kept = {number: value for number, _, value in plan if number is not None}
        added: dict[int, list[str]] = {}
        after = -1
        for number, key, value in plan:
            if number is None:
                like = span.items[max(0, after)] if span.items and not key else None
                added.setdefault(after, []).append(self._member(span, key, value, like, plainly))
            after = after if number is None else number
        if span.items and not kept and -1 in added:  # put after the last, so that it has one to follow
            added = {len(span.items) - 1: added[-1]}
        for number in reversed(range(len(span.items))):
            text = inserted(text, span, number, added[number]) if number in added else text
            if number not in kept:
                self._require_unshared(span.items[number])
                text = removed(text, span, number)
            elif number in old:
                text = self._changed(text, span.items[number], old[number], kept[number], plainly)
        return inserted(text, span, -1, added[-1]) if -1 in added else text

    def _member(self, parent: Span, key: str, value: Any, like: Span | None, plainly: bool) -> str:
        """A new one, laid out `like` its neighbour."""
        in_flow, indent = parent.style == FLOW, column(self.text, (parent.starts or [parent.start])[0])
        lead = f"{self._spelt(key, True)}:" if parent.kind == "mapping" else "" if in_flow else "-"
        if like and like.kind == "mapping" and like.keys and isinstance(value, dict) and value:
            first, inner = like.starts[0], " " * column(self.text, like.starts[0])
            if not like.style:
                fields = (self._member(like, *pair, None, plainly) for pair in value.items())
                gap = f"\n{inner}" if leads_its_line(self.text, first) else " " * max(1, first - like.lead)
                return lead + gap + f"\n{inner}".join(fields)
            if self._is_json and leads_its_line(self.text, first):
                outer, inner = (self.text[line_start(self.text, at) : at] for at in (like.end - 1, first))
                body = f",\n{inner}".join(self._member(like, *pair, None, plainly) for pair in value.items())
                return f"{lead} {{\n{inner}{body}\n{outer * outer.isspace()}}}".lstrip()
        quote = like.style if like and like.kind == "text" and like.style not in _BLOCKS else ""
        block = not (in_flow or plainly) and self._new_block(value, indent + 2)
        return f"{lead} {block or self._spelt(value, in_flow, quote)}".lstrip()

    def _new_block(self, value: Any, indent: int) -> str:
        lines = block_lines(value, "|", 0) if isinstance(value, str) and "\n" in value.rstrip("\n") else None
        return _under("|-", lines, indent) if lines else ""

    def _replaced(self, text: str, span: Span, new: Any, plainly: bool) -> str:
        start, end, after = span.start, span.end, text[span.end : line_end(text, span.end)]
        quote = span.style if span.style in ("'", '"') and end - start > 2 else ""
        made = self._spelt(new, span.in_flow, "" if isinstance(new, list) else quote)
        if span.style in _BLOCKS:
            header, *lines = text[start:end].split("\n")
            filled, width = [line for line in lines if line.strip()], max(map(len, [" " * _FOLD, *lines]))
            indent = len(filled[0]) - len(filled[0].lstrip(" ")) if filled else 0
            fits = (
                filled
                and isinstance(new, str)
                and not plainly
                and block_lines(new, span.style, width - indent)
            )
            made = _under(header, fits, indent) if fits else made + re.sub(r"^\S+", "", header)
        elif span.kind != "text" and not span.style and leads_its_line(text, start):
            # An indented list or mapping: the new value goes beside its key, before any comment there.
            between = text[span.lead : line_start(text, start) - 1]
            return f"{text[: span.lead]} {made}{between}{after}{text[end + len(after) :]}"
        elif not (span.in_flow or plainly or after.strip() or quote):
            line = text[line_start(text, span.lead) : span.lead]
            made = self._new_block(new, len(line) - len(line.lstrip(" -")) + 2) or made
        return text[:start] + " " * (start == end) + made + text[end:]


def yaml_document(text: str, file: str) -> Document:
    return Document(text, lambda each: read_yaml(each, file, []), is_json=False)


def _under(header: str, lines: list[str], indent: int) -> str:
    return "\n".join([header, *(" " * indent * bool(line) + line for line in lines)])
