"""What each deck is made of: its copies by field, and the spread of each number."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from deckwright.checks.bounds import format_number
from deckwright.checks.piles import Pile, drop_derived_fields, get_amount
from deckwright.core.cells import Cell, Number, read_cell
from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.fields import Entry
from deckwright.core.located import Location
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import format_decimal, listed, normalise_field, quoted, shorten, yaml_quote
from deckwright.project.checks import make_piles
from deckwright.project.game import Game
from deckwright.report.plots import find_usual_reach, fit_axis

_UNCHARTED_FIELDS = {"id", "name", "count", "accept", "faces", "pin"}
_BARS = 16  # in one chart
_ENTRIES = 40  # in the chart of their copies
_FIELDS = 24  # charts for one deck
_FEW = 8  # values: up to this many may all differ and still be a category, as suits do
_PROSE = 4  # a value with more spaces is a sentence
_LONGEST = 60  # characters of a label
_SERIAL = re.compile(r"((^|_|card)(id|position|number|no\.?|index|code)|#)$")
_COPIES = ("Copies",)
_COLOUR_FIELDS = ("colour", "color")  # left out of a face's description, unless it has nothing else
_AVERAGES = 4  # listed for one piece


@dataclass(frozen=True)
class Makeup:
    """What one deck is made of."""

    title: str
    size: str
    notes: Sequence[str]  # on the fields that have no chart
    charts: Sequence[Chart]
    check: str  # one that holds today, as it would be typed


@dataclass(frozen=True)
class _Tally:
    """One field's values, in copies."""

    copies: Counter[str]  # by the value as it is first typed
    numbers: dict[str, Number]  # each value that is a number, by its text
    blanks: int
    mentions: int  # pairs of an entry and a value, not counting copies


def describe_makeups(game: Game, decks: Sequence[Deck]) -> Iterator[Makeup]:
    """Yield each deck's make-up. Skip one whose entries aren't pieces, such as a score sheet's rows."""
    pieces = {piece.at: piece for deck in decks for piece in deck.pieces}
    titles = {deck.name: deck.title for deck in decks}
    for name, pile in make_piles(game.content, game.sources).items():
        live = [place for place, copies in enumerate(pile.copies) if copies]  # the entries in the game
        if not live or any(pile.entries[place].at not in pieces for place in live):
            continue
        charts, notes = _chart_fields(
            pile, live, has_kinds=bool(game.plugin.analyser) and "kind" in pile.fields.defaults
        )
        charts += _chart_copies(pile, live)
        charts += _tabulate_faces(pile, live, pieces)
        total = sum(pile.copies)
        size = f"{total:,} in all" + (f", of {len(live):,} kinds" if total > len(live) > 1 else "")
        check = f"{{name: deck size, deck: {yaml_quote(name)}, count: {total}}}"
        yield Makeup(titles.get(name) or name.capitalize(), size, notes, charts, check)


def _chart_fields(pile: Pile, live: list[int], has_kinds: bool) -> tuple[list[Chart], list[str]]:
    """Return a chart for each field that suits one, and notes on the rest.

    Where the rules give a deck `kind`s, a number may mean something else in each: points won, or points lost.
    """
    charts: list[Chart] = []
    alike, varied, on_some = [], [], Counter[str]()
    for field in _list_fields(pile, live) if len(live) > 1 else ():
        tally = _tally_field(pile, field, live)
        if len(tally.copies) == 1 and not tally.blanks:
            alike.append(f"{field} {quoted(next(iter(tally.copies)))}")
        elif len(tally.copies) == 1:
            on_some[f"{field}: {next(iter(tally.copies))}"] = tally.copies.total()
        elif has_kinds and tally.numbers:
            charts += _chart_by_kind(pile, field, live)
        elif len(charts) < _FIELDS and (chart := _chart_numbers(field, tally) or _chart_values(field, tally)):
            charts.append(chart)
        elif tally.copies:
            varied.append(field)
    if on_some:
        charts.append(Bars("On only some", _COPIES, _make_ranked_bars(on_some, _ENTRIES), shares=False))
    notes = (("All have", alike), ("Not charted:", varied))
    return charts, [f"{lead} {listed(fields)}." for lead, fields in notes if fields]


