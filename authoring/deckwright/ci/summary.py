"""A pull request's summary. Users' text goes in code spans, where it can't link, mention or add markup."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from deckwright.ci.changes import EntryChange, FigureChange, GameDiff
from deckwright.core.wording import listed, percent, printable, shorten
from deckwright.project.git import UNFETCHED

_MOST_ROWS = 60  # a comment on a pull request has a size limit
_LONGEST_VALUE = 80
_NOT_COMPARED = {
    "broken": "**Not compared:** this game has errors, which `deckwright validate` lists.",
    "mended": "**Not compared:** this game had errors at that revision, so read the changes to its files.",
    "unfetched": f"**Not compared:** {UNFETCHED}.",
}


def summarise_changes(diffs: Sequence[GameDiff], revision: str) -> str:
    """Return Markdown with a section for each game: a table of its changes, and one of its figures."""
    lines = [f"## Changes since {_as_code(revision)}", ""]
    for diff in diffs:
        remark = {"added": " (new)", "removed": " (removed)"}.get(diff.state, "")
        if diff.renamed_from:
            remark = f" (was {_as_code(diff.renamed_from.as_posix())})"
        lines += [f"### {_as_code(diff.path.as_posix())}{remark}", ""]
        if not diff.changes:
            lines += [_NOT_COMPARED.get(diff.state, "No changes."), ""]
            continue
        counts = Counter(change.how for change in diff.changes)
        lines += [", ".join(f"{counts[how]} {how}" for how in ("added", "removed", "changed")) + ".", ""]
        changes = [(c.how, _as_code(c.deck), _as_code(c.name), _describe_fields(c)) for c in diff.changes]
        lines += _format_table(("Change", "In", "Name", "Details"), changes)
        figures = [(_as_code(figure.name), *_format_move(figure)) for figure in diff.figures]
        lines += _format_table(("Figure", "Before", "After"), figures)
    return "\n".join(lines).rstrip()


def _as_code(value: object) -> str:
    text = shorten(printable(str(value).replace("\n", " / ")), _LONGEST_VALUE) or " "
    # A bar would end a table's cell even inside a code span, and backslashes before it would undo its escape.
    text = re.sub(r"\\*\|", r"\\|", text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def _format_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    if not rows:
        return []
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows[:_MOST_ROWS])]
    if len(rows) > _MOST_ROWS:
        lines += ["", f"And {len(rows) - _MOST_ROWS:,} more."]
    return [*lines, ""]


def _describe_fields(change: EntryChange) -> str:
    parts = []
    for name, (old, new) in change.fields.items():
        if isinstance(old, list) and isinstance(new, list):
            sides = (("gains", new, old), ("loses", old, new))
            moves = [
                f"{verb} {listed(items, most=8)}"
                for verb, ours, theirs in sides
                if (items := _list_extra_items(ours, theirs))
            ]
            parts.append(f"{_as_code(name)} {', '.join(moves) or 'is reordered'}")
        else:
            before, after = ("none" if value is None else _as_code(value) for value in (old, new))
            parts.append(f"{_as_code(name)} {before} → {after}")
    return "; ".join(parts[:12])


def _list_extra_items(ours: list[Any], theirs: list[Any]) -> list[str]:
    others = set(map(str, theirs))
    return [_as_code(item) for item in ours if str(item) not in others]


def _format_move(moved: FigureChange) -> list[str]:
    """Format a figure before and after. A share gets as many digits as show the move."""
    values = (moved.before, moved.after)
    texts = [_format_figure(value, moved.is_share) for value in values]
    if moved.is_share and all(type(value) is float for value in values):
        for digits in range(1, 11):
            if texts[0] == texts[1]:
                texts = [f"{value:.{digits}%}" for value in values]
    return texts


def _format_figure(value: Any, is_share: bool) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    if not isinstance(value, int | float):
        return _as_code(value)
    return percent(value) if is_share else f"{value:.2f}" if isinstance(value, float) else f"{value:,}"
