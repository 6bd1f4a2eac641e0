"""An option that something declares, for the command line and for Python alike."""

import builtins
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from keyword import iskeyword
from typing import Any, Literal

from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted

_TAKEN = ("allow", "format", "game", "help", "number", "out", "progress", "seed")  # by the commands


@dataclass(frozen=True)
class Option:
    """`max_grid` is the keyword of that name, and the flag --max-grid."""

    name: str
    help: str
    _: KW_ONLY
    metavar: str = ""
    type: builtins.type = str  # or int, float, bool for a switch, or list for several texts
    default: Any = None
    needed: bool = False
    flag: str = ""  # where it isn't made from the name; a switch may have two, as --on/--off
    shown: Literal["pieces", "letters"] = "pieces"  # how the preview lays out a dealt value
    columns: int = 0  # and how many to a row

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or iskeyword(self.name) or self.name in _TAKEN:
            raise ValueError(f"an option can't be called {self.name!r}")

    @property
    def flags(self) -> str:
        return self.flag or "--" + self.name.replace("_", "-")

    def read(self, value: Any) -> Any:
        """The value in this option's type. Several values for a text are joined with commas."""
        if value is None:
            return self.default
        many = isinstance(value, Iterable) and not isinstance(value, str)
        if self.type is list:
            return [str(item) for item in value] if many else [str(value)]
        if self.type is str:
            return ",".join(map(str, value)) if many else str(value)
        try:
            return self.type(value) if isinstance(value, str) or self.type is bool else value
        except ValueError:
            kind = "a whole number" if self.type is int else "a number"
            raise UsageError(f"{self.flags} takes {kind}, not {quoted(value)}.") from None
