"""What each deck is made of: its copies by field, and the spread of each number."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from deckwright.checks.bounds import Number, shown
from deckwright.checks.piles import Pile, number_of, own_fields
from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.fields import Entry, comparable
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import decimal, field_name, listed, quoted, shortened, yaml_text
from deckwright.project.game import Game
from deckwright.project.loading import piles_of
from deckwright.report.plots import axis_for

# --- The make-up of pieces that have many faces.

_LOOKS = ("colour", "color")
_AVERAGES = 4


def faces_table(kinds: Sequence[tuple[int, Entry, Piece]]) -> Iterator[Table]:
    """Each kind comes with its copies and its entry. None if they have no faces."""
    rows = []
    for number, (copies, entry, piece) in enumerate(kinds, 1):
        if faces := [own_fields(face) for face in piece.faces]:
            name = f"{entry.get('name') or entry.get('id') or f'No. {number}'}{f' × {copies}' * (copies > 1)}"
            alike = Counter(map(_words, faces)).items()
            shows = ", ".join(words + f" ×{times}" * (times > 1) for words, times in alike)
            averages = listed(_averages(faces), most=_AVERAGES)
            rows.append((name, shows + f". On average, {averages}" * bool(averages)))
    if rows:
        yield Table("Faces", ("Name", "Shows"), tuple(rows))


def _words(face: Entry) -> str:
    said = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    said = {key: value for key, value in said.items() if key not in _LOOKS} or said
    numbered = (f"{key} " * (key != "text" and number_of(value) is not None) for key, value in said.items())
    return (
        " ".join(f"{label}{value}" for label, value in zip(numbered, said.values(), strict=True)) or "blank"
    )


def _averages(faces: Sequence[Entry]) -> Iterator[str]:
    """A blank counts as none; but a number printed on only a few faces may be no amount."""
    for field in dict.fromkeys(key for face in faces for key in face):
        numbers = [n for face in faces if (n := number_of(face.get(field, ""))) is not None]
        if numbers and (field != "text" or 2 * len(numbers) >= len(faces)):
            yield f"{field} " * (field != "text") + decimal(float(sum(numbers) / len(faces)))


# --- What each deck is made of: its copies by field, and the spread of each number.

_NO_MAKEUP = {"id", "name", "count", "accept", "faces", "pin"}
_BARS = 16  # in one chart
_ENTRIES = 40  # in the chart of their copies
_FIELDS = 24  # charts for one deck
_FEW = 8  # entries, as one for each suit: a field may differ on them all, and yet be a category
_PROSE = 4  # a value with more spaces is a sentence
_LONGEST = 60  # characters of a label
_SERIAL = re.compile(r"(id|position|number|no\.?|index|code|#)$")
_COPIES = ("Copies",)


@dataclass(frozen=True)
class Makeup:
    title: str
    size: str
    notes: Sequence[str]  # on the fields that have no chart
    charts: Sequence[Chart]
    check: str  # one that holds today, as it would be typed


@dataclass(frozen=True)
class _Tally:
    """One field's values, in copies."""

    copies: Counter[str]  # by the value as it is first typed
    numbers: dict[str, Number]  # of those that are
    blanks: int
    mentions: int  # of a value by an entry


def makeups(game: Game, decks: Sequence[Deck]) -> Iterator[Makeup]:
    """Of each deck whose entries are pieces, as a score sheet's rows are not."""
    pieces = {piece.at: piece for deck in decks for piece in deck.pieces}
    titles = {deck.name: deck.title for deck in decks}
    for name, pile in piles_of(game.content, game.sources).items():
        live = [place for place, copies in enumerate(pile.copies) if copies]
        if not live or any(pile.entries[place].at not in pieces for place in live):
            continue
        charts, alike, varied, total = list[Chart](), list[str](), list[str](), sum(pile.copies)
        marked = Counter[str]()
        for field in _fields(pile, live) if len(live) > 1 else ():
            tally = _tally(pile, field, live)
            if len(tally.copies) == 1 and not tally.blanks:
                alike.append(f"{field} {quoted(next(iter(tally.copies)))}")
            elif len(tally.copies) == 1:
                marked[f"{field}: {next(iter(tally.copies))}"] = tally.copies.total()
            elif len(charts) < _FIELDS and (
                chart := _number_chart(field, tally) or _value_chart(field, tally)
            ):
                charts.append(chart)
            elif tally.copies:
                varied.append(field)
        charts += [Bars("On only some", _COPIES, tuple(_commonest(marked, _ENTRIES)), False)] * bool(marked)
        charts += _copies_chart(pile, live)
        charts += faces_table([(pile.copies[n], pile.entries[n], pieces[pile.entries[n].at]) for n in live])
        notes = [
            f"{lead} {listed(some)}."
            for lead, some in (("All have", alike), ("Not charted:", varied))
            if some
        ]
        size = f"{total:,} in all" + (f", of {len(live):,} kinds" if total > len(live) > 1 else "")
        check = f"{{name: deck size, deck: {yaml_text(name)}, count: {total}}}"
        yield Makeup(titles.get(name) or name.capitalize(), size, notes, charts, check)


def _fields(pile: Pile, live: list[int]) -> Iterator[str]:
    """Each once, though it has two spellings, or is a column that plays another field."""
    seen = set(_NO_MAKEUP)
    firsts = {key: pile.entries[place] for place in live[::-1] for key in pile.entries[place]}
    for field in (field for field in pile.fields.names if field in firsts):
        entry = firsts[field]
        if not seen & {field_name(key) for key in entry if entry.where(key) == entry.where(field)}:
            yield field
        seen.add(field_name(field))


