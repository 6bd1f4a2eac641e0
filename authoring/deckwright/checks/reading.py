"""Read each check as typed in game.yaml, bind it to the decks that it names, and explain mistakes in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from deckwright.checks import model
from deckwright.checks.bounds import format_number, read_bounds, read_odds
from deckwright.checks.conditions import describe_scope
from deckwright.checks.grouping import group_entries
from deckwright.checks.model import BoundedSum, Check, Flaw, Group, Reference, Want, excerpt
from deckwright.checks.piles import IF_GONE, Die, Pile
from deckwright.checks.selecting import Selector
from deckwright.checks.wants import EXAMPLE_WANT, find_doubled_sets, read_want
from deckwright.core import limits
from deckwright.core.cells import read_cell, read_field, split_items
from deckwright.core.errors import content_error
from deckwright.core.filters import list_choices
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import counted, listed, normalise_field, quoted, suggest_choices, yaml_quote

# Which keys go together. A schema could say so, but not in words that a designer can act on.
_COMMON_KEYS = ("name", "deck", "accept")
_KEYS_BY_KIND = {  # a check is of the first kind that it has as a key
    "draw": ("draw", "where", "want", "odds"),
    "roll": ("roll", "rerolls", "want", "odds"),
    "refers": ("refers", "to", "where"),
    "sum": ("sum", "total", "count", "where", "each"),
    "count": ("count", "where", "each"),
}
_PAIRED_KEYS = (  # a key, the one that it needs, and how that is written
    ("draw", "want", EXAMPLE_WANT),
    ("roll", "want", "want: [{sum: damage, min: 5}]"),
    ("refers", "to", "to: DECK"),
    ("to", "refers", "refers: FIELD"),
    ("sum", "total", "total: {min: 40, max: 60}"),
    ("total", "sum", "sum: FIELD"),
)
_ALL_DICE = "all"


class CheckReader:
    """Reads a game's checks, within one limit for them all. `faces` gives a deck's faces and its dice."""

    def __init__(self, piles: Mapping[str, Pile], faces: Callable[[Pile], tuple[Pile, list[Die]]]) -> None:
        self._piles, self._faces = piles, faces
        self._selector = Selector()

    def read(self, typed: Map, findings: list[Finding]) -> Check:
        """Read one check, and add its warnings to `findings`. Raise ContentError for its first mistake."""
        selector = self._selector
        selector.begin_check(typed)
        kind = _read_kind(typed)
        if "deck" not in typed and len(self._piles) != 1:
            remedy = f"Add it: {listed(self._piles, 'or')}."
            raise content_error("missing-key", typed.at, '"deck" is missing', remedy)
        pile = self._find_pile(typed.get("deck") or next(iter(self._piles)), typed.where("deck"))
        readers = {"refers": self._read_references, "draw": self._read_draw, "roll": self._read_roll}
        check = readers.get(kind, self._read_count)(typed, pile)
        findings += [replace(each, subject=typed.at) for each in selector.warnings]
        if check.accepts_flaws:
            return check
        return replace(check, has_warnings=bool(selector.warnings), flaws=selector.flaws)

    def _read_count(self, typed: Map, pile: Pile) -> Check:
        count, every = read_bounds(typed, "count") if "count" in typed else None, range(len(pile.entries))
        kept, matches, mentions = self._selector.select(
            typed, pile, every, expected=not count or count.most != 0
        )
        sums = [BoundedSum("", [1] * len(every), count)] if count else []
        scope, tallies = describe_scope(typed, pile), [matches] if matches else []
        if field := typed.get("sum"):
            numbers = pile.read_numbers(field, kept, typed.where("sum"), mentions)
            sums.append(BoundedSum(field, [numbers.get(n, 0) for n in every], read_bounds(typed, "total")))
            total = format_number(sum(number * pile.copies[index] for index, number in numbers.items()))
            tallies.append(f"{pile.describe_share(numbers, kept)} add up to {total} {field}")
            if not any(pile.copies[index] for index in numbers):
                self._note_nothing_in(field, "add up")
        groups = [Group(scope, kept)]
        if "each" in typed:
            groups = group_entries(typed, pile, kept, sums, self._selector)
            each = listed(name for name, _ in list_choices(typed, "each"))
            scope += f", for each {each}"
            grouped = pile.describe_share({index for group in groups for index in group.indices}, kept)
            tallies.append(f"{grouped} are in {counted(len(groups), 'group')} by {each}")
            if not groups:
                self._note_nothing_in(each, "group by")
        tally = "; ".join(tallies) or f"{sum(pile.copies):,} {pile.noun} are counted"
        return model.CountCheck(typed, pile, scope, tally, groups, sums)

    def _read_references(self, typed: Map, pile: Pile) -> Check:
        pile.require_field(field := typed["refers"], typed.where("refers"))
        to = [self._find_pile(name, at) for name, at in list_choices(typed, "to")]
        known: dict[str, list[tuple[Pile, int]]] = {}
        for target in to:
            self._selector.spend(len(target.entries), typed.at)
            for index, entry in enumerate(target.entries):
                names = [entry[key] for key in ("id", "name") if key in entry] or [entry.get("text", "")]
                for key in set(map(_fold_name, names)) - {""}:
                    known.setdefault(key, []).append((target, index))
        self._selector.spend_on_field(pile, field, typed.at)
        values = pile.fields.values(field)
        kept = self._selector.select(typed, pile, range(len(pile.entries))).kept
        references = [
            Reference(index, text, known.get(_fold_name(text), ()))
            for index in kept
            for value in values[index]
            for text in _split_references(value, known)
        ]
        self._selector.spend(len(references), typed.at, sum(len(each.targets) for each in references))
        if not (in_play := [each for each in references if pile.copies[each.index]]):
            self._note_nothing_in(field, "look up")
        number = counted(len({_fold_name(each.text) for each in in_play}), "name")
        referring = pile.describe_share({each.index for each in in_play}, kept)
        tally = f"{referring} give {number} as their {field}"
        about = f"{field} of {describe_scope(typed, pile)}"
        return model.ReferenceCheck(typed, pile, about, tally, field, to, references)

    def _read_draw(self, typed: Map, pile: Pile) -> Check:
        among = self._selector.select(typed, pile, range(len(pile.entries))).kept
        size, scope = typed["draw"], describe_scope(typed, pile)
        if size > (cards := sum(pile.copies[index] for index in among)):
            message = f"{size} can't be drawn from {excerpt(scope, 100)}: there are only {cards:,}"
            hint = "".join(f"{flaw.remedy} " for flaw in self._selector.flaws[:1])
            remedy = f"{hint}Draw fewer, or add copies."
            raise content_error("out-of-range", typed.where("draw"), message, remedy)
        wants, tally = self._read_wants(typed, pile, among, size)
        about = f"{size} drawn from {scope}"
        return model.DrawCheck(typed, pile, about, tally, wants, read_odds(typed), among, size)

    def _read_roll(self, typed: Map, deck: Pile) -> Check:
        pile, dice = self._faces(deck)
        at = typed.where("roll")
        if not dice:
            remedy = "Name a deck of the kind dice. For any other, write draw and a number."
            raise content_error("bad-value", at, f"{quoted(deck.name)} has no dice to roll", remedy)
        rolled = {die: number for die, number in _read_dice(typed["roll"], at, dice).items() if number}
        if not 0 < (total := sum(rolled.values())) <= limits.ROLLED_DICE:
            remedy = f"Roll 1 to {limits.ROLLED_DICE}."
            raise content_error("out-of-range", at, f"this rolls {total:,} dice", remedy)
        among = [face for die in rolled for face in die.faces]
        wants, tally = self._read_wants(typed, pile, among, total)
        which = listed(f"{number} × {die.name}" for die, number in rolled.items())
        about = f"a roll of {counted(total, 'die', 'dice') if typed['roll'] == _ALL_DICE else which}"
        if rerolls := typed.get("rerolls", 0):
            about += f" with {counted(rerolls, 'reroll')}"
        return model.RollCheck(typed, pile, about, tally, wants, read_odds(typed), [*rolled.items()], rerolls)

    def _read_wants(self, typed: Map, pile: Pile, among: Sequence[int], picks: int) -> tuple[list[Want], str]:
        """Return a check's wants, and what they counted."""
        wants = [read_want(want, pile, among, picks, self._selector) for want in typed["want"]]
        self._selector.flaws += find_doubled_sets(typed["want"], wants)
        return wants, "; ".join(dict.fromkeys(want.counted for want in wants))

    def _note_nothing_in(self, field: str, verb: str) -> None:
        reason = f"it finds no {excerpt(field)} to {verb}, so it proves nothing"
        self._selector.flaws.append(Flaw(reason, "Fill it in, or check another field.", misleads=False))

    def _find_pile(self, name: str, at: Location) -> Pile:
        for known in sorted(self._piles, key=lambda known: known != name):  # the exact spelling first
            if normalise_field(known) == normalise_field(name):
                return self._piles[known]
        remedy = suggest_choices(name, self._piles) + IF_GONE
        raise content_error("bad-value", at, f"there is no deck {quoted(name)} to check", remedy)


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
                remedy = f"Move it into want, as in `{EXAMPLE_WANT}`."
            elif key == "rerolls":
                remedy = "Only dice can be thrown again. Remove it."
            message = f"{quoted(key)} does nothing in a check with {quoted(kind)}"
            raise content_error("unknown-key", check.where_key(key), message, remedy)
    return kind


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


def improve_remedies(findings: list[Finding], typed: Any) -> list[Finding]:
    """Return the schema's findings about `checks`, with better remedies for what designers often write."""
    remedies = dict(_list_remedies(typed))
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
    if key in ("same", "different", "run", "keep"):
        return f"Put it in a want, as in `want: [{{{setting}, min: 3}}]`."
    if key == "rerolls":
        return "Put it beside roll, outside the want."
    if key.lower() in ("chance", "probability", "percent"):
        return 'Did you mean "odds"?'
    return f"If it is a field of the deck, write `where: {{{setting}}}`. Otherwise remove it."


def _list_mappings(items: Any) -> list[Map]:
    return [item for item in items if isinstance(item, Map)] if isinstance(items, Seq) else []
