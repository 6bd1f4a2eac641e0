"""A pull request's summary. Users' text goes in code spans, where it can't link, mention or add markup."""

import re
from collections.abc import Sequence
from typing import Any

from deckwright.ci.changes import Change, Difference, Moved
from deckwright.core.wording import listed, percent, printable, shortened
from deckwright.project.git import UNFETCHED

_MOST_ROWS = 60  # a comment on a pull request has a size limit
_LONGEST = 80
_NOT_COMPARED = {
    "broken": "**Not compared:** this game has errors, which `deckwright validate` lists.",
    "mended": "**Not compared:** this game had errors at that revision, so read the changes to its files.",
    "unfetched": f"**Not compared:** {UNFETCHED}.",
}


def summary(differences: Sequence[Difference], revision: str) -> str:
    lines = [f"## Changes since {_code(revision)}", ""]
    for each in differences:
        how = {"added": " (new)", "removed": " (removed)"}.get(each.state, "")
        how = f" (was {_code(each.was.as_posix())})" if each.was else how
        lines += [f"### {_code(each.path.as_posix())}{how}", ""]
        if not each.changes:
            lines += [_NOT_COMPARED.get(each.state, "No changes."), ""]
            continue
        counts = {
            how: sum(change.how == how for change in each.changes) for how in ("added", "removed", "changed")
        }
        lines += [", ".join(f"{number} {how}" for how, number in counts.items()) + ".", ""]
        lines += _table(
            ("Change", "In", "Name", "Details"),
            [(c.how, _code(c.deck), _code(c.name), _details(c)) for c in each.changes],
        )
        lines += _table(
            ("Figure", "Before", "After"),
            [(_code(f.name), *_before_and_after(f)) for f in each.figures],
        )
    return "\n".join(lines).rstrip()


def _code(value: object) -> str:
    text = shortened(printable(str(value).replace("\n", " / ")), _LONGEST) or " "
    # A bar would end a table's cell even inside a code span, and backslashes before it would undo its escape.
    text = re.sub(r"\\*\|", r"\\|", text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    if not rows:
        return []
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows[:_MOST_ROWS])]
    return [*lines, "", *([f"And {len(rows) - _MOST_ROWS:,} more.", ""] if len(rows) > _MOST_ROWS else [])]


def _details(change: Change) -> str:
    parts = []
    for name, (old, new) in change.fields.items():
        if isinstance(old, list) and isinstance(new, list):
            sides = (("gains", new, old), ("loses", old, new))
            moves = [
                f"{verb} {listed(items, most=8)}"
                for verb, ours, theirs in sides
                if (items := _only_in(ours, theirs))
            ]
            parts.append(f"{_code(name)} {', '.join(moves) or 'is reordered'}")
        else:
            before, after = ("none" if value is None else _code(value) for value in (old, new))
            parts.append(f"{_code(name)} {before} → {after}")
    return "; ".join(parts[:12])


def _only_in(ours: list[Any], theirs: list[Any]) -> list[str]:
    others = set(map(str, theirs))
    return [_code(item) for item in ours if str(item) not in others]


def _before_and_after(moved: Moved) -> list[str]:
    """Shares get as many digits as show the move."""
    values, digits = (moved.before, moved.after), 0
    texts = [_figure(value, moved.share) for value in values]
    while moved.share and texts[0] == texts[1] and digits < 10 and all(type(v) is float for v in values):
        digits += 1
        texts = [f"{value:.{digits}%}" for value in values]
    return texts


def _figure(value: Any, share: bool) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    if not isinstance(value, int | float):
        return _code(value)
    return percent(value) if share else f"{value:.2f}" if isinstance(value, float) else f"{value:,}"
