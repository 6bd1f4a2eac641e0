"""Finds a set of rules by its folder: `rules: dice-t` is `games/dice_t/plugin.py`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from deckwright.games.rules import Rules


def homes() -> list[Path]:
    return sorted(path.parent for path in Path(__file__).parent.glob("*/plugin.py"))


def find_rules(name: str) -> Rules[Any]:
    rules: Rules[Any] = import_module(f"deckwright.games.{name.replace('-', '_')}.plugin").RULES
    return rules
