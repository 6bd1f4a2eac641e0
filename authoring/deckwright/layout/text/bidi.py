"""Unicode's bidirectional algorithm (UAX #9), which orders text that mixes the two directions.

Shaping needs each character's level. No library that we can install everywhere gives that soundly:
python-bidi has only reordered text, icu4py doesn't wrap this part of ICU, and fpdf2 overflows the stack on a
long run of punctuation. Comments give the standard's names for its rules.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

_MAX_LEVEL, _MAX_OPEN_BRACKETS = 125, 63
_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_REMOVED = (*_EMBEDDINGS, "PDF", "BN")
# One letter for each class, so that rules can be regular expressions. All the others are neutral, "n".
_LETTERS = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ",", "NSM": "m"}


def resolve_levels(text: str, rtl: bool) -> list[int]:
    """Return the embedding level of each character of one paragraph. Odd levels run right to left."""
    base = 1 if rtl else 0
    classes = list(map(_classify, text))
    isolate_ends = _match_isolates(classes)
    embedded, letters = _apply_explicit_codes(classes, base)
    kept = [place for place, kind in enumerate(classes) if kind not in _REMOVED]  # X9
    resolved: dict[int, int] = {}
    for places, before, after in _list_sequences(kept, embedded, isolate_ends, base):
        level = embedded[places[0]]
        own = "".join([letters[place] for place in places])
        # The directions before and after the sequence stand at its ends, so that no rule has edge cases.
        kinds = _resolve_weak(_to_direction(max(level, before)) + own + _to_direction(max(level, after)))
        kinds = _resolve_brackets(kinds, own, [text[place] for place in places], _to_direction(level))
        kinds = _resolve_neutrals(kinds, _to_direction(level))
        rise = {"L": 1, "R": 0, "1": 1, "2": 1} if level % 2 else {"L": 0, "R": 1, "1": 2, "2": 2}  # I1, I2
        resolved |= {place: level + rise[kind] for place, kind in zip(places, kinds[1:-1], strict=True)}
    levels = [base]
    for place in range(len(text)):  # a removed character is shaped with the one before it
        levels.append(resolved.get(place, levels[-1]))
    return levels[1:]


def reorder(items: Sequence[T], levels: Sequence[int]) -> list[T]:
    """Return one line's items from left to right, given them and their levels in reading order (L2)."""
    order = list(range(len(items)))
    for level in range(max(levels), 0, -1):
        runs = groupby(order, lambda place: levels[place] >= level)  # noqa: B023 (used at once)
        order = [place for deeper, run in runs for place in list(run)[:: -1 if deeper else 1]]
    return [items[place] for place in order]


def _to_direction(level: int) -> str:
    return "R" if level % 2 else "L"


@lru_cache(maxsize=2**14)
def _classify(character: str) -> str:
    if kind := unicodedata.bidirectional(character):
        return kind
    import regex  # slow to import, but it knows the characters that are newer than Python's tables

    return next((kind for kind in (*_LETTERS, "BN") if regex.match(rf"\p{{bc={kind}}}", character)), "ON")


def _match_isolates(classes: list[str]) -> dict[int, int | None]:
    """Return where each isolate is closed (BD9). An FSI becomes LRI or RLI, by its first letter (X5c)."""
    ends: dict[int, int | None] = {}
    opened = []
    for place, kind in enumerate(classes):
        if kind in _ISOLATES:
            opened.append(place)
            ends[place] = None
        elif opened and kind == "PDI":
            ends[opened.pop()] = place
        elif opened and kind in ("L", "R", "AL") and classes[opened[-1]] == "FSI":
            classes[opened[-1]] = "LRI" if kind == "L" else "RLI"
    return ends


