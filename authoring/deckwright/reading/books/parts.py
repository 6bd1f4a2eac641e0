"""The files inside a workbook, unpacked within the limits."""

import io
import re
import zipfile

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.reading.rows import too_many_cells

_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ />]")
_SMALLER = "Copy only the deck's cells to a new workbook, or save its sheet as CSV."


def too_many_styles() -> Mistake:
    return Mistake("limit", f"this workbook's styles take over {limits.WORKBOOK_STYLES:,} elements", _SMALLER)


def unpacked(data: bytes) -> dict[str, bytes]:
    """Counting tags is quick, and parsing them isn't."""
    parts, total = {}, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            message = f"this workbook unpacks to over {limits.WORKBOOK_BYTES // 2**20} MB"
            raise Mistake("limit", message, _SMALLER)
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way")  # which can't be stopped at a size
            with archive.open(entry) as part:
                xml = part.read(entry.file_size)  # no further, whatever the packed stream holds
            elements = xml.count(b"<") - xml.count(b"</")
            if (total := total + elements) > limits.WORKBOOK_ELEMENTS:
                message = f"this workbook has over {limits.WORKBOOK_ELEMENTS:,} XML elements"
                raise Mistake("limit", message, _SMALLER)
            if entry.filename == "xl/styles.xml" and elements > limits.WORKBOOK_STYLES:
                raise too_many_styles()
            if elements > limits.VALUES and len(_CELL.findall(xml)) > limits.VALUES:
                raise too_many_cells()
            parts[entry.filename] = xml
    return parts
