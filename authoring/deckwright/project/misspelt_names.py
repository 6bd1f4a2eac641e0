"""Find the names of a designer's own that nothing uses, and that are slips for names that would count.

Fonts, colours, labels, icons and layouts may have any name. So no schema can refuse `fonts: {dispaly: …}`,
though the cards would print in the wrong font.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any

from deckwright.core.findings import Finding, doubt, warning
from deckwright.core.wording import find_closest, normalise_field, printable, quoted
from deckwright.formats.folder import Folder
from deckwright.layout.art.icons import is_icon
from deckwright.layout.assets import read_shipped_look
from deckwright.layout.library import Library
from deckwright.rules.interface import Content

_FONTS = ("display", "body", "letters")
# What other programs call the first two.
_FONT_SYNONYMS = dict.fromkeys(("title", "titles", "heading", "headings", "header"), "display")
_FONT_SYNONYMS |= dict.fromkeys(("text", "default", "regular", "normal", "main"), "body")
_COMMENT = re.compile(r"(?<!\S)# .*")
_WORD = re.compile(r"[\w-]+")
_IN_MARKUP = re.compile(r"""(?<=[:={"'])[\w-]+""")  # :sword:, {W} or font=runes
_FONT_KEY = re.compile(r"""\bfont["']? *[:=] *([^,}\n]*)""")
_MOST_NAMES = 200  # of each kind, since each is compared with all the known ones


class _Mentions:
    """The names that a game's files may refer to. They are gathered only once a name is in doubt."""

    def __init__(self, folder: Folder, content: Content, library: Library) -> None:
        self._folder, self._content = folder, content
        self._layouts = _COMMENT.sub("", "\n".join(library.texts))

    @cached_property
    def _values(self) -> set[str]:
        prose = [text for file, text in self._folder.texts.items() if file.lower().endswith((".md", ".txt"))]
        settings, decks = self._content.settings, self._content.entries.values()
        values = set(_list_texts([settings, *settings.section("decks"), *decks, prose]))
        if self._folder.editions.is_translated:  # then a label may translate a heading
            values.update(normalise_field(key) for deck in decks for entry in deck for key in entry)
        return values

    @cached_property
    def exact(self) -> set[str]:
        """Each word of a layout, each name in markup, and each whole value, which a layout may look up."""
        in_markup = _IN_MARKUP.findall("\n".join(self._values))
        return {*_WORD.findall(self._layouts), *in_markup, *self._values}

    @cached_property
    def icons(self) -> set[str]:
        """The built-in icons that are surely drawn."""
        text = "\n".join([self._layouts, *self._values])
        names = {*re.findall(r":([\w-]+)(?=:)", text), *re.findall(r"name: ([\w-]+)", self._layouts)}
        names.update(str(entry.get("icon")) for deck in self._content.entries.values() for entry in deck)
        return set(filter(is_icon, names))

    @cached_property
    def _lowered(self) -> set[str]:
        return {value.lower() for value in self._values}  # as in colours[suit | lower]

    def __contains__(self, name: str) -> bool:
        return name in self.exact or name in self._lowered

    def has_font(self, name: str) -> bool:
        """Say whether a font of this name may be asked for. A field that is called title doesn't ask."""
        asked = " ".join(_FONT_KEY.findall("\n".join([self._layouts, *self._values])))
        return name in (self if "{" in asked else _WORD.findall(asked))

    def has_svg(self) -> bool:
        """Say whether the game names an SVG, whose text finds a font by the name inside the font's file."""
        return any(".svg" in text for text in (self._layouts.lower(), *self._lowered))


def _list_texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _list_texts(value)
    elif isinstance(data, str):
        yield data


def find_misspelt_names(folder: Folder, content: Content, library: Library, home: Path) -> Iterator[Finding]:
    """Report each unused name that is like one that would count. `home` is the folder of the rules."""
    mentions = _Mentions(folder, content, library)
    for section in ("fonts", "colours", "labels", "icons"):
        if not (typed := content.settings.section(section)):
            continue
        known: Collection[str] = _FONTS if section == "fonts" else read_shipped_look(home, section)
        known = mentions.icons if section == "icons" else known
        free = sorted(name for name in known if name not in typed)
        for name in [name for name in typed if name not in known][:_MOST_NAMES]:
            meant = _find_meant(name, free)
            synonym = _FONT_SYNONYMS.get(name.lower()) if section == "fonts" else None
            if synonym in free and not mentions.has_svg():
                meant = synonym
            near = meant or (find_closest(name, free, 0.75) if section in ("colours", "labels") else None)
            if near and not (mentions.has_font(name) if section == "fonts" else name in mentions):
                message = f"nothing uses {quoted(name)} under {section}"
                remedy = f"Did you mean {quoted(near)}? If not, use it in a layout or remove it."
                yield (doubt if meant else warning)("unused-setting", typed.where_key(name), message, remedy)
    yield from _find_misspelt_layouts(folder, library, mentions)


def _find_misspelt_layouts(folder: Folder, library: Library, mentions: _Mentions) -> Iterator[Finding]:
    """Report layouts that a slip keeps from being used, so that a built-in one would draw in their place."""
    free = library.list_free_names()
    for file, right in library.misplaced.items():
        report = doubt if Path(right).stem in free else warning
        message, remedy = f"{quoted(file)} is not read as a layout", printable(f"Rename it to {right}.")
        yield report("unused-layout", folder.locate_top(file), message, remedy)
    for name, layout in list(library.list_unused().items())[:_MOST_NAMES]:
        if (meant := _find_meant(name, free)) and name not in mentions.exact:
            library.find(name)  # counts as a use, so that it isn't reported again after the drawing
            others = "" if f"{meant}.yaml" in (decks := library.suggest_deck_names()) else decks
            remedy = f"Did you mean {meant}.yaml? {others}"
            remedy += "If not, name it as a deck's front or back, or remove it."
            yield doubt("unused-layout", layout.data.at, f"nothing uses the layout {quoted(name)}", remedy)


def _find_meant(name: str, known: Collection[str]) -> str | None:
    """Return the known name that differs only in capitals and spacing, or by one slip of the fingers."""
    typed = _squash(name)
    slips = (each for each in known if _is_one_slip(typed, _squash(each)))
    return next((each for each in known if _squash(each) == typed), None) or next(slips, None)


def _squash(name: str) -> str:
    return normalise_field(name).replace("_", "")


def _is_one_slip(typed: str, known: str) -> bool:
    """Say whether one letter is added, lost or wrong, or two are swapped.

    A change of the first letter or of a digit makes another name: pink is not ink, nor accent2 accent.
    """
    start = next((n for n, pair in enumerate(zip_longest(typed, known)) if pair[0] != pair[1]), 0)
    one, other = typed[start:], known[start:]
    if one == other[1::-1] + other[2:]:
        return True
    is_one_off = one[1:] in (other, other[1:]) or one == other[1:]
    return is_one_off and start > 0 and not any(map(str.isdigit, one[:1] + other[:1]))
