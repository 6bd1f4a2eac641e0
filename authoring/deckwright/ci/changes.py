"""What changed in a game since a git revision."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.analysis import FullAnalysis, analyse
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import to_plain
from deckwright.core.tasks import Progress, ignore_progress
from deckwright.formats.folder import Folder
from deckwright.pipeline import lay_out
from deckwright.project.discovery import StrPath, find_games, is_game, require_settings
from deckwright.project.entries import index_entries
from deckwright.project.game import Game
from deckwright.project.loading import read_game, read_other_editions
from deckwright.project.revisions import check_out_game, list_removed_games
from deckwright.results import Result, sum_up
from deckwright.rules.interface import Figure

_Entries = dict[tuple[str, str], dict[str, Any]]  # the fields of each, by its deck and its name
_Editions = dict[str, tuple[Game | None, Result]]
_Figures = dict[str, tuple[Any, Figure]]  # each one's value, by its name

_ROUNDING = 1e-12  # exact odds that move by less haven't moved


@dataclass(frozen=True)
class EntryChange:
    """An entry, a group of settings or a file that differs."""

    deck: str  # or "settings", or "files"
    name: str
    how: str  # added, removed or changed
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after


@dataclass(frozen=True)
class FigureChange:
    """A figure of the analysis that is new, or has moved enough to matter."""

    name: str
    before: Any
    after: Any
    is_share: bool


@dataclass(frozen=True)
class GameDiff:
    """How one game differs from itself at a revision."""

    path: Path
    state: str  # added, removed or kept; or broken, mended or unfetched, which leave nothing to compare
    changes: Sequence[EntryChange] = ()
    figures: Sequence[FigureChange] = ()
    renamed_from: Path | None = None
    new_findings: Sequence[Finding] = ()  # errors first
    findings_gone: int = 0


def compare_games(
    games: Sequence[StrPath], revision: str, allow: Sequence[Path], progress: Progress
) -> list[GameDiff]:
    """Compare games with a revision. With none named, those that have gone from content/ count too."""
    diffs = [compare_game(folder, revision, allow, progress) for folder in find_games(games)]
    if not games and not is_game(Path()):
        seen = {path for diff in diffs for path in (diff.path, diff.renamed_from)}
        gone = (folder for folder in list_removed_games(Path("content"), revision) if folder not in seen)
        diffs += [compare_game(folder, revision, allow, progress) for folder in gone]
    return diffs


def compare_game(
    folder: Path, revision: str, allow: Iterable[Path] = (), progress: Progress = ignore_progress
) -> GameDiff:
    """Compare one game with a revision. It may be missing on either side."""
    require_settings(Folder(folder), "diff")
    new, findings = read_game(folder, allow) if is_game(folder) else (None, ())
    if has_errors(findings):
        return GameDiff(
            folder, "broken", new_findings=[each for each in findings if each.severity == "error"]
        )
    with check_out_game(folder, revision, allow) as (old, had_errors, unfetched, renamed_from):
        if (had_errors or unfetched) and new:
            return GameDiff(folder, "unfetched" if unfetched else "mended", renamed_from=renamed_from)
        state = "kept" if old and new else "added" if new else "removed"
        # Laying a game out also opens the pictures that its faces use, so that those are compared.
        printed = [lay_out(game).findings if game else () for game in (old, new)]
        old_editions, new_editions = (_open_editions(game) for game in (old, new))
        indexes = _index_editions(old, old_editions), _index_editions(new, new_editions)
        if not (changes := list(_compare_entries(*indexes))) or not new:
            return GameDiff(folder, state, changes, renamed_from=renamed_from)
        was, now = (analyse(game, 0, progress) if game else None for game in (old, new))
        figures = list(_compare_figures(_list_figures(old, was), _list_figures(new, now)))
        before = sum_up(old, printed[0], was).add_editions(_get_results(old_editions)).findings if old else ()
        after = sum_up(new, printed[1], now).add_editions(_get_results(new_editions)).findings
        fresh, gone = _compare_findings(before, after)
    return GameDiff(folder, state, changes, figures, renamed_from, fresh, gone)


def _compare_findings(before: Sequence[Finding], after: Sequence[Finding]) -> tuple[list[Finding], int]:
    """Return the findings that are new, and how many have gone."""

    def identify(finding: Finding) -> tuple[str, ...]:
        # Lines and figures shift with other edits, so it is known by its code and the first name in it.
        return finding.code, *re.findall('"[^"]*"', finding.message)[:1]

    left, fresh = Counter(map(identify, before)), []
    for finding in after:
        left[key := identify(finding)] -= 1
        if left[key] < 0:
            fresh.append(finding)
    return sorted(fresh, key=lambda finding: finding.severity != "error"), (+left).total()


def _compare_entries(before: _Entries, after: _Entries) -> Iterator[EntryChange]:
    for key in after | before:
        deck, name = key
        if key not in before or key not in after:
            if deck not in ("settings", "files") or (before and after):
                accepted = after.get(key, {}).get("accept")  # which would hide a new entry's findings
                fields = {"accept": (None, accepted)} if accepted else {}
                yield EntryChange(deck, name, "added" if key in after else "removed", fields)
        elif before[key] != after[key]:
            pairs = {each: (before[key].get(each), after[key].get(each)) for each in before[key] | after[key]}
            fields = {each: (was, now) for each, (was, now) in pairs.items() if was != now}
            yield EntryChange(deck, name, "changed", {} if deck == "files" else fields)


def _open_editions(game: Game | None) -> _Editions:
    """Lay out each edition after the first, as far as it can be."""
    others = read_other_editions(game) if game else ()
    return {
        name: (own, sum_up(own, lay_out(own).findings, None) if own else Result(Path(), found))
        for name, own, found in others
    }


def _get_results(editions: _Editions) -> dict[str, Result]:
    return {name: result for name, (_, result) in editions.items()}


def _index_editions(game: Game | None, editions: _Editions) -> _Entries:
    """Add to a game's entries what each edition has otherwise, under a name such as `cards (de)`."""
    first = _index_entries(game)
    entries = dict(first)
    for edition, (own, _) in editions.items():
        for (deck, name), fields in _index_entries(own).items():
            if deck == "files":
                entries[deck, name] = fields
            elif deck != "settings" and (shared := first.get((deck, name), {})) != fields:
                entries[f"{deck} ({edition})", name] = {k: v for k, v in fields.items() if shared.get(k) != v}
    return entries


