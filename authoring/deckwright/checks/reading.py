"""Read each check as typed in game.yaml, bind it to the decks that it names, and explain mistakes in it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from deckwright.checks import model
from deckwright.checks.bounds import Bounds, read_bounds, read_min_max, read_odds
from deckwright.checks.model import BoundedSum, Check, Reference, Want, excerpt
from deckwright.checks.piles import IF_GONE, Die, Pile
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.cells import Cell, read_cell, read_field, split_items
from deckwright.core.errors import content_error
from deckwright.core.fields import Fields
from deckwright.core.filters import apply_filter, list_choices
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, listed, normalise_field, quoted, suggest_choices, yaml_quote

# Which keys go together. A schema could say so, but not in words that a designer can act on.
_COMMON_KEYS = ("name", "deck", "accept")
_KEYS_BY_KIND = {  # a check is of the first kind that it has as a key
    "draw": ("draw", "where", "want", "odds"),
    "roll": ("roll", "want", "odds"),
    "refers": ("refers", "to", "where"),
    "sum": ("sum", "total", "count", "where", "each"),
    "count": ("count", "where", "each"),
}
_EXAMPLE_WANT = "want: [{where: {type: land}, min: 2}]"
_PAIRED_KEYS = (  # a key, the one that it needs, and how that is written
    ("draw", "want", _EXAMPLE_WANT),
    ("roll", "want", "want: [{sum: damage, min: 5}]"),
    ("refers", "to", "to: DECK"),
    ("to", "refers", "refers: FIELD"),
    ("sum", "total", "total: {min: 40, max: 60}"),
    ("total", "sum", "sum: FIELD"),
)
_ALL_DICE = "all"
_WARNING_CODE = "unused-setting"  # of every warning that reading gives

# How work counts against limits.CHECKED_VALUES.
_CHARACTERS_A_VALUE = 200  # a longer text counts as several values
_SKIPPED_A_VALUE = 50  # so many values that a check passes over count as one
_SEARCH_COST = 4  # a value that is compared with a mistyped one counts as so many


class CheckReader:
    """Reads a game's checks, within one limit for them all. `faces` gives a deck's faces and its dice."""

    def __init__(self, piles: Mapping[str, Pile], faces: Callable[[Pile], tuple[Pile, list[Die]]]) -> None:
        self._piles, self._faces = piles, faces
        self._budget = Budget(limits.CHECKED_VALUES)
        self._field_costs: dict[tuple[Pile, str], int] = {}
        self._warnings: list[Finding] = []  # about the check that is being read
        self._typo: Finding | None = None  # the first of those that explains why a filter keeps nothing

    def read(self, typed: Map, findings: list[Finding]) -> Check:
        """Read one check, and add its warnings to `findings`. Raise ContentError for its first mistake."""
        self._warnings, self._typo = [], None
        kind = _read_kind(typed)
        if "deck" not in typed and len(self._piles) != 1:
            remedy = f"Add it: {listed(self._piles, 'or')}."
            raise content_error("missing-key", typed.at, '"deck" is missing', remedy)
        pile = self._find_pile(typed.get("deck") or next(iter(self._piles)), typed.where("deck"))
        readers = {"refers": self._read_references, "draw": self._read_draw, "roll": self._read_roll}
        check = readers.get(kind, self._read_count)(typed, pile)
        findings += [replace(each, subject=typed.at) for each in self._warnings]
        if _WARNING_CODE in typed.get("accept", ()):
            return check
        return replace(check, has_warnings=bool(self._warnings), typo=self._typo)

    def _read_count(self, typed: Map, pile: Pile) -> Check:
        count = read_bounds(typed, "count") if "count" in typed else None
        kept = self._select(typed, pile, expected=count is None or count.most != 0)
        sums = [BoundedSum("", [1] * len(pile.entries), count)] if count else []
        if "sum" in typed:
            adds = pile.read_numbers(typed["sum"], kept, typed.where("sum"))
            sums.append(BoundedSum(typed["sum"], adds, read_bounds(typed, "total")))
        scope = _describe_scope(typed, pile)
        if "each" not in typed:
            return model.CountCheck(typed, pile, scope, [(scope, kept)], sums, frozenset([scope]))
        groups, required = self._group(typed, pile, kept)
        scope += f", for each {listed(field for field, _ in list_choices(typed, 'each'))}"
        return model.CountCheck(typed, pile, scope, groups, sums, frozenset(required))

    def _group(self, typed: Map, pile: Pile, kept: list[int]) -> tuple[list[tuple[str, list[int]]], set[str]]:
        """Group entries by the fields in `each`. Also name the required groups: those `where` lists."""
        where = typed.section("where")
        columns, asked = [], []
        for field, at in list_choices(typed, "each"):
            pile.require_field(field, at)
            self._spend_on_field(pile, field, typed.at)
            keys = [key for key in where if normalise_field(key) == normalise_field(field)]
            choices = [read_field(field, value) for key in keys for value, _ in list_choices(where, key)]
            asked.append(_label_values(field, choices))
            column = [_label_values(field, cells) for cells in pile.fields.read_cells(field)]
            # Of a list, only the items that `where` asks for make groups.
            columns.append([{k: v for k, v in own.items() if k in (asked[-1] or own)} for own in column])
        groups: dict[tuple[str, ...], tuple[str, list[int]]] = {}

        def add(labels: list[dict[str, str]], indices: list[int]) -> None:
            for pairs in product(*(each.items() for each in labels)):
                self._spend(len(pairs), typed.at)
                values, names = zip(*pairs, strict=True)
                groups.setdefault(values, (" / ".join(names), []))[1].extend(indices)

        for index in kept:
            add([column[index] for column in columns], [index])
        add(asked, [])
        return list(groups.values()), {groups[values][0] for values in product(*asked)}

    def _read_references(self, typed: Map, pile: Pile) -> Check:
        pile.require_field(field := typed["refers"], typed.where("refers"))
        to = [self._find_pile(name, at) for name, at in list_choices(typed, "to")]
        known: dict[str, list[tuple[Pile, int]]] = {}
        for target in to:
            self._spend(len(target.entries), typed.at)
            for index, entry in enumerate(target.entries):
                names = [entry[key] for key in ("id", "name") if key in entry] or [entry.get("text", "")]
                for key in set(map(_fold_name, names)) - {""}:
                    known.setdefault(key, []).append((target, index))
        self._spend_on_field(pile, field, typed.at)
        values = pile.fields.values(field)
        references = [
            Reference(index, text, known.get(_fold_name(text), ()))
            for index in self._select(typed, pile)
            for value in values[index]
            for text in _split_references(value, known)
        ]
        targets = sum(len(each.targets) for each in references)
        self._spend(len(references) + targets // _SKIPPED_A_VALUE, typed.at)
        about = f"{field} of {_describe_scope(typed, pile)}"
        return model.ReferenceCheck(typed, pile, about, field, to, references)

    def _read_draw(self, typed: Map, pile: Pile) -> Check:
        among = self._select(typed, pile)
        size, scope = typed["draw"], _describe_scope(typed, pile)
        if size > (cards := sum(pile.copies[index] for index in among)):
            message = f"{size} can't be drawn from {excerpt(scope, 100)}: there are only {cards:,}"
            hint = f"{self._warnings[0].remedy} " if self._warnings else ""
            remedy = f"{hint}Draw fewer, or add copies."
            raise content_error("out-of-range", typed.where("draw"), message, remedy)
        wants = [self._read_want(want, pile, among) for want in typed["want"]]
        about = f"{size} drawn from {scope}"
        return model.DrawCheck(typed, pile, about, wants, read_odds(typed), among, size)

    def _read_roll(self, typed: Map, deck: Pile) -> Check:
        pile, dice = self._faces(deck)
        at = typed.where("roll")
        if not dice:
            remedy = "Name a deck of the kind dice. For any other, write draw and a number."
            raise content_error("bad-value", at, f"{quoted(deck.name)} has no dice to roll", remedy)
        rolled = _read_dice(typed["roll"], at, dice)
        if not 0 < (total := sum(rolled.values())) <= limits.ROLLED_DICE:
            remedy = f"Roll 1 to {limits.ROLLED_DICE}."
            raise content_error("out-of-range", at, f"this rolls {total:,} dice", remedy)
        among = [face for die, number in rolled.items() if number for face in die.faces]
        wants = [self._read_want(want, pile, among) for want in typed["want"]]
        which = listed(f"{number} × {die.name}" for die, number in rolled.items() if number)
        about = f"a roll of {counted(total, 'die', 'dice') if typed['roll'] == _ALL_DICE else which}"
        return model.RollCheck(typed, pile, about, wants, read_odds(typed), list(rolled.items()))

    def _read_want(self, typed: Map, pile: Pile, among: Sequence[int]) -> Want:
        bounds = _read_want_bounds(typed)
        kept = set(indices := self._select(typed, pile, among))
        which = _describe_filter(typed.section("where"))
        if "sum" in typed:
            adds = pile.read_numbers(typed["sum"], indices, typed.where("sum"))
            if kept and not any(adds):
                message = f"nothing here adds to {quoted(typed['sum'])}, so its sum is always 0"
                remedy = "Sum another field; or to count what shows something, write where in place of sum."
                self._warnings.append(warning(_WARNING_CODE, typed.at, message, remedy))
            words = f"a total {typed['sum']} of {bounds.describe()}"
            return Want(f"{words} in those {which}" if which else words, adds, bounds)
        if not which:
            message = "this want counts everything that turns up, so it is always met or never"
            remedy = "Say which count, inside the want: `{where: {type: land}, min: 2}`."
            self._warnings.append(warning(_WARNING_CODE, typed.at, message, remedy))
        adds = [1 if index in kept else 0 for index in range(len(pile.entries))]
        return Want(f"{bounds.describe()} {which or 'of any kind'}", adds, bounds)

    def _select(
        self, typed: Map, pile: Pile, among: Sequence[int] | None = None, expected: bool = True
    ) -> list[int]:
        """Return the indices that `where` keeps, noting its warnings. With `count: 0`, none is `expected`."""
        where = typed.section("where")
        among = range(len(pile.entries)) if among is None else among
        self._spend(len(pile.entries) + sum(map(len, pile.entries)) // _SKIPPED_A_VALUE, typed.at)
        for field in where:
            self._spend_on_field(pile, field, typed.at)
        for field, condition in where.items():
            pile.require_field(field, where.where_key(field))
            if isinstance(condition, Map) and not condition.keys() & {"has", "not"}:
                read_min_max(condition)  # for its errors
        # The rest of the deck lends its fields, so one that these entries lack is blank, not unknown.
        defaults = dict.fromkeys(pile.fields.names, "") | dict(pile.fields.defaults)
        fields = Fields([pile.fields.entries[index] for index in among], defaults)
        warnings: list[Finding] = []
        kept = [among[index] for index in apply_filter(where, fields, warnings, expected)]
        if not pile.of_faces:
            warnings += _warn_of_words_in_ranges(where, fields)
        self._spend(fields.searched * _SEARCH_COST, typed.at)
        self._warnings += warnings
        if expected and not kept and not self._typo:
            self._typo = _find_typo(where, warnings)
        return kept

    def _find_pile(self, name: str, at: Location) -> Pile:
        for known in sorted(self._piles, key=lambda known: known != name):  # the exact spelling first
            if normalise_field(known) == normalise_field(name):
                return self._piles[known]
        remedy = suggest_choices(name, self._piles) + IF_GONE
        raise content_error("bad-value", at, f"there is no deck {quoted(name)} to check", remedy)

    def _spend(self, values: int, at: Location) -> None:
        try:
            self._budget.spend(values)
        except OutOfBudget:
            message = f"with this one the checks look at over {limits.CHECKED_VALUES:,} values"
            raise content_error("limit", at, message, "Use fewer checks, or split the game.") from None

    def _spend_on_field(self, pile: Pile, field: str, at: Location) -> None:
        """Pay for reading one field of every entry. A list counts as its items."""
        if (pile, field) not in self._field_costs:
            values = pile.fields.values(field)
            characters = sum(len(str(value)) for each in values for value in each)
            items = sum(len(each) or 1 for each in values)
            self._field_costs[pile, field] = items + characters // _CHARACTERS_A_VALUE
        self._spend(self._field_costs[pile, field], at)


def _read_kind(check: Map) -> str:
    """Return a check's kind. Refuse one that lacks a key, or has one that would do nothing."""
    kind = next((kind for kind in _KEYS_BY_KIND if kind in check), "")
    for key, needed, example in _PAIRED_KEYS:
        if key in check and needed not in check and (kind in ("", "count") or key in _KEYS_BY_KIND[kind]):
            message = f"with {quoted(key)}, this check needs {quoted(needed)} too"
            raise content_error("missing-key", check.where_key(key), message, f"Add it, as in `{example}`.")
    if not kind:
        fix = "Add count, as in `count: 13`; or sum and total; or refers and to; or draw or roll, with want."
        raise content_error("missing-key", check.at, "this check doesn't say what must hold", fix)
    for key in check:
        if key not in (*_COMMON_KEYS, *_KEYS_BY_KIND[kind]):
            remedy = "Make it a check of its own."
            if "want" in check and key in ("where", "sum", "total", "count"):
                remedy = f"Move it into want, as in `{_EXAMPLE_WANT}`."
            message = f"{quoted(key)} does nothing in a check with {quoted(kind)}"
            raise content_error("unknown-key", check.where_key(key), message, remedy)
    return kind