def _apply_explicit_codes(classes: list[str], base: int) -> tuple[list[int], list[str]]:
    """Return each character's level and class letter, after embeddings, overrides and isolates (X1 to X8)."""
    stack = [(base, "", "")]  # a level, its override, and the class that opened it
    extra_isolates = extra_embeddings = 0  # those opened past the deepest level
    levels, letters = [], []
    for kind in classes:
        if kind == "PDI" and extra_isolates:
            extra_isolates -= 1
        elif kind == "PDI" and any(opener in _ISOLATES for _, _, opener in reversed(stack)):
            extra_embeddings = 0
            while stack.pop()[2] not in _ISOLATES:
                pass
        elif kind == "PDF" and not extra_isolates:
            if extra_embeddings:
                extra_embeddings -= 1
            elif stack[-1][2] in _EMBEDDINGS:
                stack.pop()
        level, override, _ = stack[-1]
        levels.append(level)
        letters.append(override or _LETTERS.get(kind, "n"))
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            direction = "R" if kind[0] == "R" else "L"
            level += 2 if _to_direction(level) == direction else 1
            if level <= _MAX_LEVEL and not (extra_isolates or extra_embeddings):
                stack.append((level, direction if kind in ("LRO", "RLO") else "", kind))
            elif kind in _ISOLATES:
                extra_isolates += 1
            elif not extra_isolates:
                extra_embeddings += 1
    return levels, letters


def _list_sequences(
    kept: list[int], levels: list[int], isolate_ends: dict[int, int | None], base: int
) -> Iterator[tuple[list[int], int, int]]:
    """Yield each run of one level, continued across isolates, with the levels before and after it (X10)."""
    runs = [list(run) for _, run in groupby(kept, levels.__getitem__)]
    around = [base, *(levels[run[0]] for run in runs), base]
    run_starts = {run[0] for run in runs}
    suspended: dict[int, tuple[list[int], int]] = {}  # by the place where each goes on
    for number, run in enumerate(runs):
        places, before = suspended.pop(run[0], ([], around[number]))
        places += run
        if (end := isolate_ends.get(run[-1])) is not None and end in run_starts:
            suspended[end] = places, before
        else:
            yield places, before, base if run[-1] in isolate_ends else around[number + 2]


def _resolve_weak(kinds: str) -> str:
    """Resolve marks, numbers and the signs beside numbers."""
    kinds = re.sub("(.)m+", lambda run: run[1] * len(run[0]), kinds)  # W1
    kinds = re.sub("A[^LRA]*", lambda run: run[0].replace("1", "2"), kinds).replace("A", "R")  # W2, W3
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))  # W4
    kinds = re.sub("[%1]+", lambda run: "1" * len(run[0]) if "1" in run[0] else run[0], kinds)  # W5
    kinds = re.sub("[+%,]", "n", kinds)  # W6
    return re.sub("L[^LR]*", lambda run: run[0].replace("1", "L"), kinds)  # W7


def _resolve_brackets(kinds: str, original: str, text: list[str], direction: str) -> str:
    """Give both brackets of each pair one direction, by what is within and before them (N0)."""
    result = list(kinds)
    for start, end in _pair_brackets(text, original):
        within = {"L" if kind == "L" else "R" for kind in result[start + 1 : end] if kind != "n"}
        if not within:
            continue
        before = next(result[place] for place in range(start - 1, -1, -1) if result[place] != "n")
        chosen = direction if direction in within else "L" if before == "L" else "R"
        for place in (start, end):
            result[place] = chosen
            while original[place : place + 1] == "m":  # marks follow their bracket
                place += 1
                result[place] = chosen
    return "".join(result)


def _pair_brackets(text: list[str], letters: str) -> list[tuple[int, int]]:
    """Return the places of each pair of brackets, in order, and counted from 1 (BD16)."""
    from fontTools.unicodedata import mirrored

    pairs, closers, starts = [], list[str](), list[int]()
    for place, (character, letter) in enumerate(zip(text, letters, strict=True), 1):
        if letter != "n" or not (mirror := mirrored(ord(character))):
            continue
        if (category := unicodedata.category(character)) == "Ps":
            if len(closers) == _MAX_OPEN_BRACKETS:
                return []
            closers.append(unicodedata.normalize("NFD", chr(mirror)))
            starts.append(place)
        elif category == "Pe" and (closer := unicodedata.normalize("NFD", character)) in closers:
            while closers.pop() != closer:
                starts.pop()
            pairs.append((starts.pop(), place))
    return sorted(pairs)


def _resolve_neutrals(kinds: str, direction: str) -> str:
    """Give neutrals their neighbours' direction if those agree (N1), or else the embedding's (N2)."""

    def resolve(run: re.Match[str]) -> str:
        before, after = ("L" if kinds[place] == "L" else "R" for place in (run.start() - 1, run.end()))
        return (before if before == after else direction) * len(run[0])

    return re.sub("n+", resolve, kinds)
