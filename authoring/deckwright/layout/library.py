"""Read and check layouts, and find one by name: the game's own, then its rules', then the common ones."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake, collect_errors, content_error
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import load_shipped_schema
from deckwright.core.wording import did_you_mean, find_closest, listed, normalise_field, quoted, yaml_quote
from deckwright.formats.coercion import Expectation, coerce
from deckwright.formats.documents import read_document
from deckwright.formats.folder import YAML_SUFFIXES, Folder
from deckwright.formats.schemas import apply_schema, narrow_key_hints
from deckwright.formats.yaml_reader import read_yaml
from deckwright.layout.assets import COMMON_FOLDER
from deckwright.layout.templates.evaluation import is_template, parse_template
from deckwright.layout.templates.fields import USUAL, WHOLE_CARD

_PLAIN = COMMON_FOLDER.with_name("plain")  # each kind of piece's layouts, for decks with none of their own

_INCLUDED = "(a layout within)"  # no template can use this name
_FIELD_OF_CARD = re.compile(
    r"""\bcard(?:\.|\[ *\\?["'])((?<=\.)\w+|[^"'\\\n]{1,200})"""
)  # card.qty, card["Qty"]
_ANY_SHAPE = {"type", "style", "if", "repeat", "as", "let", "x", "y", "w", "h", "rotate", "opacity", "shadow"}
_PAINT = {"fill", "stroke", "line_width", "dash"}
_TEXT_STYLE = {"font", "size", "min_size", "colour", "align", "direction", "language", "hyphenate", "markup"}
_TEXT_STYLE |= {"keywords"}
_TEXT_ONLY = {"valign", "leading", "spacing", "wrap", "bold", "italic", "underline"}
_TEXT_ONLY |= {"paragraph_gap", "balance", "outline", "outline_width"}
_IMAGE = {"fit", "focus", "zoom", "flip", "clip", "align", "valign", "radius", "bleed", "in_place"}
_STACK = _PAINT | {"radius", "gap", "padding", "valign"}
_OF_A_PART = {"hold": ("stack",), "grow": ("stack", "row")}  # and what the shape must be directly in
_NOT_IN_A_STYLE = ("type", "style", "shapes")
# For each type of shape, the key that it needs and those that it may have.
_KEYS = {
    "text": ("text", _TEXT_STYLE | _TEXT_ONLY),
    "box": ("type", _PAINT | {"radius"}),
    "circle": ("type", _PAINT),
    "line": ("type", _PAINT - {"fill"} | {"points"}),
    "polygon": ("points", _PAINT),
    "image": ("file", _IMAGE | {"colour", "current_colour"}),
    "icon": ("name", {"colour"}),
    "grid": ("rows", _PAINT - {"dash"} | {"answer", "cell", "wild", "font", "colour", "radius"}),
    "table": ("rows", _PAINT | _TEXT_STYLE | {"columns", "shaded"}),
    "group": ("shapes", set()),
    "stack": ("shapes", _STACK),
    "row": ("shapes", _STACK | {"align", "wrap"}),
    "layout": ("name", {"with", "drawn_at", "radius"}),
}
_REMEDIES = {
    ("text", "stroke"): "For a line round the letters, write outline.",
    ("text", "fill"): "For the colour of the letters, write colour.",
    ("box", "colour"): "Write fill for its inside, or stroke for its edge.",
    ("circle", "colour"): "Write fill for its inside, or stroke for its edge.",
    ("group", "padding"): "Put a stack in the group, and give that the padding.",
    ("group", "gap"): "For shapes one under another, write type: stack; or side by side, type: row.",
}
_KNOWN_KEYS = {key for needed, optional in _KEYS.values() for key in (needed, *optional)}


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout file that has been checked, with the names that its templates use."""

    name: str
    data: Map
    own: bool  # the designer's
    reads: tuple[frozenset[str], ...]  # for each top-level shape, the names that its templates use
    names: frozenset[str]  # for the whole
    reads_card: bool  # as `card`, rather than only to hand it to a layout within


def walk_shapes(holder: Any, route: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Map]]:
    """Yield each shape in a layout or in another shape, after its route, in the file's order."""
    shapes = holder.get("shapes") if isinstance(holder, Map) else None
    for index, shape in enumerate(shapes if isinstance(shapes, Seq) else ()):
        if isinstance(shape, Map):
            yield (*route, "shapes", index), shape
            yield from walk_shapes(shape, (*route, "shapes", index))


def build_style_schema() -> dict[str, Any]:
    """Return the schema of one style, which may have most of a shape's keys."""
    keys = load_shipped_schema("layouts")["$defs"]["shape"]["properties"]
    allowed = {key: each for key, each in keys.items() if key not in _NOT_IN_A_STYLE}
    return {"type": "object", "properties": allowed, "additionalProperties": False}


def list_shape_keys(shape: Map, within: str = "") -> set[str]:
    """Return the keys that a shape may have, as it was typed. There are none if its type is unknown.

    `within` is the type of the shape that it is directly in.
    """
    kind = str(shape.get("type")).strip().lower()
    if kind not in _KEYS:
        return set()
    needed, optional = _KEYS[kind]
    keys = _ANY_SHAPE | optional | {needed} | {key for key, kinds in _OF_A_PART.items() if within in kinds}
    return keys - (set() if "outline" in shape else {"outline_width"})


def _compile_layout(name: str, data: Map, own: bool, findings: list[Finding]) -> Layout:
    reads = tuple(_check_shape(shape, findings) for shape in data["shapes"])
    rest = [_parse_templates(data[key], data.where(key), findings) for key in data if key != "shapes"]
    reads_card = any(WHOLE_CARD in names for names in (*reads, *rest))
    reads = tuple(names - {_INCLUDED} | {WHOLE_CARD} if _INCLUDED in names else names for names in reads)
    return Layout(name, data, own, reads, frozenset().union(*reads, *rest), reads_card)


def _check_shape(shape: Map, findings: list[Finding], within: str = "") -> frozenset[str]:
    """Check that a shape has the keys that its type takes. Return the names that its templates use."""
    kind = shape["type"]
    needed, optional = _KEYS[kind]
    if needed not in shape and (needed not in shape.places or kind in ("polygon", "layout")):
        findings.append(error("missing-key", shape.at, f"this {kind} has no {quoted(needed)}", "Add it."))
    names = frozenset([_INCLUDED] if kind == "layout" else [])
    for key, value in shape.items():
        if key in _OF_A_PART and within not in _OF_A_PART[key]:
            message = (
                f"{quoted(key)} is only for a shape that is directly in a {listed(_OF_A_PART[key], 'or a')}"
            )
            findings.append(error("unknown-key", shape.where_key(key), message, "Remove it."))
        elif key == "outline_width" and key in optional and "outline" not in shape:
            message = "this text has an outline_width, and no outline"
            findings.append(error("missing-key", shape.where_key(key), message, "Add one: outline: black."))
        elif key not in _ANY_SHAPE | _OF_A_PART.keys() | optional | {needed}:
            if key in _KNOWN_KEYS:  # else the schema has said so
                others = listed(sorted((optional | {needed}) - {"type"}))
                remedy = _REMEDIES.get((kind, key)) or f"Remove it. Beside its place, it takes {others}."
                message = f"a shape of type {kind} has no {quoted(key)}"
                findings.append(error("unknown-key", shape.where_key(key), message, remedy))
        elif key == "shapes":
            names = names.union(*(_check_shape(inner, findings, kind) for inner in value))
        else:
            names |= _parse_templates(value, shape.where(key), findings)
    return names


def _parse_templates(value: Any, at: Location, findings: list[Finding]) -> frozenset[str]:
    """Parse each template in a value. Return the names that they use."""
    if isinstance(value, Map | Seq):
        entries: Any = value.items() if isinstance(value, Map) else enumerate(value)
        return frozenset().union(*(_parse_templates(item, value.where(k), findings) for k, item in entries))
    if is_template(value):
        with collect_errors(findings, at):
            return parse_template(value).names
    return frozenset()


def list_shipped_layouts(home: Path) -> dict[str, Path]:
    """Return the built-in layouts' files by name, given the folder of the rules.

    Where the rules have a layout with a plain piece's name, the plain one is called plain-NAME.
    """
    common, plain, own = (
        {path.stem: path for path in sorted((each / "layouts").glob("*.yaml"))}
        for each in (COMMON_FOLDER, _PLAIN, home)
    )
    return {f"plain-{name}" if name in own else name: path for name, path in plain.items()} | common | own


@cache
def _read_shipped(path: Path) -> Layout:
    """Read a built-in layout. Tests hold these to the schema, so that each run need not."""
    schema = load_shipped_schema("layouts")
    data = read_yaml(path.read_text("utf-8"), path.as_posix(), [])
    return _compile_layout(path.stem, coerce(data, Expectation([schema], schema)), False, [])


class _Styles:
    """The game's `styles`: named sets of keys, which are put into the shapes that name them."""

    def __init__(self, typed: Map, findings: list[Finding]) -> None:
        self._typed, self._used = typed, set[str]()
        schema = build_style_schema()
        self._styles = {name: apply_schema(typed.section(name), schema, typed.at, findings) for name in typed}

    def apply(self, shape: Map, findings: list[Finding]) -> None:
        """Give a shape the keys of its styles that it lacks. Of two styles, the later wins."""
        names = shape.get("style", [])
        shape.places, shape.key_places = dict(shape.places), dict(shape.key_places)  # they are the file's
        for name in [names] if isinstance(names, str) else reversed(names):
            self._used.add(name)
            if name not in self._styles:
                remedy = f"{did_you_mean(name, self._styles)}Add it under styles in game.yaml."
                if is_template(name):
                    remedy = "A style's name is no template, but its keys may be."
                findings.append(
                    error("bad-value", shape.where("style"), f"there is no style {quoted(name)}", remedy)
                )
            elif style := self._styles[name]:
                if "let" in style and "let" in shape:
                    shape["let"] = _join_names(style["let"], shape["let"])
                for key in [key for key in style if key not in shape]:
                    shape.put(key, style[key], style.where(key), style.where_key(key))

    def find_unused(self) -> Iterator[Finding]:
        """Warn of each style that no shape has named."""
        for name in (name for name in self._typed if name not in self._used):
            remedy = f"Write `style: {yaml_quote(name)}` on a shape in one of your layouts, or remove it."
            yield warning(
                "unused-setting",
                self._typed.where_key(name),
                f"nothing uses the style {quoted(name)}",
                remedy,
            )


def _join_names(*lets: Map) -> Map:
    joined = Map(lets[-1].at)
    for names in lets:
        for name, value in names.items():
            joined.put(name, value, names.where(name), names.where_key(name))
    return joined


def _read_own(folder: Folder, name: str, file: str, styles: _Styles, found: list[Finding]) -> Layout | None:
    schema = load_shipped_schema("layouts")
    typed = read_document(folder, file, schema, found)
    # Before the costlier checks.
    shapes = [shape for _, shape in islice(walk_shapes(typed), limits.SHAPES + 1)]
    if len(shapes) > limits.SHAPES:
        message = f"this layout has over {limits.SHAPES:,} shapes"
        raise content_error("limit", shapes[-1].at, message, "Draw fewer.")
    data = apply_schema(typed, schema, Location(folder.display_name(file)), found)
    narrow_key_hints(found, ((shape, list_shape_keys(shape)) for shape in shapes))
    for shape in (each for _, each in walk_shapes(data) if "style" in each):
        styles.apply(shape, found)
    layout = _compile_layout(name, data, True, found) if data and "shapes" in data else None
    return None if has_errors(found) else layout


class Library:
    """All of the layouts that a game can use. Problems with the designer's own are added to `findings`."""

    def __init__(
        self, folder: Folder, home: Path, findings: list[Finding], styles: Map | None = None
    ) -> None:
        self.shipped = list_shipped_layouts(home)
        folders = COMMON_FOLDER, _PLAIN
        self._from_rules = {name for name, path in self.shipped.items() if path.parent.parent not in folders}
        self.own: dict[str, Layout | None] = {}  # None for one with errors
        self._used: set[str] = set()
        self._sought: set[str] = set()  # the names that would draw a declared deck
        self._passed_on: dict[Layout, frozenset[str] | None] = {}
        self.texts = [str(styles)] if styles else []  # of the designer's files
        self.misplaced: dict[str, str] = {}  # files that aren't read as layouts, and what to call each
        try:
            files = [name for name in folder.list_names("layouts") if name.lower().endswith(YAML_SUFFIXES)]
            self.misplaced = dict(_find_misplaced_files(folder, files))
        except Mistake as mistake:
            findings.append(mistake.to_finding(Location(folder.display_name("layouts"))))
            return
        own_styles = _Styles(styles or Map(folder.locate_top("")), findings)
        spellings = Counter(Path(file).stem.lower() for file in files)
        # An edition's own layout takes the place of the one that the others share.
        chosen = {Path(file).stem: file for file in files if not folder.find_edition(file)[1]}
        for file in files:
            shared, edition = folder.find_edition(file)
            if edition and edition == folder.editions.active:
                chosen |= dict.fromkeys({Path(shared).stem, Path(file).stem}, file)
        for name, file in chosen.items():
            self.own[name], found = None, list[Finding]()
            with collect_errors(found, Location(folder.display_name(file))):
                if spellings[Path(file).stem.lower()] > 1:
                    file = folder.require(f"layouts/{Path(file).stem}", YAML_SUFFIXES)
                self.own[name] = _read_own(folder, name, file, own_styles, found)
                self.texts.append(folder.texts[folder.display_name(file)])
            findings += found
        self._used.update(filter(folder.editions.is_used_by_any, self.own))
        if not has_errors(findings) and {*chosen.values()} == {*files}:  # or another edition's may use them
            findings += own_styles.find_unused()

    def find(self, wanted: str) -> Layout | None:
        """Return a layout, or None for one whose errors have been reported.

        `wanted` may be several names with "|" between. The common layouts of pages and parts are found only
        by the last, so that none captures a deck that happens to have its name.
        """
        names = wanted.split("|")
        for name in names:
            if name in self.own:
                self._used.add(name)
                return self.own[name]
        for name in names:
            if name in self._from_rules or (name == names[-1] and name in self.shipped):
                return _read_shipped(self.shipped[name])
        remedy = f"{did_you_mean(wanted, [*self.own, *self.shipped])}Add it to the game's layouts folder."
        raise Mistake("missing-file", f"there is no layout {quoted(wanted)}", remedy)

    def get_plain_name(self, name: str) -> str:
        """Return what the built-in layout of a kind of piece is called under these rules."""
        return name if self.shipped[name].parent.parent == _PLAIN else f"plain-{name}"

    def choose_for_deck(self, name: str) -> str:
        """Return the designer's layout that is named after a declared deck, in any spelling, or ""."""
        alike = (own for own in self.own if normalise_field(own) == normalise_field(name))
        name = name if name in self.own else next(alike, name)
        self._sought.add(name)
        return name if name in self.own and name not in self._from_rules else ""

    def list_names(self, layout: Layout | None) -> frozenset[str]:
        """Return the names that a layout may use, with those of the layouts within it."""
        if not layout or WHOLE_CARD not in layout.names:
            return layout.names if layout else frozenset()
        if (passed := self.find_passed_fields(layout)) is not None:
            return layout.names | passed
        others = (each.names for each in self.own.values() if each and USUAL not in each.names)
        return layout.names.union(*others, _FIELD_OF_CARD.findall("\n".join(self.texts)))

    def prints_usual_fields(self, name: str) -> bool:
        """Say whether a layout is one of the built-in cards, or is made like them."""
        with suppress(Mistake):  # one that is missing is reported when it is drawn
            return f"{USUAL}.text" in self.list_names(self.find(name))
        return False

    def find_passed_fields(self, layout: Layout) -> frozenset[str] | None:
        """Return the card's fields that the layouts within this one can see. None if that might be any."""
        if layout not in self._passed_on:
            self._passed_on[layout] = None  # so that a layout that draws itself ends the search
            self._passed_on[layout] = None if layout.reads_card else self._find_inner_fields(layout)
        return self._passed_on[layout]

    def _find_inner_fields(self, layout: Layout) -> frozenset[str] | None:
        seen: set[str] = set()
        for shape in (each for _, each in walk_shapes(layout.data) if each["type"] == "layout"):
            name, given = str(shape["name"]), shape.get("with")
            inner = self.own.get(name)
            if name not in self.own and name in self.shipped:
                inner = _read_shipped(self.shipped[name])
            if not inner or len(self._passed_on) > limits.NESTING:
                return None
            if (deeper := self.find_passed_fields(inner)) is None:
                return None
            names = inner.names - {WHOLE_CARD} - (given.keys() if isinstance(given, Map) else set())
            seen |= set(map(normalise_field, names)) | deeper
        return frozenset(seen)

    def list_free_names(self) -> list[str]:
        """Return the names under which one more layout would be used, those of declared decks first."""
        return [name for name in (*sorted(self._sought), *self.shipped) if name not in self.own]

    def suggest_deck_names(self) -> str:
        """Return a sentence on what to call a layout so that it draws a declared deck, if any lacks one."""
        files = [f"{deck}.yaml" for deck in sorted(self._sought - self.own.keys())]
        return f"To draw a deck, call it {listed(files, 'or')}. " if files else ""

    def list_unused(self) -> dict[str, Layout]:
        """Return the designer's layouts that have drawn nothing yet, and replace no built-in one."""
        known = self._used | self._sought | self.shipped.keys()
        return {name: layout for name, layout in self.own.items() if layout and name not in known}

    def find_unused(self) -> list[Finding]:
        """Warn of the designer's layouts that drew nothing."""
        findings = []
        for name, layout in self.list_unused().items():
            near = find_closest(name, self.list_free_names())
            remedy = f"Did you mean {near}.yaml? " if near else ""
            remedy += f"{self.suggest_deck_names()}The built-in layouts are {listed(sorted(self.shipped))}."
            message = f"nothing uses the layout {quoted(name)}"
            findings.append(warning("unused-layout", layout.data.at, message, remedy))
        return findings


def _find_misplaced_files(folder: Folder, read: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each layout that is in a misspelt folder or ends in .txt, as Notepad's do, and its right name."""
    others = [name for name in folder.list_names() if name.lower() in ("layouts", "layout") and not read]
    others = [name for name in others if not (folder.path / name).is_symlink()]
    for name in (name for within in {"layouts", *others} for name in folder.list_names(within)):
        right = f"layouts/{Path(name).name.removesuffix('.txt')}"
        if name not in read and right not in read and right.lower().endswith(YAML_SUFFIXES):
            yield name, right
