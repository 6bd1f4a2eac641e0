"""Find what a check is about: the entries that its `where` keeps, and the groups of its `each`.

Whatever would let the check pass by missing something is noted as a flaw: a near miss, an entry that is
skipped, or nothing to count.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from deckwright.checks.bounds import read_min_max
from deckwright.checks.model import MOST_EMPTY_GROUPS, BoundedSum, Flaw, Group, excerpt
from deckwright.checks.near_misses import is_naming_field, pair_near_values
from deckwright.checks.piles import Pile
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.cells import Cell, read_cell, read_field
from deckwright.core.errors import content_error
from deckwright.core.fields import Fields
from deckwright.core.filters import Terms, apply_filter, list_choices, split_cell
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq, copy_with
from deckwright.core.wording import counted, listed, normalise_field, quoted, yaml_quote

# How work counts against limits.CHECKED_VALUES.
_CHARACTERS_A_VALUE = 200  # a longer text counts as several values
_SKIPPED_A_VALUE = 50  # so many values that a check passes over count as one
_SEARCH_COST = 4  # a value that is compared with a mistyped one counts as so many

_MOST_NAMED = 4  # values or entries, in one sentence
_LONGEST_ITEM = 3  # words. A field with longer ones between its commas is prose, and no list
_SHOWN_FIELDS = ("value", "text", "icon")  # what a face shows


class Selection(NamedTuple):
    """The entries, by index, that a `where` keeps."""

    kept: list[int]
    mentions: dict[
        str, dict[int, int]
    ]  # for each field under `has`, how often each entry shows what is asked


class _Column(NamedTuple):
    """One of the fields in `each`."""

    field: str
    keys: dict[int, list[str]]  # each entry's values
    labels: dict[str, str]  # each value's name
    is_listed: bool  # `where` lists its values
    near: list[tuple[Cell, Cell]]  # values that may be meant as one
    blank: list[int]  # the entries that lack it


class Selector:
    """Selects entries for a game's checks, within one limit for them all."""

    def __init__(self) -> None:
        self._budget = Budget(limits.CHECKED_VALUES)
        self._field_costs: dict[tuple[Pile, str], int] = {}
        self.warnings: list[Finding] = []  # of the check that is being read
        self.flaws: list[Flaw] = []

    def select(self, typed: Map, pile: Pile, among: Sequence[int], expected: bool = True) -> Selection:
        """Apply the `where` of a check or a want. With `count: 0`, no entry is `expected`."""
        where = typed.section("where")
        self.spend(len(pile.entries), typed.at, skipped=sum(map(len, pile.entries)))
        for field, condition in where.items():
            pile.require_field(field, where.where_key(field))
            self.spend_on_field(pile, field, typed.at)
            if isinstance(condition, Map) and not condition.keys() & {"has", "not"}:
                read_min_max(condition)  # for its errors
        where = _ask_for_icons(where, pile) if pile.of_faces else where
        # The rest of the deck lends its fields, so one that these entries lack is blank, not unknown.
        defaults = dict.fromkeys(pile.fields.names, "") | dict(pile.fields.defaults)
        fields = Fields([pile.fields.entries[index] for index in among], defaults)
        places, absent, near_misses = apply_filter(where, fields, expected)
        self.spend(fields.searched * _SEARCH_COST, typed.at)
        kept = [among[place] for place in places]

        self.warnings += (replace(each, is_doubt=False) for each in absent)
        self.flaws += (Flaw(each.message, each.remedy) for each in absent if each.is_doubt)
        self.flaws += (flaw for field in where for flaw in _find_near_misses(where, field, pile, among, kept))
        self.flaws += (Flaw(each.message, each.remedy) for each in near_misses)
        if expected and not any(pile.copies[index] for index in kept):
            remedy = absent[0].remedy if absent else "Loosen its where, or add what it looks for."
            remedy = "All that it looks for have a count of 0. Give them copies." if kept else remedy
            reason = f"it finds no {excerpt(describe_scope(typed, pile), 200)}, so it proves nothing"
            self.flaws.append(Flaw(reason, remedy, misleads=False))
        return Selection(
            kept, {field: times for field in where if (times := _count(where, field, pile, kept))}
        )

    def read_values(self, pile: Pile, field: str, at: Location) -> list[list[Cell]]:
        """Return each entry's values for a field by which entries are grouped. `Action, Attack` is two."""
        pile.require_field(field, at)
        self.spend_on_field(pile, field, at)
        column = pile.fields.read_cells(field)
        items = {cell: _list_items(cell) for cells in column for cell in cells}
        is_prose = any(len(item.text.split()) > _LONGEST_ITEM for each in items.values() for item in each)
        if is_naming_field(field) or is_prose:
            return column
        return [[item for cell in cells for item in items[cell]] for cells in column]

    def group(self, typed: Map, pile: Pile, kept: list[int], sums: Sequence[BoundedSum]) -> list[Group]:
        """Group entries by the fields in `each`. If an empty group would fail, every combination is one."""
        columns = [self._read_column(typed, pile, kept, *choice) for choice in list_choices(typed, "each")]
        members: dict[tuple[str, ...], list[int]] = {}
        for index in kept:
            for keys in product(*(column.keys[index] for column in columns)):
                self.spend(len(keys), typed.at)
                members.setdefault(keys, []).append(index)
        if any(0 not in each.bounds for each in sums) or all(column.is_listed for column in columns):
            missing = (keys for keys in product(*(each.labels for each in columns)) if keys not in members)
            members |= {keys: [] for keys in islice(missing, MOST_EMPTY_GROUPS)}
        else:
            members = {keys: own for keys, own in members.items() if any(pile.copies[n] for n in own)}
        if any(each.bounds.most is not None for each in sums):  # what is skipped can't spoil a least
            self.flaws += (_report_blanks(pile, each.field, each.blank) for each in columns if each.blank)
        self.flaws += islice(_find_split_groups(columns, members, pile, sums), 1)
        return [
            Group(" / ".join(each.labels[key] for each, key in zip(columns, keys, strict=True)), indices)
            for keys, indices in members.items()
        ]

    def _read_column(self, typed: Map, pile: Pile, kept: list[int], field: str, at: Location) -> _Column:
        values, where = self.read_values(pile, field, at), typed.section("where")
        own_keys = (key for key in where if normalise_field(key) == normalise_field(field))
        asked = _label_values(field, (cell for key in own_keys for cell in _read_choices(where, key, field)))
        keys, labels = dict[int, list[str]](), dict[str, str]()
        for index in kept:
            own = _label_values(field, values[index])
            # Of a list, only the items that `where` asks for make groups.
            keys[index] = [key for key in own if key in asked] or list(own)
            labels |= {key: own[key] for key in keys[index] if key not in labels}
        in_play = [index for index in kept if pile.copies[index]]
        blank = [index for index in in_play if not values[index]]
        near = [] if asked else pair_near_values(field, (cell for n in in_play for cell in values[n]))
        return _Column(field, keys, asked | labels, bool(asked), near, blank)

    def spend(self, values: int, at: Location, skipped: int = 0) -> None:
        """Pay for looking at some values, and for passing over others."""
        try:
            self._budget.spend(values + skipped // _SKIPPED_A_VALUE)
        except OutOfBudget:
            message = f"with this one the checks look at over {limits.CHECKED_VALUES:,} values"
            raise content_error("limit", at, message, "Use fewer checks, or split the game.") from None

    def spend_on_field(self, pile: Pile, field: str, at: Location) -> None:
        """Pay for reading one field of every entry. A list counts as its items."""
        if (pile, field) not in self._field_costs:
            values = pile.fields.values(field)
            characters = sum(len(str(value)) for each in values for value in each)
            items = sum(len(each) or 1 for each in values)
            self._field_costs[pile, field] = items + characters // _CHARACTERS_A_VALUE
        self.spend(self._field_costs[pile, field], at)


def _read_choices(within: Map, key: str, field: str) -> list[Cell]:
    return [read_field(field, value) for value, _ in list_choices(within, key)] if key in within else []


def _ask_for_icons(where: Map, pile: Pile) -> Map:
    """Read `value: ":sword:"` and `icon: ":sword:"` as `icon: sword`, which finds it beside anything else."""
    shown = {cell.key for cells in pile.fields.read_cells("icon") for cell in cells}
    changed = Map(where.at)
    for field, condition in where.items():
        names, at = [cell.icon_name for cell in _read_choices(where, field, field)], where.where(field)
        is_alone = field == "icon" or "icon" not in where
        if names and shown.issuperset(names) and normalise_field(field) in _SHOWN_FIELDS and is_alone:
            field, condition = "icon", Seq(at)
            for name in names:
                condition.put(name, at)
        changed.put(field, condition, at)
    return changed


def _count(where: Map, field: str, pile: Pile, kept: list[int]) -> dict[int, int]:
    """Return how often each entry shows the words or icons that a condition asks for, if it asks for any."""
    is_icon = pile.of_faces and normalise_field(field) == "icon"
    choices = (
        _read_choices(where.section(field), "has", field) or _read_choices(where, field, field) * is_icon
    )
    if not choices:
        return {}
    terms, column = Terms(choices), pile.fields.read_cells("value" if is_icon else field)
    return {index: max(1, sum(terms.count(cell).total() for cell in column[index])) for index in kept}


def _find_near_misses(
    where: Map, field: str, pile: Pile, among: Sequence[int], kept: list[int]
) -> Iterator[Flaw]:
    """Yield a flaw if one field's condition keeps or drops an entry by a value that it only nearly names."""
    condition, column = where.section(field), pile.fields.read_cells(field)
    wanted = _read_choices(where, field, field) or _read_choices(condition, "has", field)
    unwanted = _read_choices(condition, "not", field) or _read_choices(condition.section("not"), "has", field)
    named = {cell.key for cell in (*wanted, *unwanted)}

    def find(choices: list[Cell], indices: Iterable[int]) -> list[tuple[int, Cell, Cell]]:
        cells = [(n, cell) for n in indices for cell in column[n] if pile.copies[n] and cell.key not in named]
        near = dict(pair_near_values(field, (cell for _, cell in cells), choices)) if choices else {}
        return [(index, cell, near[cell]) for index, cell in cells if cell in near]

    def list_dropped() -> list[int]:
        """Return the entries that are dropped only for lacking what this field is asked to be."""
        loosened = copy_with(where)
        del loosened[field]
        if "not" in condition:
            loosened[field] = Map(condition.at)
            loosened[field].put("not", condition["not"], condition.at)
        return sorted(set(apply_filter(loosened, pile.fields).kept).intersection(among).difference(kept))

    if find(wanted, set(among).difference(kept)) and (misses := find(wanted, list_dropped())):
        yield _report_near_misses(pile, field, misses, wanted, is_negated=False)
    if misses := find(unwanted, kept):
        yield _report_near_misses(pile, field, misses, unwanted, is_negated=True)
    # {min: 0} is how to ask for every entry that has a number. A die may have a skull among its numbers.
    is_range = condition.keys() & {"min", "max"} and ("max" in condition or condition["min"] > 0)
    if is_range and not pile.of_faces:
        cells = [(n, cell) for n in list_dropped() for cell in column[n] if pile.copies[n]]
        if words := [(n, cell) for n, cell in cells if not cell.is_blank and not re.search(r"\d", cell.key)]:
            values = listed(dict.fromkeys(quoted(cell.text) for _, cell in words), "or", _MOST_NAMED)
            remedy = f"See {pile.cite(words[0][0], field)}. To count them, list all the values in place of "
            remedy += "min and max. To leave them out, list them under `not:` beside those."
            yield Flaw(f"it leaves out those whose {excerpt(field)} is no number: {values}", remedy)


def _report_near_misses(
    pile: Pile, field: str, misses: list[tuple[int, Cell, Cell]], choices: list[Cell], is_negated: bool
) -> Flaw:
    index, _, like = misses[0]
    cells = list(dict.fromkeys(cell for _, cell, other in misses if other == like))
    values = listed((quoted(cell.text) for cell in cells), "or", _MOST_NAMED)
    terms = Terms(choices)
    if all(terms.count(cell) for cell in cells):
        same = f"{{has: {_write(choices)}}}"
    else:
        same = _write([*choices, *cells[:_MOST_NAMED]])
    key = yaml_quote(field)
    remedy = (
        f"See {pile.cite(index, field)}. If so, write `{key}: {f'{{not: {same}}}' if is_negated else same}`."
    )
    if len(cells) <= _MOST_NAMED and not is_negated:
        remedy += f" If not, write `{key}: {{has: {_write(choices)}, not: {_write(cells)}}}`."
    return Flaw(f"it can't tell whether {values} counts as {quoted(like.text)}", remedy)


def _write(cells: Sequence[Cell]) -> str:
    """Return one value, or a list of them, as it is typed in YAML."""
    texts = ", ".join(yaml_quote(cell.text) for cell in cells)
    return f"[{texts}]" if len(cells) > 1 else texts


def _find_split_groups(
    columns: Sequence[_Column],
    members: dict[tuple[str, ...], list[int]],
    pile: Pile,
    sums: Sequence[BoundedSum],
) -> Iterator[Flaw]:
    """Yield a flaw wherever a group would be over its `max`, if a value that is near its own counted too."""
    # Groups that each have an exact number, as Blue and Light Blue may, are plainly meant to be apart.
    caps = [(adds, bounds.most) for _, adds, bounds in sums if bounds.most not in (None, bounds.least)]
    for place, column in enumerate(columns):
        near = {cell.key: (cell, other) for cell, other in column.near}
        for keys in sorted(
            (keys for keys in members if keys[place] in near and members[keys]), key=lambda k: len(members[k])
        ):
            cell, other = near[keys[place]]
            both = {*members[keys], *members.get((*keys[:place], other.key, *keys[place + 1 :]), ())}
            if any(sum(adds[n] * pile.copies[n] for n in both) > (most or 0) for adds, most in caps):
                yield report_near_values(pile, members[keys][0], column.field, cell, other)._replace(
                    misleads=False
                )


def report_near_values(pile: Pile, index: int, field: str, cell: Cell, other: Cell) -> Flaw:
    """Return the flaw of grouping entries by a field in which one value is near another."""
    reason = f"it can't tell whether the {excerpt(field)} {quoted(cell.text)} counts as {quoted(other.text)}"
    remedy = "If so, spell them alike, or put commas between the values that one card has."
    return Flaw(reason, f"See {pile.cite(index, field)}. {remedy}")


def _list_items(cell: Cell) -> list[Cell]:
    """Return the values in a cell. Only words are parted at a stroke or a full stop, and N/A is not."""
    parts = split_cell(cell)
    if not all(re.match(r"[^\W\d_]{2}", part.text) for part in parts):
        parts = [read_cell(item) for item in cell.items]
    return parts if len(parts) > 1 else [cell]


def _report_blanks(pile: Pile, field: str, indices: list[int]) -> Flaw:
    which = listed((pile.cite(index, field) for index in indices[:_MOST_NAMED]), most=_MOST_NAMED)
    if len(indices) > _MOST_NAMED:
        which = f"{counted(len(indices), 'entry', 'entries')}, such as {pile.cite(indices[0], field)}"
    remedy = f'Fill it in, or leave the blanks out with `where: {{{yaml_quote(field)}: {{not: ""}}}}`.'
    return Flaw(f"it would skip what has no {excerpt(field)}: {which}", remedy, misleads=False)


def _label_values(field: str, cells: Iterable[Cell]) -> dict[str, str]:
    """Map each cell's key to a group's name. A bare number or boolean gets its field: `rank 2`."""

    def is_bare(cell: Cell) -> bool:
        return cell.key in ("true", "false") or not re.search(r"[^\W\d]", cell.text)

    return {c.key: f"{field} {c.text}" if is_bare(c) else c.text for c in cells if not c.is_blank}


def describe_scope(typed: Map, pile: Pile) -> str:
    """Return words such as `cards with type land`."""
    which = describe_filter(typed.section("where"))
    return f"{'faces' if pile.of_faces else pile.name}{which and ' with '}{which}"


def describe_filter(where: Map) -> str:
    """Return words such as `type land and cost at most 3`, or nothing for an empty filter."""

    def describe(field: str, wanted: object) -> str:
        if not isinstance(wanted, Map):
            return f"{field} {any_of(wanted)}" if wanted != "" else f"no {field}"
        parts = [read_min_max(wanted).describe()] if wanted.keys() & {"min", "max"} else []
        parts += [word + any_of(wanted[key]) for key, word in (("has", ""), ("not", "not ")) if key in wanted]
        return f"{field} {', '.join(parts)}"

    def any_of(wanted: object) -> str:
        if isinstance(wanted, Map):
            return any_of(wanted["has"])
        return listed(wanted, "or", 6) if isinstance(wanted, Seq) else str(wanted) or "blank"

    return " and ".join(describe(*pair) for pair in where.items())
