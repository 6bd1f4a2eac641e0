"""A number set into one section of a number format: its digits, exponent or fraction."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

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
