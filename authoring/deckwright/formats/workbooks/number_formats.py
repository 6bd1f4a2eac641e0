"""Show a cell's value as its number format does (ECMA-376, 18.8.31). Dates are left to the caller.

A format, or `pattern`, has up to four sections between semicolons: for positive numbers, negative ones, zero
and text. Any function here raises UnsupportedFormat for one that it can't show.
"""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from deckwright.core import limits
from deckwright.formats.formatted_cells import LONG_NUMBER, make_cell

_EXACT = Context(prec=2_000, rounding=ROUND_HALF_UP)  # room for any float in any format
_PADDING = {"0": "0", "?": " ", "#": ""}
_PLACEHOLDER = re.compile("[0#?]")
_USUAL_SECTION = re.compile(r"'*((#,##)?0(?:\.(0+))?)'*")
_FRACTION = re.compile(r"(?:(.*[0#?])([^0#?]+)|([^0#?]*))([0#?]+)('*/'*)([1-9][0-9]*|[0#?]+)([^0#?]*)")
_MAX_REPEATS = 4  # of a cell's text
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?) *\]")
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|colou?r ?[0-9]+)\]", re.IGNORECASE)
# A longer number after the hyphen asks for another script's digits.
_CURRENCY = re.compile(r"\[\$([^-]*)(?:-(?:0*1?[0-9A-Fa-f]{1,6}|[a-z]{1,3}(?:-[\w-]+)?))?\]")
_RESERVED = '"[]\\_*bdeghmnstyBDEGHMNSTY'  # left open, or part of a date
_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_DIGITS = re.compile(r"-?[0-9]+\.?[0-9]*")
_UNIT = r'(?:"[^"]*"|\[\$[^\]]*\]|\\.|[$€£ ])*'
_SIMPLE_FORMAT = re.compile(rf"({_UNIT})(?:#,##)?0+(?:\.0+)?%?({_UNIT})")


class UnsupportedFormat(Exception):
    """The format holds something that we can't show."""


class _Tokens(NamedTuple):
    """A section, or a stretch of one, as a code for each token and the text that each prints.

    The codes are the format's own characters, with ' for quoted text, E for an exponent and G for General.
    """

    codes: str
    texts: tuple[str, ...]

    def cut(self, start: int, end: int | None = None) -> "_Tokens":
        return _Tokens(self.codes[start:end], self.texts[start:end])

    def literal(self) -> str:
        return "".join(self.texts)

    def substitute(self, codes: str, value: str) -> str:
        return "".join(value if code in codes else text for code, text in zip(*self, strict=True))


class _Section(NamedTuple):
    tokens: _Tokens
    condition: tuple[str, float] | None

    def applies_to(self, number: float) -> bool:
        return self.condition is None or _COMPARISONS[self.condition[0]](number, self.condition[1])

    def is_only_negative(self) -> bool:
        test, bound = self.condition or ("", 0)
        return test in ("<", "<=", "=") and bound <= 0


@lru_cache(maxsize=4096)
def format_number_cell(number: float, pattern: str) -> str:
    """Return the cell for a number in a format.

    A format of zeros, a percent sign or a unit is part of the value, which is then text such as 007 or 25%.
    Any other changes only how the number prints.
    """
    value = bare = f"{number:.15g}"
    if not math.isfinite(number):
        return value
    shown = format_number(number, pattern)
    if own := _find_value_format(pattern):
        same = own == pattern and "," not in shown
        value = (shown if same else format_number(number, own, grouped=False)) or value
    if shown == value == bare and len(value) < LONG_NUMBER:
        return value
    return make_cell(value, shown, float(value if _DIGITS.fullmatch(value) else bare))


@lru_cache(maxsize=256)
def _find_value_format(pattern: str) -> str:
    """Return as much of the format as is part of a cell's value, which may be nothing."""
    if not (simple := _SIMPLE_FORMAT.fullmatch(pattern.partition(";")[0])):
        return ""
    has_unit = format_number(0, f"{simple[1]}#{simple[2]}")
    return pattern if has_unit else simple[0]


def format_text_cell(text: str, pattern: str) -> str:
    """Return the cell for text in a format, which may put other text around it."""
    if len(pattern) > limits.NUMBER_FORMAT:
        raise UnsupportedFormat
    has_text_part = "@" in pattern or pattern.count(";") >= 3
    if not has_text_part or pattern == "@" or pattern.endswith(";@"):
        return text
    if (tokens := _parse_format(pattern)[1]) is None:
        return text
    shown = tokens.substitute("@G", text).strip()
    return text if shown == text else make_cell(text, shown)


