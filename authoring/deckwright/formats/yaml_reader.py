"""Read YAML as located data. Every scalar stays text until a schema says otherwise.

The tree is built from the parser's events, not by its composer, which recurses in C and can't be stopped at
a depth or a size. Where the parser gives up, we name the likely typing mistake rather than its complaint.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import yaml

from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.cells import find_numbers_with_commas
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding, doubt, error, too_many_findings
from deckwright.core.located import BareText, Location, Map, Seq, to_plain
from deckwright.core.wording import did_you_mean, quoted
from deckwright.formats import punctuation
from deckwright.formats.decoding import tidy_unescaped
from deckwright.formats.formatted_cells import read_spelled_out

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAGS = {None} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map", "merge")
}
# The parser ends a line at these, though editors don't. It is shown stand-ins that no text uses.
_HIDE_BREAKS = str.maketrans("\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2")
# Inside brackets it won't let a value start with these, though YAML does: {grid: ?__/_..}.
_HIDE_SIGNS = str.maketrans("?:", "\ufdd3\ufdd4")
# A "?" that is a whole value is text too: it is how a wild piece is typed.
_LEADING_SIGN = re.compile(
    r"((?:[\[{,]|:\s)\s*+|(?<=- )(?=\? *$))(\?(?=\S| *(?:$|[,\]}]| #))|:(?=[^\s,\[\]{}]))", re.MULTILINE
)
_UNHIDE = {hidden: shown for shown, hidden in (_HIDE_BREAKS | _HIDE_SIGNS).items()}
# Tabs that indent nothing, which it refuses too: on a blank line, before a comment, or after a dash.
_HARMLESS_TABS = re.compile(r"^[ \t]++$|^ *+\t[ \t]*+(?=#)|^ *+-\t++", re.MULTILINE)
_GRID_ROW = re.compile(r"\S(?: \S)+\n?")
_BEFORE_DECIMALS, _DECIMALS = re.compile(r": +(-?[0-9]+),$"), re.compile(r"[0-9]+ ?(?:mm|cm|in|pt|%)?")

_QUOTE_IT = 'Put the whole value in straight quotes (").'
_HASH_IN_BRACKETS = re.compile(r"""(?:"[^"]*"|'[^']*'|[^"'#])*[:,\[] +#(?=\w.*[\]}])""")
_RESERVED_START = r"^[ -]*\w+: +(\{[{%]|[@`%*&!,?-]|[>|] *[^ #+-])"
# What a line looks like, the cause, and the remedy. The first match wins.
_COMMON_MISTAKES = (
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
    (_RESERVED_START, "this value starts with a sign that YAML reserves", _QUOTE_IT),
    (r"[\[,] *[@`%*&] *[,\]]", "an item in these brackets is a sign that YAML reserves", _QUOTE_IT),
    (r"^[ -]*\w+:[^ /]", "a space is missing after the colon", "Write key: value."),
    (r"^ *-[^ -]", "a space is missing after the dash", 'Start each entry with "- ".'),
)


def read_yaml(text: str, file: str, findings: list[Finding]) -> Any:
    """Return the file's data, or None if it has none. Raises ContentError where reading can't go on."""
    text = _hide_breaks(text)
    before = len(findings)
    try:
        return _TreeBuilder(text, file, findings).build()
    except yaml.YAMLError as failure:
        # Only now, since inside a block of text a tab is part of the text.
        if "\t" in text and (tidy := _HARMLESS_TABS.sub(_remove_tabs, text)) != text:
            del findings[before:]
            return read_yaml(tidy, file, findings)
        raise ContentError([_explain_syntax_error(failure, text, file)]) from None


def parse_events(text: str) -> list[Any]:
    """Return the events from which `read_yaml` builds its data, for a text that it can read."""
    text = _hide_breaks(text)
    try:
        return list(_parse(text))
    except yaml.YAMLError:
        return list(_parse(_HARMLESS_TABS.sub(_remove_tabs, text)))


def _hide_breaks(text: str) -> str:
    return text.translate(_HIDE_BREAKS) if re.search("[\x85\u2028\u2029]", text) else text


def _remove_tabs(match: re.Match[str]) -> str:
    if "\t" not in match[0]:
        return match[0]
    return match[0].replace("\t", " ") if "-" in match[0] else match[0].partition("\t")[0]


def _parse(text: str) -> Iterator[Any]:
    """Return the parser's events. What is hidden from it keeps its place, so lines and columns hold."""
    shown = _LEADING_SIGN.sub(lambda match: match[1] + match[2].translate(_HIDE_SIGNS), text)
    return iter(_Loader(shown).get_event, None)


