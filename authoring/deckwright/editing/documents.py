"""Edit a YAML or JSON text, replacing only the ranges that differ.

Each result is read back. It must hold just what was asked, or the edit is refused as unsafe.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from operator import getitem, itemgetter
from typing import Any

from deckwright.core.errors import ContentError
from deckwright.core.located import Location, Map, Seq
from deckwright.editing import ranges, values
from deckwright.editing.matching import follow_in_order
from deckwright.editing.ranges import BLOCK_STYLES, FLOW, TextRange, find_line_end, get_line_before
from deckwright.editing.values import Route, UnsafeEdit, format_inline, is_same, replace_at
from deckwright.formats.yaml_reader import read_yaml

_LEAST_FOLD_WIDTH = 78  # of lines under ">"
_LONGEST_INLINE_LIST, _LIST_WIDTH = 24, 96  # items; and characters, for the lines of a longer one

# The members that a list or mapping is to have: each one's old index, or else its key, and its value.
_Members = list[tuple[int | None, str, Any]]


class DocumentEditor:
    """A YAML or JSON text. The `with_` and `without_` methods return a new text, or raise UnsafeEdit.

    `read` turns a text into located data, and raises ContentError for one with errors.
    """

    def __init__(self, text: str, read: Callable[[str], Any], is_json: bool) -> None:
        self.text, self._read, self._is_json = text, read, is_json
        self.data = read(text)

    @cached_property
    def _root(self) -> TextRange:
        return ranges.find_json_ranges(self.text) if self._is_json else ranges.find_yaml_ranges(self.text)

    @cached_property
    def _may_share(self) -> bool:
        """Whether the text may have an anchor or a merge key."""
        return not self._is_json and re.search(r"<<|(?<![^\s\[{,])&\S", self.text) is not None

    @cached_property
    def _line_starts(self) -> list[int]:
        return ranges.list_line_starts(self.text)

    def find_route(self, place: Location, is_wanted: Callable[[Any, Location, Location], bool]) -> Route:
        """Return the route of the first wanted value at a place, given the value, its place and its key's."""
        for route, *about in self._by_place.get(place, ()):
            if is_wanted(*about):
                return route
        raise UnsafeEdit("its place in the file can't be told")

    @cached_property
    def _by_place(self) -> dict[Location, list[tuple[Route, Any, Location, Location]]]:
        found = defaultdict(list)
        queue: list[tuple[Route, Any]] = [((), self.data)]
        for route, data in queue:
            for step in data if isinstance(data, Map) else range(len(data)):
                value, at = data[step], data.where(step)
                key_at = data.where_key(step) if isinstance(step, str) else at
                for place in {at, key_at, value.at if isinstance(value, Map) else at}:
                    found[place].append(((*route, step), value, at, key_at))
                if isinstance(value, Map | Seq):
                    queue.append(((*route, step), value))
        return found

    def get_value(self, route: Route) -> Any:
        """Return the value at a route."""
        return reduce(getitem, route, self.data)

    def find_obstacle(self, route: Route) -> str:
        """Say why the value at a route, which needn't exist yet, can't be edited. Return "" if it can."""
        if not self._may_share:
            return ""
        try:
            parent, data = self._find(route[:-1])
            if isinstance(data, Seq) or route[-1] in data:
                for node in parent.items[self._find_index(parent, data, route[-1])].walk():
                    self._require_unshared(node)
        except UnsafeEdit as reason:
            return str(reason)
        return ""

    def with_values(self, changes: Mapping[Route, Any]) -> str:
        """Return the text with these values at their routes. No route may lie within another."""
        expected = self.data
        for route, value in changes.items():
            expected = replace_at(expected, route, value)
        before, part, after = self._isolate_entry({route[0] for route in changes if route})
        routes = changes if part is self else {(0, *route[1:]): value for route, value in changes.items()}
        return self._verify(lambda inline: before + part._set_values(routes, inline) + after, expected)

    def with_members(self, after: Route, members: Sequence[tuple[str, Any]], copy: bool = False) -> str:
        """Return the text with keys and values added after a member. A list ignores the keys.

        A `copy` has the very text of the member before it.
        """
        parent, data = self._find(after[:-1])
        index = self._find_index(parent, data, after[-1])
        like = parent.items[index]

        def write(key: str, value: Any, inline: bool) -> str:
            if not copy or inline or any(node.anchor for node in like.walk()):
                return self._format_member(parent, key, value, like, inline)
            end = like.end if parent.style else find_line_end(self.text, like.end)
            if parent.keys:
                return format_inline(key, self._is_json, True) + self.text[parent.keys[index].end : end]
            return self.text[parent.starts[index] : end]

        def edit(inline: bool) -> str:
            return ranges.insert_members(self.text, parent, index, [write(*pair, inline) for pair in members])

        added = [value for _, value in members]
        more = {**data, **dict(members)} if parent.keys else [*data[: index + 1], *added, *data[index + 1 :]]
        return self._verify(edit, replace_at(self.data, after[:-1], more))

    def without_members(self, route: Route, steps: Iterable[str | int]) -> str:
        """Return the text without some keys or indexes of the mapping or list at a route."""
        parent, data = self._find(route)
        last_first = sorted({self._find_index(parent, data, step): step for step in steps}.items())[::-1]
        rest = data.copy()
        for _, step in last_first:
            del rest[step]
        if not rest:
            return self.with_values({route: rest})
        text = self.text
        for index, _ in last_first:
            self._require_removable(parent.items[index])
            text = ranges.remove_member(text, parent, index)
        return self._verify(lambda _: text, replace_at(self.data, route, rest))

    def with_keys(self, route: Route, names: Mapping[str, str]) -> str:
        """Return the text with some keys of the mapping at a route renamed."""
        parent, data = self._find(route)
        text, indexes = self.text, {self._find_index(parent, data, old): new for old, new in names.items()}
        for index in sorted(indexes, reverse=True):
            old = parent.keys[index]
            text = (
                text[: old.start]
                + format_inline(indexes[index], self._is_json, True, old.style)
                + text[old.end :]
            )
        renamed = {names.get(key, key): value for key, value in data.items()}
        return self._verify(lambda _: text, replace_at(self.data, route, renamed))

    def with_swap(self, route: Route, index: int) -> str:
        """Return the text with an item of a list and the next one exchanged, each with its comments."""
        parent, data = self._find(route)
        swapped = [*data[:index], data[index + 1], data[index], *data[index + 2 :]]
        text = ranges.swap_members(self.text, parent, index)
        return self._verify(lambda _: text, replace_at(self.data, route, swapped))

    def _verify(self, edit: Callable[[bool], str], expected: Any) -> str:
        """Return the edited text if it reads back as expected.

        A block of text may take in what follows it, so a second try asks `edit` to write all values inline.
        """
        for inline in (False, True):
            with suppress(ContentError):
                if is_same(self._read(text := edit(inline)), expected):
                    return text
        raise UnsafeEdit("it is written in a way that can't be changed without touching other values")

    def _isolate_entry(self, steps: set[str | int]) -> tuple[str, "DocumentEditor", str]:
        """Split the text round the one entry to be edited, if that reads the same alone. It is far faster."""
        index = steps.pop() if len(steps) == 1 else None
        if isinstance(index, int) and not (self._is_json or self._may_share):
            starts = [self._line_starts[at.line - 1] for at in self.data.places[index : index + 2]]
            start, end = [*starts, len(self.text)][:2]
            with suppress(ContentError):
                part = open_yaml(self.text[start:end], "")
                if part.data == [self.data[index]]:
                    return self.text[:start], part, self.text[end:]
        return "", self, ""

    def _find(self, route: Route) -> tuple[TextRange, Any]:
        """Return the range and the value at a route. Anything shared on the way is unsafe."""
        node, data = self._root, self.data
        for step in route:
            node, data = node.items[self._find_index(node, data, step)], data[step]
            self._require_unshared(node)
        return node, data

    def _find_index(self, parent: TextRange, data: Any, step: str | int) -> int:
        if isinstance(step, int):
            return step
        at = data.where_key(step)
        if (offset := self._line_starts[at.line - 1] + at.column - 1) not in parent.starts:
            raise UnsafeEdit(f'it is merged in by "<<" from line {at.line}, and shared with what is there')
        return parent.starts.index(offset)

    def _find_line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _require_unshared(self, node: TextRange) -> None:
        if other := node.shared_with:
            line = self._find_line(other.outer_start)
            if node.kind == "alias":
                raise UnsafeEdit(f"it is an alias of &{other.anchor}, on line {line}")
            raise UnsafeEdit(f"line {line} shares it, as *{node.anchor}")

    def _require_removable(self, node: TextRange) -> None:
        """Refuse to remove what an alias stands for. An alias itself may go."""
        for each in node.walk():
            if each.kind != "alias":
                self._require_unshared(each)

    def _set_values(self, changes: Mapping[Route, Any], inline: bool) -> str:
        found = [(*self._find(route), value) for route, value in changes.items()]
        text = self.text
        for node, old, new in sorted(found, key=lambda each: -each[0].start):
            text = self._change(text, node, old, new, inline)
        return text

    def _change(self, text: str, node: TextRange, old: Any, new: Any, inline: bool) -> str:
        """Change only what differs in one value. The text before it stays, so earlier ranges stay true."""
        if is_same(old, new):
            return text
        self._require_unshared(node)
        members: _Members
        if isinstance(old, Seq) and isinstance(new, list) and (new or node.style):
            pairs = zip(follow_in_order(old, new), new, strict=True)
            members = [(index, "", value) for index, value in pairs]
            return self._change_members(text, node, dict(enumerate(old)), members, inline)
        if isinstance(old, Map) and isinstance(new, dict) and (old.keys() & new.keys() or node.style):
            differing = (key for key in old if key not in new or not is_same(old[key], new[key]))
            keys = {self._find_index(node, old, key): key for key in differing}
            members = [(index, "", None) for index in range(len(node.items)) if index not in keys]
            members += [(index, "", new[key]) for index, key in keys.items() if key in new]
            members.sort(key=itemgetter(0))
            members += [(None, key, value) for key, value in new.items() if key not in old]
            return self._change_members(text, node, {i: old[key] for i, key in keys.items()}, members, inline)
        self._require_removable(node)
        return self._replace(text, node, new, inline)

    def _change_members(
        self, text: str, parent: TextRange, old: dict[int, Any], members: _Members, inline: bool
    ) -> str:
        """Insert, remove and change members. `old` has the values, by index, of those that may differ."""
        kept = {index: value for index, _, value in members if index is not None}
        added: dict[int, list[str]] = {}
        after = -1
        for index, key, value in members:
            if index is None:
                like = parent.items[max(0, after)] if parent.items and not key else None
                added.setdefault(after, []).append(self._format_member(parent, key, value, like, inline))
            else:
                after = index
        if parent.items and not kept and -1 in added:  # put after the last, so that it has one to follow
            added = {len(parent.items) - 1: added[-1]}
        for index in reversed(range(len(parent.items))):
            if index in added:
                text = ranges.insert_members(text, parent, index, added[index])
            if index not in kept:
                self._require_removable(parent.items[index])
                text = ranges.remove_member(text, parent, index)
            elif index in old:
                text = self._change(text, parent.items[index], old[index], kept[index], inline)
        return ranges.insert_members(text, parent, -1, added[-1]) if -1 in added else text

    def _format_member(
        self, parent: TextRange, key: str, value: Any, like: TextRange | None, inline: bool
    ) -> str:
        """Write a new member of `parent`, laid out `like` its neighbour."""
        in_flow = parent.style == FLOW
        lead = "" if in_flow else "-"
        if parent.kind == "mapping":
            lead = format_inline(key, self._is_json, True) + ":"
        if like and like.keys and isinstance(value, dict) and value:
            first = like.starts[0]
            before_first = get_line_before(self.text, first)
            on_new_line = not before_first.strip()
            fields = (self._format_member(like, *pair, None, inline) for pair in value.items())
            if not like.style:
                separator = "\n" + " " * len(before_first)
                gap = separator if on_new_line else " " * max(1, first - like.lead_end)
                return lead + gap + separator.join(fields)
            if self._is_json and on_new_line:
                body = f",\n{before_first}".join(fields)
                outer = get_line_before(self.text, like.end - 1)
                return f"{lead} {{\n{before_first}{body}\n{outer if outer.isspace() else ''}}}".lstrip()
        quote = like.style if like and like.kind == "text" and like.style not in BLOCK_STYLES else ""
        block = ""
        if not in_flow and not inline:
            if parent is self._root and parent.keys and not like and (lines := _format_section(value)):
                return lead + lines
            block = _format_new_block(value, len(get_line_before(self.text, parent.starts[0])) + 2)
        return f"{lead} {block or format_inline(value, self._is_json, in_flow, quote)}".lstrip()

    def _replace(self, text: str, node: TextRange, new: Any, inline: bool) -> str:
        """Replace a whole value, keeping its quotes or its block style where the new one allows."""
        start, end = node.start, node.end
        after = text[end : find_line_end(text, end)]
        quote = node.style if node.style in ("'", '"') and end - start > 2 else ""
        written = format_inline(new, self._is_json, node.in_flow, "" if isinstance(new, list) else quote)
        if node.style in BLOCK_STYLES:
            header, *lines = text[start:end].split("\n")
            written += re.sub(r"^\S+", "", header)  # its comment
            first = next((line for line in lines if line.strip()), "")
            if first and isinstance(new, str) and not inline:
                width = max(_LEAST_FOLD_WIDTH, *map(len, lines))
                indent = len(first) - len(first.lstrip(" "))
                written = values.format_block(new, header, indent, width) or written
        elif node.kind != "text" and not node.style and ranges.is_first_on_line(text, start):
            # An indented list or mapping: the new value goes beside its key, before any comment there.
            between = text[node.lead_end : ranges.find_line_start(text, start) - 1]
            return f"{text[: node.lead_end]} {written}{between}{text[end:]}"
        elif not (node.in_flow or inline or after.strip() or quote):
            written = _format_new_block(new, ranges.find_child_indent(text, node.lead_end)) or written
        if start == end:  # a blank, just after its colon or dash
            written = " " + written
        return text[:start] + written + text[end:]


