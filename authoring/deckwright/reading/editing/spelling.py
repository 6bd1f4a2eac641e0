"""A value as YAML or JSON text, in the manner of the one that it replaces."""

import json
import re
import textwrap
from typing import Any

import yaml

from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding
from deckwright.core.located import Bare
from deckwright.reading.editing.values import Unquoted
from deckwright.reading.writing import is_number
from deckwright.reading.yaml_reader import read_yaml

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
