"""What to tell a designer whose fonts can't print a character."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from deckwright.core.errors import Doubt, Mistake
from deckwright.core.wording import quoted
from deckwright.layout.text import unicode


class FreeFont(NamedTuple):
    """An openly licensed font, and where to get it."""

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
_IRREGULAR_NAMES = {
    "Merc": "Sans Meroitic",
    "Mero": "Sans Meroitic",
    "Nkoo": "Sans NKo",
    "Phag": "Sans PhagsPa",
}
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
_CJK_SIGNS = re.compile(
    "[\u2500-\u259f\u2e80-\u33ff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uffef\U0001f210-\U0001f248]"
)


def explain_missing_glyph(
    character: str, font: str, tried: Collection[str] = (), has_list: bool = False
) -> Mistake:
    """Return the mistake for a character that no font has, with a font to add.

    `tried` are the families that lack it, and `has_list` is whether the game has fallback_fonts.
    """
    message = f"{_describe(character)} is in neither the font {font} nor its fallback"
    remedy = "Remove it, or add a font that has it under fallback_fonts in game.yaml."
    families = {re.sub("(?<=CJK) ..$", "", family) for family in tried}  # whatever the region
    if (free := suggest_font(character)) and free.name not in families:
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


def suggest_font(character: str) -> FreeFont | None:
    """Return a free font for a character's script. It may lack the rarest letters, and the newest."""
    from fontTools.unicodedata import script_extension, script_name

    if unicode.may_be_emoji(character):
        return _EMOJI
    code = ord(character)
    # Punctuation such as the Arabic comma is of no one script, but is used with only a few.
    used_with = sorted(script_extension(character), key=lambda each: (each in _USUAL, each in _SANS, each))
    script = unicode.find_script(character) or used_with[-1]
    if script in ("Hani", "Hang") or _CJK_SIGNS.match(character):
        return _CJK
    name = next((name for first, last, name in _SIGNS if first <= code <= last), _IRREGULAR_NAMES.get(script))
    if not name and script in f"{_SANS} {_SERIF}":
        name = f"{'Sans' if script in _SANS else 'Serif'} {script_name(script)}"
    return FreeFont(f"Noto {name}", f"Noto{name.replace(' ', '')}-Regular.ttf") if name else None


def explain_blank_glyph(text: str, font: str) -> Mistake:
    """Return the mistake for a character that its font lists, but draws nothing for."""
    message = f"{_describe(text[0])} would print blank: the font {font} lists it, but draws nothing for it"
    return Doubt("blank-glyph", message, "Use a font that draws it, or put a space in its place.", text)


def explain_split_emoji(emoji: str, font: str) -> Mistake:
    """Return the mistake for an emoji sequence that its font prints as several emoji."""
    message = f"the font {font} has no one glyph for {quoted(emoji)}, so it would print as its parts"
    remedy = f"Add a newer font, such as {_EMOJI.name}, under fallback_fonts. Or use another emoji."
    return Doubt("split-emoji", message, remedy, emoji)


def _describe(character: str) -> str:
    return f"{quoted(character)} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed').lower()})"
