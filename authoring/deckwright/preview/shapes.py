"""The shapes of a piece's layouts: where each lies on it, and the edits that add, move and delete them.

A shape's form comes from its file as that is now, so it can be mended whatever is wrong with it. A built-in
layout is shown under the name that its copy would have, and its first edit writes that copy.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import ContentError, Mistake, UsageError
from deckwright.core.located import BareText, Location, Map, Seq
from deckwright.core.shipped import load_shipped_schema
from deckwright.core.wording import normalise_field, quoted, shorten
from deckwright.editing.files import Draft, EditableFile, EditConflict
from deckwright.editing.layouts import NEW_SHAPES, make_field_shape, make_shape, place_shape, shift_length
from deckwright.editing.scaffolding import make_layout_copy
from deckwright.editing.values import Route, merge_values, put_at, to_edit_value
from deckwright.formats.coercion import Expectation, copy_without
from deckwright.formats.folder import YAML_SUFFIXES
from deckwright.layout.field_roles import flatten, is_printed, look_up
from deckwright.layout.interpreter import HitBox
from deckwright.layout.library import Layout, list_shape_keys
from deckwright.preview.choices import SIDES
from deckwright.preview.faces import PieceFaces
from deckwright.preview.forms import Json, MappingRecord
from deckwright.preview.keys import KeyTracker
from deckwright.preview.session import Session
from deckwright.preview.settings import BUILT_IN_FONTS

SHAPE, LAYOUT = "shape", "layout"  # what the keys of a shape's form, and of a whole layout's, begin with
_CONTAINERS = ("group", "stack", "row")
_USUAL = {"text", "file", "name", "x", "y", "w", "h", "font", "size", "colour", "align", "fill", "stroke"}
_USUAL |= {"radius", "fit", "background"}
_TO_BE_READ = ("text", "icon", "table", "grid")  # a new shape keeps off these
_ORDER = dict.fromkeys(("text", "file", "name"), -1) | dict.fromkeys(("if", "repeat", "as", "let"), 1)
_MOST_MARKS = 500


@dataclass(frozen=True)
class _OpenLayout:
    name: str
    file: EditableFile
    routes: Mapping[str, Route]  # by each shape's key, in the file's order

    def get(self, route: Route) -> Any:
        return self.file.document.get_value(route)

    def with_data(self, route: Route, value: Any) -> Draft:
        return self.file.edit(
            "line 1", lambda: self.file.document.with_values({(): put_at(self.get(()), route, value)})
        )


def _walk_shapes(holder: Any, route: Route = ()) -> Iterator[tuple[Route, Map]]:
    shapes = holder.get("shapes") if isinstance(holder, Map) else None
    for index, shape in enumerate(shapes if isinstance(shapes, Seq) else ()):
        if isinstance(shape, Map):
            yield (*route, "shapes", index), shape
            yield from _walk_shapes(shape, (*route, "shapes", index))


def _label_shape(shape: Map) -> str:
    parts = [each for _, each in _walk_shapes(shape)]
    shown = parts[0] if len(parts) == 1 else shape  # a label on a ground is known by its text
    what = next((str(shown[key]) for key in ("text", "name", "file", "fill") if shown.get(key)), "")
    what = re.sub(r" *\| *default\([^()]*\)", "", what)
    return f"{shape.get('type')} {shorten(' '.join(what.split()), 40)}".strip()


class LayoutEditor:
    """Describes the layouts of the piece that is open, and plans their edits."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._trackers: dict[str, KeyTracker] = {}
        self._originals: dict[str, str] = {}  # the built-in layout that each would be a copy of

    def _open(self, name: str) -> _OpenLayout:
        folder = self._session.open_folder()
        if found := folder.find(f"layouts/{name}", YAML_SUFFIXES):
            file = EditableFile(folder, found)
        elif name in self._originals:
            data = make_layout_copy(self._session.snapshot.game, self._originals[name])
            file = EditableFile(folder.with_draft(found := f"layouts/{name}.yaml", data), found, is_new=True)
        else:
            raise EditConflict(f"The game has no layout {quoted(name)} now, so nothing was written.")
        shapes = dict(_walk_shapes(file.document.data))
        items = [copy_without(shape, {"shapes"}) for shape in shapes.values()]
        keys = self._trackers.setdefault(name, KeyTracker()).follow(file.data, items, self._session.written)
        return _OpenLayout(
            name, file, {f"{SHAPE}/{name}/{key}": route for key, route in zip(keys, shapes, strict=True)}
        )

    def _find(self, key: str) -> tuple[_OpenLayout, Route]:
        """Return the layout of a shape's key and its route there. A layout's own key has an empty route."""
        layout = self._open([*key.split("/"), ""][1])
        if key.startswith(SHAPE) and key not in layout.routes:
            raise EditConflict("This shape is no longer in its layout, so nothing was written.")
        return layout, layout.routes.get(key, ())

    def _name_layout(self, layout: Layout, faces: PieceFaces, side: int | None = None) -> str:
        """Return the name under which a layout is edited.

        One that a declared deck has only by default is copied as that deck's own, so no other deck changes.
        """
        if layout.own:
            return layout.name
        game, name = faces.inspector.game, layout.name
        deck = next((each for each in game.declared if each.name == faces.deck.origin), None)
        if deck and side is not None and not (deck.typed and deck.typed.get(SIDES[side])):
            own = deck.name + ("", "-back")[side]
            name = name if own in game.library.shipped else own
        self._originals[name] = layout.name
        return name

    def describe_piece(self, faces: PieceFaces) -> Json:
        """Describe a piece's layouts, and where each shape lies. A repeated one lies in several places."""
        game, piece = faces.inspector.game, faces.drawn.piece
        names: dict[Layout, str] = {}
        tops = ["", ""]
        for side, wanted in enumerate((piece.front, piece.back)):
            with suppress(Mistake):
                if layout := wanted and game.library.find(wanted):
                    tops[side] = names[layout] = self._name_layout(layout, faces, side)
        sides = [marks[:_MOST_MARKS] for marks in _list_hit_boxes(faces)]
        for mark in (mark for marks in sides for mark in marks if mark.layout not in names):
            names[mark.layout] = self._name_layout(mark.layout, faces)
        layouts, keys = {}, dict[Location, str]()
        for layout, name in names.items():
            layouts[name] = self.describe_layout(name)
            with suppress(ContentError):
                now = self._open(name)
                # A picture from before the layout's last change has other shapes, or has them elsewhere.
                if (
                    now.file.text == game.folder.texts.get(layout.data.at.file)
                    if layout.own
                    else now.file.is_new
                ):
                    drawn = dict(_walk_shapes(layout.data))
                    keys |= {drawn[route].at: key for key, route in now.routes.items()}
        return {
            "layouts": list(layouts.values()),
            "tops": tops,
            "sides": [
                [_describe_mark(m, keys[m.shape.at]) for m in marks if m.shape.at in keys] for marks in sides
            ],
            "unprinted": _list_unprinted(faces),
        }

    def describe_layout(self, name: str) -> Json:
        """List a layout's shapes, from the back to the front, as its file has them."""
        about = {"name": name, "key": f"{LAYOUT}/{name}", "kinds": list(NEW_SHAPES)}
        try:
            layout = self._open(name)
        except ContentError as failure:
            return about | {"shapes": [], "locked": f"Line {failure.findings[0].line} must be mended first."}
        keys = {route: key for key, route in layout.routes.items()}
        shapes = [
            {
                "key": key,
                "label": _label_shape(layout.get(route)),
                "line": layout.get(route).at.line,
                "depth": len(route) // 2 - 1,
                "parent": keys.get(route[:-2], ""),
            }
            for key, route in layout.routes.items()
        ]
        built_in = self._originals[name] if layout.file.is_new else ""
        return about | {
            "shapes": shapes,
            "file": layout.file.name,
            "built_in": built_in,
            "locked": layout.file.obstacle,
        }

    def open_record(self, key: str) -> MappingRecord:
        """Return the form of a shape, or of a layout's own keys."""
        layout, route = self._find(key)
        schema = load_shipped_schema("layouts")
        expected = Expectation([schema], schema)
        if not route:
            return MappingRecord(
                layout.file, f"the layout {layout.name}", (), expected, None, {"shapes"}, _USUAL
            )
        shape, expected = layout.get(route), expected.field("shapes").item()
        allowed = list_shape_keys(shape, str(layout.get(route[:-2]).get("type")))
        # What it shows comes first, and when it is shown last.
        headings = sorted(filter(allowed.__contains__, expected.keys), key=lambda key: _ORDER.get(key, 0))
        hidden = {"shapes", "type"} if allowed else {"shapes"}
        hints = self._suggest_names() | ({"name": {"pick": "icon"}} if shape.get("type") == "icon" else {})
        return MappingRecord(
            layout.file, f"the {shape.get('type')}", route, expected, headings, hidden, _USUAL, hints
        )

    def _suggest_names(self) -> dict[str, Json]:
        with suppress(UsageError):  # the game has never been read
            settings = self._session.snapshot.game.content.settings
            fonts = [*dict.fromkeys([*BUILT_IN_FONTS, *settings.section("fonts")])]
            return {"font": {"choices": fonts}, "style": {"choices": list(settings.section("styles"))}}
        return {}

    def plan_drag(self, key: str, by: Mapping[str, float], mark: Mapping[str, Any]) -> Draft:
        """Change a shape's x, y, w and h by some millimetres. `mark` is as `describe_piece` gave it."""
        layout, route = self._find(key)
        shape, unit, scale = layout.get(route), float(mark["unit"]), float(mark["scale"])
        changes = {}
        for start, size, extent in (("x", "w", mark["box"][2]), ("y", "h", mark["box"][3])):
            typed = {each: str(shape.get(each) or mark["styled"].get(each) or "") for each in (start, size)}
            moved = {each: float(by.get(each, 0)) / scale for each in (start, size)}
            # A size that was left out runs to the far edge, so a shape that changes must now be given it.
            if not typed[size] and any(moved.values()):
                changes[size] = typed[size] = f"{round(float(extent) / scale / unit, 1):g}"
            dpi = float(mark["dpi"])
            changes |= {each: shift_length(typed[each], mm, unit, dpi) for each, mm in moved.items() if mm}
        return layout.with_data(
            route, merge_values(shape, {key: BareText(text) for key, text in changes.items()})
        )

    def plan_new_shape(
        self, key: str, kind: str, field: str, faces: PieceFaces, side: int
    ) -> tuple[Draft, Route]:
        """Add a shape, or one that prints a field: into or after the shape with this key, or else last."""
        layout, route = self._find(key)
        if field:
            values = [
                text for piece in faces.deck.source.pieces if (text := flatten(piece.fields.get(field)))
            ]
            taken = layout.get(()).section("let")
            shape, width, height = make_field_shape(field, values, look_up("roles", field) == "icon", taken)
        elif kind in NEW_SHAPES:
            shape, width, height = make_shape(kind)
        else:
            raise UsageError(f"There is no shape {quoted(kind)}.")
        is_inside = not route or layout.get(route).get("type") in _CONTAINERS
        holder = layout.get(route if is_inside else route[:-2])
        shapes = list(holder.get("shapes") or ())
        place = (*route, "shapes", len(shapes)) if is_inside else (*route[:-1], int(route[-1]) + 1)
        if holder.get("type") not in ("stack", "row"):
            marks = [*_list_hit_boxes(faces), [], []][side]
            avoided = [mark.frame for mark in marks if mark.shape["type"] in _TO_BE_READ]
            shape = place_shape(shape, width, height, faces.deck.area, avoided)
        elif shape["type"] not in ("text", "stack", "row"):
            shape |= {"h": height // 2} | ({"w": width // 2} if holder["type"] == "row" else {})
        shapes.insert(int(place[-1]), to_edit_value(shape))
        return layout.with_data(place[:-1], shapes), place

    def plan_deleting(self, key: str) -> Draft:
        """Delete a shape, with any that are in it."""
        layout, route = self._find(key)
        document = layout.file.document
        return layout.file.edit(
            f"line {layout.get(route).at.line}", lambda: document.without_members(route[:-1], route[-1:])
        )

    def plan_reordering(self, key: str, forward: bool) -> Draft:
        """Exchange a shape with the one after it, which is drawn over it, or with the one before."""
        layout, route = self._find(key)
        first = int(route[-1]) - (not forward) if route else -1
        if not 0 <= first < len(layout.get(route[:-1])) - 1:
            raise UsageError("It can go no further.")
        return layout.file.edit(
            f"line {layout.get(route).at.line}", lambda: layout.file.document.with_swap(route[:-1], first)
        )

    def find_key(self, key: str, route: Route) -> str:
        """Return the key of the shape at a route, in the layout of another key."""
        return next((each for each, at in self._open(key.split("/")[1]).routes.items() if at == route), "")


def _list_hit_boxes(faces: PieceFaces) -> list[list[HitBox]]:
    # What is folded up is drawn a panel at a time.
    deck, maker = faces.deck, faces.inspector.context.maker
    return [] if deck.area.net else maker.list_hit_boxes(deck.source, faces.drawn.piece, deck.area)


def _describe_mark(mark: HitBox, key: str) -> Json:
    return {
        "key": key,
        "box": [mark.frame.x, mark.frame.y, mark.frame.w, mark.frame.h],
        "turn": mark.turn,
        "tilt": mark.tilt,
        "is_free": not mark.stacked and mark.unit * mark.scale > 0,
        "unit": mark.unit,
        "scale": mark.scale,
        "dpi": mark.layout.data.get("dpi", 0),
        "styled": {
            key: str(mark.shape[key]) for key in "xywh" if key in mark.shape and "style" in mark.shape
        },
    }


def _list_unprinted(faces: PieceFaces) -> list[str]:
    """Return the fields of a free-form deck that neither of a piece's layouts prints."""
    library, piece = faces.inspector.game.library, faces.drawn.piece
    if piece.typed is None or library.prints_usual_fields(piece.front):
        return []
    printed = set[str]()
    for name in filter(None, (piece.front, piece.back)):
        with suppress(Mistake):
            printed.update(map(normalise_field, library.list_names(library.find(name))))
    fields = dict.fromkeys(field for each in faces.deck.source.pieces for field in each.typed or ())
    return [field for field in fields if is_printed(field) and normalise_field(field) not in printed]
