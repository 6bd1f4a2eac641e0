"""Lines of game.yaml for a remedy to give, ready to be pasted."""

import difflib
import heapq
import json
import os
import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice

# --- Small helpers for putting users' text into messages and names.

_UNSAFE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
MOST_CHOICES = 2_000  # compared for one suggestion, so that a huge list costs no more
_MOST_ALIGNED = 50  # of those; lining two texts up is far slower than counting the letters that they share
_MOST_DIGITS = 6  # of a percentage
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")


def printable(text: str) -> str:
    """One line that can't move a terminal's cursor or reorder the text around it."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(value: object, most: int = 50) -> str:
    return f'"{printable(shortened(str(value), most))}"'


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {choice.lower(): choice for choice in islice(choices, MOST_CHOICES)}
    word, likely = word.lower()[:80], [choice for choice in by_lower if len(choice) <= 400]
    if len(likely) > _MOST_ALIGNED:
        matcher = difflib.SequenceMatcher(b=word)

        def shared(choice: str) -> float:
            matcher.set_seq1(choice)
            return matcher.quick_ratio()

        likely = heapq.nlargest(_MOST_ALIGNED, likely, key=shared)
    found = difflib.get_close_matches(word, likely, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """`Did you mean "points"? `, ready to lead a remedy; or nothing."""
    found = closest(word, choices)
    return f"Did you mean {quoted(found)}? " if found else ""


def listed(items: Iterable[object], last: str = "and", most: int = 20) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more"]
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def choose_from(word: str, choices: Collection[str]) -> str:
    """The remedy for a word that is none of the choices."""
    return f"{suggestion(word, choices)}Use {listed(choices, 'or')}."


def capital(text: str) -> str:
    """With only its first letter changed, since the rest may be a designer's."""
    return text[:1].upper() + text[1:]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float, limit: float | None = None) -> str:
    """A share that is never rounded to a false 0% or 100%, nor onto or past a `limit` that it misses."""
    if 0 < share < 0.001 and not (limit and limit < 0.001):
        return "under 0.1%"
    if 0.999 < share < 1 and not (limit and 0.999 < limit < 1):
        return "over 99.9%"
    digits = 1 if 0 < share < 0.1 or 0.99 < share < 1 else 0
    while limit is not None and digits < _MOST_DIGITS and (shown := round(share, digits + 2)) != share:
        if 0 < shown < 1 and (shown - limit) * (share - limit) > 0:
            break
        digits += 1
    return f"{share:.{digits}%}"


def decimal(number: float, places: int = 2) -> str:
    """Never a false -0.00."""
    return f"{round(number, places) + 0.0:,.{places}f}"


def shell_word(text: str) -> str:
    """As it must be typed in a command."""
    return printable(f'"{text}"' if os.name == "nt" else shlex.quote(text))


def slug(text: str) -> str:
    """A file name that is safe on any system. Different texts may share one."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = re.sub("[^a-z0-9]+", "-", letters)[:48].strip("-") or "x"
    return f"{name}-x" if _WINDOWS_DEVICE.fullmatch(name) else name


def field_name(heading: str) -> str:
    """How a field's name compares: `Hit Points` is `hit_points`."""
    return "_".join(heading.casefold().replace("-", " ").split())


# --- Lines of game.yaml for a remedy to give, ready to be pasted.

_COPIES = re.compile(
    r"((card|deck|print)_?)?((#|no\.?|num|number)_?(of_?)?)?(qty|qnty|quantity|copies|amount|count)\.?(_in_deck)?"
    r"|(#|no\.?|num|number)_?(of_?cards|cards|in_?deck)|duplicat(es|ion)|how_many"
    r"|anzahl|aantal|antal|cantidad|copias|quantité|qté|quantità|quantidade"
)


def means_copies(heading: str) -> bool:
    """Whether designers, or other tools, give this name to the number of copies."""
    return bool(_COPIES.fullmatch(field_name(heading)))


def yaml_text(text: str) -> str:
    """In quotes where YAML needs them."""
    return printable(text if re.fullmatch(r"[\w.][\w ./-]*", text) else json.dumps(text, ensure_ascii=False))


def deck_line(deck: str, key: str, value: str) -> str:
    return f"`{key}: {value}` under decks.{deck} in game.yaml"


def column_line(deck: str, field: str, column: str) -> str:
    return deck_line(deck, "columns", f"{{{yaml_text(field)}: {yaml_text(column)}}}")