def format_number(number: float, pattern: str, grouped: bool = True) -> str:
    """Return the number as the format shows it; unless `grouped`, without commas between thousands."""
    sections = _parse_format(pattern)[0] if pattern != "General" else ()
    section = next((section for section in sections if section.applies_to(number)), None)
    if section is None:
        return format_general(number)
    text, zero = _format_section(section.tokens, number, grouped)
    minus = number < 0 and text.strip() and not zero and not section.is_only_negative()
    return (("-" if minus else "") + text).strip()


@lru_cache(maxsize=256)
def _parse_format(pattern: str) -> tuple[list[_Section], _Tokens | None]:
    """Return the sections for numbers, with the conditions that their order implies, and that for text."""
    if len(pattern) > limits.NUMBER_FORMAT:
        raise UnsupportedFormat
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    sections = [_parse_section(part) for part in parts]
    text = sections.pop().tokens if len(sections) == 4 or "@" in sections[-1].tokens.codes else None
    if len(sections) > 3 or any("@" in section.tokens.codes for section in sections):
        raise UnsupportedFormat
    if text and text.codes.count("@") + text.codes.count("G") > _MAX_REPEATS:
        raise UnsupportedFormat
    if len(sections) > 1:
        first, second = sections[:2]
        sections[0] = first._replace(condition=first.condition or (">" if sections[2:] else ">=", 0))
        if sections[2:] or sections[0].condition in ((">", 0), (">=", 0)):
            sections[1] = second._replace(condition=second.condition or ("<" if sections[2:] else "<=", 0))
    return sections, text


def _parse_section(part: list[str]) -> _Section:
    codes, texts, condition = "", [], None
    for token in part:
        if test := _CONDITION.fullmatch(token):
            condition = (test[1], float(test[2]))
        elif not _COLOUR.fullmatch(token):
            code, text = _parse_token(token)
            codes += code
            texts.append(text)
    return _Section(_Tokens(codes, tuple(texts)), condition)


def _parse_token(token: str) -> tuple[str, str]:
    """Return the token's code, and the text that it prints."""
    if len(token) == 1:
        if token in _RESERVED:
            raise UnsupportedFormat
        return token if token in "0123456789#?.,%/@" else "'", token
    if token[0] == "[":
        if not (currency := _CURRENCY.fullmatch(token)):
            raise UnsupportedFormat
        return "'", currency[1]
    if token[0] in "eEgG":
        return token[0].upper(), token
    # _ leaves a space, and * fills the column's width, which a card doesn't have.
    return "'", {'"': token[1:-1], "\\": token[1], "_": " ", "*": ""}[token[0]]


def format_general(number: float) -> str:
    """Return the number in the General format, with all 15 digits, as in a column that is wide enough."""
    text = f"{number:.15g}"
    if "e" not in text:
        return text if number else "0"
    return f"{Decimal(text):f}" if 1e-10 < abs(number) < 2**53 else text.upper()


def _format_section(tokens: _Tokens, number: float, grouped: bool) -> tuple[str, bool]:
    """Return the text without a minus sign, and whether the number shows as 0."""
    codes = tokens.codes
    if usual := _USUAL_SECTION.fullmatch(codes):  # as most are, which Python can format by itself
        rounded = _round(Decimal(f"{abs(number):.15g}"), len(usual[3] or ""))
        digits = format(rounded, ",f" if grouped and usual[2] else "f")
        return "".join((*tokens.texts[: usual.start(1)], digits, *tokens.texts[usual.end(1) :])), not rounded
    if "G" in codes:
        if _PLACEHOLDER.search(codes):
            raise UnsupportedFormat
        return tokens.substitute("G", format_general(abs(number))), not number
    if not _PLACEHOLDER.search(codes):
        return tokens.literal(), not number
    size = Decimal(f"{abs(number):.15g}").scaleb(2 * codes.count("%"), _EXACT)
    if re.search(r"[0#?]'*/'*[0-9#?]", codes):
        return _format_fraction(tokens, Fraction(size), grouped)
    return _format_scientific(tokens, size) if "E" in codes else _format_decimal(tokens, size, grouped)