def open_yaml(text: str, file: str) -> DocumentEditor:
    """Return an editor for a YAML text. `file` is its name in locations."""
    return DocumentEditor(text, lambda each: read_yaml(each, file, []), is_json=False)


def _format_section(value: Any) -> str:
    """Write a mapping, or a list of them, with a line for each member. Return "" for any other value."""
    if isinstance(value, dict):
        pairs = (format_inline({key: item}, False, True)[1:-1] for key, item in value.items())
        return "".join(f"\n  {pair}" for pair in pairs)
    has_mappings = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    return "".join(f"\n  - {format_inline(item, False, True)}" for item in value) if has_mappings else ""


def _format_new_block(value: Any, indent: int) -> str:
    """Write a text of several lines as a `|-` block, and a long list over lines. Return "" for any other."""
    if isinstance(value, list) and len(value) > _LONGEST_INLINE_LIST:
        return _format_long_list(value, indent)
    has_lines = isinstance(value, str) and "\n" in value.rstrip("\n")
    return values.format_block(value, "|-", indent) if has_lines else ""


def _format_long_list(items: list[Any], indent: int) -> str:
    """Write a list in brackets, going on to a new line whenever one is full."""
    lines = [""]
    for item in items:
        written = format_inline(item, is_json=False, in_flow=True)
        if len(lines[-1] + written) > _LIST_WIDTH:
            lines.append("")
        lines[-1] += f"{written}, "
    return "[" + ("\n" + " " * indent).join(map(str.rstrip, lines)).removesuffix(",") + "]"