def _chart_by_kind(pile: Pile, field: str, live: list[int]) -> Iterator[Bars]:
    members, kinds = dict[str, list[int]](), pile.fields.values("kind")
    for place in live:
        members.setdefault(listed(kinds[place]), []).append(place)
    for kind, places in members.items():
        title = f"{field}, of the kind {kind}" if len(members) > 1 else field
        if chart := _chart_numbers(title, _tally_field(pile, field, places)):
            yield chart


def _list_fields(pile: Pile, live: list[int]) -> Iterator[str]:
    """Yield each field once. Skip a second spelling, and an alias, which was typed at the same place."""
    seen = set(_UNCHARTED_FIELDS)
    firsts = {key: pile.entries[place] for place in live[::-1] for key in pile.entries[place]}
    for field in (field for field in pile.fields.names if field in firsts):
        entry = firsts[field]
        if not seen & {normalise_field(key) for key in entry if entry.where(key) == entry.where(field)}:
            yield field
        seen.add(normalise_field(field))


def _tally_field(pile: Pile, field: str, live: list[int]) -> _Tally:
    values = pile.fields.values(field)
    firsts, copies = dict[str, Cell](), Counter[str]()
    mentions = blanks = 0
    for place in live:
        # A mapping such as {wood: 2} counts by its keys.
        items = (item for value in values[place] for item in (value if _is_of_amounts(value) else [value]))
        own = {firsts.setdefault(cell.key, cell).text: 0 for cell in map(read_cell, items) if cell.key}
        copies.update(dict.fromkeys(own, pile.copies[place]))
        mentions += len(own)
        if not own:
            blanks += pile.copies[place]
    numbers = {cell.text: number for cell in firsts.values() if (number := get_amount(cell)) is not None}
    return _Tally(copies, numbers, blanks, mentions)


def _is_of_amounts(value: Any) -> bool:
    return isinstance(value, dict) and all(read_cell(each).number is not None for each in value.values())


def _chart_values(field: str, tally: _Tally) -> Bars | None:
    """Chart a field's values, unless they are prose, or differ on nearly every entry."""
    copies = tally.copies
    is_prose = 2 * sum(value.count(" ") > _PROSE or "\n" in value for value in copies) > len(copies)
    is_varied = len(copies) > _BARS and 2 * len(copies) > tally.mentions
    is_unique = len(copies) == tally.mentions and (len(copies) > _FEW or len(copies) == copies.total() > 2)
    if not copies or is_prose or is_varied or is_unique:
        return None
    most = max(copies.values())
    tops = [quoted(value) for value, number in copies.items() if number == most]
    verdict = f"the commonest {'is' if len(tops) == 1 else 'are'} {listed(tops, most=4)}"
    conclusion = f"{len(copies):,} values; {'all are as common' if len(tops) == len(copies) else verdict}."
    bars = _make_ranked_bars(copies, _BARS)
    return Bars(field, _COPIES, bars, shares=False, conclusion=conclusion + _describe_blanks(tally))


