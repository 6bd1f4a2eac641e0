"""What shows where to cut and fold a sheet: printed marks for a person, and an SVG for a cutting machine."""

import math
from collections.abc import Iterable, Sequence

from deckwright.core.lengths import Size
from deckwright.core.outputs import OutputFile, make_stamp
from deckwright.core.pieces import CIRCLE, HEXAGON
from deckwright.layout import shapes
from deckwright.layout.shapes import BLACK, WHITE, Box, Frame, Geometry, Oval, Paint, Path, Point
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import PlacedFace, Sheet

GAP, LENGTH = 1.0, 4.0  # of a crop mark: from the bleed, and along it
MARK = Paint(None, BLACK, 0.15)
CUT_LINE = Paint(None, (0.55, 0.55, 0.55), 0.1)
OUTLINE = Paint(None, (0.45, 0.45, 0.45), 0.15)  # between pieces, where white would leave a rim
HALOED_LINE = (Paint(None, WHITE, 0.4), MARK)  # one over the other, to show on any background
_FOLD_LINE = Paint(None, CUT_LINE.stroke, 0.1, 2.0)
# Registration marks are Silhouette's Type 1, with the measures that inkscape-silhouette and
# silhouette-card-maker share. The inset is to the middle of a line.
_INSET, _SQUARE, _ARM, _LINE_WIDTH, _CLEARANCE = 10.0, 5.0, 20.0, 0.5, 1.5
_XMLNS = 'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'


def make_registration_marks(paper: Size) -> dict[str, Geometry]:
    """Return the marks by which a cutting machine finds the print, by the ids inkscape-silhouette reads."""
    right, bottom = paper[0] - _INSET, paper[1] - _INSET
    line = Paint(None, BLACK, _LINE_WIDTH)
    return {
        "regmark-tl": Box(Frame(_INSET, _INSET, _SQUARE, _SQUARE), Paint(BLACK)),
        "regmark-tr": Path(((right - _ARM, _INSET), (right, _INSET), (right, _INSET + _ARM)), line),
        "regmark-bl": Path(((_INSET, bottom - _ARM), (_INSET, bottom), (_INSET + _ARM, bottom)), line),
    }


def list_margins(settings: PrintSettings) -> list[Size]:
    """Return the margins (across, down) to choose from. There are two ways to clear registration marks."""
    if settings.marks != "registration":
        return [(settings.margin, settings.margin)]
    near, far = max(settings.margin, _INSET), max(settings.margin, _INSET + _ARM + _CLEARANCE)
    return [(near, far), (far, near)]


def make_cut_outline(placed: PlacedFace) -> Geometry:
    """Return the line on the sheet along which a piece is cut out."""
    face = placed.face
    if face.shape == CIRCLE:
        return Oval(Frame(placed.x, placed.y, 0, 0).grow(face.width / 2), OUTLINE)
    corners = face.net.edge if face.net else shapes.list_corners(face)
    return Path(tuple(map(placed.to_sheet, corners)), OUTLINE, True)


def make_fold_lines(pieces: Sequence[PlacedFace]) -> tuple[Geometry, ...]:
    """Return the lines on the sheet along which pieces, such as boxes, are folded."""
    folds = ((placed, ends) for placed in pieces if placed.face.net for ends in placed.face.net.folds)
    return tuple(Path(tuple(map(placed.to_sheet, ends)), _FOLD_LINE) for placed, ends in folds)


def make_crease(sideways: bool, paper: Size) -> Geometry:
    """Return the line along which a sheet is folded in half."""
    width, height = paper
    ends = ((width / 2, 0.0), (width / 2, height)) if sideways else ((0.0, height / 2), (width, height / 2))
    return Path(ends, _FOLD_LINE)


def mark_straight_cuts(pieces: Sequence[PlacedFace], right_across: bool) -> list[Geometry]:
    """Return a mark for each cut outside the block of pieces, or a line `right_across` it."""
    polygons = [list(map(placed.to_sheet, shapes.list_corners(placed.face))) for placed in pieces]
    xs, ys = (sorted({round(point[axis], 4) for points in polygons for point in points}) for axis in (0, 1))
    clear = pieces[0].face.bleed + GAP
    if pieces[0].face.shape == HEXAGON:
        return _extend_sides(polygons, (xs[0] - clear, ys[0] - clear), (xs[-1] + clear, ys[-1] + clear))

    def list_spans(cuts: list[float]) -> list[tuple[float, float]]:
        before, after = cuts[0] - clear, cuts[-1] + clear
        if right_across:
            return [(before - LENGTH, after + LENGTH)]
        return [(before - LENGTH, before), (after, after + LENGTH)]

    paint = CUT_LINE if right_across else MARK
    upright = [Path(((x, start), (x, end)), paint) for x in xs for start, end in list_spans(ys)]
    return [*upright, *(Path(((start, y), (end, y)), paint) for y in ys for start, end in list_spans(xs))]


