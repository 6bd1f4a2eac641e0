"""Which of a file's columns, or keys, plays which field of a deck."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, replace

from deckwright.core import limits
from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding, error
from deckwright.core.located import Map, Seq
from deckwright.core.wording import field_name, listed, quoted, suggestion
from deckwright.reading.coercion import Expectation
from deckwright.reading.listing import KEY, Listing
from deckwright.reading.tables import cell_items

NONE = "none"  # in place of a column: the field has none


@dataclass(frozen=True)
class Roles:
    """The fields that each column becomes. One that plays a field of ours keeps its own heading too."""

    listing: Listing
    record: Expectation
    fields: dict[str, tuple[str, ...]]
    spare: frozenset[str]  # fields that the mapping accounts for, so that a closed schema needn't list them
    freed: dict[str, str]  # a field that has no column, and the name that the column called so now has

    def without(self, dropped: Container[str]) -> "Roles":
        fields = {key: tuple(f for f in names if f not in dropped) for key, names in self.fields.items()}
        return replace(self, fields=fields)

    @property
    def names(self) -> list[str]:
        return [field for fields in self.fields.values() for field in fields]

    def applied(self, places: Collection[int]) -> Seq:
        """The entries at these places, with their fields named."""
        entries, table = self.listing.entries, self.listing.table
        same = not table and all(fields == (key,) for key, fields in self.fields.items())
        plan = {
            key: [(field, self.is_list(key, field), table and field in self.record.keys) for field in fields]
            for key, fields in self.fields.items()
        }
        named, budget = Seq(entries.at), [limits.VALUES]
        for place in places:
            entry = typed = entries[place]
            if not same and isinstance(typed, Map):
                entry = Map(typed.at)
                for key, value in typed.items():
                    for field, is_list, at_cell in plan[key]:
                        at = typed.where(key)
                        read = cell_items(value, at, budget) if is_list and value else value
                        # What is wrong with a field that we know is wrong in its cell, not in its heading.
                        entry.put(field, read, at, at if at_cell else typed.where_key(key))
            named.put(entry, entries.where(place))
        return named

    def is_list(self, key: str, field: str) -> bool:
        return key in self.listing.cells and self.record.field(field).types == {"array"}


def roles(listing: Listing, record: Expectation, columns: Map, any_case: bool) -> Roles:
    """`columns` is the deck's setting. With `any_case`, a key plays the field that it is spelt like.

    Raises ContentError if it names a field or a column that isn't there.
    """
    alike: dict[str, list[str]] = {}
    for heading in listing.headings:
        alike.setdefault(field_name(heading), []).append(heading)
    chosen = _chosen(columns, alike, record)
    played = {field: keys for field, keys in chosen.items() if keys}
    for field in record.keys if any_case and not listing.table else ():
        if field not in chosen and field_name(field) in alike:
            played[field] = alike[field_name(field)]
    if listing.keyed and "id" in record.keys and "id" not in chosen and "id" not in alike:
        played["id"] = [KEY]
    known = {field_name(field): field for field in record.keys if field not in chosen}
    taken = {field_name(field): field for field in chosen}
    fields, freed, spare = dict[str, tuple[str, ...]](), dict[str, str](), {KEY} if listing.keyed else set()
    for key in listing.headings:
        plays = [field for field, keys in played.items() if key in keys]
        own = known.get(field_name(key), key) if listing.table else key
        displaced = namesake if (namesake := taken.get(field_name(key))) not in plays else None
        if displaced:
            own = own if own != displaced else _respelt(own, listing.headings)
            freed |= {} if chosen[displaced] else {displaced: own}
        elif listing.table:
            own = next((field for field in plays if field_name(field) == field_name(key)), own)
        fields[key] = tuple(dict.fromkeys([own, *plays]))
        spare.update(fields[key] if displaced or len(fields[key]) > 1 else ())
    return Roles(listing, record, fields, frozenset(spare), freed)


def _respelt(key: str, taken: Container[str]) -> str:
    return key.capitalize() if key.capitalize() not in taken else key.upper()


def _chosen(columns: Map, alike: dict[str, list[str]], record: Expectation) -> dict[str, list[str]]:
    """Each field that the setting names, with its column under all its spellings."""
    known, chosen, findings = {field_name(key): key for key in record.keys}, {}, list[Finding]()
    headings = [heading for spellings in alike.values() for heading in spellings]
    for typed, value in columns.items():
        column, field = str(value), known.get(field_name(typed))
        keys = [] if column.lower() == NONE else alike.get(field_name(column))
        if field is None and keys == [] and record.closed and field_name(typed) in alike:
            chosen[typed] = list[str]()  # a column that isn't to be read
        elif field is None:
            swapped = field_name(column) in known and field_name(typed) in alike
            hint = "The field comes first, then its column. " if swapped else suggestion(typed, record.keys)
            remedy = f"{hint}The fields are {listed(record.keys)}."
            message = f"{quoted(typed)} is not one of this deck's own fields"
            findings.append(error("unknown-key", columns.where_key(typed), message, remedy))
        elif field in chosen:
            message = f"{quoted(field)} is given twice"
            findings.append(error("duplicate-key", columns.where_key(typed), message, "Remove one."))
        elif keys is None:
            findings.append(error("bad-value", columns.where(typed), *_no_column(column, headings)))
        else:
            chosen[field] = keys
    if findings:
        raise ContentError(findings)
    return chosen


def _no_column(column: str, headings: Iterable[str]) -> tuple[str, str]:
    remedy = f"{suggestion(column, headings)}It has {listed(map(quoted, headings)) or 'none'}."
    return f"the deck's file has no column or key {quoted(column)}", remedy
