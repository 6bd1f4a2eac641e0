"""A designer's picture, checked once and shared by every face that shows it."""

import hashlib
from dataclasses import dataclass
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted


@dataclass(frozen=True, eq=False, repr=False)
class Art:
    key: str  # of its contents
    width: float  # as shown: pixels, or an SVG's own units
    height: float
    data: bytes
    drawing: Any = None  # an SVG, as ReportLab shapes

    def __repr__(self) -> str:
        return self.key


def checked_art(data: bytes, name: str, width: float, height: float, drawing: Any = None) -> Art:
    if max(width / height, height / width) > limits.IMAGE_THINNESS:
        message = f"{quoted(name)} is over {limits.IMAGE_THINNESS:,} times as long as it is wide"
        raise Mistake("bad-image", message, "Crop it.")
    return Art(
        hashlib.sha256(data).hexdigest()[:20], width, height, data if drawing is None else b"", drawing
    )
