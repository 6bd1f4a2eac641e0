"""A sheet's cuts and folds as an SVG, for a cutting machine."""

import math
from collections.abc import Iterable, Sequence

from deckwright.core.lengths import Size
from deckwright.core.outputs import File, stamp
from deckwright.core.pieces import CIRCLE, HEXAGON
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Box,
    Figure,
    Frame,
    Oval,
    Paint,
    Path,
    Point,
    corners,
    frame_corners,
    sides,
)
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Placed, Sheet

# --- The marks by which a cutting machine finds the print: Silhouette's Type 1.
# --- The measures are those that inkscape-silhouette and silhouette-card-maker share.

INSET, _SQUARE, _ARM, _LINE = 10.0, 5.0, 20.0, 0.5  # to the middle of a line
_CLEAR = 1.5


def marks(paper: Size) -> dict[str, Figure]:
    """By the ids that inkscape-silhouette reads their places from."""
    right, bottom, line = paper[0] - INSET, paper[1] - INSET, Paint(None, BLACK, _LINE)
    return {
        "regmark-tl": Box(Frame(INSET, INSET, _SQUARE, _SQUARE), Paint(BLACK)),
        "regmark-tr": Path(((right - _ARM, INSET), (right, INSET), (right, INSET + _ARM)), line),
        "regmark-bl": Path(((INSET, bottom - _ARM), (INSET, bottom), (INSET + _ARM, bottom)), line),
    }


def margins(settings: PrintSettings) -> list[Size]:
    """Even; or the two ways to leave marks' corners clear, from side to side and from top to bottom."""
    least = settings.margin
    if settings.marks != "registration":
        return [(least, least)]
    near, far = max(least, INSET), max(least, INSET + _ARM + _CLEAR)
    return [(near, far), (far, near)]


# --- What shows where to cut a sheet: to a person, and to a machine.

MARK = Paint(None, BLACK, 0.15)
CUT_LINE = Paint(None, (0.55, 0.55, 0.55), 0.1)
FOLD_LINE = Paint(None, CUT_LINE.stroke, 0.1, 2.0)
OUTLINE = Paint(None, (0.45, 0.45, 0.45), 0.15)  # between pieces, where white would leave a rim
ON_ANY_GROUND = (Paint(None, WHITE, 0.4), Paint(None, BLACK, 0.15))  # one over the other
GAP, LENGTH = 1.0, 4.0  # of a mark


def cut_round(placed: Placed) -> Figure:
    face = placed.face
    if face.shape == CIRCLE:
        return Oval(Frame(placed.x, placed.y, 0, 0).grown(face.width / 2), OUTLINE)
    return Path(tuple(map(placed.on_sheet, face.net.edge if face.net else corners(face))), OUTLINE, True)


def folds_of(pieces: Sequence[Placed]) -> tuple[Figure, ...]:
    nets = ((placed, placed.face.net) for placed in pieces if placed.face.net)
    return tuple(
        Path(tuple(map(placed.on_sheet, ends)), FOLD_LINE) for placed, net in nets for ends in net.folds
    )


def straight_cuts(pieces: Sequence[Placed], right_across: bool) -> list[Figure]:
    """Each cut, marked outside the block of pieces, or drawn right across it."""
    polygons = [[placed.on_sheet(point) for point in corners(placed.face)] for placed in pieces]
    xs, ys = (_distinct(point[axis] for points in polygons for point in points) for axis in (0, 1))
    clear = pieces[0].face.bleed + GAP
    if pieces[0].face.shape == HEXAGON:
        return _through(polygons, (xs[0] - clear, ys[0] - clear), (xs[-1] + clear, ys[-1] + clear))

    def spans(cuts: list[float]) -> list[tuple[float, float]]:
        before, after = cuts[0] - clear, cuts[-1] + clear
        if right_across:
            return [(before - LENGTH, after + LENGTH)]
        return [(before - LENGTH, before), (after, after + LENGTH)]

    paint = CUT_LINE if right_across else MARK
    upright = [Path(((x, start), (x, end)), paint) for x in xs for start, end in spans(ys)]
    return [*upright, *(Path(((start, y), (end, y)), paint) for y in ys for start, end in spans(xs))]


def _distinct(places: Iterable[float]) -> list[float]:
    return sorted({round(place, 4) for place in places})


