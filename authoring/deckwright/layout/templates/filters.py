"""Our own template filters, and safer forms of Jinja's that could otherwise build huge values.

Each function is named after its filter, and templates can use the names of its parameters.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from typing import Any

from jinja2 import Undefined

from deckwright.core import limits
from deckwright.core.cells import read_cell, to_exact, to_int_or_float
from deckwright.core.errors import Mistake
from deckwright.core.wording import counted, did_you_mean, quoted
from deckwright.formats.markup import escape_markup
from deckwright.layout.colours import format_colour, measure_lightness, mix_colours, parse_colour
from deckwright.layout.shapes import BLACK, WHITE
from deckwright.layout.templates import origins
from deckwright.layout.templates.fields import CellText, to_number
from deckwright.layout.templates.origins import inherit_origins, strip_origins
from deckwright.words.language import Language

PALETTE: ContextVar[Mapping[str, str]] = ContextVar("palette")  # the colours of the game being drawn
LANGUAGE: ContextVar[Language] = ContextVar("language")  # and its language
_HUGE = 10**limits.TEMPLATE_DIGITS
_CONVERSION = re.compile(r"(%%|%[-+ 0]?[0-9]{0,2}(?:\.[0-9]{1,2})?[sdfgxX])")


def explain_too_long() -> Mistake:
    """Return the mistake for a value that is too large."""
    message = f"a template makes a value of over {limits.TEMPLATE_OUTPUT:,} characters, or a huge number"
    return Mistake("limit", message, "Make it smaller.")


def check_number(number: float) -> None:
    """Refuse a number that is huge, infinite or NaN."""
    if not abs(number) < (_HUGE if isinstance(number, int) else math.inf):  # NaN is below nothing
        raise explain_too_long()


def text_of(value: Any) -> str:
    """Return a value as it is printed. One that has no sensible printed form is a mistake."""
    if value is None or type(value) is Undefined:  # the second, from an inline `if` with no `else`
        return ""
    if isinstance(value, int | float):
        check_number(value)
    if isinstance(value, CellText):
        return value.to_printed()
    if isinstance(value, str) and (value or isinstance(value, origins.TracedCell)):
        return value
    if isinstance(value, str | int | float | Undefined):
        return str(inherit_origins(strip_origins(str(value)), value))
    if isinstance(value, list | tuple | range):
        remedy = 'Add | join(", "), or repeat over it.'
        raise Mistake("template-error", "a list can't be printed as it is", remedy)
    if isinstance(value, dict):
        remedy = 'Name one of its keys. A field called game, colours, labels or card is card["game"].'
        raise Mistake("template-error", "a set of keys can't be printed as it is", remedy)
    raise Mistake("template-error", "this value can't be printed", "Print text or a number.")


def _join(items: Iterable[Any], between: Any = "") -> str:
    parts = [text_of(item) for item in items]
    if len(parts) * len(text_of(between)) > limits.TEMPLATE_OUTPUT:
        raise explain_too_long()
    between = text_of(between)
    return origins.join_traced([text for part in parts for text in (between, part)][1:])


def _replace(text: Any, old: Any, new: Any) -> str:
    whole, old, new = text_of(text), text_of(old), text_of(new)
    if whole.count(old) * len(new) > limits.TEMPLATE_OUTPUT:
        raise explain_too_long()
    sources = (whole, new) if old in whole else (whole,)
    result = str(inherit_origins(whole.replace(old, new), *sources))
    if not (old and any(map(origins.get_looks, sources))):
        return result
    joined = _join(inherit_origins(whole.split(old), whole), new)  # each part keeps its styles
    return origins.make_formatted(result, result, origins.get_looks(joined))


def _format(pattern: Any, *values: Any) -> str:
    """Format with %, but only plain conversions: the others write Python's own forms, or pad to any width."""
    pattern = text_of(pattern)
    parts = _CONVERSION.split(pattern)
    if "%" in "".join(parts[::2]):
        remedy = "Use such as %s, %02d or %.1f, with widths under 100; %% prints a percent sign."
        raise Mistake("template-error", f"{quoted(pattern)} is not a format", remedy)
    if len(values) != sum(part != "%%" for part in parts[1::2]):
        raise TypeError(f"{quoted(pattern)} doesn't take {counted(len(values), 'value')}")
    texts, waiting = [], iter(values)
    for place, part in enumerate(parts):
        if place % 2 == 0 or part == "%%":
            texts.append(inherit_origins(part[:1] if place % 2 else part, pattern))
        else:
            value = text_of(next(waiting)) if part.endswith("s") else _read_number(next(waiting))
            texts.append(inherit_origins(strip_origins(part % value), value))
    return origins.join_traced(texts)


