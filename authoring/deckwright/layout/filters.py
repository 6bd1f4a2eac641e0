"""Our own template filters, and safer forms of Jinja's that could otherwise build huge values."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import Undefined

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout.colours import colour, lightness, mixed, written
from deckwright.layout.shapes import BLACK, WHITE


def too_long() -> Mistake:
    message = f"a template makes a value of over {limits.TEMPLATE_OUTPUT:,} characters, or a huge number"
    return Mistake("limit", message, "Make it smaller.")


def text_of(value: Any) -> str:
    """A value as it is printed. What has no sensible printed form is a mistake."""
    if type(value) is Undefined:  # an inline `if` with no `else`
        return ""
    if isinstance(value, str | int | float | Undefined):
        return str(value)
    if isinstance(value, list | tuple | range):
        raise Mistake(
            "template-error", "a list can't be printed as it is", 'Add | join(", "), or repeat over it.'
        )
    if isinstance(value, dict):
        remedy = 'Name one of its keys. A field called game, colours, labels or card is card["game"].'
        raise Mistake("template-error", "a set of keys can't be printed as it is", remedy)
    if value is None:
        return ""
    raise Mistake("template-error", "this value can't be printed", "If it is a method, put () after it.")


def _join(items: Iterable[Any], between: str = "") -> str:
    parts = [text_of(item) for item in items]
    if len(parts) * len(between) > limits.TEMPLATE_OUTPUT:
        raise too_long()
    return between.join(parts)


def _replace(text: Any, old: Any, new: Any) -> str:
    whole, old, new = text_of(text), text_of(old), text_of(new)
    if whole.count(old) * len(new) > limits.TEMPLATE_OUTPUT:
        raise too_long()
    return str(whole.replace(old, new))


def formatted(pattern: str, *values: Any) -> str:
    if re.search(r"%[^a-zA-Z%]*(\d{3}|[*(])", pattern):
        raise too_long()
    return pattern % tuple(value if isinstance(value, int | float) else text_of(value) for value in values)


def _fill(label: str, **values: Any) -> str:
    """Puts values into a label's {blanks}."""

    def value(blank: re.Match[str]) -> str:
        if blank[1] not in values:
            remedy = f"{suggestion(blank[1], values)}This label's blanks are: {', '.join(values)}."
            raise Mistake(
                "template-error", f"the label {quoted(label)} has no blank {quoted(blank[0])}", remedy
            )
        return text_of(values[blank[1]])

    if (
        label.count("{") * max((len(text_of(each)) for each in values.values()), default=0)
        > 10 * limits.TEMPLATE_OUTPUT
    ):
        raise too_long()
    return re.sub(r"\{(\w+)\}", value, label)


def _whole(value: Any, default: int | None = None) -> int:
    """Unlike Jinja's, it doesn't quietly turn a word into 0."""
    try:
        return int(float(value)) if not isinstance(value, int) else value
    except ValueError:
        if default is None and value != "":
            raise Mistake(
                "template-error", f"{quoted(value)} is not a number", "Give a default: | int(0)."
            ) from None
        return default or 0


def _round(value: float, digits: int = 0, method: str = "common") -> float:
    scale = 10 ** max(-12, min(12, int(digits)))
    rounded = {"ceil": math.ceil, "floor": math.floor}.get(method, round)(float(value) * scale) / scale
    return float(rounded) if digits > 0 else int(rounded)


def _tint(value: str, share: float) -> str:
    """Towards white; with a negative share, towards black."""
    return written(mixed(colour(value, {}) or WHITE, WHITE if share > 0 else BLACK, min(1, abs(share))))


def _contrast(value: str, dark: str = "#000") -> str:
    """A colour that can be read on this one."""
    return dark if lightness(colour(value, {}) or WHITE) > 0.58 else "#fff"


OWN: dict[str, Callable[..., Any]] = {
    "join": _join,
    "replace": _replace,
    "format": formatted,
    "fill": _fill,
    "int": _whole,
    "round": _round,
    "text": text_of,
    "truncate": lambda text, most: text if len(text) <= most else text[: most - 1] + "…",
    "literal": lambda text: re.sub(r"([\\*:])", r"\\\1", text_of(text)),
    "tint": _tint,
    "contrast": _contrast,
}
