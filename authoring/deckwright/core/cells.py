"""Read one value of an entry, once for layouts, filters, checks, the report and `convert`.

A value is a cell whether it was typed in a spreadsheet, in YAML or in JSON, and whether a schema has made a
number of it or left it as text. Ask `read_cell` what it means, so that no two parts can disagree.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

Number = Fraction | int  # never a float, so that sums and comparisons are exact

_LARGEST_DENOMINATOR = 10**9  # so that a spreadsheet's 0.333333333333333 is a third
_NAMING_FIELDS = ("id", "name", "key", "version")
_LONGEST_NUMBER = 60  # characters
_LONGEST_NORMALISED = 200  # characters; Unicode normalisation of a longer text can be slow

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:e[+-]?[0-9]{1,2})?")
# Three digits after a point or a comma are decimals in some countries and thousands in others. A last 0
# points to thousands, so 1,200 and 1.125 are plain, but 1.200 and 1,125 are not.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:\.[0-9]{2}0|,[0-9]{2}[1-9])")
_THREE_DIGITS_AFTER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SURELY_DECIMALS = re.compile(r"[+-]?(?:0,[0-9]+|[0-9]+,[0-9]{1,2})")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([,.])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[,.][0-9]+)?")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_CODE = re.compile("0[0-9]")
_ON_THE_LINE = re.compile("[^²³¹⁰-₟¼-¾⅐-⅞]+")  # normalising the others would turn 10² into 102
_ITEM = re.compile(r"[^,;|\s][^,;|\n]*")
# No list is meant by these: 1,000, since no number starts with 0; and $1,500 or €1,50, with one sign for two.
_ONE_NUMBER = r"(?<![\d.])[1-9]\d{0,2}(,\d{3}){0,3},0\d\d(?!\d)|[$€£¥₹]\d{1,3}(,\d{2,3}(?!\d)){1,4}"
# Nor by 1,500 or 2,5cm, where the writer parts other things with more than a comma.
_SET_APART = r"(?<![^\s;|])[-+−]?([1-9]\d?(,\d{3}){1,4}(?!,?\d)|\d{1,3},\d\d? ?(mm|cm|k?m|k?g|€)(?!\w))"
_HALVES = re.compile(r"(?<![\d,])\d{1,3},(?:50?|25|75)(?!,?\d)")  # as in 0,5, 1,5, 2
_ICON = r"(?::(?P<name>[^\W\d_][\w-]{0,99}):|\{(?P<braced>[\w/-]{1,99})\})"
_TIMES = "[-+−]?[0-9]{1,4}"
# An icon takes the number before it, or else one after it: with a sign, as in ×2, or perhaps without.
_COUNTED_ICON, _LOOSELY_COUNTED_ICON = (
    re.compile(
        rf"(?:(?<![\w.,])(?P<before>{_TIMES}) ?[x×]? ?)?{_ICON}"
        rf"(?(before)|(?: ?{sign} ?(?P<after>{_TIMES})(?!\w|\.[0-9]))?)"
    )
    for sign in ("[x×]", "[x×]?")
)


@dataclass(frozen=True)
class Cell:
    """What one value means."""

    text: str  # as it was typed, or as a workbook shows it
    number: Number | None  # if it is plainly one number: `$2`, `3+` and `1.200` aren't
    bare: str  # for a length or a file's name: the text without a workbook's format, 1000 for 1,000
    marked: str = ""  # what it prints as, with the marks of `core.emphasis`, if any of it is styled
    is_name: bool = False  # as in an id, where 1.10 comes after 1.9 and isn't 1.1

    @cached_property
    def key(self) -> str:
        """The form in which values are compared: ` Fire` is `fire`, and `1.50` is `1.5`. `007` is a code."""
        if self.number is None or self.is_code or (self.is_name and self.number % 1):
            return "" if (text := _fold(self.text)) in ("null", "~") else text
        return str(to_int_or_float(self.number))

    @property
    def is_code(self) -> bool:
        """Whether it has leading zeros, which may be what tells it from another value."""
        return bool(_CODE.match(self.text))

    @property
    def is_blank(self) -> bool:
        """Whether it says that there is none, as tables also do with a dash."""
        return self.key in ("", "-", "—")

    @property
    def is_ambiguous(self) -> bool:
        """Whether it has no number because it could have either thousands or decimals."""
        return self.number is None and bool(_THREE_DIGITS_AFTER.fullmatch(self.text.strip()))

    @cached_property
    def items(self) -> tuple[str, ...]:
        """The values that it lists, as in `Action, Attack`."""
        return tuple(split_items(self.text)) if self.number is None else (self.text.strip(),)

    @cached_property
    def icons(self) -> Counter[str]:
        """How many of each icon it shows: `2 :sword:` is two. `{W}` counts, though the game may lack it."""
        icons = Counter[str]()
        for icon in self._icon_pattern.finditer(self.text):
            times = icon["before"] or icon["after"] or "1"
            icons[icon["name"] or icon["braced"]] += int(times.replace("−", "-"))
        return icons

    @property
    def _icon_pattern(self) -> re.Pattern[str]:
        """The pattern that finds its icons with their numbers."""
        # A bare number belongs to the icon before it only in a text that ends so, as ":axe:2 :bow:1" does.
        ends_in_number = re.search(rf"{_ICON} ?{_TIMES}\s*$", self.text[-120:])
        return _LOOSELY_COUNTED_ICON if ends_in_number else _COUNTED_ICON

    @cached_property
    def words(self) -> str:
        """Its `key` without its icons."""
        return _fold(self._icon_pattern.sub(" ", self.text)) if self.icons else self.key

    @property
    def icon_name(self) -> str:
        """Its `key`, less the colons or braces if it is one icon: `sword` for `:sword:` and for `Sword`."""
        icon = re.fullmatch(_ICON, self.key)
        return (icon["name"] or icon["braced"]) if icon else self.key


class Formatted:
    """The base of a text or a number that can't say by itself how it prints, and so carries its cell."""

    cell: Cell

    @property
    def shown(self) -> str:
        """Its text, without styles."""
        return self.cell.text


