"""The values that an edit writes: how to compare them, and how to write them as YAML or JSON.

A value is text, None for a blank, or a list or mapping of values. A `str` must read back as text. A
`BareText` is written without quotes where it can be, so it may read back as a number or a boolean.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import yaml

from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding
from deckwright.core.located import BareText
from deckwright.formats.writing import is_number
from deckwright.formats.yaml_reader import read_yaml

Route = tuple[str | int, ...]  # the keys and indexes from the top of a file's data to one of its values

_JSON_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false")
_SIMPLE_TEXT = re.compile(r"[^\W_][\w./-]*(?: [\w./-]+)*")  # no character of it needs quotes
# `json.dumps` doesn't escape these. FDD0 to FDD4 are what `yaml_reader` uses as stand-ins.
_INVISIBLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufdd0-\ufdd4\ufffe\uffff]")
_LONG_LIST = 1_000
_RESOLVER: Any = yaml.resolver.Resolver()


class UnsafeEdit(Exception):
    """An edit could change more than it should. The message says why."""


class Unquoted(BareText):
    """Text to be written as a number or a boolean in JSON, even where the old value was a string."""

    __slots__ = ()


def to_edit_value(value: Any) -> Any:
    """Return Python data as a value, with its numbers and booleans as `BareText`."""
    if isinstance(value, dict):
        return {key: to_edit_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_edit_value(item) for item in value]
    return BareText(str(value).lower()) if isinstance(value, int | float) else value


def freeze(value: Any) -> Any:
    """Return a hashable form, equal for values that read the same. A text's last line break doesn't count."""
    if isinstance(value, dict):
        return frozenset((key, freeze(item)) for key, item in value.items())
    return tuple(map(freeze, value)) if isinstance(value, list) else (value or "").rstrip("\n")


def is_same(one: Any, other: Any) -> bool:
    """Tell whether two values read the same, without freezing the parts that are plainly equal."""
    if one == other:
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same(one[key], other[key]) for key in one)
    return bool(freeze(one) == freeze(other))


def replace_at(data: Any, route: Route, value: Any) -> Any:
    """Return a copy of the data with this value at the route. It shares all that is off the route."""
    if not route:
        return value
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    copy[route[0]] = replace_at(data[route[0]], route[1:], value) if route[1:] else value
    return copy


def put_at(data: Any, route: Route, value: Any) -> Any:
    """Do as `replace_at`, but make the mappings that the route lacks. None removes the last key."""
    step, rest = route[0], route[1:]
    if isinstance(step, int):
        return replace_at(data, (step,), put_at(data[step], rest, value) if rest else value)
    data = data if isinstance(data, dict) else {}
    return merge_values(data, {step: put_at(data.get(step), rest, value) if rest else value})


def merge_values(old: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return `old` updated with `values`. None in `values` removes a key; None in `old` is kept."""
    return {key: value for key, value in {**old, **values}.items() if value is not None or key not in values}


def count_common_prefix(one: Sequence[Any], other: Sequence[Any]) -> int:
    """Return how many items two sequences share at their start."""
    most = min(len(one), len(other))
    # A stretch at a time, since a whole JSON file may be on one line.
    start = next((n for n in range(0, most, 1000) if one[n : n + 1000] != other[n : n + 1000]), most)
    return next((n for n in range(start, most) if one[n] != other[n]), most)


def find_differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[range, range]]:
    """Yield each range of old items with the range of new ones that replaces it. Items must be hashable."""
    head = count_common_prefix(old, new)
    tail = count_common_prefix(old[head:][::-1], new[head:][::-1])
    # Changes in place all through a long list, as to a column, would take the matcher quadratic time.
    middle = range(head, len(old) - tail)
    if len(old) == len(new) and len(middle) > _LONG_LIST:
        changed = [index for index in middle if old[index] != new[index]]
        if 2 * len(changed) <= len(middle):
            yield from ((range(index, index + 1), range(index, index + 1)) for index in changed)
            return
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for operation, a, b, c, d in matcher.get_opcodes():
        if operation != "equal":
            yield range(head + a, head + b), range(head + c, head + d)


def format_inline(value: Any, is_json: bool, in_flow: bool, quote: str = "") -> str:
    """Write a value on one line. `in_flow` is for inside brackets; `quote` is the old value's, if any."""
    if isinstance(value, list):
        return "[" + ", ".join(format_inline(item, is_json, True, quote) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (": ".join(format_inline(each, is_json, True) for each in pair) for pair in value.items())
        return "{" + ", ".join(pairs) + "}"
    text = value or ""
    if is_json:
        if value is None:
            return "null"
        # What was in quotes stays a string, unless its schema gives it another type.
        if isinstance(text, Unquoted if quote else BareText) and _JSON_LITERAL.fullmatch(text):
            return text
    elif not quote and _may_omit_quotes(text, in_flow):
        return text
    elif quote == "'" and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return _INVISIBLE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))


def _may_omit_quotes(text: str, in_flow: bool) -> bool:
    """Tell whether unquoted YAML would mean this text, to us and to other programs that read the file."""
    tag = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).rpartition(":")[2]
    if tag not in (("str", "int", "float", "bool") if isinstance(text, BareText) else ("str",)):
        return False
    if is_number(text) and not isinstance(text, BareText):
        return False
    if _SIMPLE_TEXT.fullmatch(text):
        return True
    if not text.isprintable() or text.startswith(("---", "...")):
        return False
    trial = f"[{text}]" if in_flow else f"- {text}"
    found: list[Finding] = []
    try:
        return read_yaml(trial, "", found) == [text] == yaml.load(trial, yaml.BaseLoader) and not found
    except (ContentError, yaml.YAMLError):
        return False


def format_block(text: str, header: str, indent: int, width: int = 0) -> str:
    """Write a text as a YAML block under a `|` or `>` header. Return "" if a block can't hold it."""
    lines = text.rstrip("\n").split("\n")
    if not lines[0] or not "".join(lines).isprintable() or any(line != line.strip() for line in lines):
        return ""
    if header.startswith(">"):  # there a line break is a space, and a blank line is a break
        folded = []
        for line in lines:
            wrapped = textwrap.wrap(line, width - indent, break_long_words=False, break_on_hyphens=False)
            folded += [*(wrapped if " ".join(wrapped) == line else [line]), ""]
        lines = folded[:-1]
    return "\n".join([header, *(" " * indent + line if line else "" for line in lines)])
