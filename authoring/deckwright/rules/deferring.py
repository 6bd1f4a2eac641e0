"""Importing the heavy parts of a set of rules only when they are called."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


class _LazyModule:
    """Stands in for a module, which is imported when one of its functions is first called."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return lambda *arguments: getattr(import_module(self._module), name)(*arguments)


def deferred(package: str, modules: str) -> list[Any]:
    """Return stand-ins for a package's modules, which are named with spaces between.

    Every command that lists options imports all the rules, so ours put off their heavy parts with this.
    """
    return [_LazyModule(f"{package}.{module}") for module in modules.split()]
