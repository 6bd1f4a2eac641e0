"""Pictures made ready for a PDF, on all cores: reduced, cropped and compressed, or else as vectors."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from PIL import Image

from deckwright.core.errors import Mistake, content_error
from deckwright.core.lengths import INCH
from deckwright.core.located import Location
from deckwright.core.tasks import Progress, ignore_progress, map_in_parallel
from deckwright.layout.art.art import Art, Crop, Pixels
from deckwright.layout.low_ink import PICTURE_FADE
from deckwright.layout.shapes import Colour, Face, Frame
from deckwright.output.corners import locate_corner, make_corner_patches
from deckwright.output.pdf_objects import ImageSpool, SpooledImage
from deckwright.output.picture_sizes import Edge, PictureUsage, collect_picture_usages
from deckwright.output.settings import PICTURE_DPI

if TYPE_CHECKING:
    from deckwright.output.inks import Inks
    from deckwright.output.vectors import Vectors

_FULL_SIZE_QUALITY = 95  # of a JPEG
_REDUCED_QUALITY = 88  # the flaws of a picture with pixels to spare are too small to see
_JPEG_BLOCK = 16  # pixels: cropped along its blocks, what is left comes out the same whatever the crop
_FULL_SVG_DPI = 600  # when every pixel of a picture is to be kept
_COMPARISON_DPI = 200  # at which an SVG's two renderings are compared
_SAMPLES = 16  # each way
_MIN_COMPARED, _MAX_COMPARED = 128, 360  # pixels along its longer side then


class PreparedPicture(NamedTuple):
    """What the painter draws for a picture: an image or vectors, and the edges to stretch into the bleed."""

    image: SpooledImage | None
    region: Frame  # of the whole picture, that the image and the edges span
    edges: dict[Edge, SpooledImage]  # one pixel thick; none that is wholly clear
    vectors: "Vectors | None"
    patches: dict[Edge, tuple[SpooledImage, float]]  # for round corners, each with its share of the width
    is_see_through: bool  # some of it has to be blended with what is under it
    samples: Sequence[Colour]  # of its colours, evenly spread; only for a press


class _PictureJob(NamedTuple):
    """All that a prepared picture depends on."""

    name: str
    size: Pixels
    crop: Crop
    edges: frozenset[Edge]
    most_radius: float
    as_vectors: bool


class PictureStore:
    """Prepared pictures, held in a temporary file. All the PDFs of a run can share one store.

    Without `vectors` every SVG is rasterised, which suits a PDF that is only made to become pixels. With
    `inks` the pictures are for a press. `photo_dpi` is for photographs, if they need fewer pixels.
    """

    def __init__(
        self, dpi: float = PICTURE_DPI, vectors: bool = True, inks: "Inks | None" = None, photo_dpi: float = 0
    ) -> None:
        self._dpi, self._wants_vectors, self.inks = dpi, vectors, inks
        self._photo_dpi = photo_dpi or dpi
        self._spool = ImageSpool(inks)
        # By `art.key`, which is also a picture's name unless it is faded.
        self._vectors: dict[str, Vectors | None] = {}
        self.prepared: dict[_PictureJob, PreparedPicture] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        """Delete the temporary file."""
        self._spool.close()

    def prepare(
        self, faces: Iterable[Face], progress: Progress = ignore_progress
    ) -> dict[str, PreparedPicture]:
        """Return the faces' pictures by `name_picture`, and the bitmaps within their SVGs by key."""
        usages = collect_picture_usages(faces)
        if self._wants_vectors:
            self._vectorise(usages.values(), progress)
        as_vectors = set()
        for name, usage in list(usages.items()):
            # As vectors, any text or bitmap that is cropped away would still be in the PDF.
            if (vectors := self._vectors.get(name)) and vectors.survives_crop(usage.visible):
                as_vectors.add(name)
                for inner in vectors.list_bitmap_usages(usage):
                    usages[inner.art.key] = usages.get(inner.art.key, inner).merge(inner)
        jobs = [self._plan(name, usage, name in as_vectors) for name, usage in usages.items()]
        new = [job for job in jobs if job not in self.prepared]
        for done, prepared in enumerate(map_in_parallel(lambda job: self._run(job, usages[job.name]), new)):
            progress("Preparing pictures", done, len(new))
            self.prepared[new[done]] = prepared
        pictures = {job.name: self.prepared[job] for job in jobs}
        for name, picture in pictures.items():
            if picture.vectors and any(pictures[key].is_see_through for key in picture.vectors.bitmap_keys):
                pictures[name] = picture._replace(is_see_through=True)
        return pictures

    def _vectorise(self, usages: Iterable[PictureUsage], progress: Progress) -> None:
        """Try each SVG that hasn't been tried yet as vectors."""
        svgs: list[tuple[Any, float]] = [
            (each.art, each.width)
            for each in usages
            if each.art.is_svg and not each.faded and each.art.key not in self._vectors
        ]
        if not svgs:
            return
        from deckwright.output.vectors import convert_to_vectors, may_be_vectors

        def render_reference(job: tuple[Any, float]) -> Any:
            svg, width = job
            longer = max(1, svg.height / svg.width)
            side = max(_MIN_COMPARED, min(_MAX_COMPARED, width / INCH * _COMPARISON_DPI * longer))
            with _blaming_file(svg):
                return svg.render(svg.scale_to(side / longer)) if may_be_vectors(svg) else None

        for done, reference in enumerate(map_in_parallel(render_reference, svgs)):
            progress("Converting drawings", done, len(svgs))
            svg, _ = svgs[done]
            self._vectors[svg.key] = convert_to_vectors(svg, reference) if reference else None

    def choose_dpi(self, is_photo: bool, has_pixels: bool = False) -> float:
        """Return the most dots an inch for a picture. Only one with pixels of its own can keep them all."""
        dpi = self._photo_dpi if is_photo else self._dpi
        return dpi if has_pixels or dpi < math.inf else _FULL_SVG_DPI

    def _plan(self, name: str, usage: PictureUsage, as_vectors: bool) -> _PictureJob:
        """Choose a picture's size in pixels, and its crop."""
        dpi = self.choose_dpi(usage.art.lossy, usage.art.has_pixels)
        width, height = size = usage.art.choose_size(usage.width / INCH * dpi)
        starts, ends = (usage.left * width, usage.top * height), (usage.right * width, usage.bottom * height)
        left, top = (int(start) // _JPEG_BLOCK * _JPEG_BLOCK for start in starts)
        right, bottom = (math.ceil(end / _JPEG_BLOCK) * _JPEG_BLOCK for end in ends)
        crop = (left, top, min(right, width), min(bottom, height))
        return _PictureJob(name, size, crop, usage.edges, usage.most_radius, as_vectors)

    def _run(self, job: _PictureJob, usage: PictureUsage) -> PreparedPicture:
        art = usage.art
        vectors = self._vectors[job.name] if job.as_vectors else None
        is_full_size = job.size == (art.width, art.height)
        # Beside vectors, only a corner that may be round takes more pixels than the strips at the edges.
        needs_pixels = any(map(all, job.edges)) if vectors else bool(job.edges)
        with _blaming_file(art):
            jpeg = art.crop_jpeg(job.crop) if is_full_size and not (usage.faded or self.inks) else None
            picture: Any = art.render(job.size, job.crop) if needs_pixels or not (jpeg or vectors) else None
        patches = make_corner_patches(picture, job.edges, job.most_radius)
        if usage.faded:
            picture, patches = _fade(picture), {corner: _fade(patch) for corner, patch in patches.items()}
        image = None
        if jpeg:
            image = self._spool.add_jpeg(jpeg)
        elif not vectors:
            quality = _FULL_SIZE_QUALITY if is_full_size else _REDUCED_QUALITY
            image = self._spool.add(picture, quality if art.lossy else None)
        (left, top, right, bottom), (width, height) = job.crop, job.size
        part = Frame(left / width, top / height, (right - left) / width, (bottom - top) / height)
        for corner, patch in patches.items():  # so that the edges are taken from the mended picture
            picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
            picture.alpha_composite(patch, locate_corner(picture.size, corner, patch.width)[:2])
        with _blaming_file(art):
            strips = {edge: _take_edge(picture, art, job, edge) for edge in job.edges}
        edges = {edge: self._spool.add(strip) for edge, strip in strips.items() if strip}
        spooled = {corner: (self._spool.add(patch), patch.width / width) for corner, patch in patches.items()}
        images = [image, *edges.values(), *(patch for patch, _ in spooled.values())]
        is_see_through = any(each and each.is_see_through for each in images) or bool(
            vectors and vectors.has_alpha
        )
        samples = _sample_colours(picture or art.render_thumbnail()) if self.inks and art.file else ()
        return PreparedPicture(image, part, edges, vectors, spooled, is_see_through, samples)


def _sample_colours(picture: Any) -> list[Colour]:
    """Return the colours of a grid of points, but for those that are mostly clear."""
    levels = picture.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST).convert("RGBA").tobytes()
    pixels = (levels[start : start + 4] for start in range(0, len(levels), 4))
    return [tuple(level / 255 for level in colour) for *colour, alpha in pixels if alpha > 127]