def _round(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _count_places(codes: str) -> int:
    return len(_PLACEHOLDER.findall(codes))


def _format_decimal(tokens: _Tokens, size: Decimal, grouped: bool) -> tuple[str, bool]:
    point = tokens.codes.find(".") if "." in tokens.codes else len(tokens.codes)
    before, after = tokens.cut(0, point), tokens.cut(point + 1)
    # Commas that no digit follows each divide by a thousand.
    thousands = sum(map(len, re.findall(r"(?<=[0#?]),+(?![,0#?])", tokens.codes)))
    rounded = _round(size.scaleb(-3 * thousands, _EXACT), _count_places(after.codes))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _fill_integer(before, whole.lstrip("0"), grouped)
    if "." in tokens.codes:
        tail = _fill_decimals(after, decimals.rstrip("0"))
        # A point with nothing after it is left out, unless the format has it so.
        needed = decimals.strip("0") or not decimals or re.search("[0?]", after.codes)
        text += ("." if needed else "") + tail
    return text, not rounded


def _fill_integer(tokens: _Tokens, digits: str, grouped: bool) -> str:
    """Fill placeholders from the right. The first takes all the digits that are left."""
    first = _PLACEHOLDER.search(tokens.codes)
    if not first:
        return tokens.literal() + digits
    grouped = grouped and bool(re.search("[0#?],+[0#?]", tokens.codes))
    left = list(digits)
    texts = []
    count = 0
    for place in range(len(tokens.codes) - 1, first.start() - 1, -1):
        code = tokens.codes[place]
        if code not in _PADDING:
            texts.append("" if code == "," else tokens.texts[place])
            continue
        taken = left[::-1] if place == first.start() else left[-1:]
        del left[-1:]
        for digit in taken or _PADDING[code]:
            if grouped and count and count % 3 == 0:
                texts.append("," if digit != " " else " ")
            texts.append(digit)
            count += 1
    return tokens.cut(0, first.start()).literal() + "".join(reversed(texts))


def _fill_decimals(tokens: _Tokens, digits: str) -> str:
    left = iter(digits)
    return "".join(
        next(left, _PADDING[code]) if code in _PADDING else "" if code == "," else text
        for code, text in zip(*tokens, strict=True)
    )


def _format_scientific(tokens: _Tokens, size: Decimal) -> tuple[str, bool]:
    mark = tokens.codes.index("E")
    front, back = tokens.cut(0, mark), tokens.cut(mark + 1)
    whole, _, decimals = front.codes.partition(".")
    if not _count_places(back.codes) or re.search("[E.]", back.codes):
        raise UnsupportedFormat
    step = _count_places(whole) or 1  # ##0.0E+0 goes in thousands
    # .00E+0 starts after the point.
    magnitude = size.adjusted() if _count_places(whole) else size.adjusted() + 1
    power = magnitude // step * step if size else 0
    if _round(size.scaleb(-power, _EXACT), _count_places(decimals)) >= 10 ** _count_places(whole):
        power += step
    letter = tokens.texts[mark].rstrip("-" if power >= 0 else "+-") + ("-" if power < 0 else "")
    text, _ = _format_decimal(front, size.scaleb(-power, _EXACT), False)
    return text + letter + _fill_integer(back, str(abs(power)), False), not size


def _format_fraction(tokens: _Tokens, size: Fraction, grouped: bool) -> tuple[str, bool]:
    parts = _FRACTION.fullmatch(tokens.codes)
    if not parts or re.search("[E.]", tokens.codes):
        raise UnsupportedFormat
    front, gap, lead, above, bar, below, tail = (tokens.cut(*parts.span(n)) for n in range(1, 8))
    if below.codes[0] in _PADDING:
        denominator = size.limit_denominator(10 ** len(below.codes) - 1).denominator
    else:
        denominator = int(below.codes)
    count = int(size * denominator + Fraction(1, 2))
    whole, numerator = divmod(count, denominator) if front.codes else (0, count)
    if front.codes and not numerator:
        return _fill_integer(front, str(whole), grouped) + tail.literal(), not count
    start = _fill_integer(front, str(whole or ""), grouped) + lead.literal()
    between = gap.literal() if whole or "0" in front.codes else " " * len(gap.literal())
    fraction = _fill_integer(above, str(numerator), False) + bar.literal() + str(denominator)
    return start + between + fraction + tail.literal(), not count
