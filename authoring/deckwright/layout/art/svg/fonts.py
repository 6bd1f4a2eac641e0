"""An SVG's text, and its fonts: one that it embeds, one of the game's, or Noto Sans; never the machine's."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.wording import quoted
from deckwright.layout.art.svg.omissions import Unprintable, decode_data_url
from deckwright.layout.art.svg.sheets import FontFace
from deckwright.layout.art.svg.tree import XML_SPACE, get_inherited, make_limit_mistake, make_mistake, qualify
from deckwright.layout.text.families import NOTO, SYMBOLS
from deckwright.layout.text.fonts import FONTS_FOLDER, get_font, read_font_file, unpack_woff
from deckwright.layout.text.unprintable import explain_blank_glyph, explain_missing_glyph

_FALLBACK = "Noto Sans"
_WORD = re.compile(r"\w[\w'’]*")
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


def apply_text_styles(root: Any) -> None:
    """Rewrite the styles that the renderers don't apply to text, such as `text-transform`."""
    for text in root.iter(qualify("text")):
        if get_inherited(text, "css-white-space") in ("pre", "pre-wrap", "break-spaces"):
            text.set(XML_SPACE, "preserve")
        _restyle_letters(text, " ")
        if re.search("[1-9]|su", text.get("baseline-shift", "")) and text.find("{*}textPath") is None:
            span = text.makeelement(qualify("tspan"), {"baseline-shift": text.attrib.pop("baseline-shift")})
            span.text, span[:] = text.text, list(text)
            text.text, text[:] = None, [span]
        for span in text.xpath(".//*[@opacity]"):
            opacity = span.attrib.pop("opacity")
            for key in ("fill-opacity", "stroke-opacity"):
                with suppress(ValueError):
                    span.set(key, str(float(opacity) * float(get_inherited(span, key, "1"))))
        if get_inherited(text, "direction") == "rtl":  # its start is then its right end
            anchors = {node: get_inherited(node, "text-anchor", "start") for node in text.iter()}
            for node, anchor in anchors.items():
                node.set("text-anchor", {"start": "end", "end": "start"}.get(anchor, anchor))


def _restyle_letters(node: Any, before: str) -> str:
    """Set the case and direction of an element's text. Takes and returns the last character so far."""
    case, direction = get_inherited(node, "css-text-transform"), get_inherited(node, "direction")

    def restyle(letters: str | None) -> str | None:
        nonlocal before
        if not letters:
            return letters
        if case == "capitalize":
            joined = "A" if before.isalnum() else " "  # a word may go on from the span before
            letters = _WORD.sub(lambda word: word[0][0].title() + word[0][1:], joined + letters)[1:]
        elif case in ("uppercase", "lowercase"):
            letters = letters.upper() if case == "uppercase" else letters.lower()
        before = letters[-1]
        return f"\u202b{letters}\u202c" if direction == "rtl" and letters.strip() else letters

    node.text = restyle(node.text)
    for child in node:
        before = _restyle_letters(child, before)
        child.tail = restyle(child.tail)
    return before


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
    unprintable += _find_blank_texts(texts, available, name)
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
                unprintable.append(Unprintable(node, mistake, is_kept=True))
    return tuple(font for font in available if font.family in chosen)


def _find_blank_texts(texts: Iterable[Any], fonts: list[SvgFont], name: str) -> Iterator[Unprintable]:
    """Yield the texts with a letter that their font leaves blank. resvg would try no other font for it."""
    files = {f"'{font.family}'": font.source for font in reversed(fonts) if isinstance(font.source, bytes)}
    loaded = {family: get_font(read_font_file(data, "")) for family, data in files.items()}
    for node in (node for text in texts for node in text.iter()):
        font = loaded.get(family := get_inherited(node, "font-family"))
        if font and (letter := font.find_blank(_join_own_text(node))):
            node.set("font-family", f"'{_FALLBACK}'")  # as a stand-in, which shows
            blank = explain_blank_glyph(letter, family.strip("'"))
            cause = f"has text in which {blank.message}"
            yield Unprintable(node, make_mistake(name, cause, blank.code, blank.remedy), is_kept=True)


def _join_own_text(node: Any) -> str:
    return (node.text or "") + "".join(child.tail or "" for child in node)


def _find_absent_family(text: Any, available: frozenset[str]) -> str:
    """Return a font that a text names, unless it accepts one that is available or like the fallback."""
    for node in text.iter():
        if _list_letters(_join_own_text(node)):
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
