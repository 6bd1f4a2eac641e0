"""What to tell a designer whose fonts can't print a character."""

import unicodedata

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.text import characters

WARNINGS = ("blank-glyph", "split-emoji")  # the rest of the text still prints

_CJK = ("Noto Sans CJK", "NotoSansCJK-Regular.ttc")
_EMOJI = ("Noto Color Emoji", "NotoColorEmoji.ttf")
# Noto's font for a script is "Noto Sans" and the script's name, but for these.
_FONTS = {
    "Ahom": "Serif Ahom",
    "Dogr": "Serif Dogra",
    "Hmnp": "Serif Nyiakeng Puachue Hmong",
    "Merc": "Sans Meroitic",
    "Mero": "Sans Meroitic",
    "Nkoo": "Sans NKo",
    "Phag": "Sans PhagsPa",
    "Tang": "Serif Tangut",
    "Tibt": "Serif Tibetan",
    "Yezi": "Serif Yezidi",
}
_SHIPPED = ("", "Latn", "Grek", "Cyrl", "Brai")
_USUAL = ("Arab", "Deva", "Hani")
_CJK_SIGNS = (("\u2e80", "\u33ff"), ("\ufe30", "\ufe4f"), ("\uff00", "\uffef"))


def missing(character: str, font: str) -> Mistake:
    message = f"{_named(character)} is in neither the font {font} nor its fallback"
    remedy = "Remove it, or add a font that has it under fallback_fonts in game.yaml."
    if found := free_font(character):
        remedy = (
            f"{found[0]} has it, and is free at notofonts.github.io. Put {found[1]} in the game's fonts "
            f"folder, and add this line to game.yaml: fallback_fonts: [fonts/{found[1]}]"
        )
    elif unicodedata.category(character) == "Cc":
        remedy = "Remove it: it is a control character, which has no shape."
    return Mistake("missing-glyph", message, remedy, character)


def free_font(character: str) -> tuple[str, str] | None:
    """The name and the file of an openly licensed font that has it."""
    from fontTools.unicodedata import script_extension, script_name

    if characters.may_be_emoji(character):
        return _EMOJI
    # Punctuation such as the Arabic comma is of no one script, but is used with only a few.
    used_with = sorted(script_extension(character) - {"Zyyy", "Zinh", "Zzzz"}, key=_USUAL.__contains__)
    script = characters.script_of(character) or (used_with[-1] if used_with else "")
    if script in ("Hani", "Hang") or any(first <= character <= last for first, last in _CJK_SIGNS):
        return _CJK
    if script in _SHIPPED:
        return None
    name = f"Noto {_FONTS.get(script, f'Sans {script_name(script)}')}"
    return name, f"{name.replace(' ', '')}-Regular.ttf"


def blank(text: str, font: str) -> Mistake:
    message = f"{_named(text[0])} prints blank: the font {font} lists it, but has nothing that can be drawn"
    return Mistake("blank-glyph", message, "Use a font that draws it, or remove it.", text)


def split_emoji(emoji: str, font: str) -> Mistake:
    message = f"the font {font} has no one glyph for {quoted(emoji)}, so its parts print side by side"
    return Mistake("split-emoji", message, f"Use a newer emoji font, such as {_EMOJI[0]}.", emoji)


def _named(character: str) -> str:
    return f"{quoted(character)} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed').lower()})"