def _chart_numbers(field: str, tally: _Tally) -> Bars | None:
    """Chart a field's spread, if most of its values are numbers."""
    spread, rest = Counter[Number](), Counter(tally.copies)
    for text, number in tally.numbers.items():
        spread[number] += rest.pop(text)
    is_serial = len(spread) == tally.mentions > _BARS and _SERIAL.search(normalise_field(field))
    if spread.total() <= rest.total() or is_serial:
        return None
    numbers = sorted(spread)
    total = sum(number * count for number, count in spread.items())
    of_some = f" of the {spread.total():,} with a number" if rest or tally.blanks else ""
    middle = numbers[bisect_right(list(accumulate(spread[n] for n in numbers)), (spread.total() - 1) // 2)]
    least, median, most = map(format_number, (numbers[0], middle, numbers[-1]))
    average = format_decimal(float(total / spread.total()))
    conclusion = (
        f"From {least} to {most}, with {median} in the middle. "
        f"The average{of_some} is {average}, and the total {format_number(total)}."
    )
    bars = (*_make_histogram(spread), *_make_ranked_bars(rest, 4))
    return Bars(field, _COPIES, bars, shares=False, conclusion=conclusion + _describe_blanks(tally))


def _describe_blanks(tally: _Tally) -> str:
    """Say how many are blank. As a bar they would often dwarf the rest."""
    return f" It is blank on {tally.blanks:,}." if tally.blanks else ""


def _make_ranked_bars(copies: Counter[str], most: int) -> tuple[Bar, ...]:
    """Return up to `most` bars, the commonest first. The last stands for any that are left."""
    ranked = copies.most_common()
    if len(ranked) > most:
        rest = ranked[most - 1 :]
        ranked[most - 1 :] = [(f"({len(rest):,} others)", sum(number for _, number in rest))]
    return tuple(Bar(shorten(name, _LONGEST), (number,)) for name, number in ranked)


def _make_histogram(copies: Counter[Number]) -> list[Bar]:
    """Return bars in order. Between whole numbers the gaps show, as a hole in a cost curve should."""
    reach = find_usual_reach(map(float, copies))
    if far := sorted(number for number in copies if abs(float(number)) > reach):
        usual = _make_histogram(Counter({n: copies[n] for n in copies if n not in far}))
        low, high = ([Bar(format_number(n), (copies[n],)) for n in far if n * sign > 0] for sign in (-1, 1))
        return [*low, *usual, *high]
    least, most = min(copies), max(copies)
    whole = all(number % 1 == 0 for number in copies)
    if whole and most - least < _BARS:
        return [Bar(format_number(number), (copies[number],)) for number in range(int(least), int(most) + 1)]
    if len(copies) <= _BARS:
        return [Bar(format_number(number), (copies[number],)) for number in sorted(copies)]
    step = fit_axis([float(most - least)], whole=whole, gaps=_BARS - 4).step
    bins = Counter[int]()
    for number, count in copies.items():
        bins[int(round(number / step, 9) // 1)] += count

    def label(low: float) -> str:
        return f"{low:,.10g} to " + (f"{low + step - 1:,.10g}" if whole else f"under {low + step:,.10g}")

    return [Bar(label(n * step), (bins[n],)) for n in range(min(bins), max(bins) + 1)]


def _chart_copies(pile: Pile, live: list[int]) -> Iterator[Bars]:
    """Chart each entry's copies, if they differ; or of many entries, how many have each number."""
    kinds = Counter(pile.copies[place] for place in live)
    if len(kinds) > 1 and len(live) <= _ENTRIES:
        named = Counter[str]()
        for place in live:
            named[pile.names[place]] += pile.copies[place]
        bars = _make_ranked_bars(named, _ENTRIES)
        yield Bars(
            "Copies of each", _COPIES, bars, shares=False, deck=pile.name
        )  # its labels name the pieces
    elif len(kinds) > 1:
        spread = _make_histogram(Counter[Number](kinds))
        yield Bars("Copies of each", ("Kinds with that many",), tuple(spread), shares=False)


def _tabulate_faces(pile: Pile, live: list[int], pieces: Mapping[Location, Piece]) -> Iterator[Table]:
    """Yield a table of what each piece shows, if any has many faces as a die does."""
    rows = []
    for number, place in enumerate(live, 1):
        entry, copies = pile.entries[place], pile.copies[place]
        if faces := [drop_derived_fields(face) for face in pieces[entry.at].faces]:
            name = f"{entry.get('name') or entry.get('id') or f'No. {number}'}"
            alike = Counter(map(_describe_face, faces)).items()
            shows = ", ".join(f"{text} ×{times}" if times > 1 else text for text, times in alike)
            if averages := listed(_list_averages(faces), most=_AVERAGES):
                shows += f". On average, {averages}"
            rows.append((f"{name} × {copies}" if copies > 1 else name, shows))
    if rows:
        yield Table("Faces", ("Name", "Shows"), tuple(rows))


def _describe_face(face: Entry) -> str:
    said = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    said = {key: value for key, value in said.items() if key not in _COLOUR_FIELDS} or said
    cells = {key: read_cell(value) for key, value in said.items()}
    texts = (cell.text if cell.number is None else _label(key, cell.text) for key, cell in cells.items())
    return " ".join(texts) or "blank"


def _list_averages(faces: Sequence[Entry]) -> Iterator[str]:
    """Yield each numeric field's average, with a blank as 0. Skip `text` unless half of it is numbers."""
    for field in dict.fromkeys(key for face in faces for key in face):
        numbers = [n for face in faces if (n := get_amount(read_cell(face.get(field, "")))) is not None]
        if numbers and (field != "text" or 2 * len(numbers) >= len(faces)):
            yield _label(field, format_decimal(float(sum(numbers) / len(faces))))


def _label(field: str, number: object) -> str:
    return f"{number}" if field == "text" else f"{field} {number}"
