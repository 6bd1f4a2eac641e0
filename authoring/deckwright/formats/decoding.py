"""Decode bytes to text, however an editor or a spreadsheet saved them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from deckwright.core.errors import content_error
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location
from deckwright.core.wording import listed, quoted

_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# For a game that names no language. Another Latin code page can't be told from the first in a short file.
_USUAL_CODE_PAGES = ("cp1252", "mac-roman", "cp1251", "cp1253", "cp932", "gb18030")
_RARE_CODE_PAGES = ("koi8-r", "koi8-u", "iso8859-2", "iso8859-7")  # a short Windows file can pass for these
# What Windows-1252 text hardly ever has. Without it no other code page is offered, since chardet takes about
# one in twenty Windows files with a single accent for a Mac's, and would read Touché as TouchÈ.
# This and _REAL_UTF8 are slow to compile, and few files need them.
_GARBLED = (
    r"[a-z][À-ÖØ-ÞŠŒŽŸ§]|[A-Z][ŠŸÕÑÅ][a-z]|[A-Za-zš][‚ƒ„†‡‰‹“”•–˜š›ž¡-¬¯-³¶-¿][a-zß-ÿ]|—n\b"  # DonÕt, Pi–ata
    r"|[Žˆ\ufffd]|[a-z]‡|(?<![^\W\d])[ÐÑ](?![^\W\d])|[À-ÿ]{4}"  # a Mac's é, à, á and dashes; another script
)
# Windows-1252 has these signs where a Mac has its accents, so María reads as Mar’a. English has them anyway.
_SIGN_AT_A_LETTER = re.compile(r"[A-Za-z][€ƒ†‡‘’•–—™šœžŸ]|[€ƒ†‡‘’•–—™šœžŸ][a-z]")
_WINDOWS_ACCENT = re.compile("[ß-ÿ]")
# What no old encoding spells by chance, when it is read as UTF-8: an accent or a sign in a word, a curly
# quote, a dash, an emoji, a whole word of another script, or a byte order mark.
_REAL_UTF8 = (
    r"(?<!\ufffd)(?:[0-9A-Za-z][¡-ſ]|[¡-ſ][0-9a-z]|[–-€🌀-🫿]|(?<![^\0-\x7f])[Α-ӿぁ-鿿가-힣]{3,}+)(?!\ufffd)"
    r"|\A\ufeff"
)
_ASCII_LINE = re.compile(rb"(?<=\n)[\t -~]*+\r?\n")  # it tells chardet nothing, and would drown the rest
_WORD = re.compile(r'[^ \t\n,;|"]+')
_MAX_WORDS_SHOWN = 4
_OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAVE_AS = "Save the file as UTF-8."


def is_utf8(data: bytes) -> bool:
    """Say whether the data is UTF-8 text, as nearly every file is. UTF-16 can pass for it, but has NULs."""
    return b"\0" not in data and data.decode("utf-8", "ignore").encode() == data


@cache
def list_code_pages(language: str) -> tuple[str, ...]:
    """Return the old encodings of a language such as `tr` or `pt-BR`, or none if they aren't known."""
    table = tomllib.loads(Path(__file__).with_name("code_pages.toml").read_text("utf-8"))
    return tuple(page for page, codes in table.items() if _drop_region(language) in codes.split())


def _drop_region(language: str) -> str:
    return re.split("[-_]", language.strip().lower())[0]


def detect_encoding(data: bytes, code_pages: Sequence[str] = ()) -> str:
    """Return the name of the data's encoding: a form of Unicode, or one of the `code_pages`.

    For data that is binary, or only partly in UTF-8, it is UTF-8, so that decoding says where it fails.
    """
    if is_utf8(data):  # which spares the tenth of a second that chardet takes to load
        return "utf-8"
    import chardet

    code_pages = code_pages or _USUAL_CODE_PAGES
    if "cp1252" in code_pages and not re.search(_GARBLED, data.decode("cp1252", "replace")):
        code_pages = ["cp1252"]
    found = chardet.detect(
        _ASCII_LINE.sub(b"", data),
        max_bytes=len(data),
        include_encodings=[*_UNICODE, *code_pages],
        no_match_encoding=code_pages[0],
        compat_names=False,
    )["encoding"]
    if found is None or (found not in _UNICODE and re.search(_REAL_UTF8, data.decode("utf-8", "replace"))):
        return "utf-8"
    return found


def check_encoding(text: str, file: str, encoding: str, language: str) -> list[Finding]:
    """Warn that the encoding is a guess, and show some words, unless the game's language leaves no doubt."""
    code_pages = list_code_pages(language)
    if code_pages and not _may_be_misread(text, encoding, language):
        return []
    words: dict[str, int] = {}
    seen = set(map(chr, range(128)))
    for word in _WORD.finditer(text):
        if len(words) < _MAX_WORDS_SHOWN and not seen.issuperset(word[0]):
            seen.update(word[0])
            words[word[0]] = word.start()
    at = Location(file, text.count("\n", 0, min(words.values(), default=0)) + 1)
    shown = listed(map(quoted, words))
    message = f"this file isn't Unicode, so its letters are a guess: it is read as {shown}"
    remedy = "Save it as UTF-8; in a spreadsheet, that is CSV UTF-8."
    if not code_pages:
        remedy += " Or name its language in game.yaml, as in `language: en`."
    return [warning("guessed-encoding", at, message, remedy)]


def _may_be_misread(text: str, encoding: str, language: str) -> bool:
    """Say whether text that was read in a code page of its language may have been saved in another."""
    if encoding not in ("cp1252", "mac-roman"):
        return encoding in _RARE_CODE_PAGES
    lacks_its_accents = _drop_region(language) not in ("en", "eng") and not _WINDOWS_ACCENT.search(text)
    return bool(re.search(_GARBLED, text) or (lacks_its_accents and _SIGN_AT_A_LETTER.search(text)))


def decode(data: bytes, file: str, encoding: str) -> str:
    """Return text with composed accents and `\\n` line ends. Raises ContentError if it isn't text."""
    if data.startswith(_OFFICE_SIGNATURES):
        remedy = "A new name doesn't change a file's format. Save it as plain text, or as .xlsx."
        raise content_error(
            "bad-encoding", Location(file), "this is an office document, not a text file", remedy
        )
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
