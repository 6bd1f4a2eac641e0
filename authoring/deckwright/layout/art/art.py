"""A designer's picture, checked once and shared by every face that shows it. It holds no pixels."""

import hashlib
from abc import ABC, abstractmethod
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.core.tasks import Allowance
from deckwright.core.wording import quoted

# The milliseconds that the game's SVGs have left, while one of them is read. Drawing one can only be timed.
SVG_TIME: ContextVar[Budget | None] = ContextVar("svg_time", default=None)


class Work(NamedTuple):
    """What one picture costs."""

    pixels: int = 0
    elements: int = 0
    held: int = 0  # bytes that stay in memory


class OverBudget(Mistake):
    """No one picture is at fault, and every later one would be refused too."""


Pixels = tuple[int, int]
Crop = tuple[int, int, int, int]  # left, top, right, bottom

IN_MEMORY = Allowance(60_000_000)  # pixels, over all threads
_SAME_COLOUR = 24  # levels of 255: what soft edges and lossy formats add
_SOLID = 64  # alpha


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Art(ABC):
    has_pixels: ClassVar[bool]  # of its own, so that it can be too small
    is_svg: ClassVar[bool] = False

    key: str  # of its contents
    name: str  # as it was first named, for messages
    file: str = ""  # as findings show it
    width: float  # upright: pixels, or an SVG's own units
    height: float
    work: Work
    lossy: bool = False  # as a photograph is saved, and so may be again
    ink: str = ""  # "#rrggbb", in place of its own colour
    takes_ink: bool = False  # it leaves its colour to whatever shows it
    omissions: tuple[Mistake, ...] = ()  # what it prints without
    known: dict[str, Any] = field(default_factory=dict)  # what has been found out, by drawing it

    def __post_init__(self) -> None:
        if max(self.width / self.height, self.height / self.width) > limits.IMAGE_THINNESS:
            message = f"{quoted(self.name)} is over {limits.IMAGE_THINNESS:,} times as long as it is wide"
            raise Mistake("bad-image", message, "Crop it.")

    def __repr__(self) -> str:
        return self.key

    @property
    def fault(self) -> Mistake | None:
        """What vetting found wrong with it, if it has been vetted."""
        return self.known.get("fault")

    @abstractmethod
    def size_within(self, width: float) -> Pixels:
        """The best size to draw it at, of at most about that width."""

    @abstractmethod
    def pixels(self, size: Pixels, crop: Crop | None = None) -> Any:
        """Upright and in sRGB, as a Pillow image in L, RGB or RGBA. `crop` is within `size`."""

    @abstractmethod
    def vet(self) -> None:
        """Reads all of it, so that damage is found by `check` and not while printing."""

    def cut_jpeg(self, crop: Crop) -> bytes | None:
        """Return that part without metadata, if the file is a JPEG that needs no turning or converting."""
        return None

    def width_to_cover(self, width: float, height: float) -> float:
        """Stretched over that box, it needs as many pixels as it does at this width."""
        return max(width, height * self.width / self.height)

    def scaled(self, width: float) -> Pixels:
        return max(1, round(width)), max(1, round(width * self.height / self.width))

    def sample(self, side: int = 256) -> Any:
        return self.pixels(self.size_within(side * min(1, self.width / self.height)))

    def has_one_colour(self) -> bool:
        """On a clear ground: it is then a silhouette, which any other colour suits as well."""
        if "one colour" not in self.known:
            from PIL import ImageStat

            *colours, alpha = self.sample().convert("RGBA").split()
            solid = alpha.point(lambda value: 255 * (value >= _SOLID))
            ranges = [ImageStat.Stat(band, solid).extrema[0] for band in colours]
            self.known["one colour"] = alpha.getextrema()[0] < _SOLID and all(
                most - least <= _SAME_COLOUR for least, most in ranges
            )
        return bool(self.known["one colour"])

    def inked(self, ink: str) -> Self:
        return replace(self, key=self.key + ink, ink=ink)


def key_of(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:20]
