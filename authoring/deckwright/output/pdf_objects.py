"""Pixels as a PDF holds them. Their data waits in a temporary file, and passes through memory only once."""

import io
import struct
import tempfile
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from PIL import Image, ImageFilter, JpegImagePlugin
from reportlab.pdfbase import pdfdoc, pdfmetrics

from deckwright.layout.shapes import Colour, Gradient, alpha, is_opaque

# --- What a PDF needs and ReportLab has no public call for. Its private names are used here and nowhere else.


class Written(pdfdoc.PDFObject):  # type: ignore[misc]
    """An object that is already in the PDF's own notation."""

    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, document: Any) -> bytes:
        return self._text.encode()


class _Measure:
    """Passes for a font that is embedded only if the library sets text in it, which it never does."""

    _dynamicFont = _multiByte = True

    def __init__(self, name: str, width: Callable[[str], float]) -> None:
        self.fontName, self.face, self._width = name, SimpleNamespace(name=name), width

    def stringWidth(self, text: str, size: float, encoding: str = "") -> float:
        return self._width(text) * size


def name_font(name: str, width: Callable[[str], float]) -> str:
    """Lets the library be given this name as a font's, and measure text at size 1 by `width`."""
    pdfmetrics.registerFont(_Measure(name, width))
    return name


NO_FONT = name_font("Deckwright", len)  # without an initial font of ours, an unembedded Helvetica gets in


def add_font(canvas: Any, name: str, font: Any) -> None:
    """For every page and form."""
    canvas._doc.idToObject[pdfdoc.BasicFonts].dict[name] = canvas._doc.Reference(font)


def indirect(canvas: Any, thing: Any) -> Any:
    return canvas._doc.Reference(thing)


def add_image(canvas: Any, name: str, image: Any) -> None:
    canvas._doc.Reference(image, pdfdoc.xObjectName(name))


def flush(document: Any, output: io.BytesIO) -> None:
    """ReportLab would hold all of a file's objects, and then join them. This sends those so far on."""
    written = document.__accum__.strings
    output.writelines(written)
    written.clear()


def set_soft_mask(canvas: Any, mask: Any) -> None:
    canvas._extgstate._c["SMask", mask] = "Fade"
    canvas.addLiteral("/Fade gs")


def end_form(canvas: Any, name: str, as_one: bool) -> None:
    """ReportLab leaves transparency and gradients out of a form's resources, and they vanish."""
    shadings: Mapping[str, str] = dict(canvas._shadingUsed)
    canvas.endForm()
    form = canvas._doc.idToObject[pdfdoc.xObjectName(name)]
    form.Resources = resources = pdfdoc.PDFResourceDictionary()
    resources.basicFonts()
    resources.allProcs()
    resources.setShading(shadings)
    resources.XObject = form.XObjects or {}
    resources.ExtGState = getattr(form, "ExtGState", None) or {}
    if as_one:
        group = pdfdoc.PDFDictionary({"Group": "<< /S /Transparency >>"})
        form.Contents = pdfdoc.PDFStream(group, form.stream)


def operators(canvas: Any) -> list[str]:
    """Those of the page so far."""
    return list(canvas._code)


# --- A gradient as a PDF holds it: running from 0 to 1 along x, or outwards from the origin.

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


# --- Pixels as a PDF holds them. Their data waits in a temporary file, and passes through memory only once.

_IN_MEMORY = 16 * 2**20  # bytes; most games never touch the disk


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (see `close`)
        self._turn = threading.Lock()

    def put(self, data: bytes) -> tuple[int, int]:
        with self._turn:
            return self._file.seek(0, io.SEEK_END), self._file.write(data)

    def get(self, start: int, length: int) -> bytes:
        with self._turn:
            self._file.seek(start)
            return self._file.read(length)

    def close(self) -> None:
        self._file.close()


@dataclass(frozen=True, eq=False)
class Embedded:
    entries: str  # of its dictionary
    spool: Spool
    place: tuple[int, int]
    mask: "Embedded | None" = None


def embed_jpeg(data: bytes, spool: Spool) -> Embedded:
    header = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    return Embedded(f"{_described(header)} /Filter /DCTDecode", spool, spool.put(data))


def embed(picture: Any, quality: int | None, spool: Spool) -> Embedded:
    """As a JPEG of that quality, or with None losslessly."""
    mask = None
    if picture.mode == "RGBA":
        alpha = picture.getchannel("A")
        mask = embed(alpha, None, spool) if alpha.getextrema()[0] < 255 else None
        picture = _blank_erased_pixels(picture.convert("RGB"), alpha)
    grey, file = picture.mode == "L", io.BytesIO()
    if quality:
        picture.save(file, "JPEG", quality=quality, subsampling=0 if quality > 90 else 2)
        coding, data = "/DCTDecode", file.getvalue()
    else:
        # A PNG's rows are what a PDF's predictor reads, and far smaller than the bare pixels deflated.
        picture.save(file, "PNG", compress_level=4)
        rows = f"/Predictor 15 /Colors {1 if grey else 3} /BitsPerComponent 8 /Columns {picture.width}"
        coding, data = f"/FlateDecode /DecodeParms << {rows} >>", _rows(file.getvalue())
    return Embedded(f"{_described(picture)} /Filter {coding}", spool, spool.put(data), mask)


def _blank_erased_pixels(colours: Any, alpha: Any) -> Any:
    """Whiten what is wholly clear: an eraser leaves the colours behind, and a PDF holds them apart.

    Those beside a pixel that shows are kept, since a viewer blends them into the edge.
    """
    if alpha.getextrema()[0] > 0:
        return colours
    solid = [0] + [255] * 255
    near = alpha.point(solid).filter(ImageFilter.BoxBlur(2)).point(solid)
    return Image.composite(colours, Image.new("RGB", colours.size, "white"), near)


def _described(picture: Any) -> str:
    space = "DeviceGray" if picture.mode == "L" else "DeviceRGB"
    sides = f"/Width {picture.width} /Height {picture.height}"
    return f"/Type /XObject /Subtype /Image {sides} /BitsPerComponent 8 /ColorSpace /{space}"


def _rows(png: bytes) -> bytes:
    parts, start = [], 8
    while start < len(png):
        length, kind = struct.unpack_from(">L4s", png, start)
        parts += [png[start + 8 : start + 8 + length]] * (kind == b"IDAT")
        start += 12 + length
    return b"".join(parts)


class ImageObject(pdfdoc.PDFObject):  # type: ignore[misc]
    """Its data is fetched only as the file is written, and sent on with the next."""

    __RefOnly__ = 1

    def __init__(self, image: Embedded, output: io.BytesIO) -> None:
        self._image, self._output = image, output

    def format(self, document: Any) -> bytes:
        image = self._image
        flush(document, self._output)
        mask = (
            b"/SMask " + pdfdoc.format(ImageObject(image.mask, self._output), document) if image.mask else b""
        )
        head = b"<< %b %b /Length %d >>" % (image.entries.encode(), mask, image.place[1])
        return b"%b\nstream\n%b\nendstream\n" % (head, image.spool.get(*image.place))
