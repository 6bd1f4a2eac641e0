"""What a PDF needs and ReportLab has no good public call for: fonts, forms, gradients, images and PDF/X.

Every use of the private names of ReportLab's canvas, document and fonts is here. The only others are in
`vectors`, which subclasses its renderer of drawings; that is slow to import, so it stays apart.
"""

import io
import struct
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageFilter, JpegImagePlugin
from reportlab.pdfbase import pdfdoc, pdfmetrics

from deckwright.layout.shapes import Colour, Gradient, get_alpha, is_opaque

if TYPE_CHECKING:
    from deckwright.output.inks import Inks

_Stops = Sequence[tuple[float, Colour]]

GRADIENT_REACH = 1000  # how far a gradient is painted each way, in its own lengths
_FADE_STEPS = 8  # between two stops of different alpha
_SPOOL_MEMORY = 16 * 2**20  # bytes; most games never touch the disk
_SPACES = {1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK"}  # by the numbers in a colour
_PRESS_QUALITIES = (90, 96)  # of a JPEG, tried in turn until it keeps within the limit of ink
_PDFX = b"/GTS_PDFXVersion (PDF/X-1:2001) /GTS_PDFXConformance (PDF/X-1a:2001)"


class RawObject(pdfdoc.PDFObject):  # type: ignore[misc]
    """An object that is already in the PDF's own notation."""

    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, document: Any) -> bytes:
        """Return it as it is."""
        return self._text.encode()


def register_font_name(name: str, measure: Callable[[str], float]) -> str:
    """Let ReportLab take this name as a font's, and `measure` text in it at size 1. Returns the name.

    It passes for a font that is embedded only if ReportLab sets text in it, which it never does.
    """
    font = SimpleNamespace(fontName=name, face=SimpleNamespace(name=name), _dynamicFont=True, _multiByte=True)
    font.stringWidth = lambda text, size, encoding="": measure(text) * size
    pdfmetrics.registerFont(font)
    return name


NO_FONT = register_font_name("Deckwright", len)  # without our initial font, an unembedded Helvetica gets in


def make_reference(canvas: Any, value: Any) -> Any:
    """Add an object to the file, and return an indirect reference to it."""
    return canvas._doc.Reference(value)


def add_font(canvas: Any, name: str, font: Any) -> None:
    """Make a font dictionary available to every page and form."""
    canvas._doc.idToObject[pdfdoc.BasicFonts].dict[name] = make_reference(canvas, font)


def list_operators(canvas: Any) -> list[str]:
    """Return what has been drawn on the page so far."""
    return list(canvas._code)


def has_set_alpha(canvas: Any) -> bool:
    """Say whether anything on the page so far was made see-through."""
    return any(key in ("ca", "CA") and value < 1 for key, value in canvas._extgstate._c)


def declare_pdfx(canvas: Any, inks: "Inks") -> None:
    """Mark a finished file as PDF/X-1a:2001, and embed the profile of the press that it is for."""
    document = canvas._doc
    document._pdfVersion = 1, 3  # ReportLab raises it whenever an alpha is set, even to 1
    format_info = document.info.format
    document.info.format = lambda document: format_info(document).replace(b"<<", b"<< " + _PDFX, 1)
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": pdfdoc.PDFString(inks.condition or "Custom"),
        "Info": pdfdoc.PDFString(inks.name),
        "DestOutputProfile": pdfdoc.PDFStream(
            pdfdoc.PDFDictionary({"N": 4}), inks.profile, [pdfdoc.PDFZCompress]
        ),
    }
    if inks.condition:
        intent["RegistryName"] = pdfdoc.PDFString("http://www.color.org")
    intents = pdfdoc.PDFArray([make_reference(canvas, pdfdoc.PDFDictionary(intent))])
    document.Catalog.__Defaults__ = document.Catalog.__Defaults__ | {"OutputIntents": intents}


def end_page(canvas: Any, pool: Executor) -> None:
    """End a page, and have it compressed on another thread while the next is painted."""
    canvas.showPage()
    page = canvas._doc.Pages[-1]
    page.Contents, page.stream = _DeflatedStream(pool.submit(zlib.compress, page.stream.encode())), None


class _DeflatedStream(pdfdoc.PDFObject):  # type: ignore[misc]
    __RefOnly__ = 1

    def __init__(self, data: Future[bytes]) -> None:
        self._data = data

    def format(self, document: Any) -> bytes:
        data = self._data.result()
        return b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream\n" % (len(data), data)


def end_form(canvas: Any, name: str, as_group: bool) -> None:
    """End a form with all its resources: ReportLab leaves out transparency and gradients, and they vanish."""
    shadings = dict(canvas._shadingUsed)
    canvas.endForm()
    form = canvas._doc.idToObject[pdfdoc.xObjectName(name)]
    form.Resources = resources = pdfdoc.PDFResourceDictionary()
    resources.basicFonts()
    resources.allProcs()
    resources.setShading(shadings)
    resources.XObject = form.XObjects or {}
    resources.ExtGState = getattr(form, "ExtGState", None) or {}
    if as_group:
        group = pdfdoc.PDFDictionary({"Group": "<< /S /Transparency >>"})
        form.Contents = pdfdoc.PDFStream(group, form.stream)


