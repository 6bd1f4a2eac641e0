"""A game's colours, labels, fonts, icons and pictures: the built-in ones under the designer's own."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, collecting, refusal
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location, Map, plain
from deckwright.core.wording import closest, counted, listed, quoted, suggestion
from deckwright.formats.folder import Folder
from deckwright.formats.yaml_reader import read_yaml
from deckwright.layout.art.art import Art
from deckwright.layout.art.gallery import Gallery
from deckwright.layout.art.icons import icon_names, is_icon
from deckwright.layout.colours import colour, written
from deckwright.layout.templates.origins import typed_at
from deckwright.layout.text.families import (
    STYLES,
    Cut,
    Family,
    Shared,
    own_family,
    shipped_families,
    with_last_resorts,
)
from deckwright.layout.text.fonts import FontFile, own_file
from deckwright.layout.text.unicode import language_tag
from deckwright.words.language import language_of

# --- The fonts that `game.yaml` names, read into families.

_COLLECTIONS = (".ttc", ".otc")


class GameFonts:
    def __init__(self, folder: Folder, settings: Map, findings: list[Finding]) -> None:
        self._folder, self._findings = folder, findings
        self.files: list[FontFile] = []
        self._bytes = self._unpacked = 0
        files: list[FontFile] = []
        for place, name in enumerate(names := settings.get("fallback_fonts", ())):
            with collecting(findings, at := names.where(place)):
                files.append(self._file(name, at))
        shared = Shared(files, refused=len(files) < len(names))
        self.families = shipped_families(shared)
        for name, value in (fonts := settings.section("fonts")).items():
            # So that a mistake here isn't reported again by each layout that uses the font.
            stand_ins = shipped_families(shared._replace(refused=True))
            self.families[name] = stand_ins.get(name, stand_ins["body"])
            with collecting(findings, at := fonts.where(name)):
                self.families[name] = self._family(value, at, shared)
        # For built-in pages that show letters which a game's own layouts may set in any of its fonts.
        self.families.setdefault("letters", with_last_resorts(self.families["display"], self.files))

    def _family(self, value: Any, at: Location, shared: Shared) -> Family:
        if isinstance(value, str):
            return own_family({"regular": self._file(value, at)}, Cut(), (), shared)
        files = {style: self._file(value[style], value.where(style)) for style in STYLES if style in value}
        names = value.get("fallback", ())
        fallback = [self._file(name, names.where(place)) for place, name in enumerate(names)]
        return own_family(files, _cut(value, files), fallback, shared)

    def _file(self, typed: str, at: Location) -> FontFile:
        """`fonts.ttc#2` is one font of a collection."""
        name, _, member = typed.rpartition("#")
        if not name.lower().endswith(_COLLECTIONS):
            name, member = typed, ""
        try:
            self._require_room()  # so that nothing more is read
            file = own_file(data := self._folder.read(name, limits.ASSET_BYTES), name, member)
            if file not in self.files:
                self._bytes += len(file.data)
                self._unpacked += len(file.data) * (file.data != data)
                self._require_room()
        except Mistake as mistake:
            raise ContentError([mistake.at(at)]) from None
        if file not in self.files:
            self.files.append(file)
            if file.forbids_embedding:
                message = f"the font {quoted(name)} is marked as not to be embedded in a PDF, and it will be"
                remedy = "Check that its licence allows that, or use another font."
                self._findings.append(warning("restricted-font", at, message, remedy))
        return file

    def _require_room(self) -> None:
        for used, most, what in (
            (self._bytes, limits.GAME_FONT_BYTES, "fonts"),
            (self._unpacked, limits.GAME_WOFF_BYTES, "WOFF fonts"),
        ):
            if used > most:
                message = f"with this one the game's {what} come to over {most // 2**20} MB"
                raise Mistake("limit", message, "Use fewer fonts, or smaller .ttf or .otf files.")


def _cut(typed: Map, files: Mapping[str, FontFile]) -> Cut:
    """A setting that the file can't follow is an error, so that none is passed over in silence."""
    regular, axes = files["regular"], typed.section("axes")
    for key, file in (("weight", regular), ("bold_weight", files.get("bold", regular))):
        if key in typed:
            _require_axis(file, "wght", typed[key], typed.where(key))
    for tag, value in axes.items():
        _require_axis(regular, tag, value, axes.where(tag))
    features = {}
    for place, feature in enumerate(typed.get("features", ())):
        features[tag := feature.lstrip("+-")] = wanted = not feature.startswith("-")
        if wanted and tag not in regular.features:
            has = sorted(regular.features)
            remedy = f"{suggestion(tag, has)}It has {listed(has, most=60) or 'none'}."
            message = f"the font {quoted(regular.label)} has no feature {quoted(tag)}"
            raise refusal("bad-font", typed["features"].where(place), message, remedy)
    others = {tag: value for tag, value in axes.items() if tag != "wght"}
    return Cut(typed.get("weight", axes.get("wght")), typed.get("bold_weight"), others, features)


def _require_axis(file: FontFile, tag: str, value: float, at: Location) -> None:
    name, what = quoted(file.label), "weight" if tag == "wght" else f"axis {quoted(tag)}"
    if tag not in file.axes:
        remedy = f"It varies in {listed(file.axes)}." if file.axes else "Use a variable font, or remove this."
        raise refusal("bad-font", at, f"the font {name} has no {what} to set", remedy)
    least, most = file.axes[tag]
    if not least <= value <= most:
        remedy = f"Use a number from {least:g} to {most:g}."
        raise refusal("bad-font", at, f"the {what} of the font {name} can't be {value:g}", remedy)


# --- A game's colours, labels, fonts, icons and pictures: the built-in ones under the designer's own.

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
