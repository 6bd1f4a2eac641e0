"""A game's layouts by name: its own, then its rules', then the common ones."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import shipped_schema
from deckwright.core.wording import closest, field_name, listed, printable, quoted, suggestion
from deckwright.formats.coercion import Expectation, coerce
from deckwright.formats.documents import read_document
from deckwright.formats.folder import YAML, Folder
from deckwright.formats.schemas import conform
from deckwright.formats.yaml_reader import read_yaml
from deckwright.layout.look import COMMON
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.layout.templates.sandbox import is_template, template

# --- One layout's data, held to the keys that each type of shape takes, with the names that it reads.

_INCLUDED = "(a layout within)"  # no template can use this name
_ANY_SHAPE = {"type", "if", "repeat", "as", "let", "x", "y", "w", "h", "rotate", "opacity"}
_PAINT = {"fill", "stroke", "line_width", "dash"}
_TYPE = {"font", "size", "min_size", "colour", "align", "direction", "language", "hyphenate", "markup"}
_IN_A_STACK = {"hold", "grow"}
# For each type of shape, the key that it needs and those that it may have.
_KEYS = {
    "text": (
        "text",
        _TYPE
        | {"valign", "leading", "spacing", "wrap", "bold", "italic", "underline"}
        | {"paragraph_gap", "balance", "outline", "outline_width"},
    ),
    "box": ("type", _PAINT | {"radius"}),
    "circle": ("type", _PAINT),
    "line": ("type", _PAINT - {"fill"} | {"points"}),
    "polygon": ("points", _PAINT),
    "image": ("file", {"fit", "radius", "bleed", "colour", "current_colour", "align", "valign", "in_place"}),
    "icon": ("name", {"colour"}),
    "grid": ("rows", _PAINT - {"dash"} | {"answer", "cell", "wild", "font", "colour", "radius"}),
    "table": ("rows", _PAINT | _TYPE | {"columns", "shaded"}),
    "group": ("shapes", set()),
    "stack": ("shapes", {"gap", "padding", "valign"}),
    "layout": ("name", {"with", "drawn_at", "radius"}),
}
_INSTEAD = {
    ("text", "stroke"): "For a line round the letters, write outline.",
    ("group", "padding"): "Put a stack in the group, and give that the padding.",
    ("group", "gap"): "For shapes one under another, write type: stack.",
}
_BRACED = re.compile(r"\{ *(\w{2,}) *\}")
_KNOWN = {key for needed, optional in _KEYS.values() for key in (needed, *optional)}


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    data: Map
    own: bool  # the designer's
    reads: tuple[frozenset[str], ...]  # for each top-level shape, the names that its templates use
    names: frozenset[str]  # for the whole
    reads_card: bool  # as `card`, rather than only to hand it to a layout within
    braced: Mapping[str, Location]  # words that are a whole text in single braces, and so print as typed


def shapes_in(data: Any) -> Iterator[Map]:
    shapes = data.get("shapes") if isinstance(data, Map) else None
    for shape in shapes if isinstance(shapes, Seq) else ():
        if isinstance(shape, Map):
            yield shape
            yield from shapes_in(shape)


def compiled(name: str, data: Map, own: bool, findings: list[Finding]) -> Layout:
    reads = tuple(_check_shape(shape, findings) for shape in data["shapes"])
    rest = [_names(data[key], data.where(key), findings) for key in data if key != "shapes"]
    reads_card = any(WHOLE_CARD in names for names in (*reads, *rest))
    reads = tuple(names - {_INCLUDED} | {WHOLE_CARD} if _INCLUDED in names else names for names in reads)
    texts = (shape for shape in shapes_in(data) if own and isinstance(shape.get("text"), str))
    braced = {word[1]: text.where("text") for text in texts if (word := _BRACED.fullmatch(text["text"]))}
    return Layout(name, data, own, reads, frozenset().union(*reads, *rest), reads_card, braced)


def _check_shape(shape: Map, findings: list[Finding], within: str = "") -> frozenset[str]:
    kind = shape["type"]
    needed, optional = _KEYS[kind]
    if needed not in shape and (needed not in shape.places or kind in ("polygon", "layout")):
        findings.append(error("missing-key", shape.at, f"this {kind} has no {quoted(needed)}", "Add it."))
    names = frozenset([_INCLUDED] if kind == "layout" else [])
    for key, value in shape.items():
        if key in _IN_A_STACK and within != "stack":
            message = f"{quoted(key)} is only for a shape that is directly in a stack"
            findings.append(error("unknown-key", shape.where_key(key), message, "Remove it."))
        elif key == "outline_width" and key in optional and "outline" not in shape:
            message = "this text has an outline_width, and no outline"
            findings.append(error("missing-key", shape.where_key(key), message, "Add one: outline: black."))
        elif key not in _ANY_SHAPE | _IN_A_STACK | optional | {needed}:
            if key in _KNOWN:  # else the schema has said so
                others = listed(sorted((optional | {needed}) - {"type"}))
                remedy = _INSTEAD.get((kind, key)) or f"Remove it. Beside its place, it takes {others}."
                findings.append(
                    error(
                        "unknown-key",
                        shape.where_key(key),
                        f"a shape of type {kind} has no {quoted(key)}",
                        remedy,
                    )
                )
        elif key == "shapes":
            names = names.union(*(_check_shape(inner, findings, kind) for inner in value))
        else:
            names |= _names(value, shape.where(key), findings)
    return names


def _names(value: Any, at: Location, findings: list[Finding]) -> frozenset[str]:
    if isinstance(value, Map):
        return frozenset().union(*(_names(item, value.where(key), findings) for key, item in value.items()))
    if isinstance(value, Seq):
        return frozenset().union(*(_names(item, value.where(n), findings) for n, item in enumerate(value)))
    try:
        return template(value).names if is_template(value) else frozenset()
    except Mistake as mistake:
        findings.append(mistake.at(at))
        return frozenset()


# --- A game's layouts by name: its own, then its rules', then the common ones.

PLAIN = COMMON.with_name("plain")  # the layouts of each kind of piece, for decks that have none of their own


def shipped_layouts(home: Path) -> dict[str, Path]:
    """Where rules have a layout with a plain piece's name, the plain one is called plain-NAME."""
    common, plain, own = (
        {path.stem: path for path in sorted((each / "layouts").glob("*.yaml"))}
        for each in (COMMON, PLAIN, home)
    )
    return {f"plain-{name}" if name in own else name: path for name, path in plain.items()} | common | own


