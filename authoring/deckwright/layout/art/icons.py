"""The built-in icons: outlines read from the Phosphor fonts, and drawn as shapes so that they aren't text."""

from functools import cache
from typing import Any

from deckwright.layout.text.font_files import FONTS
from deckwright.layout.text.fonts import Step

_LINE = "-line"  # after a name, asks for the outlined form
_EM, _ASCENT = 1024, 960


@cache
def _codes() -> dict[str, int]:
    lines = (FONTS / "Phosphor-names.txt").read_text("ascii").splitlines()
    return {name: int(code, 16) for name, code in map(str.split, lines)}


def icon_names() -> list[str]:
    return list(_codes())


def is_icon(name: str) -> bool:
    return name in _codes() or name.removesuffix(_LINE) in _codes()


@cache
def _font(weight: str) -> tuple[Any, dict[int, str]]:
    from io import BytesIO

    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO((FONTS / f"Phosphor-{weight}.ttf").read_bytes()), lazy=True)
    return font["glyf"], font.getBestCmap()


@cache
def outline(name: str) -> tuple[Step, ...]:
    """PDF path operators with their numbers, in a unit square with y upward."""
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import RecordingPen

    filled = name in _codes()
    glyphs, characters = _font("Fill" if filled else "Bold")
    pen = RecordingPen()
    glyphs[characters[_codes()[name if filled else name.removesuffix(_LINE)]]].draw(pen, glyphs)
    steps: list[tuple[str, list[tuple[float, float]]]] = []
    for verb, points in pen.value:
        if verb == "qCurveTo":
            if points[-1] is None:  # a contour with no point on the curve starts between its ends
                start = ((points[0][0] + points[-2][0]) / 2, (points[0][1] + points[-2][1]) / 2)
                steps.append(("m", [start]))
                points = (*points[:-1], start)
            for control, end in decomposeQuadraticSegment(points):
                handles = [
                    ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (steps[-1][1][-1], end)
                ]
                steps.append(("c", [*handles, end]))
        else:
            steps.append(({"moveTo": "m", "lineTo": "l"}.get(verb, "h"), list(points)))
    return tuple(
        (verb, tuple(n for x, y in points for n in (x / _EM, (y + _EM - _ASCENT) / _EM)))
        for verb, points in steps
    )
