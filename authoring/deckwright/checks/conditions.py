"""The conditions of a check's `where`: the values that each names, and the whole in words."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.checks.bounds import Bounds, read_min_max
from deckwright.checks.piles import Pile
from deckwright.core.cells import Cell, read_field
from deckwright.core.filters import list_choices
from deckwright.core.located import Map, Seq
from deckwright.core.wording import listed, normalise_field, yaml_quote


class Condition(NamedTuple):
    """What a `where` asks of one field."""

    wanted: Sequence[Cell] = ()
    is_within: bool = False  # they are under `has`, and may stand among other words
    unwanted: Sequence[Cell] = ()
    bounds: Bounds | None = None


def read_condition(where: Map, field: str) -> Condition:
    """Return what a `where` asks of a field, under any spelling of its name."""

    def read(within: Map, key: str) -> list[Cell]:
        return [read_field(field, value) for value, _ in list_choices(within, key)] if key in within else []

    spellings = (key for key in where if normalise_field(key) == normalise_field(field))
    key = field if field in where else next(spellings, "")
    if not isinstance(parts := where.get(key), Map):
        return Condition(read(where, key))
    is_range = parts.keys() & {"min", "max"} or not parts.keys() & {"has", "not"}
    unwanted = read(parts, "not") or read(parts.section("not"), "has")
    return Condition(read(parts, "has"), "has" in parts, unwanted, read_min_max(parts) if is_range else None)


def write_values(cells: Sequence[Cell]) -> str:
    """Return one value, or a list of them, as it is typed in YAML."""
    texts = ", ".join(yaml_quote(cell.text) for cell in cells)
    return f"[{texts}]" if len(cells) > 1 else texts


def describe_scope(typed: Map, pile: Pile) -> str:
    """Return words such as `cards with type land`."""
    which = describe_filter(typed.section("where"))
    return f"{'faces' if pile.of_faces else pile.name}{which and ' with '}{which}"


def describe_filter(where: Map) -> str:
    """Return words such as `type land and cost at most 3`, or nothing for an empty filter."""

    def describe(wanted: object) -> str:
        if isinstance(wanted, Seq):
            return listed(wanted, "or", 6)
        if not isinstance(wanted, Map):
            return str(wanted) or "blank"
        parts = [read_min_max(wanted).describe()] if wanted.keys() & {"min", "max"} else []
        words = (("has", "having"), ("not", "not"))
        return ", ".join(
            [*parts, *(f"{word} {describe(wanted[key])}" for key, word in words if key in wanted)]
        )

    return " and ".join(f"{field} {describe(wanted)}" for field, wanted in where.items())
