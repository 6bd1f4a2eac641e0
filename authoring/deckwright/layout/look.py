"""A game's colours, labels, fonts, icons and pictures: the built-in ones under the designer's own."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from deckwright.core.errors import Mistake, collecting
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Map, plain
from deckwright.core.wording import closest, counted, listed, quoted, suggestion
from deckwright.languages.language import language_of
from deckwright.layout.art.art import Art
from deckwright.layout.art.gallery import Gallery
from deckwright.layout.art.icons import icon_names, is_icon
from deckwright.layout.colours import colour, written
from deckwright.layout.font_settings import GameFonts
from deckwright.layout.templates.origins import typed_at
from deckwright.layout.text.breaks import language_tag
from deckwright.layout.text.families import Family
from deckwright.reading.folder import Folder
from deckwright.reading.yaml_reader import read_yaml

COMMON = Path(__file__).parent / "common"  # the look and the layouts that all games share
PICTURE = re.compile(r".+\.(png|jpe?g|webp|svg)(#.+)?", re.IGNORECASE)  # a file's name
_MOST_HINTS = 20  # each is a search through every icon's name
_NOT_WORDS = {"player_symbols"}  # labels that are the same in any language


@cache
def _shipped(home: Path) -> dict[str, dict[str, str]]:
    file = home / "look.yaml"
    return (file.exists() and plain(read_yaml(file.read_text("utf-8"), file.as_posix(), []))) or {}


def shipped_look(home: Path, section: str) -> dict[str, str]:
    return {
        name: value or ""
        for each in (COMMON, home)
        for name, value in _shipped(each).get(section, {}).items()
    }


def _translated(home: Path, rules: str, language: str) -> dict[str, str]:
    """A label that the rules word their own way isn't translated by the common one of its name."""
    labels, reworded = language_of(language).labels, _shipped(home).get("labels", {})
    common = {name: text for name, text in labels.get("common", {}).items() if name not in reworded}
    return common | dict(labels.get(rules, {}))


class Look:
    def __init__(self, folder: Folder, settings: Map, home: Path, findings: list[Finding]) -> None:
        self.folder, self.settings = folder, settings
        self.colours = shipped_look(home, "colours")
        self.title = typed_at(settings.get("title", ""), settings.where("title"))
        self.back_title = (
            typed_at(settings["back_title"], settings.where("back_title"))
            if "back_title" in settings
            else self.title
        )
        own = settings.section("labels")
        # Whoever rewrote a label has said all that they want there, perhaps in another language.
        dropped = {name: "" for name, main in shipped_look(home, "adds_to").items() if main in own}
        typed = {name: typed_at(own[name], own.where(name)) for name in own}
        fonts = GameFonts(folder, settings, findings)
        self.families, self.language = fonts.families, ""
        with collecting(findings, settings.where("language")):
            self.language = language_tag(settings.get("language", ""))
        english = shipped_look(home, "labels")
        given = _translated(home, settings.get("rules", ""), self.language) | dropped | typed
        self.labels = english | given
        # A word or two may be the same in both languages, but a sentence that is was only copied.
        self.untranslated = [
            name
            for name, text in english.items()
            if text and name not in _NOT_WORDS and self.labels[name] == text
            if name not in given or len(text.split()) > 3
        ]
        # Under rules with no labels, only the guide to printing has any, and players never see that.
        self._worded = bool(own or _shipped(home).get("labels"))
        self.gallery = Gallery(folder, [file.data for file in fonts.files])
        self._icon_hints: dict[str, str] = {}
        self._near_misses = [
            (section, name, near)
            for section in ("colours", "labels")
            for name in settings.section(section)
            if name not in (known := shipped_look(home, section)) and (near := closest(name, known, 0.75))
        ]
        for section, read in (("colours", self._add_colour), ("icons", self._check_icon)):
            for name, value in settings.section(section).items():
                with collecting(findings, settings[section].where(name)):
                    read(name, value)

    def stray_names(self, layouts: Iterable[str]) -> list[Finding]:
        """Colours and labels that look like a slip for a built-in one, and that no layout of the game's
        names.
        """
        own = "\n".join(layouts)
        return [
            warning(
                "unused-setting",
                self.settings[section].where_key(name),
                f"nothing uses {quoted(name)} under {section}",
                f"Did you mean {quoted(near)}?",
            )
            for section, name, near in self._near_misses
            if name not in own
        ]

    def left_in_english(self) -> list[Finding]:
        language = language_of(self.language)
        if language.english or not (self._worded and self.untranslated):
            return []
        message = (
            f"{counted(len(self.untranslated), 'label')} will print in English, not in {language}: "
            f"{listed(self.untranslated, most=6)}"
        )
        remedy = (
            "`deckwright labels GAME --untranslated` lists them. Translate them under labels in game.yaml."
        )
        return [warning("untranslated-label", self.settings.where("language"), message, remedy)]

    def rejoin(self, home: Path, replaced: Iterable[str]) -> None:
        """A layout copied from release 1.0 knows nothing of the sentences since parted from a label.

        `replaced` are the texts of the game's layouts that stand in for built-in ones.
        """
        named = set(re.findall(r"labels\.(\w+)", "\n".join(replaced)))
        for main, parts in shipped_look(home, "parted").items():
            if (
                main in named
                and named.isdisjoint(parts.split())
                and main not in self.settings.section("labels")
            ):
                self.labels[main] = " ".join(self.labels[name] for name in [main, *parts.split()])

    def family(self, name: str) -> Family:
        if name not in self.families:
            remedy = (
                f"{suggestion(name, self.families)}Use display or body, or add it under fonts in game.yaml."
            )
            raise Mistake("bad-font", f"there is no font {quoted(name)}", remedy)
        return self.families[name]

    def has_icon(self, name: str) -> bool:
        return name in self.settings.section("icons") or is_icon(name)

    def icon(self, name: str) -> Art | None:
        """The designer's picture for an icon, or None for a built-in one."""
        own = self.settings.section("icons")
        if name in own:
            return self.gallery.get(own[name])
        if PICTURE.fullmatch(name):
            return self.gallery.get(name)
        if not is_icon(name):
            if name not in self._icon_hints and len(self._icon_hints) < _MOST_HINTS:
                self._icon_hints[name] = suggestion(name, [*own, *icon_names()])
            hint = self._icon_hints.get(name, "")
            remedy = f"{hint}`deckwright icons` lists them. In a text, \\: prints a colon."
            raise Mistake("unknown-icon", f"there is no icon {quoted(name)}", remedy)
        return None

    def _add_colour(self, name: str, value: str) -> None:
        try:
            found = colour(value, self.colours)
        except Mistake:
            self.colours.setdefault(name, "#808080")  # so that each layout that uses it doesn't fail too
            raise
        self.colours[name] = written(found) if found else "none"

    def _check_icon(self, name: str, file: str) -> None:
        self.gallery.get(file)
