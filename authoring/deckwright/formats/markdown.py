"""Read a rulebook's Markdown as blocks that know their lines. The text within them is read by `markup`."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.footnote import footnote_plugin

from deckwright.core import limits
from deckwright.core.budget import make_limit
from deckwright.core.errors import ContentError, Mistake, content_error
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location
from deckwright.core.prose import (
    CODE,
    Aside,
    Block,
    Break,
    Illustration,
    ItemList,
    Paragraph,
    ProseTable,
    Span,
)
from deckwright.formats import html_tags, markup
from deckwright.formats.markup import ListItem

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*+---[ \t]*\n")
# Word processors, and a Mac's Option key, put a no-break space where Markdown needs a plain one.
_NO_BREAK_AFTER_MARKER = re.compile(r"^[ \t\xa0]*+(?:#{1,6}|[-*+>]|[0-9]{1,9}[.)])\xa0", re.MULTILINE)
_CODE = r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]*+`"
_HIDDEN_BLOCK = r"(?P<hidden><div [^<>]{0,200}display: *none[^<>]{0,200}>(?:(?!<div).)*?</div>)"
_TIGHT_HEADING = r"^(?P<hashes>#{2,6})(?=[^\W\d_])"  # ##Setup, which older Markdown allowed
# Signs that Markdown would take for a quotation or a heading: ">= 10", ">5", "# of players".
_SIGN = r"^[ \t]*+(?:[-*+] ++)?(?=>=|>{gap}[0-9]++(?![.)] )|# of )"
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_PAGE_BREAK = re.compile(  # as for pandoc, and for a browser
    r"\\newpage|\\pagebreak|<div [^<>]{0,200}break-(?:after|before): *(?:always|page)[^<>]{0,200}>(?:</div>)?"
)
_HTML_BLOCK = re.compile(r"<(h[1-6]|table|pre)\b[^<>]{0,500}>", re.IGNORECASE)
_HTML_CELL = re.compile(r"(<(?:tr|td|th)\b[^<>]{0,500}>)", re.IGNORECASE)
_LISTS = ("bullet_list", "ordered_list")
_SPLIT_IT = "Split it among several rulebooks."


def read_markdown(text: str, file: str, findings: list[Finding]) -> tuple[Block, ...]:
    """Return the text's blocks, and then its notes. Raises ContentError if it is over a limit."""
    text = re.sub("\r\n?", "\n", text)
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    for pattern, most, what in (
        ("(?m)^(?=.)", limits.PROSE_LINES, "lines"),
        (r"[\[|*_`<]", limits.PROSE_SIGNS, "signs"),
    ):  # before the slower parsing
        if excess := next(islice(re.finditer(pattern, text, re.DOTALL), most, None), None):
            raise _limit_error(Location(file, text.count("\n", 0, excess.end()) + 1), most, what)
    text, line_numbers = markup.drop_comments(text, f"{_CODE}|{markup.COMMENT}|{_HIDDEN_BLOCK}")
    text = _NO_BREAK_AFTER_MARKER.sub(lambda match: match[0].replace("\xa0", " "), text)
    text = re.sub(f"{_CODE}|{_TIGHT_HEADING}", _add_space, text, flags=re.M | re.S)
    return _BlockReader(_escape_signs(text), line_numbers, file, findings).read()


def _add_space(found: re.Match[str]) -> str:
    return f"{found[0]} " if found["hashes"] else found[0]


def _escape_signs(text: str) -> str:
    """Keep a line's first sign where it is one. "> 5" is a quotation, unless another line starts "< 5"."""
    compares = re.search(r"(?m)^[ \t]*+(?:[-*+] ++)?<=? ?[0-9]", text)
    pattern = f"{_CODE}|(?P<sign>{_SIGN.format(gap=' ?' if compares else '')})"
    return re.sub(pattern, lambda m: m[0] if m["sign"] is None else m[0] + "\\", text, flags=re.M | re.S)


def _limit_error(at: Location, most: int, what: str) -> ContentError:
    return content_error("limit", at, f"this file has over {most:,} {what}", _SPLIT_IT)


