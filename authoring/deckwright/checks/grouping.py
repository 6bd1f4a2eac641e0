"""Group entries by their values in a field: for a check's `each`, and for `same`, `different` and `run`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from deckwright.checks.conditions import Condition, read_condition
from deckwright.checks.model import MOST_EMPTY_GROUPS, BoundedSum, Flaw, Group, excerpt
from deckwright.checks.near_misses import is_naming_field, pair_near_values
from deckwright.checks.piles import Pile
from deckwright.checks.selecting import Selector
from deckwright.core.cells import Cell, read_cell
from deckwright.core.filters import Terms, list_choices, split_cell
from deckwright.core.located import Location, Map
from deckwright.core.wording import counted, listed, quoted, yaml_quote

_LONGEST_ITEM = 3  # words. A field with longer ones between its commas is prose, and no list
_WIDEST_RANGE = 20  # whole numbers, in a `where` that stands for a list of them
_MOST_CITED = 4  # entries, in one sentence


class Column(NamedTuple):
    """The values that some entries have in a field."""

    field: str
    cells: dict[int, list[Cell]]  # by entry, without blanks
    asked: Sequence[Cell]  # by `where`, whether or not any entry has them
    blank: list[int]  # the entries in the game that lack the field
    # By the key of each value that may be meant as another: the other's key, and the flaw of guessing.
    doubts: dict[str, tuple[str, Flaw]]

    def report_blanks(self, pile: Pile) -> Iterator[Flaw]:
        """Yield the flaw of skipping the blank entries, if there are any."""
        which = listed(pile.cite(index, self.field) for index in self.blank[:_MOST_CITED])
        if len(self.blank) > _MOST_CITED:
            which = f"{counted(len(self.blank), 'entry', 'entries')}, such as {pile.cite(self.blank[0])}"
        if which:
            remedy = f'Fill it in, or leave them out with `where: {{{yaml_quote(self.field)}: {{not: ""}}}}`.'
            yield Flaw(f"it would skip what has no {excerpt(self.field)}: {which}", remedy, misleads=False)


def read_column(
    field: str, at: Location, where: Map, pile: Pile, kept: list[int], selector: Selector
) -> Column:
    """Read the values of the entries that a `where` kept. `Action, Attack` is two values."""
    pile.require_field(field, at)
    selector.spend_on_field(pile, field, at)
    condition, typed = read_condition(where, field), pile.fields.read_cells(field)
    items = {cell: _list_items(cell) for index in kept for cell in typed[index]}
    is_prose = any(len(item.text.split()) > _LONGEST_ITEM for own in items.values() for item in own)
    if condition.is_within:
        terms = Terms(condition.wanted)
        items = {cell: [*own, *terms.count(cell)] for cell, own in items.items()}
    elif is_naming_field(field) or is_prose:
        items = {cell: [cell] for cell in items}
    asked, cells = _list_asked(condition, items), {}
    keys = {cell.key for cell in asked}
    for index in kept:
        own = {item.key: item for cell in typed[index] for item in items[cell] if not item.is_blank}
        # Of a list, only the items that `where` asks for count.
        cells[index] = [item for key, item in own.items() if key in keys] or list(own.values())
    in_play = [index for index in kept if pile.copies[index]]
    holders = {cell: index for index in in_play[::-1] for cell in cells[index]}
    near = pair_near_values(field, (cell for index in in_play for cell in cells[index]))
    named = selector.list_named_keys(field)
    doubts = {
        cell.key: (other.key, _report_near_values(pile.cite(holders[cell], field), field, cell, other))
        for cell, other in near.items()
        if not named.issuperset((cell.key, other.key))
    }
    return Column(field, cells, asked, [index for index in in_play if not typed[index]], doubts)


def _list_items(cell: Cell) -> list[Cell]:
    """Return the values in a cell, such as `Hero/Spy` or `Hero. Spy.`; but `N/A` and `Mr. Green` are one."""
    halves = map(read_cell, re.split(r"\s[-–—]\s", cell.text))
    parts = [part for half in halves for part in split_cell(half) or [half]]
    is_abbreviated = ". " in cell.text and not cell.text.rstrip().endswith(".")
    if is_abbreviated or not all(re.match(r"[^\W\d_].", part.text) for part in parts):
        parts = list(map(read_cell, cell.items))
    return parts if parts and [part.text for part in parts] != [cell.text.strip()] else [cell]


def _list_asked(condition: Condition, cells: Iterable[Cell]) -> Sequence[Cell]:
    """Return the values that a condition lists. Among whole numbers, `{min: 1, max: 5}` lists five."""
    least, most = (condition.bounds.least, condition.bounds.most) if condition.bounds else (None, None)
    if least is None or most is None or condition.wanted or most - least >= _WIDEST_RANGE:
        return [cell for cell in condition.wanted if not cell.is_blank]
    if any(number % 1 for number in (least, most, *(cell.number or 0 for cell in cells))):
        return []
    unwanted = {cell.number for cell in condition.unwanted}
    return [read_cell(number) for number in range(int(least), int(most) + 1) if number not in unwanted]


def _report_near_values(entry: str, field: str, cell: Cell, other: Cell) -> Flaw:
    reason = f"it can't tell whether the {excerpt(field)} {quoted(cell.text)} counts as {quoted(other.text)}"
    remedy = "If so, spell them alike, or put commas between the values that one card has."
    return Flaw(reason, f"See {entry}. {remedy} If not, list all the values in `where`.")


def group_entries(
    typed: Map, pile: Pile, kept: list[int], sums: Sequence[BoundedSum], selector: Selector
) -> list[Group]:
    """Group entries by the fields in `each`. If an empty group would fail, every combination is one."""
    where = typed.section("where")
    columns = [read_column(*choice, where, pile, kept, selector) for choice in list_choices(typed, "each")]
    labels = list(map(_label_values, columns))
    members: dict[tuple[str, ...], list[int]] = {}
    for index in kept:
        for cells in product(*(column.cells[index] for column in columns)):
            selector.spend(len(cells), typed.at)
            members.setdefault(tuple(cell.key for cell in cells), []).append(index)
    if any(0 not in each.bounds for each in sums) or all(column.asked for column in columns):
        missing = (keys for keys in product(*labels) if keys not in members)
        members |= {keys: [] for keys in islice(missing, MOST_EMPTY_GROUPS)}
    else:
        members = {keys: own for keys, own in members.items() if any(pile.copies[n] for n in own)}
    if any(each.bounds.most is not None for each in sums):  # what is skipped can't spoil a least
        selector.flaws += (flaw for column in columns for flaw in column.report_blanks(pile))
    selector.flaws += islice(_find_split_groups(columns, members, pile, sums), 1)
    return [
        Group(" / ".join(names[key] for names, key in zip(labels, keys, strict=True)), indices)
        for keys, indices in members.items()
    ]


def _label_values(column: Column) -> dict[str, str]:
    """Map each value's key to a group's name. A bare number or boolean gets its field: `rank 2`."""
    labels: dict[str, str] = {}
    for cell in (*(cell for own in column.cells.values() for cell in own), *column.asked):
        is_bare = cell.key in ("true", "false") or not re.search(r"[^\W\d]", cell.text)
        labels.setdefault(cell.key, f"{column.field} {cell.text}" if is_bare else cell.text)
    return labels


def _find_split_groups(
    columns: Sequence[Column],
    members: dict[tuple[str, ...], list[int]],
    pile: Pile,
    sums: Sequence[BoundedSum],
) -> Iterator[Flaw]:
    """Yield a flaw wherever a group would be over its `max`, if a value that is near its own counted too."""
    # Groups that each have an exact number, as Blue and Light Blue may, are plainly meant to be apart.
    caps = [(adds, bounds.most or 0) for _, adds, bounds in sums if bounds.most not in (None, bounds.least)]
    for keys in sorted(members, key=lambda keys: len(members[keys])):  # the smaller is the likelier slip
        for place, column in enumerate(columns):
            if keys[place] in column.doubts:
                other, flaw = column.doubts[keys[place]]
                both = {*members[keys], *members.get((*keys[:place], other, *keys[place + 1 :]), ())}
                if any(sum(adds[n] * pile.copies[n] for n in both) > most for adds, most in caps):
                    yield flaw._replace(misleads=False)
