"""A value as YAML or JSON text, in the manner of the one that it replaces."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import yaml

from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding
from deckwright.core.located import Bare
from deckwright.formats.writing import is_number
from deckwright.formats.yaml_reader import read_yaml

# --- The values that an edit writes: text, and lists and mappings of it.
# --- Plain text must read back as text. `Bare` text is left for the reader to type, as if it had no quotes.

Step = str | int
Route = tuple[Step, ...]  # from the top of a file's data to one of its values


class Unsafe(Exception):
    """An edit that could change more than it should. The text says why."""


class Unquoted(Bare):
    """To be a number or a switch in JSON, even where the old value was text."""

    __slots__ = ()


def as_typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_typed(item) for item in value]
    return Bare(str(value).lower()) if isinstance(value, int | float) else value


def content(value: Any) -> Any:
    """Equal for values that read the same. The line break that ends a block of text prints nothing."""
    if isinstance(value, dict):
        return frozenset((key, content(item)) for key, item in value.items())
    return tuple(map(content, value)) if isinstance(value, list) else (value or "").rstrip("\n")


def same(one: Any, other: Any) -> bool:
    if one == other:
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return bool(content(one) == content(other))


def replaced(data: Any, route: Route, value: Any) -> Any:
    """A copy, which shares all that is off the route."""
    if not route:
        return value
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    copy[route[0]] = replaced(data[route[0]], route[1:], value) if route[1:] else value
    return copy


def updated(old: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """None takes a key away, but a blank that was there stays."""
    return {key: value for key, value in {**old, **values}.items() if value is not None or key not in values}


def shared_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    most = min(len(one), len(other))
    # A stretch at a time, since a whole JSON file may be on one line.
    start = next((n for n in range(0, most, 1000) if one[n : n + 1000] != other[n : n + 1000]), most)
    return next((n for n in range(start, most) if one[n] != other[n]), most)


def differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[range, range]]:
    """Each stretch of the old that has become a stretch of the new. The items must be hashable."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for what, a, b, c, d in matcher.get_opcodes():
        if what != "equal":
            yield range(head + a, head + b), range(head + c, head + d)


def partners(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new item, the place of the old one that it is or replaces; None if it was added."""
    found: list[int | None] = []
    done = 0
    for gone, come in differences(old, new):
        found += range(done, gone.start)
        found += [was for was, now in zip_longest(gone, come) if now is not None]
        done = gone.stop
    return [*found, *range(done, len(old))]


# --- A value as YAML or JSON text, in the manner of the one that it replaces.

_JSON_WORD = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false")
_SIMPLE = re.compile(r"[^\W_][\w./-]*(?: [\w./-]+)*")  # sure to need no quotes
# JSON would leave these as they are.
_UNSEEN = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufdd0-\ufdd4\ufffe\uffff]")
_RESOLVER = yaml.resolver.Resolver()


def spelt(value: Any, is_json: bool, in_flow: bool, quote: str = "") -> str:
    """On one line. `quote` is what a text had round it."""
    if isinstance(value, list):
        return "[" + ", ".join(spelt(item, is_json, True, quote) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (f"{spelt(key, is_json, True)}: {spelt(item, is_json, True)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    text = value or ""
    if is_json:
        bare = isinstance(text, Unquoted if quote else Bare) and _JSON_WORD.fullmatch(text)
        return "null" if value is None else text if bare else _in_quotes(text)
    if not quote and _may_be_bare(text, in_flow):
        return text
    if quote == "'" and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return _in_quotes(text)


def _in_quotes(text: str) -> str:
    return _UNSEEN.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))


def _may_be_bare(text: str, in_flow: bool) -> bool:
    """Other programs read the file too, so it must mean the same to them."""
    tag = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).rpartition(":")[2]  # type: ignore[no-untyped-call]
    if tag not in (("str", "int", "float", "bool") if isinstance(text, Bare) else ("str",)):
        return False
    if is_number(text) and not isinstance(text, Bare):
        return False
    if _SIMPLE.fullmatch(text):
        return True
    if not text.isprintable() or text.startswith(("---", "...")):
        return False
    trial, found = f"[{text}]" if in_flow else f"- {text}", list[Finding]()
    try:
        return read_yaml(trial, "", found) == [text] == yaml.load(trial, yaml.BaseLoader) and not found
    except (ContentError, yaml.YAMLError):
        return False


def block_lines(text: str, sign: str, width: int) -> list[str] | None:
    """The lines under `|` or `>`, not yet indented. None for a text that they can't hold."""
    lines = text.rstrip("\n").split("\n")
    if not lines[0] or not "".join(lines).isprintable() or any(line != line.strip() for line in lines):
        return None
    if sign == "|":
        return lines
    # Under `>` a line break is a space, and a blank line is a break.
    folded = []
    for line in lines:
        wrapped = textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        folded += [*(wrapped if " ".join(wrapped) == line else [line]), ""]
    return folded[:-1]
