"""What to tell a designer whose fonts can't print a character."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.text import unicode

WARNINGS = ("blank-glyph", "split-emoji")  # the rest of the text still prints


class FreeFont(NamedTuple):
    name: str
    file: str
    site: str = "notofonts.github.io"


_CJK = FreeFont("Noto Sans CJK", "NotoSansCJK-Regular.ttc", "github.com/notofonts/noto-cjk")
_EMOJI = FreeFont("Noto Color Emoji", "NotoColorEmoji.ttf", "github.com/googlefonts/noto-emoji")
# The scripts whose font is "Noto Sans" or "Noto Serif" and the script's name. The newest have none.
_SANS = (
    "Adlm Aghb Arab Armi Armn Avst Bali Bamu Bass Batk Beng Bhks Brah Bugi Buhd Cakm Cans Cari Cham Cher "
    "Chrs Copt Cpmn Cprt Deva Dsrt Dupl Egyp Elba Elym Ethi Geor Glag Gong Gonm Goth Gran Gujr Guru Hano "
    "Hatr Hebr Hluw Hmng Hung Ital Java Kali Kawi Khar Khmr Khoj Knda Kthi Lana Laoo Lepc Limb Lina Linb "
    "Lisu Lyci Lydi Mahj Mand Mani Marc Medf Mend Mlym Modi Mong Mroo Mtei Mult Mymr Nagm Nand Narb Nbat "
    "Newa Nshu Ogam Olck Orkh Orya Osge Osma Palm Pauc Perm Phag Phli Phlp Phnx Plrd Prti Rjng Rohg Runr "
    "Samr Sarb Saur Sgnw Shaw Shrd Sidd Sind Sinh Sogd Sogo Sora Soyo Sund Sunu Sylo Syrc Tagb Takr Tale "
    "Talu Taml Tavt Telu Tfng Tglg Thaa Thai Tirh Tnsa Ugar Vaii Wara Wcho Xpeo Xsux Yiii Zanb"
)
_SERIF = "Ahom Diak Dogr Hmnp Maka Ougr Tang Tibt Todr Toto Vith Yezi"
_NAMED = {"Merc": "Sans Meroitic", "Mero": "Sans Meroitic", "Nkoo": "Sans NKo", "Phag": "Sans PhagsPa"}
_USUAL = ("Arab", "Deva", "Geor", "Hani")
# Signs that are of no script, or are not in their script's font.
_SIGNS = (
    (0x605, 0x605, "Sans Arabic"),
    (0x6DD, 0x6DD, "Sans Arabic"),
    (0x8E2, 0x8E2, "Sans Arabic"),
    (0x953, 0x954, "Sans Devanagari"),
    (0xE3F, 0xE3F, "Sans Thai"),
    (0xFD5, 0xFD8, "Serif Tibetan"),
    (0x10100, 0x1013F, "Sans Linear B"),
    (0x11FC0, 0x11FFF, "Sans Tamil Supplement"),
    (0x1D000, 0x1D24F, "Music"),
    (0x1EC70, 0x1ECBF, "Sans Indic Siyaq Numbers"),
)
_CJK_SIGNS = (
    (0x2500, 0x259F),
    (0x2E80, 0x33FF),
    (0xFE10, 0xFE19),
    (0xFE30, 0xFE6F),
    (0xFF00, 0xFFEF),
    (0x1F210, 0x1F248),
)


def missing(character: str, font: str, tried: Collection[str] = (), has_list: bool = False) -> Mistake:
    """`tried` are the families that lack it, and `has_list` is whether the game has fallback_fonts."""
    message = f"{_named(character)} is in neither the font {font} nor its fallback"
    remedy = "Remove it, or add a font that has it under fallback_fonts in game.yaml."
    families = {re.sub("(?<=CJK) ..$", "", family) for family in tried}  # whatever the region
    if (free := free_font(character)) and free.name not in families:
        step = f"add this line to game.yaml: fallback_fonts: [fonts/{free.file}]"
        if has_list:  # a second such line would be an error
            step = f"add fonts/{free.file} to fallback_fonts in game.yaml."
        remedy = (
            f"{free.name} should have it, and is free at {free.site}. "
            f"Put {free.file} in the game's fonts folder, and {step}"
        )
    elif unicodedata.category(character) == "Cc":
        remedy = "Remove it: it is a control character, which has no shape."
    return Mistake("missing-glyph", message, remedy, character)


def free_font(character: str) -> FreeFont | None:
    """An openly licensed font for its script. That may lack the rarest letters, and the newest."""
    from fontTools.unicodedata import script_extension, script_name

    if unicode.may_be_emoji(character):
        return _EMOJI
    code = ord(character)
    # Punctuation such as the Arabic comma is of no one script, but is used with only a few.
    used_with = sorted(script_extension(character), key=lambda each: (each in _USUAL, each in _SANS, each))
    script = unicode.script_of(character) or used_with[-1]
    if script in ("Hani", "Hang") or any(first <= code <= last for first, last in _CJK_SIGNS):
        return _CJK
    name = next((name for first, last, name in _SIGNS if first <= code <= last), _NAMED.get(script))
    if not name and script in f"{_SANS} {_SERIF}":
        name = f"{'Sans' if script in _SANS else 'Serif'} {script_name(script)}"
    return FreeFont(f"Noto {name}", f"Noto{name.replace(' ', '')}-Regular.ttf") if name else None


def blank(text: str, font: str) -> Mistake:
    named = _named((text.strip() or text)[0])  # a mark may sit on a space
    message = f"{named} prints blank: the font {font} lists it, but has nothing that can be drawn"
    return Mistake("blank-glyph", message, "Use a font that draws it, or remove it.", text)


def split_emoji(emoji: str, font: str) -> Mistake:
    message = f"the font {font} has no one glyph for {quoted(emoji)}, so it prints as its parts"
    return Mistake("split-emoji", message, f"Use a newer emoji font, such as {_EMOJI.name}.", emoji)


def _named(character: str) -> str:
    return f"{quoted(character)} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed').lower()})"
