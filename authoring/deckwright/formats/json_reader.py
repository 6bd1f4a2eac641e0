"""Read JSON as the same located data as YAML: numbers and booleans are bare text, and null is a blank.

The standard library judges the syntax and reads the escapes. It keeps no places, so the tree is built from
the tokens of the text that it has passed.
"""

import json
import re
from contextlib import suppress
from typing import Any

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding, error, too_many_findings
from deckwright.core.located import BareText, Location, Map, Seq
from deckwright.core.wording import quoted
from deckwright.formats.decoding import tidy_unescaped
from deckwright.formats.yaml_reader import too_deep_finding

JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:"]+')
_JSON_RULES = "JSON has double quotes, no comments, and no comma after the last item."
_CLOSE_IT = r"Close it. A line break is written \n."
# How the library's complaint starts, how the text goes on, the cause, and the remedy. The first match wins.
_COMMON_MISTAKES = (
    ("Unterminated", "", "this quote is never closed", "Add the closing quote."),
    ("Invalid control", "\n", "this quote isn't closed on its line", _CLOSE_IT),
    ("Invalid control", "", "there is a tab or another control character here", r"A tab is written \t."),
    ("Invalid \\", "", "a backslash starts an escape", r"Write \\ for a backslash, or / in a path."),
    ("", r"//|/\*|#", "JSON has no comments", "Delete it, or keep the deck in YAML."),
    ("", "<{7}|={7}|>{7}", "this is a merge conflict marker", "Finish the merge, and remove the markers."),
    ("", "['“‘„]", "only straight double quotes quote text in JSON", 'Use " instead.'),
    ("", "$", "the file ends before its brackets are closed", "Close them. It may have been cut short."),
    ("Extra", "", "more follows the end of the data", "Put the entries in one [ ], with commas between."),
    ("Expecting ','", "", "a comma or a closing bracket is missing", r"Add it. Inside text, a quote is \"."),
)


def read_json(text: str, file: str, findings: list[Finding]) -> Any:
    """Return the file's data, or None if it has none. Raises ContentError where reading can't go on."""
    if not text.strip():
        return None
    try:
        with suppress(RecursionError):  # building the tree stops far sooner, at the place
            json.loads(text, parse_int=len, parse_float=len, object_pairs_hook=len)
    except json.JSONDecodeError as failure:
        raise ContentError([_explain_syntax_error(failure, text, file)]) from None
    return _build_tree(text, file, findings)


def _explain_syntax_error(failure: json.JSONDecodeError, text: str, file: str) -> Finding:
    def at(place: int) -> Location:
        return Location(file, text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place))

    before, rest = text[: failure.pos].rstrip(), text[failure.pos : failure.pos + 20]
    if "trailing comma" in failure.msg or (before.endswith(",") and rest.startswith(("]", "}"))):
        comma = text.rfind(",", 0, failure.pos + 1)
        return error("json-syntax", at(comma), "a comma follows the last item", "Delete it.")
    place = at(failure.pos if rest else len(before))
    for complaint, pattern, cause, remedy in _COMMON_MISTAKES:
        if failure.msg.startswith(complaint) and re.match(pattern, rest):
            return error("json-syntax", place, cause, remedy)
    return error("json-syntax", place, f"not JSON: {failure.msg.lower()}", _JSON_RULES)


def _build_tree(text: str, file: str, findings: list[Finding]) -> Any:
    at = Location(file)  # of the token that is being read
    root = Seq(at)
    stack: list[Map | Seq] = [root]
    key: tuple[str, Location] | None = None
    line, line_start = 1, -1
    before = len(findings)
    too_big = f"this file holds over {limits.VALUES:,} values"
    budget = Budget(limits.VALUES, refusal=lambda: content_error("limit", at, too_big, "Split the deck."))
    for match in JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line, line_start = line + 1, match.start()
            continue
        if token in ("]", "}"):
            stack.pop()
            continue
        at, top = Location(file, line, match.start() - line_start), stack[-1]
        budget.spend(1 + len(token) // 64)
        value = _parse_token(token, at)
        if isinstance(top, Seq):
            top.put(value, at)
        elif key is None:
            key = (value, at)
        else:
            if key[0] not in top:
                top.put(key[0], value, at, key[1])
            elif len(findings) - before < limits.FINDINGS_PER_FILE:
                message = f"{quoted(key[0])} is given twice, first on line {top.where_key(key[0]).line}"
                findings.append(error("duplicate-key", key[1], message, "Remove one."))
            else:
                raise ContentError([too_many_findings(key[1])])
            key = None
        if token in ("[", "{"):
            if len(stack) > limits.NESTING:
                raise ContentError([too_deep_finding(at)])
            stack.append(value)
    return root[0]


def _parse_token(token: str, at: Location) -> Any:
    if token[0] == '"':
        if "\\" not in token:
            return token[1:-1]
        return tidy_unescaped(json.loads(token)).replace("\r\n", "\n").replace("\r", "\n")
    if token in ("[", "{"):
        return Seq(at) if token == "[" else Map(at)
    if token in ("NaN", "Infinity", "-Infinity"):  # Python writes these, and so reads them
        raise content_error("json-syntax", at, f"{token} is not a number in JSON", "Write null for a blank.")
    return None if token == "null" else BareText(token)
