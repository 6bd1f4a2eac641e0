"""The fonts for an SVG's text: one that it embeds, one of the game's, or Noto Sans; never the machine's."""

import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.wording import quoted
from deckwright.layout.art.svg.omissions import Unprintable, decode_data_url
from deckwright.layout.art.svg.styles import FontFace
from deckwright.layout.art.svg.tree import get_inherited, make_limit_mistake, make_mistake, qualify
from deckwright.layout.text.families import NOTO, SYMBOLS
from deckwright.layout.text.fonts import FONTS_FOLDER, read_font_file, unpack_woff
from deckwright.layout.text.unprintable import explain_missing_glyph

_FALLBACK = "Noto Sans"
_GENERIC_FAMILIES = ("", "serif", "monospace", "cursive", "fantasy")  # which a browser fills as it likes
_LIKE_FALLBACK = re.compile(
    r"sans|arial|helvetica|verdana|tahoma|segoeui|systemui|(dejavu|liberation|bitstreamvera|open)sans"
)


class SvgFont(NamedTuple):
    """A font file that an SVG's text may be set in."""

    source: Path | bytes  # a path only for one that we ship
    family: str
    names: frozenset[str]  # that an SVG may call it by, folded
    weight: float
    italic: bool
    characters: frozenset[str]


def choose_fonts(
    root: Any, faces: list[FontFace], game_fonts: Sequence[bytes], name: str, unprintable: list[Unprintable]
) -> tuple[SvgFont, ...]:
    """Return the fonts that the text needs, and leave each `font-family` naming just one of them.

    Text that lacks a letter, or the font that it asks for, is added to `unprintable`.
    """
    texts = {node: _list_letters("".join(node.itertext())) for node in root.iter(qualify("text"))}
    if not any(texts.values()):
        return ()
    families = {node: _parse_families(node.get("font-family")) for node in root.xpath("//*[@font-family]")}
    wanted = set().union(*families.values())
    # A font that is only linked is passed over, as by a browser that shows the SVG as a picture.
    embedded = [face for face in faces if face["data"] and _fold_name(face.get("font-family", "")) in wanted]
    if len(embedded) > limits.SVG_FONTS:
        raise make_limit_mistake(name, f"embeds over {limits.SVG_FONTS} fonts")
    available = [*_read_all(_read_font_face, embedded), *_read_all(_read_font, game_fonts), *_read_shipped()]
    names = frozenset().union(*(font.names for font in available))
    absent = {node: _find_absent_family(node, names) for node, letters in texts.items() if letters}
    chosen = {_FALLBACK}
    for node, choices in families.items():
        if node.get("font-family") != "inherit":
            matches = (font.family for choice in choices for font in available if choice in font.names)
            chosen.add(family := next(matches, _FALLBACK))
            node.set("font-family", f"'{family}'")
    for node, letters in texts.items():
        for letter in letters:
            if not (having := [font.family for font in available if letter in font.characters]):
                lack = explain_missing_glyph(letter, NOTO[0])
                remedy = f"{lack.remedy.rstrip('.')}. Or turn the text into outlines."
                cause = f"has text in which {lack.message}"
                unprintable.append(Unprintable(node, make_mistake(name, cause, lack.code, remedy)))
                break
            if chosen.isdisjoint(having):
                chosen.add(having[0])
        else:
            if family := absent.get(node, ""):
                remedy = "Add that font under fonts in game.yaml, or turn the text into outlines."
                cause = f"asks for the font {quoted(family)}, and is set in {_FALLBACK} instead"
                mistake = make_mistake(name, cause, "missing-font", remedy)
                unprintable.append(Unprintable(node, mistake, "kept"))
    return tuple(font for font in available if font.family in chosen)


def _find_absent_family(text: Any, available: frozenset[str]) -> str:
    """Return a font that a text names, unless it accepts one that is available or like the fallback."""
    for node in text.iter():
        if _list_letters((node.text or "") + "".join(child.tail or "" for child in node)):
            typed = get_inherited(node, "font-family")
            families = _parse_families(typed)
            is_content = families[0] in _GENERIC_FAMILIES or any(map(_LIKE_FALLBACK.match, families))
            if not is_content and available.isdisjoint(families):
                return typed[:500].split(",")[0].strip("'\" ")
    return ""


def _list_letters(text: str) -> list[str]:
    """Return the distinct characters that leave ink."""
    text = re.sub("[\ufe00-\ufe0f]", "", text)  # these only choose a form of the character before
    return [each for each in dict.fromkeys(text) if unicodedata.category(each) not in ("Zs", "Cc", "Cf")]


def _parse_families(typed: str) -> list[str]:
    return [_fold_name(each) for each in typed[:500].split(",")]


def _fold_name(family: str) -> str:
    return re.sub(r"[\W_]", "", family).casefold()


def _read_all(read: Callable[[Any], SvgFont], sources: Sequence[Any]) -> list[SvgFont]:
    """Read fonts. As in a browser, a damaged one is passed over; its text then gets `missing-font`."""
    fonts = []
    for source in sources:
        with suppress(Exception):  # the parser raises whatever a damaged table leads to
            fonts.append(read(source))
    return fonts


@cache
def _read_shipped() -> list[SvgFont]:
    return [_read_font(FONTS_FOLDER / f"{name}.ttf") for name in (*NOTO, *SYMBOLS)]


@lru_cache(maxsize=64)
def _read_font(source: Path | bytes) -> SvgFont:
    file = read_font_file(source if isinstance(source, bytes) else source.read_bytes(), "")
    names = frozenset(map(_fold_name, file.names))
    return SvgFont(source, re.sub("['\"]", "", file.family), names, file.weight, file.italic, file.characters)


def _read_font_face(face: FontFace) -> SvgFont:
    """Unpack an embedded font, and give it the name and style that the SVG declares, whatever its own."""
    from fontTools.ttLib import TTFont, newTable

    data = unpack_woff(decode_data_url(face["data"]), "")
    font = TTFont(io.BytesIO(data), lazy=True, recalcTimestamp=False, recalcBBoxes=False)
    font["name"] = newTable("name")
    for name_id in (1, 4, 6):  # family, full name, PostScript name
        font["name"].setName(_fold_name(face["font-family"]), name_id, 3, 1, 0x409)
    weight = {"bold": "700"}.get(typed := face.get("font-weight", ""), typed)
    font["OS/2"].usWeightClass = int(weight) if re.fullmatch("[1-9]00", weight) else 400
    font["OS/2"].fsSelection = int(face.get("font-style", "normal") != "normal")
    font.save(file := io.BytesIO())
    return _read_font(file.getvalue())
