"""A cell's value as its number format shows it (ECMA-376, 18.8.31). Dates are left to the caller."""

import math
import operator
import re
from functools import lru_cache
from typing import NamedTuple

from deckwright.core import limits
from deckwright.reading.books.digits import NotUnderstood, Signs, general, set_number
from deckwright.reading.formatted import LONG_NUMBER, formatted

_MOST_REPEATS = 4  # of a cell's text
_SIGN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?) *\]")
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|colou?r ?[0-9]+)\]", re.IGNORECASE)
# A longer number after the hyphen asks for another script's digits.
_CURRENCY = re.compile(r"\[\$([^-]*)(?:-(?:0*1?[0-9A-Fa-f]{1,6}|[a-z]{1,3}(?:-[\w-]+)?))?\]")
_RESERVED = '"[]\\_*bdeghmnstyBDEGHMNSTY'  # left open, or part of a date
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = re.compile(r"-?[0-9]+\.?[0-9]*")
_UNIT = r'(?:"[^"]*"|\[\$[^\]]*\]|\\.|[$€£ ])*'
_SIMPLE = re.compile(rf"({_UNIT})(?:#,##)?0+(?:\.0+)?%?({_UNIT})")


class _Section(NamedTuple):
    signs: Signs
    condition: tuple[str, float] | None

    def takes(self, number: float) -> bool:
        return self.condition is None or _TESTS[self.condition[0]](number, self.condition[1])

    def only_negative(self) -> bool:
        test, bound = self.condition or ("", 0)
        return test in ("<", "<=", "=") and bound <= 0


@lru_cache(maxsize=4096)
def number_cell(number: float, pattern: str) -> str:
    """Raises NotUnderstood.

    A format of zeros, a percent sign or a unit is part of the value, which is then text such as 007 or 25%.
    Any other only dresses the number.
    """
    value = unadorned = f"{number:.15g}"
    if not math.isfinite(number):
        return value
    shown = shown_number(number, pattern)
    if own := _value_pattern(pattern):
        same = own == pattern and "," not in shown
        value = (shown if same else shown_number(number, own, grouped=False)) or value
    if shown == value == unadorned and len(value) < LONG_NUMBER:
        return value
    return formatted(value, shown, float(value if _DIGITS.fullmatch(value) else unadorned))


@lru_cache(maxsize=256)
def _value_pattern(pattern: str) -> str:
    if not (simple := _SIMPLE.fullmatch(pattern.partition(";")[0])):
        return ""
    has_unit = shown_number(0, f"{simple[1]}#{simple[2]}")
    return pattern if has_unit else simple[0]


def text_cell(text: str, pattern: str) -> str:
    """Raises NotUnderstood."""
    if len(pattern) > limits.NUMBER_FORMAT:
        raise NotUnderstood
    if pattern in ("General", "@") or ("@" not in pattern and pattern.count(";") < 3):
        return text
    signs = _sections(pattern)[1]
    if signs is None:
        return text
    shown = "".join(text if code in "@G" else own for code, own in zip(*signs, strict=True)).strip()
    return text if shown == text else formatted(text, shown)


def shown_number(number: float, pattern: str, grouped: bool = True) -> str:
    sections = _sections(pattern)[0] if pattern != "General" else ()
    section = next((section for section in sections if section.takes(number)), None)
    if section is None:
        return general(number)
    text, zero = set_number(section.signs, number, grouped)
    minus = number < 0 and text.strip() and not zero and not section.only_negative()
    return (("-" if minus else "") + text).strip()


@lru_cache(maxsize=256)
def _sections(pattern: str) -> tuple[list[_Section], Signs | None]:
    """Those for numbers, each with the condition that its place implies, and the one for text."""
    if len(pattern) > limits.NUMBER_FORMAT:
        raise NotUnderstood
    parts: list[list[str]] = [[]]
    for sign in _SIGN.findall(pattern or "General"):
        if sign == ";":
            parts.append([])
        else:
            parts[-1].append(sign)
    sections = [_section(part) for part in parts]
    text = sections.pop().signs if len(sections) == 4 or "@" in sections[-1].signs.codes else None
    if len(sections) > 3 or any("@" in section.signs.codes for section in sections):
        raise NotUnderstood
    if text and text.codes.count("@") + text.codes.count("G") > _MOST_REPEATS:
        raise NotUnderstood
    if len(sections) > 1:
        first, second = sections[:2]
        sections[0] = first._replace(condition=first.condition or (">" if sections[2:] else ">=", 0))
        if sections[2:] or sections[0].condition in ((">", 0), (">=", 0)):
            sections[1] = second._replace(condition=second.condition or ("<" if sections[2:] else "<=", 0))
    return sections, text


def _section(part: list[str]) -> _Section:
    signs, condition = [], None
    for sign in part:
        if test := _CONDITION.fullmatch(sign):
            condition = (test[1], float(test[2]))
        elif not _COLOUR.fullmatch(sign):
            signs.append(_meaning(sign))
    return _Section(Signs("".join(code for code, _ in signs), tuple(text for _, text in signs)), condition)


def _meaning(sign: str) -> tuple[str, str]:
    """Its code, and the text that it prints."""
    if len(sign) == 1:
        if sign in _RESERVED:
            raise NotUnderstood
        return sign if sign in "0123456789#?.,%/@" else "'", sign
    if sign[0] == "[":
        if not (currency := _CURRENCY.fullmatch(sign)):
            raise NotUnderstood
        return "'", currency[1]
    if sign[0] in "eEgG":
        return sign[0].upper(), sign
    # _ leaves a space, and * fills the column's width, which a card doesn't have.
    return "'", {'"': sign[1:-1], "\\": sign[1], "_": " ", "*": ""}[sign[0]]
