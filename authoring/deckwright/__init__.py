"""Write a game in YAML, prove that it can be played, print it.

The names in `__all__` are the public interface; docs/python.md describes them. Each is imported on first use,
so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from deckwright.api import (
        Comparison,
        check,
        export,
        generate,
        load,
        render,
        simulate,
        solve,
        start,
        tune,
        validate,
    )
    from deckwright.core.errors import ContentError, DeckwrightError, IllegalMove, OutputError, UsageError
    from deckwright.core.findings import Finding
    from deckwright.project.game import Game
    from deckwright.results import Output, Result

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

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> Any:
        if name in __all__:
            for home in ("core.errors", "core.findings", "api"):  # the lightest first
                if found := getattr(import_module(f"deckwright.{home}"), name, None):
                    return globals().setdefault(name, found)
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