def _through(polygons: Iterable[Sequence[Point]], least: Point, most: Point) -> list[Figure]:
    """A line along each side, once for all that lie on it, from edge to edge of the block."""
    lines: dict[int, dict[float, Point]] = {}
    for (x0, y0), (x1, y1) in (side for points in polygons for side in sides(points)):
        degrees = round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 180
        offset = y0 * math.cos(math.radians(degrees)) - x0 * math.sin(math.radians(degrees))
        lines.setdefault(degrees, {})[offset] = (x0, y0)
    cuts: list[Figure] = []
    for degrees, points in lines.items():
        way, last = (math.cos(math.radians(degrees)), math.sin(math.radians(degrees))), -math.inf
        for offset, point in sorted(points.items()):
            if offset - last > 0.01:
                crossings = [
                    sorted((edge[axis] - point[axis]) / way[axis] for edge in (least, most))
                    for axis in (0, 1)
                    if abs(way[axis]) > 0.01
                ]
                ends = max(first for first, _ in crossings), min(second for _, second in crossings)
                cuts.append(
                    Path(tuple((point[0] + t * way[0], point[1] + t * way[1]) for t in ends), OUTLINE)
                )
            last = offset
    return cuts


def crease(across: bool, paper: Size) -> Figure:
    """Of a sheet that is folded in half."""
    width, height = paper
    ends = ((width / 2, 0.0), (width / 2, height)) if across else ((0.0, height / 2), (width, height / 2))
    return Path(ends, FOLD_LINE)


# --- A sheet's cuts and folds as an SVG, for a cutting machine.

_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
_CUT, _FOLD = "#ff0000", "#0000ff"


def svg_file(name: str, sheet: Sheet, registered: bool) -> File:
    """In millimetres, since programs disagree on how long a pixel is."""
    width, height = map(_number, sheet.size)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<!-- {stamp(name)} -->",
        f'<svg {_NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
    ]
    if registered:  # inkscape-silhouette cuts nothing of a layer so labelled
        drawn = [_mark(key, mark) for key, mark in marks(sheet.size).items()]
        lines += _layer("regmark", "Regmarks", "black", drawn)
    lines += _layer("fold", "Fold", _FOLD, [_element(each) for each in sheet.folds]) if sheet.folds else []
    lines += _layer("cut", "Cut", _CUT, [_element(each) for each in sheet.cuts])
    return name, "\n".join([*lines, "</svg>", ""]).encode()


def _mark(key: str, mark: Figure) -> str:
    paint = 'fill="black" stroke="none"' if mark.paint.fill else f'stroke-width="{mark.paint.width:g}"'
    return _element(mark, f' id="{key}" {paint}')


def _element(figure: Figure, more: str = "") -> str:
    if isinstance(figure, Box | Oval):
        frame = figure.frame
        if isinstance(figure, Oval):
            tag, keys = "circle", {"cx": frame.x + frame.w / 2, "cy": frame.y + frame.h / 2, "r": frame.w / 2}
        else:
            tag, keys = "rect", {"x": frame.x, "y": frame.y, "width": frame.w, "height": frame.h}
        measures = " ".join(f'{key}="{_number(value)}"' for key, value in keys.items())
        return f"<{tag} {measures}{more}/>"
    points = " ".join(f"{_number(x)},{_number(y)}" for x, y in figure.points)
    return f'<{"polygon" if figure.closed else "polyline"} points="{points}"{more}/>'


def path_data(figure: Figure) -> str:
    """As an SVG path's `d`."""
    if isinstance(figure, Oval):
        frame = figure.frame
        radius, y = _number(frame.w / 2), _number(frame.y + frame.h / 2)
        left, right = (f"{_number(x)},{y}" for x in (frame.x, frame.x + frame.w))
        return f"M{left} A{radius},{radius} 0 1 1 {right} A{radius},{radius} 0 1 1 {left} Z"
    points = frame_corners(figure.frame) if isinstance(figure, Box) else figure.points
    return f"M{' L'.join(f'{_number(x)},{_number(y)}' for x, y in points)} Z"


def _layer(key: str, label: str, colour: str, elements: list[str]) -> list[str]:
    layer = f'id="{key}" inkscape:groupmode="layer" inkscape:label="{label}"'
    return [f'<g {layer} fill="none" stroke="{colour}" stroke-width="0.1">', *elements, "</g>"]


def _number(value: float) -> str:
    return f"{round(value, 3) + 0:g}" if abs(value) < 1000 else f"{value:.3f}"
