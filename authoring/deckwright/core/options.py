"""An option that something declares, for the command line and for Python alike."""

import builtins
from collections.abc import Container, Iterable
from dataclasses import KW_ONLY, dataclass
from keyword import iskeyword
from typing import Any, Literal

from deckwright.core.errors import UsageError
from deckwright.core.wording import listed, quoted

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_MOST_PARTS = 20  # of one name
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
    deck: str = ""  # whose pieces it names, where another's might have the same ids

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or iskeyword(self.name) or self.name in _TAKEN:
            raise ValueError(
                f"an option's name is a Python name, and none of {listed(_TAKEN, 'or')}: {self.name}"
            )

    @property
    def flags(self) -> str:
        word = self.name.replace("_", "-")
        return self.flag or (f"--{word}/--no-{word}" if self.default is True else f"--{word}")

    def read(self, value: Any) -> Any:
        """The value in this option's type. As text, several values have commas between."""
        if value is None:
            return self.type() if self.default is None and self.type in (bool, list) else self.default
        if self.type is list:
            return split([value]) if isinstance(value, str) else [str(item) for item in value]
        if not isinstance(value, str):
            if self.type is str:
                return ",".join(map(str, value)) if isinstance(value, Iterable) else str(value)
            return bool(value) if self.type is bool else value
        try:
            return _SWITCHES[value.strip().lower()] if self.type is bool else self.type(value)
        except (ValueError, KeyError):
            kind = {int: "a whole number", bool: "true or false"}.get(self.type, "a number")
            raise UsageError(f"{self.flags} takes {kind}, not {quoted(value)}.") from None


def several(names: Iterable[str] | None) -> list[str]:
    """A program may give one name, or a collection of them."""
    return [names] if isinstance(names, str) else list(names or ())


def names_in(text: str, known: Container[str]) -> list[str]:
    """Those with commas between. A name that is known may have commas of its own."""
    parts, names = text.split(","), list[str]()
    while parts:
        joined = (
            (size, ",".join(parts[:size]).strip()) for size in range(min(len(parts), _MOST_PARTS), 0, -1)
        )
        size, name = next(each for each in joined if each[0] == 1 or each[1] in known)
        names.append(name)
        del parts[:size]
    return names


def split(values: Iterable[str] | None) -> list[str]:
    """An option may be repeated, or take several values with commas between."""
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]