@cache
def _shipped(path: Path) -> Layout:
    """Tests hold these to the schema, so that each run need not."""
    schema = shipped_schema("layouts")
    data = read_yaml(path.read_text("utf-8"), path.as_posix(), [])
    return compiled(path.stem, coerce(data, Expectation([schema], schema)), False, [])


class Library:
    def __init__(self, folder: Folder, home: Path, findings: list[Finding]) -> None:
        self.shipped = shipped_layouts(home)
        self.own: dict[str, Layout | None] = {}  # None for one with errors
        self.used: set[str] = set()
        self._sought: set[str] = set()  # the names that would draw a declared deck
        self._passed_on: dict[Layout, frozenset[str] | None] = {}
        self.texts: list[str] = []
        try:
            files = [name for name in folder.names("layouts") if name.lower().endswith(YAML)]
            findings += _misplaced(folder, files)
        except Mistake as mistake:
            findings.append(mistake.at(Location(folder.shown("layouts"))))
            return
        spellings = Counter(Path(file).stem.lower() for file in files)
        for name, file in {Path(file).stem: file for file in files}.items():
            self.own[name] = None
            try:
                file = file if spellings[name.lower()] == 1 else folder.require(f"layouts/{name}", YAML)
            except Mistake as mistake:
                findings.append(mistake.at(Location(folder.shown(file))))
            else:
                self._read(folder, name, file, findings)

    def _read(self, folder: Folder, name: str, file: str, findings: list[Finding]) -> None:
        schema, found = shipped_schema("layouts"), list[Finding]()
        try:
            typed = read_document(folder, file, schema, found)
            for shape in islice(shapes_in(typed), limits.SHAPES, None):  # before the costlier checks
                raise refusal(
                    "limit", shape.at, f"this layout has over {limits.SHAPES:,} shapes", "Draw fewer."
                )
            data = conform(typed, schema, Location(folder.shown(file)), found)
            layout = compiled(name, data, True, found) if data and "shapes" in data else None
            self.own[name] = None if has_errors(found) else layout
            self.texts.append(folder.texts[folder.shown(file)])
        except ContentError as failure:
            found += failure.findings
        findings += found

    def find(self, wanted: str) -> Layout | None:
        """None for a layout whose errors are reported.

        `wanted` may be several names with "|" between. The common layouts of pages and parts are found only
        by the last, so that none captures a deck that happens to have its name.
        """
        names = wanted.split("|")
        for name in names:
            if name in self.own:
                self.used.add(name)
                return self.own[name]
        for name in names:
            path = self.shipped.get(name)
            if path and (name == names[-1] or path.parent.parent not in (COMMON, PLAIN)):
                return _shipped(path)
        remedy = f"{suggestion(wanted, [*self.own, *self.shipped])}Add it to the game's layouts folder."
        raise Mistake("missing-file", f"there is no layout {quoted(wanted)}", remedy)

    def plain(self, name: str) -> str:
        """What the built-in layout of a kind of piece is called under these rules."""
        return name if self.shipped[name].parent.parent == PLAIN else f"plain-{name}"

    def for_deck(self, name: str) -> str:
        """The name, if a declared deck is to be drawn by the layout that has it; or else nothing."""
        self._sought.add(name)
        of_the_rules = name in self.shipped and self.shipped[name].parent.parent not in (COMMON, PLAIN)
        return name if name in self.own and not of_the_rules else ""

    def passed_on(self, layout: Layout) -> frozenset[str] | None:
        """The card's fields that the layouts within this one can see. None if that might be any."""
        if layout not in self._passed_on:
            self._passed_on[layout] = None  # what a layout that draws itself finds
            self._passed_on[layout] = None if layout.reads_card else self._seen_within(layout)
        return self._passed_on[layout]

    def _seen_within(self, layout: Layout) -> frozenset[str] | None:
        seen: set[str] = set()
        for shape in _includes(layout.data["shapes"]):
            name, given = str(shape["name"]), shape.get("with")
            inner = (
                self.own.get(name)
                if name in self.own
                else name in self.shipped and _shipped(self.shipped[name])
            )
            if (
                not inner
                or len(self._passed_on) > limits.NESTING
                or (deeper := self.passed_on(inner)) is None
            ):
                return None
            names = inner.names - {WHOLE_CARD} - (given.keys() if isinstance(given, Map) else set())
            seen |= set(map(field_name, names)) | deeper
        return frozenset(seen)

    def unused(self) -> list[Finding]:
        """The designer's layouts that nothing was drawn from, though they replace no built-in one."""
        findings = []
        for name, layout in self.own.items():
            if layout and name not in self.used and name not in self.shipped:
                near = closest(name, sorted(self._sought - self.used)) or closest(name, self.shipped)
                remedy = f"Did you mean {near}.yaml? " if near else ""
                remedy += f"The built-in layouts are {listed(sorted(self.shipped))}."
                findings.append(
                    warning(
                        "unused-layout", layout.data.at, f"nothing uses the layout {quoted(name)}", remedy
                    )
                )
        return findings


def _misplaced(folder: Folder, read: list[str]) -> Iterator[Finding]:
    """Layouts that a slip in a name keeps from being read. Notepad adds .txt unasked."""
    others = [name for name in folder.names() if name.lower() in ("layouts", "layout") and not read]
    others = [name for name in others if not (folder.path / name).is_symlink()]
    for name in (name for within in {"layouts", *others} for name in folder.names(within)):
        right = f"layouts/{Path(name).name.removesuffix('.txt')}"
        if name not in read and right not in read and right.lower().endswith(YAML):
            message = f"{quoted(name)} is not read as a layout"
            yield warning("unused-layout", folder.top_of(name), message, printable(f"Rename it to {right}."))


def _includes(shapes: Seq) -> Iterator[Map]:
    for shape in shapes:
        yield from [shape] if shape["type"] == "layout" else _includes(shape.get("shapes", ()))
