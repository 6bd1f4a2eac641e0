"""Shapes onto a ReportLab canvas, whose origin is the face's top left and whose y runs up."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfmetrics

from deckwright.core.lengths import POINT
from deckwright.layout.art.art import Art
from deckwright.layout.art.bitmaps import printable_picture
from deckwright.layout.art.icons import outline
from deckwright.layout.shapes import Box, Colour, Frame, Group, Icon, Oval, Paint, Path, Picture, Run, Shape

PT = 1 / POINT  # points in a millimetre
_KAPPA = 0.5523  # a quarter circle's handles
_FADE = 0.78  # the opacity of the white veil over a faded picture
_HOLLOW = 0.45  # points


def _numbers(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=1024)
def _colour(colour: Colour) -> str:
    return _numbers(*colour)


@lru_cache(maxsize=1024)
def _outline_of(frame: Frame, radius_x: float, radius_y: float) -> str:
    left, top, right, bottom = (
        frame.x * PT,
        -frame.y * PT,
        (frame.x + frame.w) * PT,
        -(frame.y + frame.h) * PT,
    )
    if not radius_x:
        return f"{_numbers(left, bottom, right - left, top - bottom)} re"
    rx, ry = radius_x * PT, radius_y * PT
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return (
        f"{_numbers(left + rx, top)} m {_numbers(right - rx, top)} l "
        f"{_numbers(right - kx, top, right, top - ky, right, top - ry)} c {_numbers(right, bottom + ry)} l "
        f"{_numbers(right, bottom + ky, right - kx, bottom, right - rx, bottom)} c "
        f"{_numbers(left + rx, bottom)} l "
        f"{_numbers(left + kx, bottom, left, bottom + ky, left, bottom + ry)} c {_numbers(left, top - ry)} l "
        f"{_numbers(left, top - ky, left + kx, top, left + rx, top)} c h"
    )


class Pen:
    """Paths and text are written as PDF operators, several times faster than by the canvas's own calls."""

    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.write: Callable[[str], None] = canvas.addLiteral
        self._forms: dict[object, str] = {}

    def draw(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Run():
                    self._run(shape)
                case Box():
                    self._paint(_outline_of(shape.frame, shape.radius, shape.radius), shape.paint)
                case Oval():
                    self._paint(_outline_of(shape.frame, shape.frame.w / 2, shape.frame.h / 2), shape.paint)
                case Path():
                    steps = [
                        f"{_numbers(x * PT, -y * PT)} {'l' if n else 'm'}"
                        for n, (x, y) in enumerate(shape.points)
                    ]
                    self._paint(" ".join(steps) + " h" * shape.closed, shape.paint)
                case Icon():
                    self._icon(shape)
                case Picture():
                    self._picture(shape)
                case Group():
                    self.begin(shape)
                    self.draw(shape.shapes)
                    self.end()

    def begin(self, group: Group) -> None:
        self.canvas.saveState()
        self.canvas.translate(group.x * PT, -group.y * PT)
        if group.turn:
            self.canvas.rotate(-group.turn)
        if group.scale != 1:
            self.canvas.scale(group.scale, group.scale)
        if group.clip:
            self.write(f"{_outline_of(group.clip.frame, group.clip.radius, group.clip.radius)} W n")

    def end(self) -> None:
        self.canvas.restoreState()

    def reuse(self, key: object, bounds: tuple[float, float, float, float], draw: Callable[[], None]) -> None:
        """Draw through a form, which the file holds once however often it is shown."""
        if key not in self._forms:
            name = self._forms[key] = f"F{len(self._forms)}"
            self.canvas.beginForm(name, *bounds)
            draw()
            shadings = dict(self.canvas._shadingUsed)
            self.canvas.endForm()
            self._give_resources(name, shadings)
        self.canvas.doForm(self._forms[key])

    def _give_resources(self, name: str, shadings: dict[str, str]) -> None:
        """ReportLab leaves transparency and gradients out of a form's resources, and they vanish."""
        form = self.canvas._doc.idToObject[pdfdoc.xObjectName(name)]
        form.Resources = resources = pdfdoc.PDFResourceDictionary()
        resources.basicFonts()
        resources.allProcs()
        resources.setShading(shadings)
        resources.XObject = form.XObjects or {}
        resources.ExtGState = getattr(form, "ExtGState", None) or {}

    def _paint(self, path: str, paint: Paint) -> None:
        stroke = paint.stroke if paint.width else None
        setup = f"{_colour(paint.fill)} rg " if paint.fill else ""
        if stroke:
            dash = _numbers(paint.dash * PT) if paint.dash else ""
            setup += f"{_colour(stroke)} RG {_numbers(paint.width * PT)} w 1 j [{dash}] 0 d "
        if setup:
            self.write(f"{setup}{path} {'B' if paint.fill and stroke else 'S' if stroke else 'f'}")

    def _run(self, run: Run) -> None:
        font, document = pdfmetrics.getFont(run.font.name), self.canvas._doc
        # A font's first subset holds ASCII at its own codes, once the library has met the font.
        known = run.text.isascii() and font._asciiReadable and document in font.state
        shown = " ".join(
            [
                f"{font.getSubsetInternalName(subset, document)} {run.size:.3f} Tf <{codes.hex()}> Tj"
                for subset, codes in (
                    [(0, run.text.encode())] if known else font.splitString(run.text, document)
                )
            ]
        )
        code = f"{_colour(run.colour)} rg BT {run.x * PT:.3f} {-run.y * PT:.3f} Td {shown} ET"
        self.write(f"q {_numbers(run.spacing)} Tc {code} Q" if run.spacing else code)

    def _into(self, frame: Frame, unit: float = 1) -> None:
        self.canvas.saveState()
        self.canvas.transform(
            frame.w * PT / unit, 0, 0, frame.h * PT / unit, frame.x * PT, -(frame.y + frame.h) * PT
        )

    def _icon(self, icon: Icon) -> None:
        if icon.frame.w < 0.01:
            return

        def draw() -> None:
            steps = (
                f"{_numbers(*(100 * n for n in numbers))} {verb}" for verb, numbers in outline(icon.name)
            )
            self.write(f"{' '.join(steps)} {'S' if icon.hollow else 'f'}")

        self._into(icon.frame, 100)
        self.write(
            f"{_colour(icon.colour)} rg {_colour(icon.colour)} RG "
            f"{_numbers(100 * _HOLLOW / (icon.frame.w * PT))} w 1 j [] 0 d"
        )
        self.reuse((icon.name, icon.hollow), (-10, -10, 110, 110), draw)
        self.end()

    def _picture(self, picture: Picture) -> None:
        if min(picture.frame.w, picture.frame.h) < 0.01:
            return
        self._into(picture.frame, 100)
        self.reuse(
            (picture.art.key, picture.faded), (0, 0, 100, 100), lambda: self._art(picture.art, picture.faded)
        )
        self.end()

    def _art(self, art: Art, faded: bool) -> None:
        if art.drawing is None:
            from reportlab.lib.utils import ImageReader

            self.canvas.drawImage(ImageReader(printable_picture(art)), 0, 0, 100, 100, mask="auto")
        else:
            from reportlab.graphics import renderPDF

            self.canvas.saveState()
            self.canvas.scale(100 / art.width, 100 / art.height)
            renderPDF.draw(art.drawing, self.canvas, 0, 0)
            self.canvas.restoreState()
        if faded:
            self.canvas.setFillColorRGB(1, 1, 1, _FADE)
            self.canvas.rect(-9, -9, 118, 118, stroke=0, fill=1)  # an exact fit leaves a dark fringe