def _read_want_bounds(want: Map) -> Bounds:
    """Read how much a want asks for, which by default is at least one. Refuse keys that don't go together."""
    if not want:
        remedy = f"Say what is wanted, as in `{_EXAMPLE_WANT}`."
        raise content_error("missing-key", want.at, "this want is empty", remedy)
    key, other = ("total", "count") if "sum" in want else ("count", "total")
    if other in want:
        message = f"{quoted(other)} does nothing {'with' if 'sum' in want else 'without'} sum"
        raise content_error("unknown-key", want.where_key(other), message, f"Write {key}, or min and max.")
    if not want.keys() & {"min", "max"}:
        return read_bounds(want, key) if key in want else Bounds(1)
    if key in want:
        message = f"{quoted(key)} and min or max both say how much is wanted"
        raise content_error("duplicate-key", want.where_key(key), message, "Keep one.")
    return read_min_max(want)


def _read_dice(roll: Any, at: Location, dice: list[Die]) -> dict[Die, int]:
    """Read `all` or `{red: 2}` as how many of each die are rolled."""
    names = [die.name for die in dice]
    if not isinstance(roll, Map):
        if read_cell(roll).key == _ALL_DICE:
            return {die: die.count for die in dice}
        remedy = f"Write all, or name the dice: {{{names[0]}: {roll if str(roll).isdecimal() else 2}}}."
        raise content_error("bad-value", at, f"{quoted(roll)} doesn't say which dice", remedy)
    rolled: dict[Die, int] = {}
    for name, number in roll.items():
        at = roll.where_key(name)
        if not (named := [die for die in dice if read_cell(name).key in die.aliases]):
            remedy = suggest_choices(name, names) + IF_GONE
            raise content_error("bad-value", at, f"there is no die {quoted(name)}", remedy)
        if len(named) > 1:
            message = f"{len(named)} dice are called {quoted(name)}"
            raise content_error("bad-value", at, message, "Give each an id, and use that here.")
        rolled[named[0]] = rolled.get(named[0], 0) + number
    return rolled