def _index_entries(game: Game | None) -> _Entries:
    """Return the fields of everything that makes the game: its settings, entries and other files."""
    if game is None:
        return {}
    settings = to_plain(game.content.settings)
    checks = settings.pop("checks") if game.checks else ()
    entries = {("settings", "game.yaml"): dict(_flatten(settings))}
    entries |= {("settings", f"checks.{check['name']}"): dict(_flatten(check)) for check in checks}
    entries |= index_entries(game.content.entries)
    others = game.folder.opened - {*game.files.values(), Path(game.content.settings.at.file).name}
    for name in sorted(others):
        entries["files", name] = {"bytes": game.folder.read_for_comparing(name)}
    return entries


def _flatten(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _compare_figures(before: _Figures, after: _Figures) -> Iterator[FigureChange]:
    for name, (now, figure) in after.items():
        if name in before:
            was, _ = before[name]
            are_numbers = all(type(value) in (int, float) for value in (was, now))
            if was != now and (not are_numbers or abs(now - was) >= figure.change):
                yield FigureChange(name, was, now, figure.share)
        elif figure.when_new and now is not True:
            yield FigureChange(name, None, now, figure.share)


def _list_figures(game: Game | None, analysis: FullAnalysis | None) -> _Figures:
    """Return the checks' odds, then the figures that the rules declare: the game's, then each entry's."""
    if not (game and analysis):
        return {}
    figures: _Figures = {}
    for outcome in analysis.outcomes:
        name, odds = f"checks.{outcome.check.name}", outcome.odds
        figures[f"{name}.ok"] = outcome.ok, Figure(when_new=False)
        if odds:
            figures[f"{name}.odds"] = float(odds.chance), Figure(change=odds.margin or _ROUNDING)
    declared = game.plugin.analyser.figures if game.plugin.analyser else {}
    values = dict(_flatten(analysis.data))
    for name in sorted(values, key=lambda name: name.count(".") > 1):
        if figure := declared.get(name.rpartition(".")[2]):
            figures.setdefault(name, (values[name], figure))
    return figures