class _Parser(MarkdownIt):
    """Finds the blocks. It leaves an address as it was typed, since it is a file's name or a piece's id."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "maxNesting": limits.NESTING + 5})
        self.enable("table").disable("inline").use(footnote_plugin, inline=False, move_to_end=False)
        interrupts = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("lheading", "new_page", _parse_page_break, {"alt": interrupts})
        self.block.ruler.before("lheading", "html", _parse_html_block, {"alt": interrupts})

    def validateLink(self, url: str) -> bool:
        """Refuse what is no address, so that `[Shield]: Blocks` prints and doesn't define a link."""
        return not url or markup.is_address(url)

    def normalizeLink(self, url: str) -> str:
        return url


def _parse_page_break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not _PAGE_BREAK.fullmatch(state.src[state.bMarks[line] : state.eMarks[line]].strip()):
        return False
    if not silent:
        state.line = line + 1
        state.push("new_page", "", 0).map = [line, line + 1]
    return True


def _parse_html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Take an HTML heading, table or `pre`, from the start of a line to the end of one."""
    opening = _HTML_BLOCK.match(state.src, state.bMarks[line] + state.tShift[line])
    if not opening or (name := opening[1].lower()) not in state.env["closed_tags"]:
        return False
    for last in range(line, end if name in ("table", "pre") else min(end, line + 10)):
        typed = state.src[state.bMarks[last] : state.eMarks[last]].lower().rstrip()
        if typed.endswith(f"</{name}>"):
            if not silent:
                token = state.push("html", name, 0)
                token.map, token.content = [line, last + 1], state.getLines(line, last + 1, 0, False).strip()
                state.line = last + 1
            return True
        if last > line and f"<{name}" in typed:  # so that no line is searched twice
            break
    return False


class _BlockReader:
    """Turns the parser's tree into blocks. A `row` counts the lines that are left without the comments."""

    def __init__(self, text: str, line_numbers: Sequence[int], file: str, findings: list[Finding]) -> None:
        self._lines, self._line_numbers = text.split("\n"), line_numbers
        self._file, self._findings = file, findings
        self._env: dict[str, Any] = {"closed_tags": html_tags.list_closed_tags(text)}
        self._tokens = _Parser().parse(text, self._env)
        self._document = markup.Document(self._env["closed_tags"], self._find_link, self._number_note)
        self._labels = {t.meta["label"] for t in self._tokens if t.type == "footnote_reference_open"}
        self._note_numbers: dict[str, int] = {}
        self._notes: list[tuple[str, Location, tuple[Block, ...]]] = []
        self._markers: dict[Node, str] = {}
        message = f"this file has over {limits.PROSE_BYTES:,} characters of addresses and captions"
        self._addresses = make_limit(limits.PROSE_BYTES, message, _SPLIT_IT)

    def read(self) -> tuple[Block, ...]:
        cells = [token for token in self._tokens if token.type == "inline"]
        if len(cells) > limits.PROSE_SIGNS:
            raise _limit_error(self._locate(_get_row(cells[limits.PROSE_SIGNS])), limits.PROSE_SIGNS, "cells")
        # The parser drops what lies deeper than its own limit, without a word.
        if deep := next((token for token in self._tokens if token.level > limits.NESTING), None):
            at = self._locate(_get_row(deep))
            raise content_error("limit", at, "lists or quotations are nested too deep", "Nest less.")
        return (*self._read_blocks(Node(self._tokens).children), *self._list_notes())

    def _locate(self, row: int) -> Location:
        return Location(self._file, self._line_numbers[min(row, len(self._line_numbers) - 1)])

    def _find_link(self, label: str) -> tuple[str, str] | None:
        if not (found := self._env.get("references", {}).get(normalizeReference(label))):
            return None
        self._addresses.spend(len(found["href"]) + len(found["title"]))
        return found["href"], found["title"]

    def _number_note(self, label: str) -> int | None:
        if label not in self._labels:
            return None
        return self._note_numbers.setdefault(label, len(self._note_numbers) + 1)

    def _list_notes(self) -> Iterator[Block]:
        """Yield a rule, and the notes in the order of their numbers. One that nothing cites prints too."""
        notes = sorted(self._notes, key=lambda note: self._number_note(note[0]) or 0)
        if notes:
            labels, places, items = zip(*notes, strict=True)
            yield Break(places[0])
            yield ItemList(items, places[0], tuple(f"{self._note_numbers[label]}." for label in labels))

    def _read_blocks(self, nodes: Sequence[Node], depth: int = 0) -> tuple[Block, ...]:
        """Read neighbours, which are within `depth` lists."""
        blocks: list[Block] = []
        # Markdown starts a new list when the sign changes, as from + to -; a reader sees one.
        for kind, alike in groupby(nodes, lambda node: node.type):
            if kind in _LISTS:
                blocks.append(self._read_list([item for node in alike for item in node.children], depth))
            else:
                blocks += (block for node in alike for block in self._read_block(node))
        return tuple(blocks)

    def _read_block(self, node: Node) -> Iterator[Block]:
        row = _get_row(node)
        at = self._locate(row)
        match node.type:
            case "paragraph":
                yield from self._read_paragraphs(node.children[0].content, row)
            case "heading":
                yield self._read_text(node.children[0].content, row, int(node.tag[1]))
            case "html" if node.tag == "table":
                yield from self._read_html_table(node.content, row)
            case "html" if node.tag == "pre":
                bare = re.sub(r"(?i)</?(?:pre|code)\b[^<>]{0,500}>", "", node.content)
                yield self._read_code(html.unescape(bare).strip("\n"), row + bare.startswith("\n"), at)
            case "html":
                within = re.sub(r"(?i)(</?)h[1-6]\b", r"\1div", " ".join(node.content.split()))
                yield self._read_text(within, row, int(node.tag[1]))
            case "footnote_reference":
                at = self._locate(_get_row(node.children[0])) if node.children else at
                self._notes.append((node.meta["label"], at, self._read_blocks(node.children)))
            case "blockquote":
                yield Aside(self._read_blocks(node.children), at)
            case "code_block" if re.match(r"\s*</?(p|div|img|[uo]l|li|span|a|b)\b", node.content):
                yield from self._read_paragraphs(node.content, row)  # HTML is indented only to be tidy
            case "fence" | "code_block":
                yield self._read_code(node.content, row + 1 if node.type == "fence" else row, at)
            case "table":
                yield self._read_table(node, at)
            case _:
                yield Break(at, page=node.type == "new_page")

    def _read_code(self, text: str, first_row: int, at: Location) -> Aside:
        _check_length(len(text), at)
        lines = enumerate(text.expandtabs(4).splitlines(keepends=True), first_row)
        parts = tuple(Span(_keep_spaces(line), CODE, at=self._locate(row)) for row, line in lines)
        return Aside((Paragraph(parts, at),), at)

    def _read_list(self, items: Sequence[Node], depth: int) -> ItemList:
        if not depth:  # with the lists within it, as on a card
            every = list(_walk_items(items, 0))
            chosen = markup.choose_markers([_describe_item(*each) for each in every])
            self._markers.update(zip((item for item, _ in every), chosen, strict=True))
        markers = [self._markers[item] for item in items]
        if items[0].info and len(set(markers)) == 1:  # Markdown's way of asking for them to be counted
            markers = [f"{int(items[0].info) + n}{items[0].markup}" for n in range(len(items))]
        blocks = tuple(self._read_blocks(item.children, depth + 1) for item in items)
        tight = all(each.hidden for item in items for each in item.children if each.type == "paragraph")
        return ItemList(blocks, self._locate(_get_row(items[0])), tuple(markers), tight)

    def _read_table(self, node: Node, at: Location) -> ProseTable:
        rows = [row for section in node.children for row in section.children]
        columns = _check_columns(len(rows[0].children), at)
        for row in map(_get_row, rows[1:]):
            cells = _BETWEEN_CELLS.split(self._lines[row].lstrip(" \t>").removeprefix("|"))
            if any(cell.strip() for cell in cells[columns:]):
                message = f"this row has more cells than the table's {columns} columns, so some would be lost"
                remedy = "Add a column to the first two lines, or write \\| for a bar within a cell."
                self._findings.append(error("bad-table", self._locate(row), message, remedy))
        aligns = tuple(str(cell.attrs.get("style", "")).partition(":")[2] for cell in rows[0].children)
        read = tuple(
            tuple(self._read_text(cell.children[0].content, _get_row(row)) for cell in row.children)
            for row in rows
        )
        return ProseTable(read, aligns, at)

    def _read_html_table(self, text: str, row: int) -> Iterator[Block]:
        """Yield what is in a table but in no cell, such as its caption, and then the table."""
        at, (outside, *pieces) = self._locate(row), _HTML_CELL.split(text)
        yield from self._read_paragraphs(outside, row)
        row += outside.count("\n")
        cells: dict[tuple[int, int], Paragraph] = {}
        blank, y, x, has_header = Paragraph((), at), 0, 0, True
        for typed, within in zip(pieces[::2], pieces[1::2], strict=True):
            bare = html_tags.Tag(typed[1:3].lower(), False, {})
            tag = html_tags.read_tag(typed, ("tr", "td", "th")) or bare
            if tag.name == "tr":
                yield from self._read_paragraphs(within, row)
                y, x = y + 1, 0
            else:
                while (y, x) in cells:
                    x += 1
                wide = _check_columns(x + tag.get_count("colspan"), self._locate(row))
                tall = y + min(tag.get_count("rowspan"), limits.PROSE_COLUMNS)
                cells |= {(down, across): blank for down in range(y, tall) for across in range(x, wide)}
                cells[y, x] = self._read_text(within, row)
                has_header = has_header and (y > 1 or tag.name == "th")
                if len(cells) > limits.PROSE_SIGNS:
                    raise _limit_error(self._locate(row), limits.PROSE_SIGNS, "cells")
            row += (typed + within).count("\n")
        if cells:
            columns = range(max(across for _, across in cells) + 1)
            downs = sorted({down for down, _ in cells if down <= y})
            rows = [tuple(cells.get((down, x), blank) for x in columns) for down in downs]
            header = [] if has_header else [(blank,) * len(columns)]
            yield ProseTable((*header, *rows), ("",) * len(columns), at)

    def _read_paragraphs(self, text: str, row: int) -> Iterator[Paragraph]:
        """Yield a paragraph, or the several that its HTML makes of it."""
        parts = self._read_text(text, row).parts
        for is_break, group in groupby(parts, lambda part: part[0] == markup.NEW_PARAGRAPH):
            if not is_break:
                own = tuple(group)
                yield Paragraph(own, own[0].at)

    def _read_text(self, text: str, row: int, heading: int = 0) -> Paragraph:
        row += text.count("\n", 0, len(text) - len(text.lstrip()))
        text = re.sub(r"\n[ \t]++", "\n", text.strip(" \t\n"))
        _check_length(len(text), self._locate(row))
        try:
            parts = markup.read_paragraph(text, Location(self._file, row), self._document)
        except Mistake as mistake:
            raise ContentError([mistake.to_finding(self._locate(row))]) from None
        # An address that is defined once prints wherever it is used.
        _check_length(sum(len(part.text) for part in parts if isinstance(part, Span)), self._locate(row))
        with_words = {part.at for part in parts if isinstance(part, Span) and part.text.strip()}
        located: list[Span | Illustration] = []
        for part in parts:
            if isinstance(part, Illustration):
                part = part._replace(alone=part.at not in with_words)
            located.append(part._replace(at=self._locate(part.at.line)))
        return Paragraph(tuple(located), self._locate(row), heading)


