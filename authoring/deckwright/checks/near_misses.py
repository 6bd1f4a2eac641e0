"""Find values that are nearly what a check asks for, so that it is never proved by leaving them out.

`Artifact Land`, `Lands` and `Lnad` are all near `Land`. Only the designer knows whether they count.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from deckwright.checks.conditions import Condition, read_condition, write_values
from deckwright.checks.model import Flaw, excerpt
from deckwright.checks.piles import Pile
from deckwright.core.cells import Cell
from deckwright.core.filters import Terms, apply_filter
from deckwright.core.located import Map, copy_with
from deckwright.core.wording import listed, normalise_field, quoted, yaml_quote

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s.,;:'’()|/—-]")
_NAMING_FIELD = re.compile(r"(.*_)?(id|name|title|key|version)|card")
_ACCENT_OR_PLURAL = re.compile("[\u0300-\u036f]|(?<=i)es?$|s$")
_SYNONYMS = {"yes": "true", "no": "false"}
_TICKS = ("x", "y", "✓", "✔")  # that a spreadsheet may have for true
_LONGEST_PHRASE = 4  # tokens
_SHORTEST_WORD = 4  # letters. In a shorter one any difference is meant, as in N and Ñ
_LONGEST_WORD = 30
_COMMON = 3  # entries: a word that so many have makes a lone one, a letter away, look like a slip
_MOST_NAMED = 4  # values, in one sentence


def is_naming_field(field: str) -> bool:
    """Say whether a field's values are names, so that `Skeleton Key` has nothing to do with `Key`."""
    return bool(_NAMING_FIELD.fullmatch(normalise_field(field)))


def pair_near_values(field: str, column: Iterable[Cell], asked: Sequence[Cell] = ()) -> dict[Cell, Cell]:
    """Map each cell to a value that it holds among other words, or is a slip for. The rarest come first.

    That value is one that is `asked` for, or without those, another in the column.
    """
    if is_naming_field(field):
        return {}
    cells = list(column)
    uses = Counter(cell.key for cell in cells)
    by_outline, by_slip = dict[str, Cell](), dict[str, Cell]()
    for value in asked or dict.fromkeys(cells):
        by_outline[_outline(tokens := _split(value))] = value
        by_slip |= dict.fromkeys(_list_slips(tokens), value)
        if uses[value.key] >= _COMMON:
            by_slip |= dict.fromkeys(_list_masks(tokens), value)
    if "true" in by_outline:
        by_slip |= dict.fromkeys(_TICKS, by_outline["true"])
    by_outline.pop("", None)
    pairs, initials = {}, {outline[0] for outline in by_outline}
    for cell in sorted(
        dict.fromkeys(cell for cell in cells if cell.number is None), key=lambda c: uses[c.key]
    ):
        whole = _outline(tokens := _split(cell))
        starts = (n for n, token in enumerate(tokens) if token[0] in initials or not token.isascii())
        phrases = (tokens[n : n + size] for n in starts for size in range(1, _LONGEST_PHRASE + 1))
        found = [
            *map(by_outline.get, [whole, *map(_outline, phrases), *_list_slips(tokens)]),
            *map(by_slip.get, [whole, *(_list_masks(tokens) if uses[cell.key] == 1 else ())]),
        ]
        if other := next((value for value in found if value and value.key != cell.key), None):
            pairs[cell] = other
    return pairs


def _split(cell: Cell) -> list[str]:
    """Return a cell's numbers, words and signs, and then its icons, with the number of any that isn't one."""
    tokens = _TOKEN.findall(cell.words)
    for name, times in sorted(cell.icons.items()):
        tokens += [name.casefold()] if times == 1 else [name.casefold(), f"×{times}"]
    return tokens


def _outline(tokens: list[str]) -> str:
    """Return what is left of a phrase without its spaces, its accents and an English plural."""
    text = "".join(tokens)
    if len(text := _SYNONYMS.get(text, text)) < _SHORTEST_WORD:
        return text
    letters = unicodedata.normalize("NFD", text[: 4 * _LONGEST_WORD])
    return _ACCENT_OR_PLURAL.sub("", letters[:-1] + "i" if letters.endswith("y") else letters)