def _label_values(field: str, cells: Sequence[Cell]) -> dict[str, str]:
    """Map each cell's key to a group's name. A bare number or boolean gets its field: `rank 2`."""

    def is_bare(cell: Cell) -> bool:
        return cell.key in ("true", "false") or not re.search(r"[^\W\d]", cell.text)

    return {cell.key: f"{field} {cell.text}" if is_bare(cell) else cell.text for cell in cells if cell.key}


def _split_references(value: Any, known: Mapping[str, object]) -> list[str]:
    """Return the names in a value. {sage: 2} refers by its keys, and a cell may list several."""
    if isinstance(value, dict):
        named = [value[key] for key in ("id", "name") if key in value]
        return [str(each) for each in named[:1] or value]
    names = [str(value).strip()] if _fold_name(value) in known else split_items(str(value))
    return [name for name in names if not read_cell(name).is_blank]


def _fold_name(name: Any) -> str:
    """Return the form in which an id or a name is compared."""
    return read_field("id", name).key


def _find_typo(where: Map, warnings: list[Finding]) -> Finding | None:
    """Return the first of a filter's warnings that says what was probably meant."""
    numbered = {at for key in where for value, at in list_choices(where, key) if re.search(r"\d", str(value))}
    for each in warnings:
        # A number, or a name with one, is always near another, so a similar value there proves nothing.
        if re.match('Did you mean [^"]' if each.at in numbered else "Did you mean", each.remedy):
            return each
    return None