def draw_gradient(canvas: Any, gradient: Gradient, inks: "Inks | None") -> None:
    """Paint a gradient that runs from 0 to 1 along x, or outwards from the origin."""
    stops = _premultiply([(0.0, gradient.stops[0][1]), *gradient.stops, (1.0, gradient.stops[-1][1])])
    if not is_opaque(gradient):
        alphas = _format_shading(gradient.radial, [(place, (get_alpha(colour),)) for place, colour in stops])
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[-{GRADIENT_REACH} -{GRADIENT_REACH} {GRADIENT_REACH} {GRADIENT_REACH}]",
            "Group": "<< /S /Transparency /CS /DeviceGray >>",
            "Resources": f"<< /Shading << /A {alphas} >> >>",
        }
        form = pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), "/A sh\n")
        canvas._extgstate._c["SMask", pdfdoc.PDFDictionary({"S": "/Luminosity", "G": form})] = "Fade"
        canvas.addLiteral("/Fade gs")
    stops = inks.mix_gradient(stops) if inks else [(at, colour[:3]) for at, colour in stops]
    canvas.shade(RawObject(_format_shading(gradient.radial, stops)))


def _premultiply(stops: _Stops) -> _Stops:
    """Add stops so that a colour counts by its alpha, as in CSS; or white would fade out through grey."""
    result = [*stops[:1]]
    for (start, one), (end, other) in pairwise(stops):
        a, b = get_alpha(one), get_alpha(other)
        for step in range(_FADE_STEPS + 1) if a != b else ():
            share = step / _FADE_STEPS
            level = a + (b - a) * share
            weight = b * share / level if level else 1.0 if b > a else 0.0  # of the second colour
            mixed = (x + (y - x) * weight for x, y in zip(one[:3], other, strict=False))
            result.append((start + (end - start) * share, (*mixed, level)))
        result.append((end, other))
    return result


