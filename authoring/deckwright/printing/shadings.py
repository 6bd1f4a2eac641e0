"""A gradient as a PDF holds it: running from 0 to 1 along x, or outwards from the origin."""

from itertools import pairwise
from typing import Any

from reportlab.pdfbase import pdfdoc

from deckwright.layout.shapes import Colour, Gradient, alpha, is_opaque
from deckwright.printing.internals import Written, set_soft_mask

Stops = list[tuple[float, Colour]]

REACH = 1000  # in lengths of the gradient
_STEPS = 8


def shade(canvas: Any, gradient: Gradient) -> None:
    stops = _weighted([(0.0, gradient.stops[0][1]), *gradient.stops, (1.0, gradient.stops[-1][1])])
    if not is_opaque(gradient):
        levels = _shading(gradient.radial, [(place, (alpha(colour),)) for place, colour in stops])
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[-{REACH} -{REACH} {REACH} {REACH}]",
            "Group": "<< /S /Transparency /CS /DeviceGray >>",
            "Resources": f"<< /Shading << /A {levels} >> >>",
        }
        form = pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), "/A sh\n")
        set_soft_mask(canvas, pdfdoc.PDFDictionary({"S": "/Luminosity", "G": form}))
    canvas.shade(Written(_shading(gradient.radial, [(place, colour[:3]) for place, colour in stops])))


def _weighted(stops: Stops) -> Stops:
    """As in CSS, a colour counts by its alpha. Otherwise white would fade to `transparent` through grey."""
    weighted = stops[:1]
    for (start, one), (end, other) in pairwise(stops):
        a, b = alpha(one), alpha(other)
        for step in range(_STEPS + 1) if a != b else ():
            share = step / _STEPS
            level = a + (b - a) * share
            pull = b * share / level if level else float(b > a)
            mixed = (x + (y - x) * pull for x, y in zip(one[:3], other, strict=False))
            weighted.append((start + (end - start) * share, (*mixed, level)))
        weighted.append((end, other))
    return weighted


def _shading(radial: bool, stops: Stops) -> str:
    def array(values: Any) -> str:
        return f"[{' '.join(f'{value:.4f}' for value in values)}]"

    spans = [(end, one, other) for (start, one), (end, other) in pairwise(stops) if end - start > 1e-4]
    parts = " ".join(
        f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 {array(a)} /C1 {array(b)} >>" for _, a, b in spans
    )
    bounds = array(end for end, _, _ in spans[:-1])
    function = (
        f"/FunctionType 3 /Domain [0 1] /Functions [{parts}] /Bounds {bounds} /Encode [{'0 1 ' * len(spans)}]"
    )
    kind = "3 /Coords [0 0 0 0 0 1]" if radial else "2 /Coords [0 0 1 0]"
    space = "DeviceRGB" if len(stops[0][1]) == 3 else "DeviceGray"
    return f"<< /ShadingType {kind} /ColorSpace /{space} /Extend [true true] /Function << {function} >> >>"
