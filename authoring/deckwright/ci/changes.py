"""What changed in a game since a git revision."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.analysis import analyse
from deckwright.core.fields import entry_name
from deckwright.core.findings import has_errors
from deckwright.core.located import plain
from deckwright.core.tasks import Progress, quietly
from deckwright.pipeline import lay_out
from deckwright.project.discovery import StrPath, find_games, is_game
from deckwright.project.game import Game
from deckwright.project.loading import read_game
from deckwright.project.revisions import game_at, gone_since
from deckwright.rules.interface import Figure

_ROUNDING = 1e-12  # exact odds that move by less haven't moved


@dataclass(frozen=True)
class Change:
    deck: str  # or "settings", or "files"
    name: str
    how: str  # added, removed or changed
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after


@dataclass(frozen=True)
class Moved:
    name: str
    before: Any
    after: Any
    share: bool


@dataclass(frozen=True)
class Difference:
    path: Path
    state: str  # added, removed or kept; or broken, mended or unfetched, which leave nothing to compare
    changes: list[Change]
    figures: list[Moved]
    was: Path | None = None  # its folder, if it has been renamed


def differences(
    games: Sequence[StrPath], revision: str, allow: Sequence[Path], progress: Progress
) -> list[Difference]:
    """With no games named, also those that have gone from under content/."""
    found = [difference(folder, revision, allow, progress) for folder in find_games(games)]
    if not games and not is_game(Path()):
        met = {path for each in found for path in (each.path, each.was)}
        gone = (folder for folder in gone_since(Path("content"), revision) if folder not in met)
        found += [difference(folder, revision, allow, progress) for folder in gone]
    return found


def difference(
    folder: Path, revision: str, allow: Iterable[Path] = (), progress: Progress = quietly
) -> Difference:
    new, findings = read_game(folder, allow) if is_game(folder) else (None, ())
    if has_errors(findings):
        return Difference(folder, "broken", [], [])
    with game_at(folder, revision, allow) as (old, had_errors, unfetched, was):
        if (had_errors or unfetched) and new:
            return Difference(folder, "unfetched" if unfetched else "mended", [], [], was)
        changes = list(_changes(old, new))
        same = old and new and not changes
        before, after = ({} if same else _figures(game, progress) for game in (old, new))
    moved = [
        Moved(name, before[name][0] if name in before else None, value, figure.share)
        for name, (value, figure) in after.items()
        if (
            _moved(figure, before[name][0], value)
            if name in before
            else figure.when_new and value is not True
        )
    ]
    return Difference(folder, "kept" if old and new else "added" if new else "removed", changes, moved, was)


def _changes(old: Game | None, new: Game | None) -> Iterator[Change]:
    before, after = _entries(old), _entries(new)
    for key in dict.fromkeys([*after, *before]):
        if key not in before or key not in after:
            if key[0] not in ("settings", "files") or (old and new):
                yield Change(*key, "added" if key in after else "removed")
        elif before[key] != after[key]:
            one, other = before[key], after[key]
            fields = {
                name: (one.get(name), other.get(name))
                for name in one | other
                if one.get(name) != other.get(name)
            }
            yield Change(*key, "changed", {} if key[0] == "files" else fields)


def _entries(game: Game | None) -> dict[tuple[str, str], dict[str, Any]]:
    """Everything that makes the game, by deck and name."""
    if game is None:
        return {}
    settings = plain(game.content.settings)
    checks = settings.pop("checks") if game.checks else ()
    entries = {("settings", "game.yaml"): dict(_flattened(settings))}
    entries |= {("settings", f"checks.{check['name']}"): dict(_flattened(check)) for check in checks}
    for deck, records in game.content.entries.items():
        seen = Counter[str]()
        for number, record in enumerate(records, 1):
            name = entry_name(record, number)
            seen[name] += 1
            fields = {k: v.strip() if isinstance(v, str) else v for k, v in plain(record).items() if v != ""}
            entries[deck, name if seen[name] == 1 else f"{name} ({seen[name]})"] = {"count": 1} | fields
    lay_out(game)  # opens the pictures that its faces use
    others = game.folder.opened - {*game.files.values(), Path(game.content.settings.at.file).name}
    for name in sorted(others):
        entries["files", name] = {"bytes": game.folder.for_comparing(name)}
    return entries


def _flattened(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def _figures(game: Game | None, progress: Progress) -> dict[str, tuple[Any, Figure]]:
    """Its checks' odds; then those that its rules declare: the whole game's, then each entry's."""
    if not (game and (game.plugin.analyser or game.checks) and (analysis := analyse(game, 0, progress))):
        return {}
    figures: dict[str, tuple[Any, Figure]] = {}
    for outcome in analysis.outcomes:
        name, odds = f"checks.{outcome.check.name}", outcome.odds
        figures[f"{name}.ok"] = outcome.ok, Figure()
        if odds:
            figures[f"{name}.odds"] = float(odds.chance), Figure(change=odds.margin or _ROUNDING)
    declared = game.plugin.analyser.figures if game.plugin.analyser else {}
    values = dict(_flattened(analysis.data))
    for name in sorted(values, key=lambda name: name.count(".") > 1):
        if figure := declared.get(name.rpartition(".")[2]):
            figures.setdefault(name, (values[name], figure))
    return figures


def _moved(figure: Figure, before: Any, after: Any) -> bool:
    numbers = all(type(value) in (int, float) for value in (before, after))
    return bool(before != after and (not numbers or abs(after - before) >= figure.change))
