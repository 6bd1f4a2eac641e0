"""Read Markdown as located prose. Raw HTML is text like any other, but comments are left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location
from deckwright.core.prose import (
    Aside,
    Block,
    Break,
    Illustration,
    InlineText,
    ItemList,
    Paragraph,
    ProseTable,
)

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*+---[ \t]*\n")
# Word processors, and a Mac's Option key, put a no-break space where Markdown needs a plain one.
_NO_BREAK_AFTER_MARKER = re.compile(r"^[ \t\xa0]*+(?:#{1,6}|[-*+>]|[0-9]{1,9}[.)])\xa0", re.MULTILINE)
_CODE_OR_COMMENT = re.compile(
    r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]*+`|\\<|<!--.*?(?:(?P<end>-->)|\Z)", re.M | re.S
)
_IMAGE_WITH_SPACES = re.compile(r'!\[([^][\n]{0,500})\]\(([^()<>"\n]{1,300}?)(?: "([^"\n]{0,300})")?\)')
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_PAGE_BREAKS = ("\\newpage", "\\pagebreak")  # as for pandoc
_LENGTH = re.compile(r"[0-9.]+ ?(mm|cm|in|pt|%)")
_UNSPACED = re.compile("[\u2e80-\u9fff\uff00-\uff60]")
_BREAKS = ("softbreak", "hardbreak")


def read_markdown(text: str, file: str, findings: list[Finding]) -> tuple[Block, ...]:
    """Return the text's blocks, without its front matter. Raises ContentError if it is over a limit."""
    text = re.sub("\r\n?", "\n", text)
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    text = _CODE_OR_COMMENT.sub(_drop_comment, text)
    text = _NO_BREAK_AFTER_MARKER.sub(lambda match: match[0].replace("\xa0", " "), text)
    for pattern, most, what in (
        ("(?m)^(?=.)", limits.PROSE_LINES, "lines"),
        (r"[\[|*_`<]", limits.PROSE_SIGNS, "signs"),
    ):  # before the slower parsing
        if excess := next(islice(re.finditer(pattern, text, re.DOTALL), most, None), None):
            raise _limit_error(Location(file, text.count("\n", 0, excess.end()) + 1), most, what)
    tokens = _build_parser().parse(text)
    cells = [token for token in tokens if token.type == "inline"]
    if len(cells) > limits.PROSE_SIGNS:
        raise _limit_error(_locate(cells[limits.PROSE_SIGNS], file), limits.PROSE_SIGNS, "cells")
    budget = Budget(limits.PROSE_BYTES)
    for token in tokens:
        at = _locate(token, file)
        # The parser drops what lies deeper than its own limit, without a word.
        if token.level > limits.NESTING or any(each.level > limits.NESTING for each in token.children or ()):
            raise content_error(
                "limit", at, "lists, quotations or emphasis are nested too deep", "Nest less."
            )
        try:  # an address or a caption that is defined once is printed wherever it is used
            budget.spend(sum(len(str(v)) for each in token.children or () for v in each.attrs.values()))
        except OutOfBudget:
            raise _limit_error(at, limits.PROSE_BYTES, "characters of addresses and captions") from None
    return _BlockReader(text.split("\n"), file, findings).read_blocks(Node(tokens).children)


def _locate(node: Node | Token, file: str) -> Location:
    return Location(file, node.map[0] + 1 if node.map else 1)


def _drop_comment(match: re.Match[str]) -> str:
    """Replace a comment with its line ends, so that what follows keeps its line number."""
    return "\n" * match[0].count("\n") if match["end"] else match[0]


def _limit_error(at: Location, most: int, what: str) -> ContentError:
    return content_error(
        "limit", at, f"this file has over {most:,} {what}", "Split it among several rulebooks."
    )


