"""One check as typed, held to the decks that it names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from deckwright.checks.bounds import Bounds, read_bounds, read_ends, read_odds
from deckwright.checks.model import (
    Amount,
    Amounts,
    Check,
    Draw,
    Link,
    References,
    Roll,
    Want,
    filter_words,
    scope_words,
    short,
)
from deckwright.checks.piles import BLANKS, GONE, Die, Pile, number_of
from deckwright.core import limits
from deckwright.core.errors import refusal
from deckwright.core.fields import Fields, comparable
from deckwright.core.filters import choices, matching
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import choose_from, counted, field_name, listed, quoted, yaml_text

# --- The entries that a check's filter keeps, and doubts whether those are the ones that are meant.


class Selection(NamedTuple):
    kept: list[int]
    doubts: list[Finding]
    slip: Finding | None  # one of them, if it keeps nothing because of what looks like a slip
    searched: int  # values, for what may have been meant


def select(where: Map, pile: Pile, among: Sequence[int], expected: bool = True) -> Selection:
    """`expected` is false for a check that wants none."""
    for field, condition in where.items():
        pile.require(field, where.where_key(field))
        if isinstance(condition, Map) and not condition.keys() & {"has", "not"}:
            read_ends(condition)
    # The rest of the deck lends its fields, so that one which these entries lack is blank and not unknown.
    defaults = dict.fromkeys(pile.fields.names, "") | dict(pile.fields.defaults)
    fields, doubts = Fields([pile.fields.entries[place] for place in among], defaults), list[Finding]()
    kept = [among[place] for place in matching(where, fields, doubts, expected)]
    doubts += () if pile.of_faces else _words_in_ranges(where, fields)
    # A number, or a name with one, is always near another.
    numbered = {at for field in where for value, at in choices(where, field) if re.search(r"\d", str(value))}
    slips = (
        d for d in doubts if re.match('Did you mean [^"]' if d.at in numbered else "Did you mean", d.remedy)
    )
    return Selection(kept, doubts, next(slips, None) if expected and not kept else None, fields.searched)


def _words_in_ranges(where: Map, fields: Fields) -> Iterator[Finding]:
    """J, Q and K may be meant by {min: 10}. A range that takes every number is there to leave words out."""
    for field, condition in where.items():
        if isinstance(condition, Map) and condition.keys() & {"min", "max"} and "not" not in condition:
            bounds, values = read_ends(condition), [value for each in fields.values(field) for value in each]
            words = {
                quoted(v): 0 for v in values if comparable(v) not in BLANKS and not re.search(r"\d", str(v))
            }
            if words and any(n not in bounds for n in map(number_of, values) if n is not None):
                message = f"entries are left out whose {quoted(field)} is no number: {listed(words, 'or', 5)}"
                remedy = (
                    "To keep them, list all the values instead. If they are meant to be out, add them as not."
                )
                yield warning("unused-setting", where.where(field), message, remedy)


# --- Which keys of a check go together. A schema could say so, but not in words that a designer can act on.

# By the key that makes a check of this kind: the keys that it takes, beside name, deck and accept.
_KINDS = {
    "draw": ("draw", "where", "want", "odds"),
    "roll": ("roll", "want", "odds"),
    "refers": ("refers", "to", "where"),
    "sum": ("sum", "total", "count", "where", "each"),
    "count": ("count", "where", "each"),
}
_COMMON = ("name", "deck", "accept")
_WANT = "want: [{where: {type: land}, min: 2}]"
# A key, the one that it needs, and how that is written.
_PAIRS = (
    ("draw", "want", _WANT),
    ("roll", "want", "want: [{sum: damage, min: 5}]"),
    ("refers", "to", "to: DECK"),
    ("to", "refers", "refers: FIELD"),
    ("sum", "total", "total: {min: 40, max: 60}"),
    ("total", "sum", "sum: FIELD"),
)


def kind_of(check: Map) -> str:
    """Refuses one that lacks a key, or has one that would do nothing."""
    kind = next((kind for kind in _KINDS if kind in check), None)
    for key, needed, example in _PAIRS:
        if key in check and needed not in check and (kind in (None, "count") or key in _KINDS[kind or ""]):
            message = f"with {quoted(key)}, this check needs {quoted(needed)} too"
            raise refusal("missing-key", check.where_key(key), message, f"Add it, as in `{example}`.")
    if kind is None:
        remedy = (
            "Add count, as in `count: 13`; or sum and total; or refers and to; or draw or roll, with want."
        )
        raise refusal("missing-key", check.at, "this check doesn't say what must hold", remedy)
    for key in check:
        if key not in (*_COMMON, *_KINDS[kind]):
            belongs = "want" in check and key in ("where", "sum", "total", "count")
            remedy = f"Move it into want, as in `{_WANT}`." if belongs else "Make it a check of its own."
            message = f"{quoted(key)} does nothing in a check with {quoted(kind)}"
            raise refusal("unknown-key", check.where_key(key), message, remedy)
    return kind


def require_sound_want(want: Map) -> None:
    if not want:
        raise refusal("missing-key", want.at, "this want is empty", f"Say what is wanted, as in `{_WANT}`.")
    exactly, other = ("total", "count") if "sum" in want else ("count", "total")
    if other in want:
        message = f"{quoted(other)} does nothing {'with' if 'sum' in want else 'without'} sum"
        raise refusal("unknown-key", want.where_key(other), message, f"Write {exactly}, or min and max.")
    if exactly in want and ("min" in want or "max" in want):
        message = f"{quoted(exactly)} and min or max both say how much is wanted"
        raise refusal("duplicate-key", want.where_key(exactly), message, "Keep one.")


def with_advice(findings: list[Finding], typed: Any) -> list[Finding]:
    """The schema's findings about `checks` as typed, with better remedies for what designers often write."""
    advice = dict(_advice(typed)) if findings else {}
    return [
        replace(each, remedy=advice[each.at])
        if each.code in ("unknown-key", "wrong-type") and each.at in advice and "Did you" not in each.remedy
        else each
        for each in findings
    ]


