"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re
import unicodedata

from deckwright.core.errors import refusal
from deckwright.core.located import Location

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xce-\xd1][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Western words have an accent here and there. A run of them is another alphabet in a legacy code page.
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")
_SAVE_AS = "Save the file as UTF-8."


def decode(data: bytes, file: str) -> str:
    """Text with composed accents and `\\n` line ends."""
    encoding = _encoding(data, file)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as failure:
        line = data[: failure.start].decode(encoding, "replace").count("\n") + 1
        message = f"this line has bytes that aren't {encoding.removesuffix('-sig').upper()} text"
        raise refusal("bad-encoding", Location(file, line), message, _SAVE_AS) from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\ufeff", "").removesuffix("\x1a")  # old Windows programs end a file with Ctrl-Z
    if "\0" in text:
        at = Location(file, text.count("\n", 0, text.index("\0")) + 1)
        raise refusal("bad-encoding", at, "this is not a text file", "Save it as plain text, in UTF-8.")
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes, file: str) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(data), 4096) // 32:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if other := _OTHER_ALPHABET.search(data):
            at = Location(file, data.count(b"\n", 0, other.start()) + 1)
            message = "this file is in an old encoding that can't be told for sure"
            raise refusal("bad-encoding", at, message, _SAVE_AS) from None
        if not _UTF8_LETTER.search(data):  # otherwise two encodings are mixed, and UTF-8 reports where
            return "windows-1252"
    return "utf-8"