class _Parser(MarkdownIt):
    """Leaves an address as it was typed, since it is a file's name or a piece's id."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _build_parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": limits.NESTING + 5})
    parser.enable("table").disable("text_join")  # apart, an escaped sign can be told from the others
    parser.inline.ruler.after("image", "image_with_spaces", _parse_image_with_spaces)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("lheading", "new_page", _parse_page_break, {"alt": interrupts})
    return parser


def _parse_page_break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.src[state.bMarks[line] : state.eMarks[line]].strip() not in _PAGE_BREAKS:
        return False
    if not silent:
        state.line = line + 1
        state.push("new_page", "", 0).map = [line, line + 1]
    return True


def _parse_image_with_spaces(state: StateInline, silent: bool) -> bool:
    """Accept a file name with spaces. Markdown wants <…> round it, and would print the line as text."""
    if not (match := _IMAGE_WITH_SPACES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs, token.content = {"src": match[2].strip(), "title": match[3] or ""}, match[1]
    state.pos = match.end()
    return True


class _BlockReader:
    def __init__(self, lines: Sequence[str], file: str, findings: list[Finding]) -> None:
        self._lines, self._file, self._findings = lines, file, findings

    def read_blocks(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        return tuple(map(self._read_block, nodes))

    def _read_block(self, node: Node) -> Block:
        at = _locate(node, self._file)
        match node.type:
            case "new_page":
                return Break(at, page=True)
            case "paragraph" | "heading":
                return _read_paragraph(node, at, int(node.tag[1]) if node.type == "heading" else 0)
            case "bullet_list" | "ordered_list":
                start: Any = node.attrs.get("start", 1) if node.type == "ordered_list" else None
                inner = [each for item in node.children for each in item.children if each.type == "paragraph"]
                items = tuple(self.read_blocks(item.children) for item in node.children)
                return ItemList(items, at, start, all(each.hidden for each in inner))
            case "blockquote":
                return Aside(self.read_blocks(node.children), at)
            case "fence" | "code_block":
                first = at.line + 1 if node.type == "fence" else at.line
                lines = enumerate(node.content.expandtabs(4).splitlines(keepends=True), first)
                parts = tuple(
                    InlineText(_keep_spaces(line), Location(at.file, n), code=True) for n, line in lines
                )
                return Aside((Paragraph(parts, at),), at)
            case "table":
                return self._read_table(node, at)
        return Break(at)

    def _read_table(self, node: Node, at: Location) -> ProseTable:
        rows = [row for section in node.children for row in section.children]
        if (columns := len(rows[0].children)) > limits.PROSE_COLUMNS:
            raise content_error(
                "limit", at, f"this table has over {limits.PROSE_COLUMNS} columns", "Split it."
            )
        for place in (_locate(row, self._file) for row in rows[1:]):
            cells = _BETWEEN_CELLS.split(self._lines[place.line - 1].lstrip(" \t>").removeprefix("|"))
            if any(cell.strip() for cell in cells[columns:]):
                message = f"this row has more cells than the table's {columns} columns, so some would be lost"
                remedy = "Add a column to the first two lines, or write \\| for a bar within a cell."
                self._findings.append(error("bad-table", place, message, remedy))
        aligns = tuple(str(cell.attrs.get("style", "")).partition(":")[2] for cell in rows[0].children)
        read = tuple(
            tuple(_read_paragraph(cell, _locate(row, self._file)) for cell in row.children) for row in rows
        )
        return ProseTable(read, aligns, at)


def _keep_spaces(line: str) -> str:
    """Make each space that indents, or follows another, a no-break space, so that code stays lined up."""
    return re.sub("(?<![^ ]) ", "\xa0", line)


def _read_paragraph(node: Node, at: Location, heading: int = 0) -> Paragraph:
    inline = node.children[0].token
    return Paragraph(tuple(_read_inline(inline.children or () if inline else (), at)), at, heading)


def _read_inline(tokens: Sequence[Token], at: Location) -> Iterator[InlineText | Illustration]:
    lines_with_text, line = set[int](), 0
    for token in tokens:
        if token.type in _BREAKS:
            line += 1
        elif token.type != "image" and token.content.strip():
            lines_with_text.add(line)
    depth, line, links = {"strong": 0, "em": 0}, 0, list[str]()
    for number, token in enumerate(tokens):
        here, emphasis = at._replace(line=at.line + line), (depth["strong"] > 0, depth["em"] > 0)
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type in _BREAKS:
            line += 1
            space = "" if _is_unspaced(tokens[max(0, number - 1) : number + 2]) else " "
            yield InlineText(space if token.type == "softbreak" else "\n", here, *emphasis, literal=True)
        elif token.type == "image":
            yield _read_image(token, here, line not in lines_with_text)
        elif token.type == "link_open":
            links.append("" if token.info == "auto" else str(token.attrs["href"]))
        elif token.type == "link_close":
            if (address := links.pop()).startswith(("http://", "https://")):  # paper can't be clicked
                yield InlineText(f" ({address})", here, literal=True)
        elif token.content:
            yield InlineText(
                token.content, here, *emphasis, token.type == "code_inline", token.type != "text"
            )


def _is_unspaced(around: Sequence[Token]) -> bool:
    """Say whether a line break is between Chinese or Japanese characters, where it makes no space."""
    return all(map(_UNSPACED.match, (around[0].content[-1:], around[-1].content[:1])))


def _read_image(token: Token, at: Location, alone: bool) -> Illustration:
    """Return the picture. Its title is its width, if that is a length, or else its caption."""
    title = str(token.attrs.get("title", "")).strip()
    alt_text = "".join(" " if each.type in _BREAKS else each.content for each in token.children or ())
    width = title if _LENGTH.fullmatch(title) else ""
    caption = title if title and not width else alt_text or token.content
    return Illustration(str(token.attrs["src"]), at, caption, width, alone)