def _tally(pile: Pile, field: str, live: list[int]) -> _Tally:
    values, firsts, copies = pile.fields.values(field), dict[str, Any](), Counter[str]()
    mentions = blanks = 0
    for place in live:
        # A mapping such as {wood: 2} counts by its keys.
        items = (item for value in values[place] for item in (value if _is_of_amounts(value) else [value]))
        own = {str(firsts.setdefault(key, item)): 0 for item in items if (key := comparable(item))}
        copies.update(dict.fromkeys(own, pile.copies[place]))
        mentions, blanks = mentions + len(own), blanks + pile.copies[place] * (not own)
    numbers = {str(value): number for value in firsts.values() if (number := number_of(value)) is not None}
    return _Tally(copies, numbers, blanks, mentions)


def _is_of_amounts(value: Any) -> bool:
    return isinstance(value, dict) and all(number_of(each) is not None for each in value.values())


def _value_chart(field: str, tally: _Tally) -> Bars | None:
    """None for prose, and for a field that is different on nearly every entry."""
    copies = tally.copies
    is_prose = 2 * sum(value.count(" ") > _PROSE or "\n" in value for value in copies) > len(copies)
    is_varied = len(copies) > _BARS and 2 * len(copies) > tally.mentions
    is_own = len(copies) == tally.mentions and (len(copies) > _FEW or len(copies) == copies.total() > 2)
    if not copies or is_prose or is_varied or is_own:
        return None
    most = max(copies.values())
    tops = [quoted(value) for value, number in copies.items() if number == most]
    verdict = f"the commonest {'is' if len(tops) == 1 else 'are'} {listed(tops, most=4)}"
    conclusion = f"{len(copies):,} values; {'all are as common' if len(tops) == len(copies) else verdict}."
    return Bars(
        field, _COPIES, tuple(_commonest(copies, _BARS)), False, conclusion=conclusion + _blanks(tally)
    )


def _number_chart(field: str, tally: _Tally) -> Bars | None:
    """None unless most of its values are numbers."""
    spread, rest = Counter[Number](), Counter(tally.copies)
    for text, number in tally.numbers.items():
        spread[number] += rest.pop(text)
    is_serial = len(spread) == tally.mentions > _BARS and _SERIAL.search(field_name(field))
    if spread.total() <= rest.total() or is_serial:
        return None
    numbers, total = sorted(spread), sum(number * count for number, count in spread.items())
    middle = numbers[bisect_right(list(accumulate(spread[n] for n in numbers)), (spread.total() - 1) // 2)]
    conclusion = (
        f"From {shown(numbers[0])} to {shown(numbers[-1])}, with {shown(middle)} in the middle. "
        f"The average{f' of the {spread.total():,} with a number' * bool(rest or tally.blanks)} is "
        f"{decimal(float(total / spread.total()))}, and the total {shown(total)}."
    )
    bars = (*_spread(spread), *_commonest(rest, 4))
    return Bars(field, _COPIES, bars, False, conclusion=conclusion + _blanks(tally))


def _blanks(tally: _Tally) -> str:
    """In words: as a bar they would often dwarf the rest."""
    return f" It is blank on {tally.blanks:,}." * bool(tally.blanks)


def _commonest(copies: Counter[str], most: int) -> list[Bar]:
    ranked = copies.most_common()
    named, rest = (ranked, []) if len(ranked) <= most else (ranked[: most - 1], ranked[most - 1 :])
    others = [Bar(f"({len(rest):,} others)", (sum(number for _, number in rest),))] * bool(rest)
    return [*(Bar(shortened(name, _LONGEST), (number,)) for name, number in named), *others]


def _spread(copies: Counter[Number]) -> list[Bar]:
    """In order. Between whole numbers the gaps show, as a hole in a cost curve should."""
    least, most, whole = min(copies), max(copies), all(number % 1 == 0 for number in copies)
    if whole and most - least < _BARS:
        return [Bar(shown(number), (copies[number],)) for number in range(int(least), int(most) + 1)]
    if len(copies) <= _BARS:
        return [Bar(shown(number), (copies[number],)) for number in sorted(copies)]
    step, bins = axis_for([float(most - least)], whole=whole, gaps=_BARS - 4).step, Counter[int]()
    for number, count in copies.items():
        bins[int(round(number / step, 9) // 1)] += count

    def label(low: float) -> str:
        return f"{low:,.10g} to " + (f"{low + step - 1:,.10g}" if whole else f"under {low + step:,.10g}")

    return [Bar(label(n * step), (bins[n],)) for n in range(min(bins), max(bins) + 1)]


def _copies_chart(pile: Pile, live: list[int]) -> Iterator[Bars]:
    """Only where entries differ in that; and of many, how many have each number of copies."""
    kinds = Counter(pile.copies[place] for place in live)
    if len(kinds) > 1 and len(live) <= _ENTRIES:
        named = Counter[str]()
        for place in live:
            named[pile.names[place]] += pile.copies[place]
        yield Bars("Copies of each", _COPIES, tuple(_commonest(named, _ENTRIES)), False, deck=pile.name)
    elif len(kinds) > 1:
        spread = _spread(Counter[Number](kinds))
        yield Bars("Copies of each", ("Kinds with that many",), tuple(spread), False)
