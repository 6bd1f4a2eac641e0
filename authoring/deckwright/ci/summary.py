"""A pull request's summary. Users' text goes in code spans, where it can't link, mention or add markup."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from deckwright.ci.changes import EntryChange, FigureChange, GameDiff
from deckwright.core.wording import counted, listed, percent, printable, shorten
from deckwright.project.git import UNFETCHED

_MOST_ROWS = 60  # a comment on a pull request has a size limit
_MOST_SHOWN = 6  # of a list or a table, before it is folded
_LARGE_MOVE = 0.15  # of a share: any entry whose figure moves so far is shown
_LONGEST_VALUE, _LONGEST_MESSAGE = 80, 200
_NOT_COMPARED = {
    "broken": "**Not compared:** this game has errors, which `deckwright validate` lists.",
    "mended": "**Not compared:** this game had errors at that revision, so read the changes to its files.",
    "unfetched": f"**Not compared:** {UNFETCHED}.",
}


def summarise_changes(diffs: Sequence[GameDiff], revision: str) -> str:
    """Return Markdown with a section for each game: what a reviewer must decide, and then the rest."""
    lines = [f"## Changes since {_as_code(revision)}", ""]
    for diff in sorted(diffs, key=lambda diff: (not _list_decisions(diff), not diff.changes)):
        remark = {"added": " (new)", "removed": " (removed)"}.get(diff.state, "")
        if diff.renamed_from:
            remark = f" (was {_as_code(diff.renamed_from.as_posix())})"
        lines += [f"### {_as_code(diff.path.as_posix())}{remark}", ""]
        if items := [f"- {item}" for item in _list_decisions(diff)]:
            lines += [f"**{counted(len(items), 'thing')} to decide:**", "", *items[:_MOST_SHOWN], ""]
            if rest := items[_MOST_SHOWN:]:
                lines += _fold(f"{len(rest):,} more", [*rest[:_MOST_ROWS], ""])
        elif diff.changes:
            lines += ["**No new errors or warnings.**", ""]
        if not diff.changes:
            lines += [_NOT_COMPARED.get(diff.state, "No changes."), ""]
        elif diff.state != "removed":
            lines += [_count_changes(diff), "", *_tabulate_changes(diff)]
    return "\n".join(lines).rstrip()


def _list_decisions(diff: GameDiff) -> list[str]:
    """List the new findings, and the changes to what the game is held to, which could hide others."""
    if diff.state == "removed":
        return [f"The whole game is removed, with its {counted(len(diff.changes), 'entry', 'entries')}."]
    items = []
    for each in diff.new_findings:
        what = "Error" if diff.state == "broken" else f"New {each.severity}"  # a broken game isn't compared
        place = _as_code(f"{PurePath(each.file).name}:{each.line}")
        items.append(f"{what} at {place}: {_as_code(each.message, _LONGEST_MESSAGE)}")
    for change in diff.changes:
        is_check = change.deck == "settings" and change.name.startswith("checks.") and change.how != "added"
        if is_check or any(key.partition(".")[0] in ("accept", "thresholds") for key in change.fields):
            details = f": {_describe_fields(change)}" if change.fields else ""
            items.append(f"{_as_code(change.name)} is {change.how}, which may let more pass{details}")
    return items


def _count_changes(diff: GameDiff) -> str:
    counts = Counter(change.how for change in diff.changes)
    words = ", ".join(f"{counts[how]} {how}" for how in ("added", "removed", "changed"))
    if diff.findings_gone:
        return f"{words}. {counted(diff.findings_gone, 'finding has', 'findings have')} gone."
    return f"{words}."


def _tabulate_changes(diff: GameDiff) -> list[str]:
    """Return the figures of the game and of what was edited, then the entries, then the side effects."""
    owners = {f"{change.deck}.{change.name}": change for change in diff.changes}
    main, side_effects, of_new = list[FigureChange](), list[FigureChange](), dict[str, list[str]]()
    for figure in diff.figures:
        owner, _, key = figure.name.rpartition(".")
        if owner in owners and owners[owner].how == "added":
            of_new.setdefault(owner, []).append(f"{_as_code(key)} {_format_move(figure)[1]}")
        elif owner in owners or "." not in owner or owner.startswith("checks.") or _is_large(figure):
            main.append(figure)
        else:
            side_effects.append(figure)
    lines = _tabulate_figures(main[:_MOST_SHOWN])
    lines += _fold(f"{len(main) - _MOST_SHOWN:,} more figures", _tabulate_figures(main[_MOST_SHOWN:]))

    rows = []
    for change in sorted(diff.changes, key=lambda each: ("removed", "changed", "added").index(each.how)):
        details = "; ".join(
            filter(None, [_describe_fields(change), *of_new.get(f"{change.deck}.{change.name}", ())])
        )
        rows.append((change.how, _as_code(change.deck), _as_code(change.name), details))
    table = _format_table(("Change", "In", "Name", "Details"), rows)
    lines += table if len(rows) <= _MOST_SHOWN else _fold(f"The {len(rows):,} changes", table)

    side_effects.sort(key=lambda figure: -_measure_move(figure))
    others = counted(len({figure.name.rpartition(".")[0] for figure in side_effects}), "entry", "entries")
    title = f"Smaller moves in the figures of {others} that didn't change"
    return lines + _fold(title, _tabulate_figures(side_effects, _MOST_SHOWN))


def _measure_move(figure: FigureChange) -> float:
    """Return a share's move, or another number's as a share of it. Any other change counts as complete."""
    if not all(type(value) in (int, float) for value in (figure.before, figure.after)):
        return 1
    scale = 1 if figure.is_share else max(abs(figure.before), abs(figure.after))
    return float(abs(figure.after - figure.before) / scale)


def _is_large(figure: FigureChange) -> bool:
    return _measure_move(figure) >= (_LARGE_MOVE if figure.is_share else 2 * _LARGE_MOVE)


def _tabulate_figures(figures: Sequence[FigureChange], most: int = _MOST_ROWS) -> list[str]:
    rows = [(_as_code(figure.name), *_format_move(figure)) for figure in figures]
    return _format_table(("Figure", "Before", "After"), rows, most)


def _fold(title: str, lines: list[str]) -> list[str]:
    """Fold some lines away under a title, which is HTML and so mustn't hold a user's text."""
    return [f"<details><summary>{title}</summary>", "", *lines, "</details>", ""] if lines else []


def _as_code(value: object, most: int = _LONGEST_VALUE) -> str:
    text = shorten(printable(str(value).replace("\n", " / ")), most) or " "
    # A bar would end a table's cell even inside a code span, and backslashes before it would undo its escape.
    text = re.sub(r"\\*\|", r"\\|", text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def _format_table(head: Sequence[str], rows: Sequence[Sequence[str]], most: int = _MOST_ROWS) -> list[str]:
    if not rows:
        return []
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows[:most])]
    if len(rows) > most:
        lines += ["", f"And {len(rows) - most:,} more."]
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
    return list(dict.fromkeys(_as_code(item) for item in ours if str(item) not in others))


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
