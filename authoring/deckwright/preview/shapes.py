"""The shapes of a piece's layouts: where each lies on it, and the edits that add, move and delete them.

A shape's form comes from its file as that is now, so it can be mended whatever is wrong with it. A built-in
layout is shown under the name that its copy would have, and its first edit writes that copy.
"""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import ContentError, Mistake, UsageError, content_error
from deckwright.core.located import BareText, Location, Map
from deckwright.core.shipped import load_shipped_schema
from deckwright.core.wording import normalise_field, quoted, shorten
from deckwright.editing.files import Draft, EditableFile, EditConflict
from deckwright.editing.layouts import NEW_SHAPES, make_field_shape, make_shape, place_shape, shift_length
from deckwright.editing.scaffolding import make_layout_copy
from deckwright.editing.values import Route, put_at, to_edit_value
from deckwright.formats.coercion import Expectation
from deckwright.formats.folder import YAML_SUFFIXES
from deckwright.layout.field_roles import flatten, is_printed
from deckwright.layout.interpreter import HitBox
from deckwright.layout.library import Layout, list_shape_keys, walk_shapes
from deckwright.preview.faces import PieceFaces
from deckwright.preview.forms import Json, MappingRecord
from deckwright.preview.keys import KeyTracker
from deckwright.preview.looks import SIDES, list_looks, name_own_layout
from deckwright.preview.requests import Request, Step
from deckwright.preview.session import Session
from deckwright.preview.settings import BUILT_IN_FONTS

SHAPE, LAYOUT = "shape", "layout"  # what the keys of a shape's form, and of a whole layout's, begin with
_CONTAINERS = ("group", "stack", "row")
_USUAL = {"text", "file", "name", "x", "y", "w", "h", "font", "size", "colour", "align", "fill", "stroke"}
_USUAL |= {"radius", "fit", "background"}
_TO_BE_READ = ("text", "icon", "table", "grid")  # a new shape keeps off these
_ORDER = dict.fromkeys(("text", "file", "name"), -1) | dict.fromkeys(("if", "repeat", "as", "let"), 1)
# A template, with the first name in it that isn't in quotes.
_FIRST_NAME = re.compile(
    r"""\{\{(?:'[^']*'|"[^"]*"|[^\w}'"])*+(?:usual\.|each\.)?([\w.]*).*?\}\}""", re.DOTALL
)
_MOST_MARKS = 500


@dataclass(frozen=True)
class _OpenLayout:
    name: str
    file: EditableFile
    routes: Mapping[str, Route]  # by each shape's key, in the file's order

    def get(self, route: Route) -> Any:
        return self.file.document.get_value(route)

    def make_address(self, route: Route) -> str:
        digest = hashlib.sha256(repr(self.get(route)).encode(errors="replace")).hexdigest()
        return f"{SHAPE}/{self.name}/~{digest[:12]}"

    def with_data(self, route: Route, value: Any) -> Draft:
        return self.file.with_data(put_at(self.get(()), route, value))


def _label_shape(shape: Map) -> str:
    parts = [each for _, each in walk_shapes(shape)]
    shown = parts[0] if len(parts) == 1 else shape  # a label on a ground is known by its text
    what = next((str(shown[key]) for key in ("text", "name", "file", "fill") if shown.get(key)), "")
    what = _FIRST_NAME.sub(lambda template: f"{{{{ {template[1] or '…'} }}}}", what)
    return f"{shape.get('type')} {shorten(' '.join(what.split()), 40)}".strip()