def _get_row(node: Node | Token) -> int:
    return node.map[0] if node.map else 0


def _walk_items(items: Sequence[Node], depth: int) -> Iterator[tuple[Node, int]]:
    """Yield each item with its depth, and after it those of the lists that it holds."""
    for item in items:
        yield item, depth
        for inner in item.children:
            if inner.type in _LISTS:
                yield from _walk_items(inner.children, depth + 1)


def _describe_item(item: Node, depth: int) -> ListItem:
    first = next((each.content for each in item.walk() if each.type == "inline"), "")
    spans = [part for part in markup.read_markup(first[:200]) if isinstance(part, Span) and not part.role]
    return ListItem(item.info + item.markup, depth, "".join(span.text for span in spans))


def _check_length(characters: int, at: Location) -> None:
    if characters > limits.TEMPLATE_OUTPUT:
        message = f"this paragraph has over {limits.TEMPLATE_OUTPUT:,} characters"
        raise content_error("limit", at, message, "Split it with blank lines.")


def _check_columns(count: int, at: Location) -> int:
    if count > limits.PROSE_COLUMNS:
        raise content_error("limit", at, f"this table has over {limits.PROSE_COLUMNS} columns", "Split it.")
    return count


def _keep_spaces(line: str) -> str:
    """Make each space that indents, or follows another, a no-break space, so that code stays lined up."""
    return re.sub("(?<![^ ]) ", "\xa0", line)