@dataclass
class _OpenNode:
    """A list or mapping whose end hasn't come yet."""

    node: Map | Seq
    anchor: str | None
    flow: bool
    budget_before: int  # to tell how many values an alias of it stands for
    depth: int = 1
    key: str | None = None
    key_at: Location | None = None
    merges: tuple[Map, ...] = ()
    typed_items: list[str] = field(default_factory=list)  # in [ ], each with the comma and space before it


class _TreeBuilder:
    def __init__(self, text: str, file: str, findings: list[Finding]) -> None:
        self.text, self.file, self.findings = text, file, findings
        self.lines = text.split("\n")
        self.curls_quotes = punctuation.curls_quotes(text)
        self.findings_before = len(findings)
        self.stack: list[_OpenNode] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # the node, its values, its depth
        self.budget = Budget(limits.VALUES)
        self.root: Any = None

    def build(self) -> Any:
        for event in _parse(self.text):
            if isinstance(event, yaml.CollectionEndEvent):
                self._close_node()
                continue
            if not isinstance(event, yaml.NodeEvent):
                continue
            at = self._locate(event)
            if isinstance(event, yaml.ScalarEvent):
                self._add_scalar(event, at)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._refuse_as_key(at)
                node = Map(at) if isinstance(event, yaml.MappingStartEvent) else Seq(at)
                self.stack.append(_OpenNode(node, event.anchor, bool(event.flow_style), self.budget.steps))
                self._charge(1, 0, at)
            else:
                self._add_alias(event.anchor or "", at)
        return self.root

    def _locate(self, event: Any) -> Location:
        mark = event.start_mark
        at = Location(self.file, mark.line + 1, mark.column + 1)
        if getattr(event, "tag", None) not in _TAGS:
            remedy = 'Put text that starts with "!" in straight quotes.'
            raise content_error("yaml-syntax", at, f"the tag {quoted(event.tag)} means nothing here", remedy)
        return at

    def _report(self, finding: Finding) -> None:
        if len(self.findings) - self.findings_before < limits.FINDINGS_PER_FILE:
            self.findings.append(finding)
        elif not finding.is_doubt:
            raise ContentError([too_many_findings(finding.at)])

    def _charge(self, values: int, depth: int, at: Location) -> None:
        try:
            self.budget.spend(values)
        except OutOfBudget:
            message = f"this file holds over {limits.VALUES:,} values, with its aliases expanded"
            raise content_error("limit", at, message, "Split the deck, or use fewer aliases.") from None
        if len(self.stack) + depth > limits.NESTING:
            raise ContentError([too_deep_finding(at)])

    def _add_scalar(self, event: Any, at: Location) -> None:
        text = event.value
        if not text.isascii():
            text = tidy_unescaped(text.translate(_UNHIDE))
        if event.end_mark.line >= at.line and _GRID_ROW.fullmatch(text):
            text = self._restore_rows(event, text)
        value: str | None = text
        if not event.style and event.tag != "tag:yaml.org,2002:str":
            value = self._read_unquoted(text, event.end_mark, at)
        weight = 1 + len(text) // 64
        self._charge(weight, 0, at)
        if event.anchor:
            self.anchors[event.anchor] = (value, weight, 0)
        self._add(value, at, 0)

    def _restore_rows(self, event: Any, text: str) -> str:
        """Keep lines of single characters apart, as a grid's rows. YAML would join them into one."""
        start, end = event.start_mark, event.end_mark
        rows = self.lines[start.line : end.line + 1]
        rows[-1] = rows[-1][: end.column]
        rows[0] = "" if event.style in (">", "|") else rows[0][start.column :]
        typed = "\n".join(row.strip() for row in rows).strip("\"'\n")
        return typed if "\n" in typed and typed.split() == text.split() else text

    def _read_unquoted(self, text: str, end: Any, at: Location) -> str | None:
        """Return an unquoted value. Report one that is valid YAML, but may not say what its writer meant."""
        top = self.stack[-1] if self.stack else None
        key = (top and top.key) or ""
        after = self.lines[end.line][end.column : end.column + 200] if end.line < len(self.lines) else ""
        if "#" in after and punctuation.is_hash_in_text(key, text, after):
            message = f'an unquoted "#" starts a comment, so {quoted(after.strip())} would be dropped'
            remedy = (
                'Put the whole value in straight quotes. For a comment, type two spaces, "#" and a space.'
            )
            self._report((doubt if text else error)("unquoted-hash", at, message, remedy))
        elif text.startswith(("“", "‘", "„", "”")):
            unquoted = punctuation.read_curly_quotes(key, text, self.curls_quotes)
            is_cut = top and top.flow and not top.key and text[0] != "‘" and not re.search("[”“]", text[1:])
            if unquoted is None or is_cut:
                message = f"curly quotes don't quote text in YAML, so those of {quoted(text)} would print"
                remedy = 'Use straight quotes ("). To print the curly ones, put straight ones around them.'
                self._report(doubt("curly-quotes", at, message, remedy))
            elif unquoted != text:
                return unquoted
        if not text and top and top.flow and top.key and top.key_at:
            self._check_lone_key(top.key, top.key_at, at)
        return BareText(text) if text else None

    def _check_lone_key(self, key: str, key_at: Location, at: Location) -> None:
        """Inside { }, a key with no colon is most likely the rest of a value that a comma cut short."""
        line, start = self.lines[key_at.line - 1], key_at.column - 1
        if at.line != key_at.line or ":" in line[start + len(key) : at.column]:
            return
        if _DECIMALS.fullmatch(key) and (whole := _BEFORE_DECIMALS.search(line[:start][-40:])):
            # Reading on would only blame both halves.
            raise ContentError([_report_cut_number(f"{whole[1]},{key}", "{ }", key_at)])
        message = f"{quoted(key)} has no value: inside {{ }} a comma ends the text before it"
        remedy = "Put text with a comma in straight quotes, and a space after each key's colon."
        self._report(error("yaml-syntax", key_at, message, remedy))

    def _add_alias(self, name: str, at: Location) -> None:
        if name not in self.anchors:
            message = f"the alias {quoted('*' + name)} has no finished anchor before it"
            remedy = did_you_mean(name, self.anchors) + 'Put text that starts with "*" in straight quotes.'
            raise content_error("yaml-syntax", at, message, remedy)
        node, values, depth = self.anchors[name]
        self._charge(values, depth, at)
        self._add(node, at, depth)

    def _close_node(self) -> None:
        done = self.stack.pop()
        value: Any = done.node
        if done.typed_items and (cut := find_numbers_with_commas("".join(done.typed_items)[1:])):
            self._report(_report_cut_number(cut[0][0], "[ ]", self._locate_item(done, cut[0].start() + 1)))
        if isinstance(value, Map):
            for merged in done.merges:
                for key, item in merged.items():
                    if key not in value:
                        value.put(key, item, merged.where(key), merged.where_key(key))
            if (cell := read_spelled_out(value)) is not None:
                value = cell
        if done.anchor:
            self.anchors[done.anchor] = (value, done.budget_before - self.budget.steps, done.depth)
        self._add(value, done.node.at, done.depth)

    def _locate_item(self, done: _OpenNode, offset: int) -> Location:
        """Return the place of the item that is at an offset of a list's typed items."""
        assert isinstance(done.node, Seq)
        return done.node.where(bisect_right(list(accumulate(map(len, done.typed_items))), offset))

    def _refuse_as_key(self, at: Location) -> None:
        if self.stack and isinstance(self.stack[-1].node, Map) and self.stack[-1].key is None:
            remedy = 'Put a value that starts with "{", "[" or "?" in straight quotes: "{{ name }}".'
            raise content_error("yaml-syntax", at, "a key must be a word", remedy)

    def _add(self, value: Any, at: Location, depth: int) -> None:
        if not self.stack:
            if self.root is not None and value is not None:
                remedy = 'Remove the "---" line above it.'
                raise content_error("yaml-syntax", at, "a second document starts here", remedy)
            self.root = self.root if value is None else value
            return
        top = self.stack[-1]
        if depth >= top.depth:
            top.depth = depth + 1
        if isinstance(top.node, Seq):
            top.node.put(value, at)
            if top.flow:
                is_tight = not top.typed_items or self.lines[at.line - 1].endswith(",", 0, at.column - 1)
                typed = value if isinstance(value, BareText) else "_"  # no comma cuts what is in quotes
                top.typed_items.append(("," if is_tight else ", ") + typed)
        elif top.key is None:
            if not isinstance(value, str):
                self._refuse_as_key(at)
            top.key, top.key_at = str(value), at
        else:
            self._add_entry(top, top.node, top.key, value, at)
            top.key = None

    def _add_entry(self, top: _OpenNode, node: Map, key: str, value: Any, at: Location) -> None:
        if key == "<<":
            merges = tuple(value) if isinstance(value, Seq) else (value,)
            if not all(isinstance(merged, Map) for merged in merges):
                raise content_error("yaml-syntax", at, '"<<" can merge only mappings', "Write <<: *anchor.")
            top.merges += merges
        elif key in node:
            message = f"{quoted(key)} is given twice, first on line {node.where_key(key).line}"
            remedy = 'Remove one. If a new entry starts here, put "- " before it.'
            if len(self.stack) == 1 and isinstance(value, Map | Seq) and isinstance(node[key], type(value)):
                remedy = "Move the lines under this one to the end of the first, and delete this one."
            self._report(error("duplicate-key", top.key_at or at, message, remedy))
        else:
            node.put(key, value, at, top.key_at)