def _warn_of_words_in_ranges(where: Map, fields: Fields) -> Iterator[Finding]:
    """Warn that {min: 10} leaves out J, Q and K. A range that takes every number is there to do just that."""
    remedy = "To keep them, list all the values instead. If they are meant to be out, add them as not."
    for field, condition in where.items():
        if isinstance(condition, Map) and condition.keys() & {"min", "max"} and "not" not in condition:
            bounds = read_min_max(condition)
            cells = [cell for each in fields.read_cells(field) for cell in each]
            words = [cell.text for cell in cells if not cell.is_blank and not re.search(r"\d", cell.key)]
            if words and any(cell.number not in bounds for cell in cells if cell.number is not None):
                examples = listed(dict.fromkeys(map(quoted, words)), "or", 5)
                message = f"entries are left out whose {quoted(field)} is no number: {examples}"
                yield warning(_WARNING_CODE, where.where(field), message, remedy)


def _describe_scope(typed: Map, pile: Pile) -> str:
    return f"{pile.name} {_describe_filter(typed.section('where'))}".strip()


def _describe_filter(where: Map) -> str:
    """Return words such as `with type land and cost at most 3`, or nothing for an empty filter."""

    def describe(field: str, wanted: Any) -> str:
        if not isinstance(wanted, Map):
            return f"{field} {any_of(wanted)}" if wanted != "" else f"no {field}"
        parts = [read_min_max(wanted).describe()] if wanted.keys() & {"min", "max"} else []
        parts += [word + any_of(wanted[key]) for key, word in (("has", ""), ("not", "not ")) if key in wanted]
        return f"{field} {', '.join(parts)}"

    def any_of(wanted: Any) -> str:
        return listed(wanted, "or", 6) if isinstance(wanted, Seq) else str(wanted) or "blank"

    return f"with {' and '.join(describe(*pair) for pair in where.items())}" if where else ""