def _fade(picture: Any) -> Any:
    """Return a paler picture with the same alpha."""
    paler = [round(level + (255 - level) * PICTURE_FADE) for level in range(256)]
    return picture.point([level for band in picture.mode for level in (range(256) if band == "A" else paler)])


def _take_edge(picture: Any, art: Art, job: _PictureJob, edge: Edge) -> Any:
    """Return the outermost pixels at a side or corner, or None if they are all clear.

    They are cut from the `picture`. If that hasn't been rendered, only they are.
    """
    x, y, *ends = job.crop
    (left, right), (top, bottom) = (
        {-1: (start, start + 1), 0: (start, end), 1: (end - 1, end)}[side]
        for side, start, end in zip(edge, (x, y), ends, strict=True)
    )
    if picture:
        strip = picture.crop((left - x, top - y, right - x, bottom - y))
    else:
        strip = art.render(job.size, (left, top, right, bottom))
    return strip if strip.mode != "RGBA" or strip.getchannel("A").getbbox() else None


@contextmanager
def _blaming_file(art: Art) -> Iterator[None]:
    """Report a Mistake at the picture's file.

    It can fail this late if it has changed since it was checked, or is too slow to draw at full size.
    """
    try:
        yield
    except Mistake as mistake:
        raise content_error(mistake.code, Location(art.file), mistake.message, mistake.remedy) from None