def _format_shading(radial: bool, stops: _Stops) -> str:
    def array(values: Iterable[float]) -> str:
        return f"[{' '.join(f'{value:.4f}' for value in values)}]"

    spans = [(end, one, other) for (start, one), (end, other) in pairwise(stops) if end - start > 1e-4]
    blends = (f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 {array(a)} /C1 {array(b)} >>" for _, a, b in spans)
    function = f"/FunctionType 3 /Domain [0 1] /Functions [{' '.join(blends)}]"
    function += f" /Bounds {array(end for end, _, _ in spans[:-1])} /Encode [{'0 1 ' * len(spans)}]"
    kind = "3 /Coords [0 0 0 0 0 1]" if radial else "2 /Coords [0 0 1 0]"
    space = _SPACES[len(stops[0][1])]
    return f"<< /ShadingType {kind} /ColorSpace /{space} /Extend [true true] /Function << {function} >> >>"


@dataclass(frozen=True, eq=False)
class SpooledImage:
    """A PDF image whose data is in an ImageSpool."""

    entries: str  # of its dictionary
    read: Callable[[], bytes]
    mask: "SpooledImage | None" = None
    is_stencil: bool = False  # as a mask, it has only clear and solid

    @property
    def is_see_through(self) -> bool:
        """Whether it has to be blended with what is under it."""
        return self.mask is not None and not self.mask.is_stencil


class ImageSpool:
    """A temporary file where compressed images wait, so that each passes through memory only once.

    With `inks` they are in CMYK, and masked by a stencil if that will do.
    """

    def __init__(self, inks: "Inks | None" = None) -> None:
        self._inks = inks
        self._file = tempfile.SpooledTemporaryFile(_SPOOL_MEMORY)  # noqa: SIM115 (see `close`)
        self._lock = threading.Lock()

    def close(self) -> None:
        """Delete the file."""
        self._file.close()

    def add_jpeg(self, data: bytes, mask: SpooledImage | None = None) -> SpooledImage:
        """Store a JPEG file as it is."""
        picture = _open_jpeg(data)
        # Pillow, like Adobe, saves the inks of a JPEG inverted.
        inverted = " /Decode [1 0 1 0 1 0 1 0]" if picture.mode == "CMYK" else ""
        return self._write(picture, f"/DCTDecode{inverted}", data, mask)

    def add(self, picture: Any, quality: int | None = None) -> SpooledImage:
        """Store a Pillow image as a JPEG of that quality, or with None, without loss."""
        mask = None
        if picture.mode == "RGBA":
            alphas = picture.getchannel("A")
            mask = self._add_mask(alphas) if alphas.getextrema()[0] < 255 else None
            info, picture = picture.info, _blank_erased_pixels(picture.convert("RGB"), alphas)
            picture.info = info
        if not self._inks:
            if quality:
                return self.add_jpeg(_encode_jpeg(picture, quality, 0 if quality > 90 else 2), mask)
            return self._add_lossless(picture, mask)
        picture = self._inks.separate(picture)
        for tried in _PRESS_QUALITIES if quality else ():
            if self._inks.is_within_limit(_open_jpeg(data := _encode_jpeg(picture, tried, 0))):
                return self.add_jpeg(data, mask)
        return self._add_lossless(picture, mask)

    def _add_mask(self, alphas: Any) -> SpooledImage:
        if not self._inks or any(alphas.histogram()[1:-1]):
            return self._add_lossless(alphas, None)
        entries = f"{_describe_image(alphas)} /ImageMask true /Decode [1 0] /Filter /FlateDecode"
        bits = alphas.convert("1", dither=Image.Dither.NONE).tobytes()
        return SpooledImage(entries, self._keep(zlib.compress(bits)), is_stencil=True)

    def _add_lossless(self, picture: Any, mask: SpooledImage | None) -> SpooledImage:
        # A PNG's rows are what a PDF's predictor reads, and far smaller than the bare pixels deflated.
        # PNG has no CMYK, but the predictor doesn't care what four bands stand for.
        bands = Image.merge("RGBA", picture.split()) if picture.mode == "CMYK" else picture
        bands.save(file := io.BytesIO(), "PNG", compress_level=4)
        rows = f"/Predictor 15 /Colors {len(picture.mode)} /BitsPerComponent 8 /Columns {picture.width}"
        coding = f"/FlateDecode /DecodeParms << {rows} >>"
        return self._write(picture, coding, _extract_png_rows(file.getvalue()), mask)

    def _write(self, picture: Any, coding: str, data: bytes, mask: SpooledImage | None) -> SpooledImage:
        colours = f"/BitsPerComponent 8 /ColorSpace /{_SPACES[len(picture.mode)]}"
        return SpooledImage(f"{_describe_image(picture)} {colours} /Filter {coding}", self._keep(data), mask)

    def _keep(self, data: bytes) -> Callable[[], bytes]:
        """Write data to the file, and return what reads it back."""
        with self._lock:
            start = self._file.seek(0, io.SEEK_END)
            self._file.write(data)
        return partial(self._read, start, len(data))

    def _read(self, start: int, length: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(length)


def _describe_image(picture: Any) -> str:
    return f"/Type /XObject /Subtype /Image /Width {picture.width} /Height {picture.height}"


def _open_jpeg(data: bytes) -> Any:
    return JpegImagePlugin.JpegImageFile(io.BytesIO(data))


def _encode_jpeg(picture: Any, quality: int, subsampling: int) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=subsampling)
    return file.getvalue()


def _blank_erased_pixels(colours: Any, alphas: Any) -> Any:
    """Whiten what is wholly clear: an eraser leaves the colours behind, and a PDF holds them apart.

    Those beside a pixel that shows are kept, since a viewer blends them into the edge.
    """
    if alphas.getextrema()[0] > 0:
        return colours
    solid = [0] + [255] * 255
    near = alphas.point(solid).filter(ImageFilter.BoxBlur(2)).point(solid)
    return Image.composite(colours, Image.new("RGB", colours.size, "white"), near)


def _extract_png_rows(png: bytes) -> bytes:
    parts, start = [], 8
    while start < len(png):
        length, kind = struct.unpack_from(">L4s", png, start)
        if kind == b"IDAT":
            parts.append(png[start + 8 : start + 8 + length])
        start += 12 + length
    return b"".join(parts)


def add_image(canvas: Any, name: str, image: SpooledImage, output: io.BytesIO) -> None:
    """Make an image available to `canvas.doForm`. `output` is the file that the canvas will be saved to."""
    canvas._doc.Reference(_ImageObject(image, output), pdfdoc.xObjectName(name))


class _ImageObject(pdfdoc.PDFObject):  # type: ignore[misc]
    """An image whose data is fetched only as the file is written."""

    __RefOnly__ = 1

    def __init__(self, image: SpooledImage, output: io.BytesIO) -> None:
        self._image, self._output = image, output

    def format(self, document: Any) -> bytes:
        # ReportLab would hold all of a file's objects, and then join them. This sends on those so far.
        self._output.writelines(document.__accum__.strings)
        document.__accum__.strings.clear()
        mask = b""
        if self._image.mask:
            mask = b"/Mask " if self._image.mask.is_stencil else b"/SMask "
            mask += pdfdoc.format(_ImageObject(self._image.mask, self._output), document)
        entries, data = self._image.entries.encode(), self._image.read()
        return b"<< %b %b /Length %d >>\nstream\n%b\nendstream\n" % (entries, mask, len(data), data)