def improve_remedies(findings: list[Finding], typed: Any) -> list[Finding]:
    """Return the schema's findings about `checks`, with better remedies for what designers often write."""
    remedies = dict(_list_remedies(typed)) if findings else {}
    return [
        replace(each, remedy=remedies.get(each.at, each.remedy))
        if each.code in ("unknown-key", "wrong-type") and "Did you" not in each.remedy
        else each
        for each in findings
    ]


def _list_remedies(typed: Any) -> Iterator[tuple[Location, str]]:
    """Yield, for each key in the checks, the remedy to give if the schema refuses it."""
    for check in _list_mappings(typed):
        parent = "odds" if "want" in check else "total" if "sum" in check else "count"
        yield from ((check.where_key(key), _remedy_for_key(key, check[key], parent)) for key in check)
        if isinstance(check.get("roll"), Seq):
            yield check.where("roll"), "Give each die's name and how many, as in `roll: {red: 2, blue: 1}`."
        for want in _list_mappings(check.get("want")):
            yield from ((want.where_key(key), _remedy_for_key(key, want[key], "")) for key in want)


def _remedy_for_key(key: str, value: Any, parent: str) -> str:
    setting = f"{yaml_quote(key)}: {yaml_quote(value) if isinstance(value, str) else '…'}"
    if key in ("min", "max"):
        return f"Put it under {parent}, as in `{parent}: {{{setting}}}`."
    if key.lower() in ("chance", "probability", "percent"):
        return 'Did you mean "odds"?'
    return f"If it is a field of the deck, write `where: {{{setting}}}`. Otherwise remove it."


def _list_mappings(items: Any) -> list[Map]:
    return [item for item in items if isinstance(item, Map)] if isinstance(items, Seq) else []
