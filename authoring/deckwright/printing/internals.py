"""What a PDF needs and ReportLab has no public call for. Its private names are used here and nowhere else."""

import io
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfmetrics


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
