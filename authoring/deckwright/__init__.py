"""Write a game in YAML, prove that it can be played, print it.

The names in `__all__` are the public interface; docs/python.md describes them. Each is imported on first use,
so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from deckwright.api.check import check, validate
    from deckwright.api.export import export
    from deckwright.api.load import load
    from deckwright.api.redesign import Comparison, generate, tune
    from deckwright.api.render import render
    from deckwright.api.simulate import simulate, start
    from deckwright.api.solve import solve
    from deckwright.core.errors import ContentError, DeckwrightError, IllegalMove, OutputError, UsageError
    from deckwright.core.findings import Finding
    from deckwright.project.game import Game
    from deckwright.stages.results import Output, Result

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
    "api.check": ("check", "validate"),
    "api.export": ("export",),
    "api.load": ("load",),
    "api.redesign": ("Comparison", "generate", "tune"),
    "api.render": ("render",),
    "api.simulate": ("simulate", "start"),
    "api.solve": ("solve",),
    "project.game": ("Game",),
    "stages.results": ("Output", "Result"),
    "core.errors": ("ContentError", "DeckwrightError", "IllegalMove", "OutputError", "UsageError"),
    "core.findings": ("Finding",),
}

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"deckwright.{module}"), name))
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
