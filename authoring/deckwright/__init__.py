"""Write a game in YAML, prove that it can be played, print it.

The names in `__all__` are the public interface; docs/python.md describes them. Each is imported on first use,
so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from deckwright.api.checking import check, validate
    from deckwright.api.exporting import export
    from deckwright.api.game import Game, Result
    from deckwright.api.loading import load
    from deckwright.api.playing import simulate, solve, start
    from deckwright.api.redesigning import Comparison, generate, tune
    from deckwright.api.rendering import Output, render
    from deckwright.core.errors import ContentError, DeckwrightError, IllegalMove, OutputError, UsageError
    from deckwright.core.findings import Finding

__all__ = [
    "Comparison",
    "ContentError",
    "DeckwrightError",
    "Finding",
    "Game",
    "IllegalMove",
    "Output",
    "OutputError",
    "Result",
    "UsageError",
    "check",
    "export",
    "generate",
    "load",
    "render",
    "simulate",
    "solve",
    "start",
    "tune",
    "validate",
]

_HOMES = {
    "api.checking": ("check", "validate"),
    "api.exporting": ("export",),
    "api.game": ("Game", "Result"),
    "api.loading": ("load",),
    "api.playing": ("simulate", "solve", "start"),
    "api.redesigning": ("Comparison", "generate", "tune"),
    "api.rendering": ("Output", "render"),
    "core.errors": ("ContentError", "DeckwrightError", "IllegalMove", "OutputError", "UsageError"),
    "core.findings": ("Finding",),
}

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"deckwright.{module}"), name)
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
