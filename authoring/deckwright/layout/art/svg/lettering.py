"""Text in an SVG: set in a font that it embeds, one of the game's, or Noto Sans; never the machine's."""

import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.svg.links import data_in
from deckwright.layout.art.svg.omissions import Suspect
from deckwright.layout.art.svg.tree import fault, inherited, named
from deckwright.layout.text.families import NOTO, SYMBOLS
from deckwright.layout.text.fonts import FONTS, own_file, unpacked
from deckwright.layout.text.unprintable import missing

FALLBACK = "Noto Sans"
_KINDS = ("", "serif", "monospace", "cursive", "fantasy")  # which a browser fills as it likes
_PLAIN = re.compile(
    r"sans|arial|helvetica|verdana|tahoma|segoeui|systemui|(dejavu|liberation|bitstreamvera|open)sans"
)


class FontFile(NamedTuple):
    source: Path | bytes
    family: str
    names: frozenset[str]  # that an SVG may call it by
    weight: float
    italic: bool
    characters: frozenset[str]


def choose_fonts(
    root: Any, faces: Sequence[dict[str, str]], own: Sequence[bytes], name: str, suspects: list[Suspect]
) -> tuple[FontFile, ...]:
    """The fonts that its text needs. Each `font-family` is left naming just one of them."""
    texts = [(node, _inked("".join(node.itertext()))) for node in root.iter(named("text"))]
    if not any(letters for _, letters in texts):
        return ()
    nodes = root.xpath("//*[@font-family]")
    wanted = {family for node in nodes for family in _families(node.get("font-family"))}
    offered = [*_embedded(faces, wanted, name), *_readable(_described, own), *_shipped()]
    chosen = {FALLBACK}
    offered_names = frozenset().union(*(font.names for font in offered))
    lacking = {node: _lacking(node, offered_names) for node, letters in texts if letters}
    for node in nodes:
        if node.get("font-family") != "inherit":
            families = _families(node.get("font-family"))
            family = next(
                (font.family for each in families for font in offered if each in font.names), FALLBACK
            )
            node.set("font-family", f"'{family}'")
            chosen.add(family)
    for node, letters in texts:
        for letter in letters:
            if having := [font.family for font in offered if letter in font.characters]:
                chosen.update(having[:1] if chosen.isdisjoint(having) else ())
            else:
                suspects.append(Suspect(node, _missing(letter, name)))
                break
        else:
            if family := lacking.get(node, ""):
                remedy = "Add that font under fonts in game.yaml, or turn the text into outlines."
                cause = f"asks for the font {quoted(family)}, and is set in {FALLBACK} instead"
                suspects.append(Suspect(node, fault(name, cause, "missing-font", remedy), "kept"))
    return tuple(font for font in offered if font.family in chosen)


def _lacking(text: Any, offered: frozenset[str]) -> str:
    """A font that it asks for by name, unless it would be content with one that is on offer or like ours."""
    for node in text.iter():
        if _inked((node.text or "") + "".join(child.tail or "" for child in node)):
            typed = inherited(node, "font-family")
            first, *_ = families = _families(typed)
            if first not in _KINDS and offered.isdisjoint(families) and not any(map(_PLAIN.match, families)):
                return typed[:500].split(",")[0].strip("'\" ")
    return ""


def _inked(text: str) -> list[str]:
    text = re.sub("[\ufe00-\ufe0f]", "", text)  # these only choose a form of the character before
    return [each for each in dict.fromkeys(text) if unicodedata.category(each) not in ("Zs", "Cc", "Cf")]


def _families(typed: str) -> list[str]:
    return [_comparable(each) for each in typed[:500].split(",")]


def _comparable(family: str) -> str:
    return re.sub(r"[\W_]", "", family).casefold()


def _missing(letter: str, name: str) -> Mistake:
    mistake = missing(letter, NOTO[0])
    remedy = f"{mistake.remedy.rstrip('.')}. Or turn the text into outlines."
    return fault(name, f"has text in which {mistake.message}", mistake.code, remedy)


@cache
def _shipped() -> list[FontFile]:
    return [_described(FONTS / f"{name}.ttf") for name in (*NOTO, *SYMBOLS)]


@lru_cache(maxsize=64)
def _described(source: Path | bytes) -> FontFile:
    file = own_file(source if isinstance(source, bytes) else source.read_bytes(), "")
    known = frozenset(map(_comparable, file.names))
    return FontFile(
        source, re.sub("['\"]", "", file.family), known, file.weight, file.italic, file.characters
    )


def _embedded(faces: Sequence[dict[str, str]], wanted: set[str], name: str) -> list[FontFile]:
    """One that is only linked is passed over, as a browser that shows a picture does."""
    used = [face for face in faces if face["data"] and _comparable(face.get("font-family", "")) in wanted]
    if len(used) > limits.SVG_FONTS:
        raise fault(name, f"embeds over {limits.SVG_FONTS} fonts", "limit")
    return _readable(lambda face: _described(_as_declared(face)), used)


def _readable(describe: Callable[[Any], FontFile], sources: Sequence[Any]) -> list[FontFile]:
    """As in a browser, one that can't be read is passed over. Its text then gets `missing-font`."""
    fonts = []
    for source in sources:
        with suppress(Exception):  # the parser raises whatever a damaged table leads to
            fonts.append(describe(source))
    return fonts


def _as_declared(face: dict[str, str]) -> bytes:
    """Unpacked, and with the name and style that the SVG gives it, since those within may be any."""
    from fontTools.ttLib import TTFont, newTable

    data = unpacked(data_in(face["data"]), "")
    font = TTFont(io.BytesIO(data), lazy=True, recalcTimestamp=False, recalcBBoxes=False)
    font["name"] = newTable("name")
    for number in (1, 4, 6):
        font["name"].setName(_comparable(face["font-family"]), number, 3, 1, 0x409)
    weight = {"bold": "700"}.get(typed := face.get("font-weight", ""), typed)
    font["OS/2"].usWeightClass = int(weight) if re.fullmatch("[1-9]00", weight) else 400
    font["OS/2"].fsSelection = int(face.get("font-style", "normal") != "normal")
    font.save(file := io.BytesIO())
    return file.getvalue()
