"""The fonts that `game.yaml` names, read into families."""

from collections.abc import Mapping
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, collecting, refusal
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location, Map
from deckwright.core.wording import listed, quoted, suggestion
from deckwright.layout.text.families import (
    STYLES,
    Cut,
    Family,
    own_family,
    shipped_families,
    with_last_resorts,
)
from deckwright.layout.text.font_files import FontFile, own_file
from deckwright.layout.text.typefaces import Shared
from deckwright.reading.folder import Folder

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