def _fill(label: str, **values: Any) -> str:
    """Put values into a label's {blanks}."""

    def value(blank: str) -> str:
        if blank not in values:
            remedy = f"{did_you_mean(blank, values)}This label's blanks are: {', '.join(values)}."
            message = f"the label {quoted(label)} has no blank {quoted('{' + blank + '}')}"
            raise Mistake("template-error", message, remedy, label)
        return text_of(values[blank])

    longest = max((len(text_of(each)) for each in values.values()), default=0)
    if label.count("{") * longest > 10 * limits.TEMPLATE_OUTPUT:
        raise explain_too_long()
    parts = re.split(r"\{(\w+)\}", label)
    texts = (value(part) if n % 2 else inherit_origins(part, label) for n, part in enumerate(parts))
    return origins.join_traced(texts)


def is_missing(value: Any) -> bool:
    """Say whether there is no such value. A table can't leave a field out, so its blank cell is none too."""
    return isinstance(value, Undefined) or (isinstance(value, CellText) and value.is_missing)


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    return default_value if is_missing(value) or (boolean and not value) else value


def _to_text(value: Any) -> str:
    """Return a value as text that + joins, even if it looks like a number."""
    return origins.join_traced([text_of(value)])


def _read_number(value: Any, default: Any = None) -> float:
    """Return the value as a number. Unlike Jinja's filters, it doesn't quietly turn a word into 0."""
    is_word = isinstance(value, str) and read_cell(value).number is None and not read_cell(value).is_ambiguous
    if (is_word or value is None) and default is not None:
        value = default
    number: float = inherit_origins(to_number(value), value)
    return number


def _read_float(value: Any, default: Any = None) -> float:
    """Return the value as a number. A layout that asks for a float says that 1.250 has decimals."""
    has_decimals = isinstance(value, str) and "." in value and read_cell(value).is_ambiguous
    return to_int_or_float(float(value) if has_decimals else _read_number(value, default))


def _sum(items: Iterable[Any]) -> float:
    """Add numbers up. As in a check or a spreadsheet, a blank among them adds nothing."""
    filled = (item for item in items if item is not None and not read_cell(item).is_blank)
    return to_int_or_float(sum(to_exact(to_number(item)) for item in filled))


def _round(value: Any, digits: int = 0, method: str = "common") -> float:
    """Round a number. Halves go away from 0, as people round them."""
    ways: dict[str, Callable[[Fraction], int]] = {
        "common": lambda n: math.floor(abs(n) + Fraction(1, 2)) * (-1 if n < 0 else 1),
        "ceil": math.ceil,
        "floor": math.floor,
    }
    if method not in ways:
        raise Mistake("template-error", f"round has no method {quoted(method)}", "Use common, ceil or floor.")
    scale = Fraction(10) ** max(-12, min(12, to_number(digits, whole=True)))
    rounded = ways[method](to_exact(to_number(value)) * scale) / scale
    return float(rounded) if scale > 1 else int(rounded)


def _truncate(value: Any, most: int) -> str:
    text, most = text_of(value), to_number(most, whole=True)
    return text if len(text) <= most else origins.join_traced([text[: max(0, most - 1)], "…"])


def _tint(value: Any, share: float) -> str:
    """Move a colour towards white, or with a negative share towards black."""
    start, share = parse_colour(text_of(value), PALETTE.get()) or WHITE, to_number(share)
    return format_colour(mix_colours(start, WHITE if share > 0 else BLACK, min(1, abs(share))))


def _contrast(value: Any, dark: str = "#000") -> str:
    """Return a colour that can be read on this one."""
    return dark if measure_lightness(parse_colour(text_of(value), PALETTE.get()) or WHITE) > 0.58 else "#fff"


def _upper(value: Any) -> str:
    text = text_of(value)
    return (text.replace("i", "İ") if LANGUAGE.get().dotted_i else text).upper()


def _lower(value: Any) -> str:
    text = text_of(value)
    return (text.replace("İ", "i").replace("I", "ı") if LANGUAGE.get().dotted_i else text).lower()


FILTERS: dict[str, Callable[..., Any]] = {
    "join": _join,
    "upper": _upper,
    "lower": _lower,
    "replace": _replace,
    "format": _format,
    "fill": _fill,
    "default": _default,
    "d": _default,
    "abs": lambda value: to_int_or_float(abs(to_number(value))),
    "int": lambda value, default=None: int(_read_number(value, default)),
    "float": _read_float,
    "sum": _sum,
    "string": _to_text,
    "round": _round,
    "text": _to_text,
    "truncate": _truncate,
    "literal": lambda text: escape_markup(text_of(text)),
    "only_icons": lambda text: escape_markup(text_of(text), icons=True),
    "tint": _tint,
    "contrast": _contrast,
}
