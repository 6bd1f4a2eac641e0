"""Pictures made ready for a PDF, on all cores: reduced, cropped and packed, or else as vectors."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from deckwright.core.errors import Mistake, refusal
from deckwright.core.lengths import INCH
from deckwright.core.located import Location
from deckwright.core.tasks import Progress, in_parallel, quietly
from deckwright.layout.art.art import Art, Crop, Pixels
from deckwright.layout.shapes import Face, Frame
from deckwright.output.pdf_objects import Embedded, Spool, embed, embed_jpeg
from deckwright.output.picture_sizes import Edge, Need, needs_of
from deckwright.output.settings import PICTURE_DPI

if TYPE_CHECKING:
    from deckwright.output.vectors import Vectors

_REDUCED, _KEPT = 88, 95  # JPEG quality: the flaws of a picture with pixels to spare are too small to see
_BLOCK = 16  # pixels: cropped along a JPEG's blocks, what is left comes out the same whatever the crop
_DRAWN_DPI = 600  # for an SVG, when every pixel is to be kept
_COMPARED = (128, 360)  # the least and most pixels along an SVG, when its two drawings are compared
_COMPARED_DPI = 200
_FADE = 0.78  # of the way to white


@dataclass(frozen=True)
class Prepared:
    image: Embedded | None
    part: Frame  # of the picture that the image and the edges span
    edges: dict[Edge, Embedded]  # one pixel thick; none that is wholly clear
    vectors: "Vectors | None"


class _Job(NamedTuple):
    """All that a prepared picture depends on."""

    name: str
    size: Pixels
    crop: Crop
    edges: frozenset[Edge]
    as_vectors: bool


class Pictures:
    """Several files can share one, and what is prepared for the first serves the rest.

    Without `vectors` every SVG is rasterised, which suits a PDF that is only made to become pixels.
    """

    def __init__(self, dpi: float = PICTURE_DPI, vectors: bool = True) -> None:
        self._dpi, self._wants_vectors, self._spool = dpi, vectors, Spool()
        self._vectors: dict[str, Vectors | None] = {}
        self._prepared: dict[_Job, Prepared] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        self._spool.close()

    @property
    def held(self) -> int:
        return len(self._prepared)

    def prepare(self, faces: Iterable[Face], progress: Progress = quietly) -> dict[str, Prepared]:
        """By `name_of`. A picture within an SVG is there too, by its key."""
        needs = needs_of(faces)
        if self._wants_vectors:
            self._convert([need for need in needs.values() if need.art.is_svg and not need.faded], progress)
        as_vectors = set()
        for name, need in list(needs.items()):
            if (vectors := self._vectors.get(name)) and vectors.shows_within(need.seen):
                as_vectors.add(name)
                for inner in vectors.list_bitmap_needs(need):
                    needs[inner.art.key] = needs.get(inner.art.key, inner) | inner
        jobs = [
            _Job(name, *self._extent(need), need.edges, name in as_vectors) for name, need in needs.items()
        ]
        new = [job for job in jobs if job not in self._prepared]
        for done, made in enumerate(in_parallel(lambda job: self._make(needs[job.name], job), new)):
            progress("Preparing pictures", done, len(new))
            self._prepared[new[done]] = made
        return {job.name: self._prepared[job] for job in jobs}

    def _width(self, need: Need) -> float:
        return need.width / INCH * (self._dpi if need.art.has_pixels or self._dpi < math.inf else _DRAWN_DPI)

    def _extent(self, need: Need) -> tuple[Pixels, Crop]:
        width, height = size = need.art.size_within(self._width(need))
        left, top = (int(start) // _BLOCK * _BLOCK for start in (need.left * width, need.top * height))
        right, bottom = (
            math.ceil(end / _BLOCK) * _BLOCK for end in (need.right * width, need.bottom * height)
        )
        return size, (left, top, min(right, width), min(bottom, height))

    def _convert(self, needs: list[Need], progress: Progress) -> None:
        if not (needs := [need for need in needs if need.art.key not in self._vectors]):
            return
        from deckwright.output.vectors import faithful_vectors, may_be_vectors

        def expected(need: Need) -> Any:
            svg: Any = need.art
            longer = max(1, svg.height / svg.width)
            side = max(_COMPARED[0], min(_COMPARED[1], need.width / INCH * _COMPARED_DPI * longer))
            with _at_its_file(svg):
                return may_be_vectors(svg) and svg.pixels(svg.scaled(side / longer))

        for done, (need, picture) in enumerate(zip(needs, in_parallel(expected, needs), strict=True)):
            progress("Converting drawings", done, len(needs))
            svg: Any = need.art
            self._vectors[svg.key] = faithful_vectors(svg, picture) if picture else None

    def _make(self, need: Need, job: _Job) -> Prepared:
        name, size, crop, edges, as_vectors = job
        art, vectors, (width, height) = need.art, self._vectors[name] if as_vectors else None, size
        unreduced = size == (art.width, art.height)
        with _at_its_file(art):
            jpeg = art.cut_jpeg(crop) if unreduced and not need.faded else None
            picture = art.pixels(size, crop) if edges or not (jpeg or vectors) else None
        picture = _faded(picture) if need.faded else picture
        image = embed_jpeg(jpeg, self._spool) if jpeg else None
        if not (jpeg or vectors):
            image = embed(picture, (_KEPT if unreduced else _REDUCED) if art.lossy else None, self._spool)
        left, top, right, bottom = crop
        part = Frame(left / width, top / height, (right - left) / width, (bottom - top) / height)
        strips = {edge: embed(strip, None, self._spool) for edge in edges if (strip := _strip(picture, edge))}
        return Prepared(image, part, strips, vectors)


def _faded(picture: Any) -> Any:
    """Paler, but covering just what it covered."""
    paler = [round(level + (255 - level) * _FADE) for level in range(256)]
    return picture.point([level for band in picture.mode for level in (range(256) if band == "A" else paler)])


def _strip(picture: Any, edge: Edge) -> Any:
    (left, right), (top, bottom) = (
        {-1: (0, 1), 0: (0, side), 1: (side - 1, side)}[way]
        for way, side in zip(edge, picture.size, strict=True)
    )
    strip = picture.crop((left, top, right, bottom))
    return strip if strip.mode != "RGBA" or strip.getchannel("A").getbbox() else None


@contextmanager
def _at_its_file(art: Art) -> Iterator[None]:
    """It was sound when it was checked, so it has changed since, or is too slow only at its full size."""
    try:
        yield
    except Mistake as mistake:
        raise refusal(mistake.code, Location(art.file), mistake.message, mistake.remedy) from None