def _advice(typed: Any) -> Iterator[tuple[Location, str]]:
    for check in _mappings(typed):
        within = next((key for key, sign in (("odds", "want"), ("total", "sum")) if sign in check), "count")
        for key in check:
            yield check.where_key(key), _for_key(key, check[key], within)
        if isinstance(check.get("roll"), Seq):
            yield check.where("roll"), "Give each die's name and how many, as in `roll: {red: 2, blue: 1}`."
        for want in _mappings(check.get("want")):
            yield from ((want.where_key(key), _for_key(key, want[key], "")) for key in want)


def _for_key(key: str, value: Any, within: str) -> str:
    pair = f"{yaml_text(key)}: {yaml_text(value) if isinstance(value, str) else '…'}"
    if key in ("min", "max"):
        return f"Put it under {within}, as in `{within}: {{{pair}}}`."
    if key.lower() in ("chance", "probability", "percent"):
        return 'Did you mean "odds"?'
    return f"If it is a field of the deck, write `where: {{{pair}}}`. Otherwise remove it."


def _mappings(items: Any) -> list[Map]:
    return [item for item in items if isinstance(item, Map)] if isinstance(items, Seq) else []


# --- One check as typed, held to the decks that it names.

_ALL = "all"
_A_VALUE = 200  # characters: a longer text counts as several
_UNREAD = 50  # values of the fields that a check passes over, which count as one
_A_SEARCH = 4  # what a value counts as when it is compared with a mistyped one
_DOUBT = "unused-setting"  # the code of all its warnings