def _get_word(tokens: list[str]) -> str:
    """Return the outline of a single word that is long enough to be mistyped, or else nothing."""
    word = _outline(tokens) if len(tokens) == 1 else ""
    return word if word.isalpha() and _SHORTEST_WORD <= len(word) <= _LONGEST_WORD else ""


def _list_slips(tokens: list[str]) -> list[str]:
    """List a word with two letters swapped, or with one left out. The first is seldom mistyped."""
    word = _get_word(tokens)
    slips = [word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, len(word) - 1)]
    if len(word) > _SHORTEST_WORD:
        slips += (word[:n] + word[n + 1 :] for n in range(1, len(word)))
    return [slip for slip in slips if slip != word]


def _list_masks(tokens: list[str]) -> list[str]:
    """List a word with each letter but its first hidden. Two that share a mask differ by one letter."""
    word = _get_word(tokens)
    return [f"{word[:n]}?{word[n + 1 :]}" for n in range(1, len(word))]


def find_near_misses(
    where: Map, field: str, pile: Pile, among: Sequence[int], kept: list[int], named: Container[str]
) -> Iterator[Flaw]:
    """Yield a flaw if one condition keeps or drops an entry by a value that the check only nearly names.

    The values whose keys are `named` elsewhere in the check are known to the designer.
    """
    condition, column = read_condition(where, field), pile.fields.read_cells(field)

    def list_cells(indices: Iterable[int]) -> list[tuple[int, Cell]]:
        return [(n, cell) for n in indices if pile.copies[n] for cell in column[n] if cell.key not in named]

    def list_dropped() -> list[tuple[int, Cell]]:
        """List the entries that are dropped only for lacking what this field is asked to be."""
        loosened = copy_with(where)
        del loosened[field]
        if condition.unwanted:
            loosened[field] = Map(where.at)
            loosened[field].put("not", where[field]["not"], where.at)
        return list_cells(sorted(set(apply_filter(loosened, pile.fields).kept).intersection(among) - {*kept}))

    for choices in filter(None, (condition.wanted, condition.unwanted)):
        if near := pair_near_values(field, (cell for n in among for cell in column[n]), choices):
            suspects = list_dropped() if choices is condition.wanted else list_cells(kept)
            if misses := [(index, cell, near[cell]) for index, cell in suspects if cell in near]:
                yield _report_near_misses(pile, field, misses, condition, choices is condition.unwanted)
    # {min: 0} is how to ask for every entry that has a number. A die may have a skull among its numbers.
    bounds = condition.bounds
    if bounds and (bounds.most is not None or (bounds.least or 0) > 0) and not pile.of_faces:
        words = [
            (n, cell) for n, cell in list_dropped() if not cell.is_blank and not re.search(r"\d", cell.key)
        ]
        if values := listed(dict.fromkeys(quoted(cell.text) for _, cell in words), "or", _MOST_NAMED):
            remedy = f"See {pile.cite(words[0][0], field)}. To count them, list all the values in place of "
            remedy += "min and max. To leave them out, list them under `not:` beside those."
            yield Flaw(f"it leaves out those whose {excerpt(field)} is no number: {values}", remedy)


def _report_near_misses(
    pile: Pile, field: str, misses: list[tuple[int, Cell, Cell]], condition: Condition, is_negated: bool
) -> Flaw:
    """Name the values that are near one choice, and give the condition for each way to settle it."""
    index, _, like = misses[0]
    choices = condition.unwanted if is_negated else condition.wanted
    cells = list(dict.fromkeys(cell for _, cell, other in misses if other == like))
    terms, key = Terms(choices), yaml_quote(field)
    unfound = [cell for cell in cells if not terms.count(cell)][:_MOST_NAMED]
    counting = write_values([*choices, *unfound])
    if len(unfound) < len(cells) or condition.is_within:
        counting = f"{{has: {counting}}}"
    if is_negated:
        counting = f"{{not: {counting}}}"
    remedy = f"See {pile.cite(index, field)}. If so, write `{key}: {counting}`."
    if len(cells) <= _MOST_NAMED and not is_negated:
        remedy += f" If not, write `{key}: {{has: {write_values(choices)}, not: {write_values(cells)}}}`."
    values = listed((quoted(cell.text) for cell in cells), "or", _MOST_NAMED)
    return Flaw(f"it can't tell whether {values} counts as {quoted(like.text)}", remedy)