def _extend_sides(polygons: list[list[Point]], top_left: Point, bottom_right: Point) -> list[Geometry]:
    """Return a line along each side, once for all the sides on it, from edge to edge of the block."""
    lines: dict[int, dict[float, Point]] = {}  # a point on each, by its angle and distance from the origin
    for (x0, y0), (x1, y1) in (side for points in polygons for side in shapes.list_sides(points)):
        degrees = round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 180
        offset = y0 * math.cos(math.radians(degrees)) - x0 * math.sin(math.radians(degrees))
        lines.setdefault(degrees, {})[offset] = (x0, y0)
    cuts: list[Geometry] = []
    for degrees, points in lines.items():
        dx, dy = direction = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        last_offset = -math.inf
        for offset, point in sorted(points.items()):
            if offset - last_offset > 0.01:
                crossings = [
                    sorted((edge[axis] - point[axis]) / direction[axis] for edge in (top_left, bottom_right))
                    for axis in (0, 1)
                    if abs(direction[axis]) > 0.01
                ]
                ends = max(first for first, _ in crossings), min(second for _, second in crossings)
                cuts.append(Path(tuple((point[0] + t * dx, point[1] + t * dy) for t in ends), OUTLINE))
            last_offset = offset
    return cuts


def make_cut_file(name: str, sheet: Sheet, registered: bool) -> OutputFile:
    """Return a sheet's cuts and folds as an SVG, in mm, since programs disagree on how long a pixel is."""
    width, height = map(_format_mm, sheet.size)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<!-- {make_stamp(name)} -->",
        f'<svg {_XMLNS} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
    ]

    def add_layer(key: str, label: str, colour: str, elements: Iterable[str]) -> None:
        layer = f'id="{key}" inkscape:groupmode="layer" inkscape:label="{label}"'
        lines.extend([f'<g {layer} fill="none" stroke="{colour}" stroke-width="0.1">', *elements, "</g>"])

    if registered:  # inkscape-silhouette cuts nothing of a layer so labelled
        marks = make_registration_marks(sheet.size)
        add_layer("regmark", "Regmarks", "black", (_format_mark(*each) for each in marks.items()))
    if sheet.folds:
        add_layer("fold", "Fold", "#0000ff", map(_format_element, sheet.folds))
    add_layer("cut", "Cut", "#ff0000", map(_format_element, sheet.cuts))
    return name, "\n".join([*lines, "</svg>", ""]).encode()


def _format_mark(key: str, mark: Geometry) -> str:
    paint = 'fill="black" stroke="none"' if mark.paint.fill else f'stroke-width="{mark.paint.width:g}"'
    return _format_element(mark, f' id="{key}" {paint}')


def _format_element(figure: Geometry, attributes: str = "") -> str:
    if isinstance(figure, Path):
        points = " ".join(map(_format_point, figure.points))
        return f'<{"polygon" if figure.closed else "polyline"} points="{points}"{attributes}/>'
    frame = figure.frame
    if isinstance(figure, Oval):
        tag, keys = "circle", {"cx": frame.x + frame.w / 2, "cy": frame.y + frame.h / 2, "r": frame.w / 2}
    else:
        tag, keys = "rect", {"x": frame.x, "y": frame.y, "width": frame.w, "height": frame.h}
    measures = " ".join(f'{key}="{_format_mm(value)}"' for key, value in keys.items())
    return f"<{tag} {measures}{attributes}/>"


def format_svg_path(figure: Geometry) -> str:
    """Return a piece's outline as the `d` of an SVG path."""
    if isinstance(figure, Oval):
        frame = figure.frame
        arc = f"A{_format_point((frame.w / 2, frame.w / 2))} 0 1 1"
        left, right = (_format_point((x, frame.y + frame.h / 2)) for x in (frame.x, frame.x + frame.w))
        return f"M{left} {arc} {right} {arc} {left} Z"
    points = shapes.list_frame_corners(figure.frame) if isinstance(figure, Box) else figure.points
    return f"M{' L'.join(map(_format_point, points))} Z"


def _format_point(point: Point) -> str:
    return ",".join(map(_format_mm, point))


def _format_mm(value: float) -> str:
    return f"{round(value, 3) + 0:g}" if abs(value) < 1000 else f"{value:.3f}"  # adding 0 turns -0.0 into 0.0