class LayoutEditor:
    """Describes the layouts of the piece that is open, and plans their edits."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._trackers: dict[str, KeyTracker] = {}
        self._originals: dict[str, str] = {}  # the built-in layout that each would be a copy of
        self._addressed: dict[str, str] = {}  # keys, by the addresses that a page from before a restart uses

    def _open(self, name: str) -> _OpenLayout:
        folder = self._session.open_folder()
        if "/" not in name and (found := folder.find(f"layouts/{name}", YAML_SUFFIXES)):
            file = EditableFile(folder, found)
        elif name in self._originals:
            data = make_layout_copy(self._session.snapshot.game, self._originals[name])
            file = EditableFile(folder.with_draft(found := f"layouts/{name}.yaml", data), found, is_new=True)
        else:
            raise EditConflict(f"The game has no layout {quoted(name)} now, so nothing was written.")
        if not isinstance(file.document.data, Map):
            raise content_error("wrong-type", folder.locate_top(file.name), "it is not a set of keys", "")
        shapes = dict(walk_shapes(file.document.data))
        keys = self._trackers.setdefault(name, KeyTracker()).follow(
            file.data, list(shapes.values()), self._session.written
        )
        return _OpenLayout(
            name, file, {f"{SHAPE}/{name}/{key}": route for key, route in zip(keys, shapes, strict=True)}
        )

    def _find(self, key: str) -> tuple[_OpenLayout, Route]:
        """Return the layout of a shape's key and its route there. A layout's own key has an empty route."""
        kind, _, name = key.partition("/")
        return (self._open(name), ()) if kind == LAYOUT else self._find_shape(key)

    def _find_shape(self, key: str) -> tuple[_OpenLayout, Route]:
        layout = self._open(key.partition("/")[2].rpartition("/")[0])
        if key not in layout.routes and key not in self._addressed:
            named = [each for each, route in layout.routes.items() if layout.make_address(route) == key]
            self._addressed |= {key: named[0]} if len(named) == 1 else {}
        if not (route := layout.routes.get(self._addressed.get(key, key))):
            raise EditConflict("This shape is no longer in its layout, so nothing can be written to it.")
        return layout, route

    def _name_layout(self, layout: Layout, faces: PieceFaces, side: int | None = None) -> str:
        """Return the name under which a layout is edited.

        One that a declared deck has only by default is copied as that deck's own, so no other deck changes.
        """
        if layout.own:
            return layout.name
        name, deck = layout.name, faces.declared_deck
        if deck and side is not None and not (deck.typed and deck.typed.get(SIDES[side])):
            own = name_own_layout(deck.name, side)
            name = name if own in faces.inspector.game.library.shipped else own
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
                drawn_from = game.folder.texts.get(layout.data.at.file)
                if now.file.text == drawn_from or (now.file.is_new and not layout.own):
                    drawn = dict(walk_shapes(layout.data))
                    keys |= {drawn[route].at: key for key, route in now.routes.items()}
        return {
            "layouts": list(layouts.values()),
            "tops": tops,
            "sides": [
                [_describe_mark(m, keys[m.shape.at]) for m in marks if m.shape.at in keys] for marks in sides
            ],
            "looks": list_looks(faces),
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
                "address": layout.make_address(route),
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

    def plan_drag(self, request: Request) -> Step:
        """Change a shape's x, y, w and h `by` some millimetres. Its `mark` is as `describe_piece` gave it."""
        layout, route = self._find_shape(key := request.get_text("key"))
        shape, by, mark = layout.get(route), request.get_part("by"), request.get_part("mark")
        unit, scale = mark.get_number("unit") or 1, mark.get_number("scale") or 1
        changes = {}
        for start, size in ("xw", "yh"):
            typed = {
                each: str(shape.get(each) or mark.get_part("styled").get_text(each)) for each in (start, size)
            }
            moved = {each: millimetres / scale for each in typed if (millimetres := by.get_number(each))}
            # A size that was left out runs to the far edge, so a shape that changes must now be given it.
            if moved and not typed[size]:
                changes[size] = typed[size] = f"{round(mark.get_number(size) / scale / unit, 1):g}"
            for each, millimetres in moved.items():
                changes[each] = shift_length(typed[each], millimetres, unit, mark.get_number("dpi"))
        draft = layout.with_data(route, {**shape} | {each: BareText(text) for each, text in changes.items()})
        return Step("moving a shape", [draft], (run := request.get_text("run")) and (key, run))

    def plan_adding(self, request: Request) -> Step:
        """Add a shape of a `kind`, or one that prints a `field`: into or after the `key`'s, or else last."""
        layout, route = self._find(request.get_text("key"))
        faces, field = self._session.require_faces(request.get_text("piece")), request.get_text("field")
        if field:
            values = [flatten(piece.fields.get(field)) for piece in faces.deck.source.pieces]
            shape, width, height = make_field_shape(field, values, layout.get(()).section("let"))
        else:
            shape, width, height = make_shape(request.get_text("kind"))
        is_inside = not route or layout.get(route).get("type") in _CONTAINERS
        within = route if is_inside else route[:-2]
        holder = layout.get(within)
        shapes = list(holder["shapes"]) if isinstance(holder.get("shapes"), list) else []
        index = len(shapes) if is_inside else int(route[-1]) + 1
        if holder.get("type") not in ("stack", "row"):
            with self._session.scheduler.drawing():
                marks = [*_list_hit_boxes(faces), [], []][request.get_flag("side")]
            avoided = [mark.frame for mark in marks if mark.shape["type"] in _TO_BE_READ]
            shape = place_shape(shape, width, height, faces.deck.area, avoided)
        elif shape["type"] not in ("text", "stack", "row"):  # which are as large as what they hold
            shape |= {"h": height // 2} | ({"w": width // 2} if holder["type"] == "row" else {})
        shapes.insert(index, to_edit_value(shape))

        def find_key() -> str:
            routes = self._open(layout.name).routes
            return next((key for key, each in routes.items() if each == (*within, "shapes", index)), "")

        words = f"putting {field} on the card" if field else f"the new {shape['type']}"
        return Step(words, [layout.with_data((*within, "shapes"), shapes)], find_key=find_key)

    def plan_deleting(self, request: Request) -> Step:
        """Delete a shape, with any that are in it."""
        layout, route = self._find_shape(request.get_text("key"))
        file, place = layout.file, f"line {layout.get(route).at.line}"
        return Step(
            "deleting a shape",
            [file.edit(place, lambda: file.document.without_members(route[:-1], route[-1:]))],
        )

    def plan_reordering(self, request: Request) -> Step:
        """Exchange a shape with the one before; or `forward`, with the one after, which is drawn over it."""
        layout, route = self._find_shape(request.get_text("key"))
        file, place = layout.file, f"line {layout.get(route).at.line}"
        first = int(route[-1]) - (0 if request.get_flag("forward") else 1)
        if not 0 <= first < len(layout.get(route[:-1])) - 1:
            raise UsageError("It can go no further.")
        return Step(
            "reordering shapes", [file.edit(place, lambda: file.document.with_swap(route[:-1], first))]
        )


def _list_hit_boxes(faces: PieceFaces) -> list[list[HitBox]]:
    # What is folded up is drawn a panel at a time.
    deck, maker = faces.deck, faces.inspector.context.maker
    return [] if deck.area.net else maker.list_hit_boxes(deck.source, faces.drawn.piece, deck.area)


def _describe_mark(mark: HitBox, key: str) -> Json:
    return {
        "key": key,
        "box": [mark.frame.x, mark.frame.y, mark.frame.w, mark.frame.h],
        "w": mark.frame.w,
        "h": mark.frame.h,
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