def _report_cut_number(number: str, brackets: str, at: Location) -> Finding:
    message = f"inside {brackets} a comma ends a value, so {quoted(number)} is cut in two"
    if re.search(r",[0-9]{3}", number):
        remedy = f"Put the value in straight quotes, or write {number.replace(',', '')}."
    else:
        remedy = f"Write decimals with a point: {number.replace(',', '.')}. Or put it in straight quotes."
    if brackets == "[ ]":
        remedy += " If two values are meant, put a space after the comma."
    return error("yaml-syntax", at, message, remedy)


def too_deep_finding(at: Location) -> Finding:
    """Return the error for lists or mappings that are nested too deep."""
    message = f"this is nested over {limits.NESTING} deep"
    return error("limit", at, message, "Look for brackets that are never closed.")


def _find_open_quote(events: Iterable[Any], lines: list[str], file: str) -> Location | None:
    """Find a quote that was left open. It ends where the next opens, and the parser complains later."""
    with suppress(yaml.YAMLError):
        for event in events:
            start, end = event.start_mark, event.end_mark
            if getattr(event, "style", None) in ("'", '"') and end.line > start.line:
                first, last = lines[start.line], lines[end.line]
                indent = len(first) - len(first.lstrip(" -"))
                entry = re.compile(rf" {{0,{indent}}}(- |[\w-]+:( |$))")
                text_follows = last[end.column :].strip()[:1] not in ("", ",", "]", "}", "#")
                opens_value = text_follows and last[: end.column - 1].endswith(": ")
                if opens_value or any(map(entry.match, lines[start.line + 1 : end.line + 1])):
                    return Location(file, start.line + 1, start.column + 1)
    return None


