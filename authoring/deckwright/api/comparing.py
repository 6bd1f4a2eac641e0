"""What changed in a game since a git revision."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.api.checking import analyse, prepare
from deckwright.api.discovery import is_game
from deckwright.api.game import Game
from deckwright.api.history import game_at
from deckwright.api.loading import read_game
from deckwright.core.findings import has_errors
from deckwright.core.limits import ASSET_BYTES
from deckwright.core.located import plain
from deckwright.core.progress import Progress, quietly

_NAMING_KEYS = ("id", "name", "text", "kind")
_FIGURES = ("solvable", "odds", "hand_odds", "possible", "empty", "playable", "lines")
# Less is within the sampling error. For the other figures it is 0.01.
_NOTICEABLE = {"lines": 0.05, "empty": 0.001, "hand_odds": 0.03}


@dataclass(frozen=True)
class Change:
    deck: str  # or "settings", or "files"
    name: str
    how: str  # added, removed or changed
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after


@dataclass(frozen=True)
class Difference:
    path: Path
    state: str  # added, removed or kept; or broken now or mended since, which leaves nothing to compare
    changes: list[Change]
    figures: list[tuple[str, Any, Any]]  # name, before, after


def difference(
    folder: Path, revision: str, allow: Iterable[Path] = (), progress: Progress = quietly
) -> Difference:
    new, findings = read_game(folder, allow) if is_game(folder) else (None, ())
    if has_errors(findings):
        return Difference(folder, "broken", [], [])
    with game_at(folder, revision, allow) as (old, had_errors):
        if had_errors and new:
            return Difference(folder, "mended", [], [])
        changes = list(_changes(old, new))
        same = old and new and not changes
        before, after = ({} if same else _figures(game, progress) for game in (old, new))
    moved = [
        (name, before.get(name), value)
        for name, value in after.items()
        if (
            _moved(name, before[name], value)
            if name in before
            else not name.endswith(("hand_odds", "lines")) and value is not True
        )
    ]
    return Difference(folder, "kept" if old and new else "added" if new else "removed", changes, moved)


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
    entries = {("settings", "game.yaml"): dict(_flattened(plain(game.content.settings)))}
    for deck, records in game.content.decks.items():
        seen = Counter[str]()
        for number, record in enumerate(records, 1):
            name = next((str(record[key]) for key in _NAMING_KEYS if record.get(key)), f"no. {number}")
            seen[name] += 1
            fields = {k: v.strip() if isinstance(v, str) else v for k, v in plain(record).items() if v != ""}
            entries[deck, name if seen[name] == 1 else f"{name} ({seen[name]})"] = {"count": 1} | fields
    prepare(game, {})  # opens the pictures that its faces use
    others = game.folder.opened - {*game.files.values(), Path(game.content.settings.at.file).name}
    for name in sorted(others):
        entries["files", name] = {"bytes": game.folder.read(name, ASSET_BYTES).replace(b"\r\n", b"\n")}
    return entries


def _flattened(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def _figures(game: Game | None, progress: Progress) -> dict[str, Any]:
    analysis = analyse(game, 0, progress) if game else None
    figures = _flattened(analysis.data) if analysis else ()
    return dict(
        sorted(
            ((n, v) for n, v in figures if n.rpartition(".")[2] in _FIGURES),
            key=lambda f: f[0].count(".") > 1,
        )
    )


def _moved(name: str, before: Any, after: Any) -> bool:
    if isinstance(before, float) and isinstance(after, float):
        return abs(after - before) >= _NOTICEABLE.get(name.rpartition(".")[2], 0.01)
    return bool(before != after)
