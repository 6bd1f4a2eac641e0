"""A filter maps fields to a value, a list of values, or {min, max}. It keeps the entries that meet them all.

Entries may be typed, or still text.
"""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import field_name, listed, quoted, suggestion

Entry = Mapping[str, Any]
_Verdict = tuple[set[int], dict[int, str]]  # the entries that meet a condition, and those that are unsure
_WHOLE = re.compile(r"(-?[0-9]+)[.,]00?")
_NUMBER = re.compile(
    r"[+-]?(?![1-9][0-9]{0,2}\.[0-9]{2}0$)(?:[0-9]+(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?"
)
_BETWEEN = re.compile(r" ?(?:[,;|/](?![0-9])|\.$) ?")
_BLANKS = ("null", "~")
_LONGEST = 200  # normalising a longer text can be slow
_MOST_DOUBTS = 10  # of one list, since each suggestion takes a search


def matching(where: Map, entries: Sequence[Entry], defaults: Entry, findings: list[Finding]) -> list[int]:
    """The places of the entries that it keeps. `defaults` stand in for blanks.

    A field that no entry has is an error, and a value that none has is a warning.
    """
    fields = dict.fromkeys(key for entry in (*entries, defaults) for key in entry)
    spellings: dict[str, list[str]] = {}
    for key in fields:
        spellings.setdefault(field_name(key), []).append(key)
    kept, unsure = set(range(len(entries))), dict[str, dict[int, str]]()
    for field, wanted in where.items():
        keys = sorted(spellings.get(field_name(field), ()), key=field.__ne__)
        if not keys:
            remedy = f"{suggestion(field, fields)}The fields are {listed(map(quoted, fields))}."
            message = f"no entry has the field {quoted(field)}"
            findings.append(error("unknown-key", where.where_key(field), message, remedy))
            return []
        default = next((defaults[key] for key in keys if key in defaults), "")
        values = [_values(entry, keys, default) for entry in entries]
        if isinstance(wanted, Map):
            met, unsure[field] = _in_range(wanted, values)
        else:
            met, unsure[field] = _among(field, wanted, where.where(field), values, findings)
        kept &= met | unsure[field].keys()
    for field, texts in unsure.items():
        if lost := sorted(kept & texts.keys()):
            shown = listed(dict.fromkeys(quoted(texts[place]) for place in lost), "or", most=5)
            ranged = isinstance(where[field], Map)
            why = "isn't a plain number" if ranged else "isn't quite what is asked for"
            message = f"entries are left out whose {quoted(field)} {why}: {shown}"
            remedy = f"To keep them, list the values as they are typed{', in place of min and max' * ranged}."
            findings.append(warning("unused-setting", where.where(field), message, remedy))
    return sorted(kept.difference(*unsure.values()))


def some_matching(
    where: Map, entries: Sequence[Entry], defaults: Entry, findings: list[Finding]
) -> list[int]:
    """As `matching`, but to keep none is an error."""
    found: list[Finding] = []
    kept = matching(where, entries, defaults, found)
    if not kept and not has_errors(found):
        message = f"none of the {len(entries):,} entries meets this filter"
        found = [replace(each, severity="error", code="bad-value") for each in found] or [
            error("bad-value", where.at, message, "Loosen it. An entry must meet all of its conditions.")
        ]
    findings += found
    return kept


def _values(entry: Entry, keys: list[str], default: Any) -> list[str]:
    """A field that holds a list has each of its items."""
    value = next((entry[key] for key in keys if key in entry), None)
    items = value if isinstance(value, list) else [value]
    # A workbook's cell counts as the number that it holds, and as its text too.
    items = [*items, *(held for item in items if (held := getattr(item, "number", None)) is not None)]
    return [str(item) for item in items if item not in (None, "")] or [str(default)]


def _tidy(value: object) -> str:
    text = str(value)
    if not text.isascii() and len(text) < _LONGEST:
        text = unicodedata.normalize("NFKC", text).replace("−", "-")  # full-width letters and digits
    return " ".join(text.casefold().split())


def _comparable(value: object) -> str:
    text = _tidy(value)
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else "" if text in _BLANKS else text


def _among(
    field: str, wanted: Any, at: Location, values: list[list[str]], findings: list[Finding]
) -> _Verdict:
    """`Action, Attack` in one cell is unsure, since only a schema can say that it is a list."""
    choices = list(zip(wanted, wanted.places, strict=True)) if isinstance(wanted, Seq) else [(wanted, at)]
    seen = {text: _comparable(text) for text in dict.fromkeys(text for texts in values for text in texts)}
    had, asked = set(seen.values()), {_comparable(choice) for choice, _ in choices}
    absent = [(choice, place) for choice, place in choices if _comparable(choice) not in had]
    for choice, place in absent[:_MOST_DOUBTS]:
        message = f"no entry has {quoted(choice) if choice != '' else 'a blank'} as its {quoted(field)}"
        remedy = f"{suggestion(str(choice), seen)}They have {listed(map(quoted, seen), most=10)}."
        findings.append(warning("unused-setting", place, message, remedy))
    met = {place for place, texts in enumerate(values) if any(seen[text] in asked for text in texts)}
    near = {text for text, tidy in seen.items() if asked.intersection(filter(None, _BETWEEN.split(tidy)))}
    return met, {
        place: texts[0] for place, texts in enumerate(values) if texts[0] in near and place not in met
    }


def _in_range(bounds: Map, values: list[list[str]]) -> _Verdict:
    """`$2`, `3+` and `1.200` are unsure. Text with no digit is simply out."""
    least, most = bounds.get("min", -math.inf), bounds.get("max", math.inf)
    met, unsure = set(), {}
    for place, texts in enumerate(values):
        numbers = [float(text.replace(",", ".")) for text in map(_tidy, texts) if _NUMBER.fullmatch(text)]
        if any(least <= number <= most for number in numbers):
            met.add(place)
        elif not numbers and re.search(r"\d", texts[0]):
            unsure[place] = texts[0]
    return met, unsure
