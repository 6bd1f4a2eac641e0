"""Name the slip behind a YAML parser's complaint."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import yaml

from deckwright.core import limits
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location

_QUOTE_IT = 'Put the whole value in straight quotes (").'

_HASH_IN_BRACKETS = re.compile(r"""(?:"[^"]*"|'[^']*'|[^"'#])*[:,\[] +#(?=\w.*[\]}])""")
# What a line looks like, the cause, and the remedy. The first match wins.
_SLIPS = (
    (r"^(<{7}|={7}|>{7})", "this is a merge conflict marker", "Finish the merge, and remove the markers."),
    (r"^[ -]*\t", "a tab is used to indent", "Indent with spaces: YAML doesn't allow tabs there."),
    (r"^[ -]*\xa0|:\xa0", "a no-break space stands where a space is needed", "Type the spaces again."),
    (r"^```", "``` marks code in Markdown, and isn't YAML", "Delete this line."),
    (r"^ *[–—•] ", "this entry starts with a dash or bullet that isn't a hyphen", 'Start it with "- ".'),
    (r'^[ -]*\w+: +"[^"]*$', "this quote is never closed", "Add the closing quote."),
    (r"^[ -]*\w+: +'.*\w'\w", "an apostrophe ends the single quotes early", 'Use double quotes (").'),
    (r"""^[ -]*\w+: +(".*"|'.*'|\[.*\]) *\w""", "text follows a closing quote or bracket", _QUOTE_IT),
    (r"(^|[:\[{,-] *)[“‘„]", "curly quotes don't quote text in YAML", 'Use straight quotes (") instead.'),
    (r"[\[{](.*[,:])? *\? ", 'inside brackets, "?" and a space start a key', _QUOTE_IT),
    (r"^[ -]*\w+: +[^\"'\[{|>].*:( |$)", "an unquoted colon is read as the start of a value", _QUOTE_IT),
    (
        r"^[ -]*\w+: +(\{[{%]|[@`%*&!,?-]|[>|] *[^ #+-])",
        "this value starts with a sign that YAML reserves",
        _QUOTE_IT,
    ),
    (r"[\[,] *[@`%*&] *[,\]]", "an item in these brackets is a sign that YAML reserves", _QUOTE_IT),
    (r"^[ -]*\w+:[^ /]", "a space is missing after the colon", "Write key: value."),
    (r"^ *-[^ -]", "a space is missing after the dash", 'Start each entry with "- ".'),
)


def too_deep(at: Location) -> Finding:
    message = f"this is nested over {limits.NESTING} deep"
    return error("limit", at, message, "Look for brackets that are never closed.")


def _runaway_quote(events: Iterable[Any], lines: list[str], file: str) -> Location | None:
    """One that is left open ends at the next to be opened, and the parser complains only after that."""
    with suppress(yaml.YAMLError):
        for event in events:
            start, end = event.start_mark, event.end_mark
            if getattr(event, "style", None) in ("'", '"') and end.line > start.line:
                indent = len(first := lines[start.line]) - len(first.lstrip(" -"))
                entry = re.compile(rf" {{0,{indent}}}(- |[\w-]+:( |$))")
                opens = lines[end.line][end.column :].strip()[:1] not in ("", ",", "]", "}", "#")
                taken = lines[start.line + 1 : end.line + 1]
                if any(map(entry.match, taken)) or (
                    opens and lines[end.line][: end.column - 1].endswith(": ")
                ):
                    return Location(file, start.line + 1, start.column + 1)
    return None


def _hash_in_brackets(lines: list[str], file: str) -> Location | None:
    """The parser complains only some lines later."""
    for number in range(max(1, len(lines) - 5), len(lines) + 1):
        if found := _HASH_IN_BRACKETS.match(lines[number - 1][:500]):
            return Location(file, number, found.end())
    return None


def explain_syntax(failure: yaml.YAMLError, text: str, file: str, events: Iterable[Any]) -> Finding:
    """`events` are the parser's, up to the failure."""
    if isinstance(failure, yaml.reader.ReaderError):
        odd = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        before = text[: odd.start() if odd else 0]
        at = Location(file, before.count("\n") + 1, len(before) - before.rfind("\n"))
        return error("yaml-syntax", at, "there is an invisible control character here", "Delete it.")
    lines = text.split("\n")
    problem = getattr(failure, "problem", None) or "this can't be read"
    marks = [getattr(failure, name, None) for name in ("problem_mark", "context_mark")]
    places = [Location(file, min(m.line + 1, len(lines)), m.column + 1) for m in marks if m] or [
        Location(file)
    ]
    context = getattr(failure, "context", None) or ""
    if "nesting" in problem:  # some builds of the parser have a limit of their own
        return too_deep(places[0])
    if runaway := _runaway_quote(events, lines, file):
        return error("yaml-syntax", runaway, "this quote is never closed", "Add the closing quote.")
    if "quoted scalar" in context:
        if "escape" in problem or "hex" in problem:
            remedy = "Use single quotes (') around it, or / in a path."
            return error("yaml-syntax", places[0], "a backslash in double quotes starts an escape", remedy)
        return error("yaml-syntax", places[-1], "this quote is never closed", "Add the closing quote.")
    if "flow" in context and (hashed := _hash_in_brackets(lines[: places[0].line], file)):
        message = 'an unquoted "#" starts a comment, which takes the closing bracket'
        return error("unquoted-hash", hashed, message, 'Put the value in straight quotes, as in "#334455".')
    # A slip often shows only on the line after it.
    above = Location(file, max(1, places[0].line - 1))
    for at in (*places, above):
        for pattern, cause, remedy in _SLIPS:
            if re.search(pattern, lines[at.line - 1][:500]):
                return error("yaml-syntax", at, cause, remedy)
    if "simple key" in context and re.search(r": +[|>]-? *$", lines[max(0, places[-1].line - 2)]):
        return error("yaml-syntax", places[-1], "this line isn't indented under its key", "Add two spaces.")
    if "flow" in context:
        remedy = "Close the bracket, put commas between its items, and quote text that holds ? : [ ] { or }."
        return error("yaml-syntax", places[-1], f"this bracket's contents can't be read: {problem}", remedy)
    remedy = "Line this up with the entry above it, and put text with : # or quotes in straight quotes."
    return error("yaml-syntax", places[-1 if "simple key" in context else 0], f"not YAML: {problem}", remedy)