def read_cell(value: object) -> Cell:
    """Return what a value means."""
    return value.cell if isinstance(value, Formatted) else _read_text(str(value))


def read_field(field: str, value: object) -> Cell:
    """Return what a value means in this field."""
    cell = read_cell(value)
    return replace(cell, is_name=True) if cell.number and field.lower() in _NAMING_FIELDS else cell


@lru_cache(maxsize=2**15, typed=True)
def _read_text(text: str) -> Cell:
    number = parse_number(text)
    return Cell(text, None if number is None else to_exact(number), text)


def parse_number(text: str, *, english: bool = False) -> int | float | None:
    """Return the number that a text plainly is, or None. With `english`, 1.200 is 1.2 and not ambiguous."""
    if len(text) > _LONGEST_NUMBER:
        return None
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), _fold(text))
    text = text.strip().lower()
    if _AMBIGUOUS.fullmatch(text) and not (english and "." in text):
        return None
    if "," in text or text.count(".") > 1:
        if grouped := _THOUSANDS.fullmatch(text):
            text = text.replace(grouped[1], "")
        text = _DECIMAL_COMMA.sub(".", text)
    if not _NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdigit() else to_int_or_float(float(text))


def has_decimal_comma(text: str) -> bool:
    """Say whether the text is a number such as 2,5 or 0,125, whose comma can't mark thousands."""
    return "," in text and bool(_SURELY_DECIMALS.fullmatch(text.strip()))


def read_among_decimal_commas(cell: Cell) -> Cell:
    """Return what a cell means in a column that has a decimal comma: there 1,250 is ambiguous."""
    may_be_either = "," in cell.bare and _THREE_DIGITS_AFTER.fullmatch(cell.bare.strip())
    return replace(cell, number=None) if may_be_either else cell


def suggest_both_readings(cell: Cell) -> str:
    """Return the remedy for an ambiguous number."""
    whole, decimals = re.split("[.,]", cell.text.strip())
    return f"Write {whole}{decimals} or {whole}.{decimals.rstrip('0') or 0}, whichever is meant."


def split_items(text: str) -> Iterator[str]:
    """Yield the items of a list with commas, semicolons, bars or line ends between them. 1,000 is one."""
    signs = list(text)
    for number in find_numbers_with_commas(text):
        signs[number.start() : number.end()] = "0" * len(number[0])
    return (text[item.start() : item.end()].strip() for item in _ITEM.finditer("".join(signs)))


def find_numbers_with_commas(items: str) -> list[re.Match[str]]:
    """Find the numbers such as 1,000 in the text of a list. There are none in 1,2,3 or in 100,200,300."""
    is_hundreds = re.fullmatch(r"\d{3}(?:,\d{3}){2,}+", items)  # as on a die, whose faces end in 00
    if is_hundreds or not re.search(r",\d", items):
        return []
    has_gaps = re.search(r"[\s;|]", items)
    halves = list(_HALVES.finditer(items)) if has_gaps else []
    if len(halves) > 1 and len(halves) == len(re.findall(r",\S", items)):
        return halves
    return list(re.finditer(f"{_SET_APART}|{_ONE_NUMBER}" if has_gaps else _ONE_NUMBER, items))


@lru_cache(maxsize=2**12)
def to_exact(number: float) -> Number:
    """Return the number as it was typed, so that 0.1 and 0.2 make 0.3."""
    if number % 1 == 0:
        return int(number)
    typed = Fraction(repr(float(number)))
    return typed.limit_denominator(_LARGEST_DENOMINATOR) or typed


def to_int_or_float(number: Number | float) -> int | float:
    """Return the number in the type in which it prints plainly: 3, not 3.0, and 0.5, not 1/2."""
    return int(number) if number == int(number) else float(number)


def _fold(text: str) -> str:
    """Drop the differences that a reader wouldn't see as any: case, spacing, width, and the kind of minus."""
    if not text.isascii() and len(text) < _LONGEST_NORMALISED:
        text = _ON_THE_LINE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        text = text.replace("−", "-").replace("–", "-")
    return " ".join(text.casefold().split())
