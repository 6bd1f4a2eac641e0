"""A grid of spaces as it is typed in a field: rows on lines, in a list, or with `/` between them."""

import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]  # a text for each space

_SPACE = re.compile(r"\((\w{2,9})\)|(\S)")


def typed_rows(text: str, most: int = 0) -> list[str]:
    """Past `most`, the rest are left as one."""
    lines = re.split(r"[/|]\s*|\n", text.removesuffix("/"), maxsplit=most)
    if len(lines) == 1 and any(len(part) > 1 for part in text.split()):
        return text.split()  # without "|", YAML joins the rows with spaces
    return lines


def as_text(typed: str | Sequence[str]) -> str:
    return (typed if isinstance(typed, str) else "\n".join(typed)).replace("…", "...").strip()


def spaces_in(typed: str | Sequence[str]) -> list[list[str]]:
    """Several letters in one space are typed in brackets."""
    return [[group or sign for group, sign in _SPACE.findall(row)] for row in typed_rows(as_text(typed))]


def retyped(rows: Rows, like: str | Sequence[str]) -> str | list[str]:
    """In the manner of another."""
    old = typed_rows(text := as_text(like))
    gap = " " * (len(old) > 1 and all(re.fullmatch(r"\S( \S)+", row.strip()) for row in old))
    lines = [gap.join(space if len(space) == 1 else f"({space})" for space in row) for row in rows]
    if not isinstance(like, str):
        return lines
    between = re.search(r" *[/|]\s*|\n", text if len(old) > 1 else like)
    return (between[0] if between else "/").join(lines)
