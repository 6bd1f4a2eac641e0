"""Format text and numbers for messages, suggest what a typo meant, and compare or make names."""

import difflib
import heapq
import json
import os
import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice

# Control characters, and those that change the direction of text.
_UNSAFE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
MOST_CHOICES = 2_000  # compared for one suggestion, so that a huge list costs no more
_MOST_ALIGNED = 50  # of those; lining two texts up is far slower than counting the letters that they share
_MOST_DECIMALS = 6  # of a percentage
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")
# What designers and other tools call the number of copies. "Amount" and "Number" have other meanings too.
COUNT_WORDS = frozenset(
    {"count", "qty", "qnt", "qnty", "cnt", "quantity", "copies", "duplicates", "anzahl", "stückzahl"}
    | {"aantal", "antal", "antall", "cantidad", "copias", "cópias", "quantité", "quantite", "qté"}
    | {"exemplaires", "quantità", "quantidade", "ilość", "počet", "количество", "枚数", "数量"}
)
_COUNT_HEADING = re.compile(
    rf"(card|deck|print)?(#|no|num|number|nb)?(of)?({'|'.join(sorted(COUNT_WORDS))})((in|per)deck|toprint)?"
    r"|(#|no|num|number|amount)(of)?(cards|indeck|toprint)|duplication|howmany"
)


def printable(text: str) -> str:
    """Escape a text into one line that can't move a terminal's cursor or reorder the text around it."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shorten(text: str, most: int) -> str:
    """Cut a text to at most `most` characters, ending in … if any were dropped."""
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(value: object, most: int = 50) -> str:
    """Put a user's value in double quotes for a message, shortened and safe to print."""
    return f'"{printable(shorten(str(value), most))}"'


def find_closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that is spelt most like the word, if its likeness, from 0 to 1, reaches `cutoff`."""
    by_lower = {choice.lower(): choice for choice in islice(choices, MOST_CHOICES)}
    word = word.lower()[:80]
    likely = [choice for choice in by_lower if len(choice) <= 400]
    if len(likely) > _MOST_ALIGNED:
        matcher = difflib.SequenceMatcher(b=word)

        def shared_letters(choice: str) -> float:
            matcher.set_seq1(choice)
            return matcher.quick_ratio()

        likely = heapq.nlargest(_MOST_ALIGNED, likely, key=shared_letters)
    found = difflib.get_close_matches(word, likely, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return `Did you mean "points"? ` to begin a remedy, or nothing if no choice is close."""
    found = find_closest(word, choices)
    return f"Did you mean {quoted(found)}? " if found else ""


def listed(items: Iterable[object], last: str = "and", most: int = 20) -> str:
    """Join items as `a, b and c`. Past `most` of them, end with `and 5 more`."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more"]
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def suggest_choices(word: str, choices: Collection[str]) -> str:
    """Return the remedy for a word that is none of the choices: `Did you mean "red"? Use red or blue.`"""
    return f"{did_you_mean(word, choices)}Use {listed(choices, 'or')}."


def capitalise(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, leave the rest, which may be a designer's."""
    return text[:1].upper() + text[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """Return `1 card` or `1,200 cards`. Give `many` for an irregular plural."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float, limit: float | None = None) -> str:
    """Format 0.25 as `25%`. Never round to a false 0% or 100%, nor onto or past a `limit` that is missed."""
    if 0 < share < 0.001 and not (limit and limit < 0.001):
        return "under 0.1%"
    if 0.999 < share < 1 and not (limit and 0.999 < limit < 1):
        return "over 99.9%"
    digits = 1 if 0 < share < 0.1 or 0.99 < share < 1 else 0
    while limit is not None and digits < _MOST_DECIMALS and (shown := round(share, digits + 2)) != share:
        if 0 < shown < 1 and (shown - limit) * (share - limit) > 0:
            break
        digits += 1
    return f"{share:.{digits}%}"


def format_decimal(number: float, places: int = 2) -> str:
    """Format a number as `1,234.50`, and never as `-0.00`."""
    return f"{round(number, places) + 0.0:,.{places}f}"


def shell_quote(text: str) -> str:
    """Quote a text as it must be typed in a command on this system."""
    return printable(f'"{text}"' if os.name == "nt" else shlex.quote(text))


def slugify(text: str) -> str:
    """Return a file name that is safe on any system. Different texts may share one."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = re.sub("[^a-z0-9]+", "-", letters)[:48].strip("-") or "x"
    return f"{name}-x" if is_device_name(name) else name


def is_device_name(stem: str) -> bool:
    """Say whether Windows keeps this name, such as NUL, so that no file can have it."""
    return bool(_WINDOWS_DEVICE.fullmatch(stem.lower()))


def normalise_field(heading: str) -> str:
    """Return the form in which fields' names are compared: `Hit Points` becomes `hit_points`."""
    return "_".join(heading.casefold().replace("-", " ").split())


def is_count_heading(heading: str) -> bool:
    """Say whether designers, or other tools, give this name to the number of copies."""
    return bool(_COUNT_HEADING.fullmatch(re.sub(r"[_.:()?@]", "", normalise_field(heading))))


def yaml_quote(text: str) -> str:
    """Return a text ready to paste into YAML, in quotes if it needs them."""
    return printable(text if re.fullmatch(r"[\w.][\w ./-]*", text) else json.dumps(text, ensure_ascii=False))


def describe_deck_setting(deck: str, key: str, value: str) -> str:
    """Say, for a remedy, what to add to a deck's settings and where."""
    return f"`{key}: {value}` under decks.{deck} in game.yaml"


def describe_column_setting(deck: str, field: str, column: str) -> str:
    """Say, for a remedy, which setting makes a deck read `field` from `column`."""
    return describe_deck_setting(deck, "columns", f"{{{yaml_quote(field)}: {yaml_quote(column)}}}")
