"""Read one want of a draw or a roll: what each card or face gives it, and what that comes to in words."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from deckwright.checks.bounds import Bounds, format_number, read_bounds, read_min_max
from deckwright.checks.conditions import describe_filter
from deckwright.checks.grouping import read_column
from deckwright.checks.model import Flaw, Want, excerpt
from deckwright.checks.piles import Pile, get_amount
from deckwright.checks.selecting import Selection, Selector
from deckwright.core import limits
from deckwright.core.cells import Cell, Number
from deckwright.core.errors import content_error
from deckwright.core.located import Map
from deckwright.core.wording import listed, quoted, yaml_quote

_Values = list[list[Number]]  # of each entry or face

EXAMPLE_WANT = "want: [{where: {type: land}, min: 2}]"
_MOST_NAMED = 7  # of the values that a pattern compares
_MEASURES = ("sum", "same", "different", "run")
_PATTERN_WORDS = {
    "same": "{bounds} of the same {field}",
    "different": "{bounds} different values of {field}",
    "run": "a run of {bounds} in {field}",
}


def read_want(typed: Map, pile: Pile, among: Sequence[int], picks: int, selector: Selector) -> Want:
    """Read a want of `picks` cards or dice, which come from the entries or faces `among`."""
    measure = _read_measure(typed, picks)
    bounds = _read_want_bounds(typed, measure)
    selection = selector.select(typed, pile, among)
    which = describe_filter(typed.section("where"))
    if not measure:
        values, tally = _read_count(typed, bounds, pile, selection, selector)
        words = f"with {which}" if which else "of any kind"
        return Want(f"{bounds.describe()} {words}", tally, values, bounds)
    field, keep = typed[measure], typed.get("keep", 0)
    if measure == "sum":
        values, tally = _read_sum(typed, pile, selection, selector)
        words = f"a total {field} of {bounds.describe()}"
        if keep:
            words += f" in the {abs(keep)} {'highest' if keep > 0 else 'lowest'}"
    else:
        values, tally = _read_pattern(typed, measure, bounds, pile, selection.kept, selector)
        words = _PATTERN_WORDS[measure].format(bounds=bounds.describe(), field=field)
    having = [index for index in selection.kept if values[index]]
    tally = f"{pile.describe_share(having, selection.kept)} {tally}"
    if which:
        words, tally = f"{words} among those with {which}", f"{selection.counted}; {tally}"
    unreadable = _find_unreadable(pile, field, selection.kept) if measure in ("sum", "run") else frozenset()
    return Want(words, tally, values, bounds, "" if measure == "sum" else measure, keep, unreadable)


def _find_unreadable(pile: Pile, field: str, kept: list[int]) -> frozenset[int]:
    """Return the entries with no copies that have text in a field where a number is needed."""
    unused = [index for index in kept if not pile.copies[index]]
    column = pile.fields.read_cells(field) if unused else []
    return frozenset(n for n in unused for cell in column[n] if cell.number is None and not cell.is_blank)


def find_doubled_sets(typed: Sequence[Map], wants: Sequence[Want]) -> Iterator[Flaw]:
    """Yield a flaw if two wants each ask for a set of the same thing, as if for two pair or a full house."""
    sets = [
        (each, want.values)
        for each, want in zip(typed, wants, strict=True)
        if "same" in each and (want.bounds.least or 0) > 1
    ]
    for (first, values), (_, others) in combinations(sets, 2):
        if values == others:
            field = yaml_quote(first["same"])
            recipe = f"[{{same: {field}, count: 3}}, {{different: {field}, count: 2}}]"
            remedy = f"Ask how many different ones there are instead. Among five, a full house is `{recipe}`."
            yield Flaw(f"both of its wants for the same {excerpt(field)} measure the one largest set", remedy)


def _read_measure(want: Map, picks: int) -> str:
    """Return the key that says what a want measures, or nothing for a count. Refuse keys that clash."""
    if not want:
        remedy = f"Say what is wanted, as in `{EXAMPLE_WANT}`."
        raise content_error("missing-key", want.at, "this want is empty", remedy)
    measure, *others = [key for key in want if key in _MEASURES] or [""]
    if others:
        message = f"one want can't have both {quoted(measure)} and {quoted(others[0])}"
        raise content_error("unknown-key", want.where_key(others[0]), message, "Make it a want of its own.")
    if "keep" in want and measure != "sum":
        remedy = "Say what is added up, as in `{sum: value, keep: 3, min: 15}`."
        raise content_error("missing-key", want.where_key("keep"), 'with "keep", a want needs "sum"', remedy)
    if not 0 < abs(want.get("keep", 1)) <= picks:
        remedy = f"Write 1 to {picks} for the highest, or -1 to -{picks} for the lowest."
        message = f"{abs(want['keep'])} of {picks} can't be kept"
        raise content_error("out-of-range", want.where("keep"), message, remedy)
    return measure


def _read_want_bounds(want: Map, measure: str) -> Bounds:
    """Read how much a want asks for. A count or a sum wants at least one by default."""
    key, other = ("total", "count") if measure == "sum" else ("count", "total")
    if other in want:
        message = f"{quoted(other)} does nothing {'with' if measure == 'sum' else 'without'} sum"
        raise content_error("unknown-key", want.where_key(other), message, f"Write {key}, or min and max.")
    if want.keys() & {"min", "max"}:
        if key in want:
            message = f"{quoted(key)} and min or max both say how much is wanted"
            raise content_error("duplicate-key", want.where_key(key), message, "Keep one.")
        return read_min_max(want)
    if key not in want and measure in _PATTERN_WORDS:
        remedy = f"Add min, max or count, as in `{{{measure}: {yaml_quote(want[measure])}, min: 3}}`."
        raise content_error("missing-key", want.at, "this want doesn't say how many", remedy)
    return read_bounds(want, key) if key in want else Bounds(1)


def _read_count(
    typed: Map, bounds: Bounds, pile: Pile, selection: Selection, selector: Selector
) -> tuple[_Values, str]:
    """Count each card once, and each face as often as it shows what is asked for."""
    if not typed.get("where"):
        remedy = "Say which count, inside the want: `{where: {type: land}, min: 2}`."
        selector.flaws.append(Flaw("a want counts everything, so it is always met or never", remedy))
    times = {n: max((each[n] for each in selection.mentions.values()), default=1) for n in selection.kept}
    values: _Values = [[] for _ in pile.entries]
    for index in selection.kept:
        values[index] = [times[index] if pile.of_faces else 1]
    tally = selection.counted or f"all {pile.noun} match"
    if set(times.values()) - {1}:
        tally += f", and count as {sum(times.values()):,}" if pile.of_faces else ", and each counts once"
    if pile.of_faces and selection.mentions and bounds != Bounds(1):
        shown = pile.fields.read_cells("value")
        for index in (n for n in selection.kept for cell in shown[n] if cell.number not in (None, times[n])):
            reason = f"it can't tell whether the face {excerpt(pile.names[index])} counts as its number"
            selector.flaws.append(Flaw(reason, "If so, add `sum: value` to the want."))
    return values, tally


def _read_sum(typed: Map, pile: Pile, selection: Selection, selector: Selector) -> tuple[_Values, str]:
    field = typed["sum"]
    selector.spend_on_field(pile, field, typed.at)
    numbers = pile.read_numbers(field, selection.kept, typed.where("sum"), selection.mentions)
    if not any(number * pile.copies[index] for index, number in numbers.items()):
        remedy = "Sum another field; or to count what shows something, write where in place of sum."
        reason = f"nothing here adds to {quoted(field)}, so its sum is always 0"
        selector.flaws.append(Flaw(reason, remedy, misleads=False))
    values: _Values = [[] for _ in pile.entries]
    for index in selection.kept:
        # A blank is among those that may be kept, as a 0.
        values[index] = [numbers.get(index, 0)] if index in numbers or "keep" in typed else []
    return values, f"add their {field}{_describe_ends(values, pile)}"


def _read_pattern(
    typed: Map, measure: str, bounds: Bounds, pile: Pile, kept: list[int], selector: Selector
) -> tuple[_Values, str]:
    """Read the values that `same`, `different` or `run` compares. A blank has none."""
    field, at = typed[measure], typed.where(measure)
    column = read_column(field, at, typed.section("where"), pile, kept, selector)
    cells = column.cells
    if crowded := [index for index in kept if len(cells[index]) > limits.VALUES_COMPARED]:
        message = f"{pile.cite(crowded[0], field)} has over {limits.VALUES_COMPARED} values to compare"
        raise content_error("limit", at, message, "Compare a field that has fewer.")
    in_play = [cell for index in kept if pile.copies[index] for cell in cells[index]]
    if not in_play:
        reason = f"nothing here has a value for {quoted(field)}, so it proves nothing"
        selector.flaws.append(Flaw(reason, "Compare another field.", misleads=False))
    values: _Values = [[] for _ in pile.entries]
    if measure == "run":
        longest = max(bounds.least or 0, 0 if bounds.most is None else bounds.most + 1)
        for index in kept:
            values[index] = _read_places(cells[index], longest, typed, pile, index)
        if pile.of_faces and in_play and not any(values):
            remedy = "A run is of whole numbers. Give each face one, as in `{text: J, place: 11}`."
            raise content_error("wrong-type", at, f"no face has a number as its {quoted(field)}", remedy)
        return values, f"have a place in runs of {field}{_describe_ends(values, pile)}"
    selector.flaws += (flaw for _, flaw in column.doubts.values())
    # With a joker that has no suit, "only one suit" would pass for a flush.
    if measure == "different" and bounds.most is not None:
        selector.flaws += column.report_blanks(pile)
    codes = _number_values(cells, pile)
    for index in kept:
        values[index] = sorted({codes[cell.key] for cell in cells[index]})
    names = {codes[cell.key]: excerpt(cell.text, 20) for cell in in_play[::-1]}
    examples = listed((names[code] for code in sorted(names)), most=_MOST_NAMED)
    shown = pile.fields.read_cells("value") if pile.of_faces else []
    has_doubles = any(times > 1 for own in shown for cell in own for times in cell.icons.values())
    once = ", each once" if has_doubles and measure == "same" else ""
    return values, f"are compared by {field}{once}: {examples}"


def _read_places(cells: list[Cell], longest: Number, typed: Map, pile: Pile, index: int) -> list[Number]:
    """Return an entry's places in a run: an ace may have two. A face that has no digit has none."""
    field, places = typed["run"], set[Number]()
    for cell in cells:
        if (number := get_amount(cell)) is not None and number % 1 == 0:
            places.add(number)
        elif pile.copies[index] and not pile.is_symbol(cell):
            remedy = (
                "Give each its place in a field of its own, and ask for a run of that. An ace that is low "
                "and high has two: `1; 14`. "
                f"Or leave it out with `where: {{{yaml_quote(field)}: {{min: 0}}}}`."
            )
            raise pile.refuse_value(index, field, cell, typed.where("run"), "looks for runs of", remedy)
    if pile.copies[index] and any(after - before < longest for before, after in pairwise(sorted(places))):
        message = f"{pile.cite(index, field)} could be twice in one run, as {listed(sorted(places), most=4)}"
        remedy = "Give it one number, or several that are further apart than the run is long."
        raise content_error("bad-value", typed.where("run"), message, remedy)
    return list(places)


def _number_values(cells: dict[int, list[Cell]], pile: Pile) -> dict[str, int]:
    """Give each value a code. An ace is one value: 1 and the highest number, if they are always together."""
    numbers = {cell.key: cell.number or 0 for own in cells.values() for cell in own}
    # In order, so that a run of the same field is settled along with it.
    codes = {key: code for code, key in enumerate(sorted(numbers, key=numbers.__getitem__))}
    in_play = [{cell.key for cell in own} for index, own in cells.items() if pile.copies[index]]
    top = max((key for own in in_play for key in own), key=numbers.__getitem__, default="")
    if "1" in codes and numbers.get(top, 0) > 2 and all(("1" in own) == (top in own) for own in in_play):
        codes["1"] = codes[top]
    return codes


def _describe_ends(values: _Values, pile: Pile) -> str:
    if not (numbers := [n for own, copies in zip(values, pile.copies, strict=True) if copies for n in own]):
        return ""
    least, most = format_number(min(numbers)), format_number(max(numbers))
    return f", always {least}" if least == most else f", from {least} to {most}"