class Reader:
    """Reads a game's checks. `faces` gives a deck's faces and its dice."""

    def __init__(self, piles: Mapping[str, Pile], faces: Callable[[Pile], tuple[Pile, list[Die]]]) -> None:
        self.piles, self.faces = piles, faces
        self._room = limits.CHECKED_VALUES
        self._sizes: dict[tuple[Pile, str], int] = {}
        self._selections: list[Selection] = []  # of the check that is being read

    def read(self, typed: Map, findings: list[Finding]) -> Check:
        """Raises ContentError for the first mistake in it."""
        kind, self._selections = kind_of(typed), []
        if "deck" not in typed and len(self.piles) != 1:
            raise refusal(
                "missing-key", typed.at, '"deck" is missing', f"Add it: {listed(self.piles, 'or')}."
            )
        pile = self._pile(typed.get("deck") or next(iter(self.piles)), typed.where("deck"))
        read = {"refers": self._references, "draw": self._draw, "roll": self._roll}.get(kind, self._amounts)
        check = read(typed, pile)
        doubts = [replace(doubt, subject=typed.at) for each in self._selections for doubt in each.doubts]
        findings += doubts
        if _DOUBT in typed.get("accept", ()):
            return check
        slip = next((each.slip for each in self._selections if each.slip), None)
        return replace(check, doubted=bool(doubts), slip=slip)

    def _pile(self, name: str, at: Location) -> Pile:
        for known in sorted(self.piles, key=name.__ne__):
            if field_name(known) == field_name(name):
                return self.piles[known]
        raise refusal(
            "bad-value",
            at,
            f"there is no deck {quoted(name)} to check",
            choose_from(name, self.piles) + GONE,
        )

    def _spend(self, values: int, at: Location) -> None:
        self._room -= values
        if self._room < 0:
            message = f"with this one the checks look at over {limits.CHECKED_VALUES:,} values"
            raise refusal("limit", at, message, "Use fewer checks, or split the game.")

    def _look_at(self, pile: Pile, field: str, at: Location) -> None:
        """An entry's list counts as its items."""
        if (pile, field) not in self._sizes:
            values = pile.fields.values(field)
            letters = sum(len(str(value)) for each in values for value in each)
            self._sizes[pile, field] = sum(len(each) or 1 for each in values) + letters // _A_VALUE
        self._spend(self._sizes[pile, field], at)

    def _kept(
        self, typed: Map, pile: Pile, among: Sequence[int] | None = None, expected: bool = True
    ) -> list[int]:
        where, among = typed.section("where"), range(len(pile.entries)) if among is None else among
        self._spend(len(pile.entries) + sum(map(len, pile.entries)) // _UNREAD, typed.at)
        for field in where:
            self._look_at(pile, field, typed.at)
        self._selections.append(select(where, pile, among, expected))
        self._spend(self._selections[-1].searched * _A_SEARCH, typed.at)
        return self._selections[-1].kept

    def _amounts(self, typed: Map, pile: Pile) -> Check:
        count = read_bounds(typed, "count") if "count" in typed else None
        kept = self._kept(typed, pile, expected=count is None or count.most != 0)
        amounts = [Amount("", [1] * len(pile.entries), count)] if count else []
        if "sum" in typed:
            adds = pile.numbers(typed["sum"], _in_play(kept, pile), typed.where("sum"))
            amounts.append(Amount(typed["sum"], adds, read_bounds(typed, "total")))
        about = scope_words(typed, pile)
        groups, named = self._groups(typed, pile, kept) if "each" in typed else ([(about, kept)], {about})
        about += (
            f", for each {listed(field for field, _ in choices(typed, 'each'))}" if "each" in typed else ""
        )
        return Amounts(typed, pile, about, groups, amounts, frozenset(named))

    def _groups(
        self, typed: Map, pile: Pile, kept: list[int]
    ) -> tuple[list[tuple[str, list[int]]], set[str]]:
        """By the values of `each`; and the names of those that `where` lists, which mustn't be missing."""
        columns, asked, where = [], [], typed.section("where")
        for field, at in choices(typed, "each"):
            pile.require(field, at)
            self._look_at(pile, field, typed.at)
            wanted = [key for key in where if field_name(key) == field_name(field)]
            asked.append(_labels(field, [value for key in wanted for value, _ in choices(where, key)]))
            column = [_labels(field, values) for values in pile.fields.values(field)]
            # Of a list, only the items that `where` asks for.
            columns.append([{k: v for k, v in own.items() if k in (asked[-1] or own)} for own in column])
        groups = dict[tuple[str, ...], tuple[str, list[int]]]()
        for place, labels in [*((place, [each[place] for each in columns]) for place in kept), (-1, asked)]:
            for pairs in product(*(each.items() for each in labels)):
                self._spend(len(pairs), typed.at)
                keys, names = zip(*pairs, strict=True)
                groups.setdefault(keys, (" / ".join(names), []))[1].extend([place] * (place >= 0))
        return list(groups.values()), {groups[keys][0] for keys in product(*asked)}

    def _references(self, typed: Map, pile: Pile) -> Check:
        pile.require(field := typed["refers"], typed.where("refers"))
        to = [self._pile(name, at) for name, at in choices(typed, "to")]
        known = dict[str, list[tuple[Pile, int]]]()
        for target in to:
            self._spend(len(target.entries), typed.at)
            for place, entry in enumerate(target.entries):
                names = [entry[key] for key in ("id", "name") if key in entry] or [entry.get("text", "")]
                for key in set(map(comparable, names)):
                    known.setdefault(key, []).append((target, place))
        known.pop("", None)
        self._look_at(pile, field, typed.at)
        values = pile.fields.values(field)
        links = [
            Link(place, text, known.get(comparable(text), ()))
            for place in self._kept(typed, pile)
            for value in values[place]
            for text in _referred(value, known)
        ]
        self._spend(len(links) + sum(len(link.targets) for link in links) // _UNREAD, typed.at)
        return References(typed, pile, f"{field} of {scope_words(typed, pile)}", field, to, links)

    def _draw(self, typed: Map, pile: Pile) -> Check:
        among, size, scope = self._kept(typed, pile), typed["draw"], scope_words(typed, pile)
        if size > (held := sum(pile.copies[place] for place in among)):
            message = f"{size} can't be drawn from {short(scope, 100)}: there are only {held:,}"
            remedy = (
                "".join(f"{doubt.remedy} " for doubt in self._selections[0].doubts[:1])
                + "Draw fewer, or add copies."
            )
            raise refusal("out-of-range", typed.where("draw"), message, remedy)
        about, wants = f"{size} drawn from {scope}", self._wants(typed, pile, among)
        return Draw(typed, pile, about, wants, _odds(typed), among, size)

    def _roll(self, typed: Map, deck: Pile) -> Check:
        pile, dice = self.faces(deck)
        if not dice:
            remedy = "Name a deck of the kind dice. For any other, write draw and a number."
            raise refusal(
                "bad-value", typed.where("roll"), f"{quoted(deck.name)} has no dice to roll", remedy
            )
        rolled = [(die, number) for die, number in _rolled(typed, dice).items()]
        if not 0 < (number := sum(number for _, number in rolled)) <= limits.ROLLED_DICE:
            message, remedy = f"this rolls {number:,} dice", f"Roll 1 to {limits.ROLLED_DICE}."
            raise refusal("out-of-range", typed.where("roll"), message, remedy)
        wants = self._wants(typed, pile, [face for die, n in rolled if n for face in die.faces])
        which = listed(f"{number} × {die.name}" for die, number in rolled if number)
        about = f"a roll of {counted(number, 'die', 'dice') if typed['roll'] == _ALL else which}"
        return Roll(typed, pile, about, wants, _odds(typed), rolled)

    def _wants(self, typed: Map, pile: Pile, among: Sequence[int]) -> list[Want]:
        return [self._want(want, pile, among) for want in typed["want"]]

    def _want(self, typed: Map, pile: Pile, among: Sequence[int]) -> Want:
        require_sound_want(typed)
        key = next((key for key in ("count", "total") if key in typed), None)
        has_ends = "min" in typed or "max" in typed
        bounds = read_bounds(typed, key) if key else read_ends(typed) if has_ends else Bounds(1)
        kept, which = self._kept(typed, pile, among), filter_words(typed.section("where"))
        if "sum" in typed:
            adds = pile.numbers(typed["sum"], _in_play(kept, pile), typed.where("sum"))
            words = f"a total {typed['sum']} of {bounds.words()}" + f" in those {which}" * bool(which)
            idle = (
                kept
                and not any(adds)
                and f"nothing here adds to {quoted(typed['sum'])}, so its sum is always 0"
            )
            remedy = "Sum another field; or to count what shows something, write where in place of sum."
        else:
            held, words = set(kept), f"{bounds.words()} {which or 'of any kind'}"
            adds = [int(place in held) for place in range(len(pile.entries))]
            idle = not which and "this want counts everything that turns up, so it is always met or never"
            remedy = "Say which count, inside the want: `{where: {type: land}, min: 2}`."
        self._selections[-1].doubts.extend(
            [warning("unused-setting", typed.at, idle, remedy)] if idle else []
        )
        return Want(words, adds, bounds)


def _in_play(places: list[int], pile: Pile) -> list[int]:
    return [place for place in places if pile.copies[place]]


def _odds(typed: Map) -> Bounds | None:
    return read_odds(typed, "odds") if "odds" in typed else None


def _rolled(typed: Map, dice: list[Die]) -> dict[Die, int]:
    roll, names = typed["roll"], [die.name for die in dice]
    if not isinstance(roll, Map):
        if comparable(roll) == _ALL:
            return {die: die.count for die in dice}
        remedy = f"Write all, or name the dice: {{{names[0]}: {roll if str(roll).isdecimal() else 2}}}."
        raise refusal("bad-value", typed.where("roll"), f"{quoted(roll)} doesn't say which dice", remedy)
    rolled = dict[Die, int]()
    for name, number in roll.items():
        if not (named := [die for die in dice if comparable(name) in die.aliases]):
            message, remedy = f"there is no die {quoted(name)}", choose_from(name, names) + GONE
            raise refusal("bad-value", roll.where_key(name), message, remedy)
        if len(named) > 1:
            message = f"{len(named)} dice are called {quoted(name)}"
            raise refusal("bad-value", roll.where_key(name), message, "Give each an id, and use that here.")
        rolled[named[0]] = rolled.get(named[0], 0) + number
    return rolled


def _labels(field: str, values: Sequence[Any]) -> dict[str, str]:
    """Each by how it compares. A bare number or switch would say nothing without its field."""
    return {
        key: f"{field} {value}" if key in ("true", "false") or not re.search(r"[^\W\d]", key) else str(value)
        for value in values
        if (key := comparable(value))
    }


def _referred(value: Any, known: Mapping[str, object]) -> list[str]:
    """A mapping such as {sage: 2} refers by its keys, and a spreadsheet's cell may list several."""
    if isinstance(value, dict):
        named = [value[key] for key in ("id", "name") if key in value]
        return [str(each) for each in named[:1] or value]
    parts = [str(value)] if comparable(value) in known else re.split("[,;\n]", str(value))
    return [part.strip() for part in parts if comparable(part) not in BLANKS]
