"""A cell's value as its number format shows it (ECMA-376, 18.8.31). Dates are left to the caller."""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckwright.core import limits
from deckwright.formats.formatted import LONG_NUMBER, formatted

# --- A number set into one section of a number format: its digits, exponent or fraction.

_EXACT = Context(prec=2_000, rounding=ROUND_HALF_UP)  # room for any float in any format
_PADDING = {"0": "0", "?": " ", "#": ""}
_PLACE = re.compile("[0#?]")
_USUAL = re.compile(r"'*((#,##)?0(?:\.(0+))?)'*")
_FRACTION = re.compile(r"(?:(.*[0#?])([^0#?]+)|([^0#?]*))([0#?]+)('*/'*)([1-9][0-9]*|[0#?]+)([^0#?]*)")


class NotUnderstood(Exception):
    """The format holds something that we can't show."""


class Signs(NamedTuple):
    """A section, or a stretch of one, as a character for each sign and the text that each prints.

    The characters are the format's own, with ' for quoted text, E for an exponent and G for General.
    """

    codes: str
    texts: tuple[str, ...]

    def cut(self, start: int, end: int | None = None) -> "Signs":
        return Signs(self.codes[start:end], self.texts[start:end])

    def literal(self) -> str:
        return "".join(self.texts)


def general(number: float) -> str:
    """With all 15 digits, as in a column that is wide enough."""
    text = f"{number:.15g}"
    if "e" not in text:
        return text if number else "0"
    return f"{Decimal(text):f}" if 1e-10 < abs(number) < 2**53 else text.upper()


def set_number(signs: Signs, number: float, grouped: bool) -> tuple[str, bool]:
    """The text without a minus sign, and whether the number shows as 0."""
    codes = signs.codes
    if usual := _USUAL.fullmatch(codes):  # as most are, which Python can set by itself
        rounded = _rounded(Decimal(f"{abs(number):.15g}"), len(usual[3] or ""))
        digits = format(rounded, ",f" if grouped and usual[2] else "f")
        return "".join((*signs.texts[: usual.start(1)], digits, *signs.texts[usual.end(1) :])), not rounded
    if "G" in codes:
        if _PLACE.search(codes):
            raise NotUnderstood
        texts = (general(abs(number)) if code == "G" else text for code, text in zip(*signs, strict=True))
        return "".join(texts), not number
    if not _PLACE.search(codes):
        return signs.literal(), not number
    size = Decimal(f"{abs(number):.15g}").scaleb(2 * codes.count("%"), _EXACT)
    if re.search(r"[0#?]'*/'*[0-9#?]", codes):
        return _fraction(signs, Fraction(size), grouped)
    return _scientific(signs, size) if "E" in codes else _decimal(signs, size, grouped)


def _rounded(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _places(codes: str) -> int:
    return len(_PLACE.findall(codes))


def _decimal(signs: Signs, size: Decimal, grouped: bool) -> tuple[str, bool]:
    point = signs.codes.find(".") if "." in signs.codes else len(signs.codes)
    before, after = signs.cut(0, point), signs.cut(point + 1)
    # Commas that no digit follows each divide by a thousand.
    thousands = sum(map(len, re.findall(r"(?<=[0#?]),+(?![,0#?])", signs.codes)))
    rounded = _rounded(size.scaleb(-3 * thousands, _EXACT), _places(after.codes))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _whole(before, whole.lstrip("0"), grouped)
    if "." in signs.codes:
        tail = _decimals(after, decimals.rstrip("0"))
        # A point with nothing after it is left out, unless the format has it so.
        needed = decimals.strip("0") or not decimals or re.search("[0?]", after.codes)
        text += ("." if needed else "") + tail
    return text, not rounded


def _whole(signs: Signs, digits: str, grouped: bool) -> str:
    """Places fill from the right, and the first takes all the digits that are left."""
    first = _PLACE.search(signs.codes)
    if not first:
        return signs.literal() + digits
    grouped = grouped and bool(re.search("[0#?],+[0#?]", signs.codes))
    texts, left, count = [], list(digits), 0
    for place in range(len(signs.codes) - 1, first.start() - 1, -1):
        code = signs.codes[place]
        if code not in _PADDING:
            texts.append("" if code == "," else signs.texts[place])
            continue
        taken = left[::-1] if place == first.start() else left[-1:]
        del left[-1:]
        for digit in taken or _PADDING[code]:
            if grouped and count and count % 3 == 0:
                texts.append("," if digit != " " else " ")
            texts.append(digit)
            count += 1
    return signs.cut(0, first.start()).literal() + "".join(reversed(texts))


def _decimals(signs: Signs, digits: str) -> str:
    left = iter(digits)
    return "".join(
        next(left, _PADDING[code]) if code in _PADDING else "" if code == "," else text
        for code, text in zip(*signs, strict=True)
    )


def _scientific(signs: Signs, size: Decimal) -> tuple[str, bool]:
    mark = signs.codes.index("E")
    front, back = signs.cut(0, mark), signs.cut(mark + 1)
    whole, _, decimals = front.codes.partition(".")
    if not _places(back.codes) or re.search("[E.]", back.codes):
        raise NotUnderstood
    step = _places(whole) or 1  # ##0.0E+0 goes in thousands
    power = (size.adjusted() + (not _places(whole))) // step * step if size else 0
    if _rounded(size.scaleb(-power, _EXACT), _places(decimals)) >= 10 ** _places(whole):
        power += step
    letter = signs.texts[mark].rstrip("-" if power >= 0 else "+-") + ("-" if power < 0 else "")
    text, _ = _decimal(front, size.scaleb(-power, _EXACT), False)
    return text + letter + _whole(back, str(abs(power)), False), not size


def _fraction(signs: Signs, size: Fraction, grouped: bool) -> tuple[str, bool]:
    parts = _FRACTION.fullmatch(signs.codes)
    if not parts or re.search("[E.]", signs.codes):
        raise NotUnderstood
    front, gap, lead, above, bar, below, tail = (signs.cut(*parts.span(n)) for n in range(1, 8))
    fixed = below.codes[0] not in _PADDING
    under = int(below.codes) if fixed else size.limit_denominator(10 ** len(below.codes) - 1).denominator
    count = int(size * under + Fraction(1, 2))
    whole, over = divmod(count, under) if front.codes else (0, count)
    if front.codes and not over:
        return _whole(front, str(whole), grouped) + tail.literal(), not count
    start = _whole(front, str(whole or ""), grouped) + lead.literal()
    between = gap.literal() if whole or "0" in front.codes else " " * len(gap.literal())
    fraction = _whole(above, str(over), False) + bar.literal() + str(under)
    return start + between + fraction + tail.literal(), not count


# --- A cell's value as its number format shows it (ECMA-376, 18.8.31). Dates are left to the caller.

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
