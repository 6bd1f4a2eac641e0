"""Finds a set of rules by its folder: `rules: dice-t` is `games/dice_t/plugin.py`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from deckwright.rules.interface import Rules


def homes() -> list[Path]:
    return sorted(path.parent for path in Path(__file__).parent.parent.glob("games/*/plugin.py"))


def find_rules(name: str) -> Rules[Any]:
    rules: Rules[Any] = import_module(f"deckwright.games.{name.replace('-', '_')}.plugin").RULES
    return rules
