"""Decode bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re
import unicodedata
from functools import cache

from deckwright.core.errors import content_error
from deckwright.core.located import Location

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xce-\xd1][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Signs of another code page than Windows-1252: a run of accents, or a symbol or odd capital inside a word.
_OTHER_CODE_PAGE = re.compile(
    rb"[\xc0-\xff]{4}|[a-z][\x8a\x8c\x8e\x9f]|[A-Za-z\xc0-\xff][\x83\x86-\x89\x98\xa3\xa5\xb3\xb9\xbf][a-z\xe0-\xff]"
)
_OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAVE_AS = "Save the file as UTF-8."


def decode(data: bytes, file: str, declared: str | None = None) -> str:
    """Return text with composed accents and `\\n` line ends. `declared` is used if it isn't Unicode."""
    if data.startswith(_OFFICE_SIGNATURES):
        remedy = "A new name doesn't change a file's format. Save it as plain text, or as .xlsx."
        raise content_error(
            "bad-encoding", Location(file), "this is an office document, not a text file", remedy
        )
    encoding = detect_encoding(data, file, declared)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as failure:
        line = data[: failure.start].decode(encoding, "replace").count("\n") + 1
        message = f"this line has bytes that aren't {encoding.removesuffix('-sig').upper()} text"
        raise content_error("bad-encoding", Location(file, line), message, _SAVE_AS) from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\ufeff", "").removesuffix("\x1a")  # old Windows programs end a file with Ctrl-Z
    if "\0" in text:
        at = Location(file, text.count("\n", 0, text.index("\0")) + 1)
        message = "this line has a NUL character, which text never has"
        raise content_error("bad-encoding", at, message, "Save it as plain text, in UTF-8.")
    return compose_accents(_strip_code_fence(text))


def compose_accents(text: str) -> str:
    """Return the text with each accent joined to its letter (NFC)."""
    if unicodedata.is_normalized("NFC", text):
        return text
    # Sorting a pile of accents takes quadratic time, so long piles are broken up, as UAX #15 advises.
    return unicodedata.normalize("NFC", _compile_accent_pile().sub("\\g<0>\u034f", text))


def tidy_unescaped(text: str) -> str:
    """Tidy text whose escapes have been read: they can spell lone surrogates and separate accents."""
    return compose_accents(_SURROGATE.sub("\ufffd", text))


@cache
def _compile_accent_pile() -> re.Pattern[str]:
    characters = map(chr, range(0x300, 0x1F000))
    accents = "".join(c for c in characters if unicodedata.combining(unicodedata.normalize("NFD", c)[0]))
    return re.compile(f"(?![\0-\u02ff])[{accents}]{{30}}")


def _strip_code_fence(text: str) -> str:
    """Remove the ``` lines around text that was copied from a web page. Lines keep their numbers."""
    if (fence := re.match(r"```\w* *(?=\n)", text)) and text.rstrip().endswith("\n```"):
        return text.rstrip()[fence.end() : -3]
    return text


def detect_encoding(data: bytes, file: str, declared: str | None = None) -> str:
    """Return the name of the data's encoding. Raises ContentError if it can't be told for sure."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(data), 4096) // 32:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if declared:
            return declared
        if other := _OTHER_CODE_PAGE.search(data):
            at = Location(file, data.count(b"\n", 0, other.start()) + 1)
            message = "this file is in an old encoding that can't be told for sure"
            raise content_error("bad-encoding", at, message, _SAVE_AS) from None
        if not _UTF8_LETTER.search(data):  # otherwise two encodings are mixed, and UTF-8 reports where
            return "windows-1252"
    return "utf-8"