def _find_hash_in_brackets(lines: list[str], file: str) -> Location | None:
    """Find a "#" that comments out a closing bracket. The parser complains only some lines later."""
    for number in range(max(1, len(lines) - 5), len(lines) + 1):
        if found := _HASH_IN_BRACKETS.match(lines[number - 1][:500]):
            return Location(file, number, found.end())
    return None


def _explain_syntax_error(failure: yaml.YAMLError, text: str, file: str) -> Finding:
    """Return a finding that names the likely cause of the parser's complaint."""
    if isinstance(failure, yaml.reader.ReaderError):
        control = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        before = text[: control.start() if control else 0]
        at = Location(file, before.count("\n") + 1, len(before) - before.rfind("\n"))
        return error("yaml-syntax", at, "there is an invisible control character here", "Delete it.")
    lines = text.split("\n")
    problem = getattr(failure, "problem", None) or "this can't be read"
    marks = [getattr(failure, name, None) for name in ("problem_mark", "context_mark")]
    places = [Location(file, min(m.line + 1, len(lines)), m.column + 1) for m in marks if m]
    places = places or [Location(file)]
    context = getattr(failure, "context", None) or ""
    if "nesting" in problem:  # some builds of the parser have a limit of their own
        return too_deep_finding(places[0])
    if open_quote := _find_open_quote(_parse(text), lines, file):
        return error("yaml-syntax", open_quote, "this quote is never closed", "Add the closing quote.")
    if "quoted scalar" in context:
        if "escape" in problem or "hex" in problem:
            remedy = "Use single quotes (') around it, or / in a path."
            return error("yaml-syntax", places[0], "a backslash in double quotes starts an escape", remedy)
        return error("yaml-syntax", places[-1], "this quote is never closed", "Add the closing quote.")
    if "flow" in context and (hashed := _find_hash_in_brackets(lines[: places[0].line], file)):
        message = 'an unquoted "#" starts a comment, which takes the closing bracket'
        return error("unquoted-hash", hashed, message, 'Put the value in straight quotes, as in "#334455".')
    # A mistake often shows only on the line after it.
    above = Location(file, max(1, places[0].line - 1))
    for at in (*places, above):
        for pattern, cause, remedy in _COMMON_MISTAKES:
            if re.search(pattern, lines[at.line - 1][:500]):
                return error("yaml-syntax", at, cause, remedy)
    if "simple key" in context and re.search(r": +[|>]-? *$", lines[max(0, places[-1].line - 2)]):
        return error("yaml-syntax", places[-1], "this line isn't indented under its key", "Add two spaces.")
    if "flow" in context:
        remedy = "Close the bracket, put commas between its items, and quote text that holds ? : [ ] { or }."
        return error("yaml-syntax", places[-1], f"this bracket's contents can't be read: {problem}", remedy)
    remedy = "Line this up with the entry above it, and put text with : # or quotes in straight quotes."
    return error("yaml-syntax", places[-1 if "simple key" in context else 0], f"not YAML: {problem}", remedy)


@cache
def read_shipped_yaml(file: Path) -> Any:
    """Return the plain data of a file that comes with a package. It is shared, so don't change it."""
    return to_plain(read_yaml(file.read_text("utf-8"), file.as_posix(), []))
