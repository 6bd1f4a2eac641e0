"""Options that a set of rules declares, and the splitting of option values that list several names."""

import builtins
from collections.abc import Container, Iterable
from dataclasses import KW_ONLY, dataclass
from keyword import iskeyword
from typing import Any, Literal

from deckwright.core.errors import UsageError
from deckwright.core.wording import listed, quoted

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_MOST_PARTS = 20  # between the commas of one name
_RESERVED = ("allow", "format", "game", "help", "number", "out", "progress", "seed")  # by commands


@dataclass(frozen=True)
class Option:
    """One option, which is `max_grid=5` in Python and `--max-grid 5` on the command line."""

    name: str
    help: str
    _: KW_ONLY
    metavar: str = ""
    type: builtins.type = str  # or int, float, bool for a switch, or list for several texts
    default: Any = None
    needed: bool = False  # it must be given
    flag: str = ""  # replaces the flag made from the name; a switch may have two, as --on/--off
    shown: Literal["pieces", "letters"] = "pieces"  # how the preview lays out a dealt value
    columns: int = 0  # how many of those go in a row
    deck: str = ""  # the deck whose pieces it names, if two decks may share ids

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or iskeyword(self.name) or self.name in _RESERVED:
            reserved = listed(_RESERVED, "or")
            raise ValueError(f"an option's name is a Python name, and none of {reserved}: {self.name}")

    @property
    def flags(self) -> str:
        """The flag as it is typed. A switch that is on by default also gets a `--no-` form."""
        word = self.name.replace("_", "-")
        return self.flag or (f"--{word}/--no-{word}" if self.default is True else f"--{word}")

    def read(self, value: Any) -> Any:
        """Convert a value to this option's type. None gives the default, and a list may be typed `a,b`."""
        if value is None:
            return self.type() if self.default is None and self.type in (bool, list) else self.default
        if self.type is list:
            return split_commas([value]) if isinstance(value, str) else [str(item) for item in value]
        if not isinstance(value, str):
            if self.type is str:
                return ",".join(map(str, value)) if isinstance(value, Iterable) else str(value)
            return bool(value) if self.type is bool else value
        try:
            return _BOOLEANS[value.strip().lower()] if self.type is bool else self.type(value)
        except (ValueError, KeyError):
            kind = {int: "a whole number", bool: "true or false"}.get(self.type, "a number")
            raise UsageError(f"{self.flags} takes {kind}, not {quoted(value)}.") from None


def as_name_list(names: Iterable[str] | None) -> list[str]:
    """Return a list, whether a caller gave one name, a collection of them, or None."""
    return [names] if isinstance(names, str) else list(names or ())


def split_known_names(text: str, known: Container[str]) -> list[str]:
    """Split a text at its commas, except for those inside a known name such as `Ready, Steady`."""
    parts, names = text.split(","), list[str]()
    while parts:
        longest_first = range(min(len(parts), _MOST_PARTS), 1, -1)
        size = next((size for size in longest_first if ",".join(parts[:size]).strip() in known), 1)
        names.append(",".join(parts[:size]).strip())
        del parts[:size]
    return names


def split_commas(values: Iterable[str] | None) -> list[str]:
    """Flatten a repeated option whose values may have commas: `["a,b", "c"]` gives a, b and c."""
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]
