"""What a kind of piece answers for. Each kind is printed in one form or more, and each form is a PDF."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

from deckwright.core.findings import Finding
from deckwright.core.lengths import Size
from deckwright.core.options import Option
from deckwright.core.pieces import RECTANGLE, SHAPES, Deck, Piece, size_across
from deckwright.core.tasks import Progress
from deckwright.layout.shapes import Area, Face
from deckwright.output.imposition import OVERRUN
from deckwright.output.settings import PrintSettings, Reader
from deckwright.output.sheets import Sheet, two_sided

if TYPE_CHECKING:  # the command line reads the forms' options, and must start quickly
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Item, Tabletop, Texture

_PAGE_MARGIN = 10.0


@dataclass(frozen=True, slots=True)
class Drawn:
    piece: Piece
    front: Face
    back: Face | None


@dataclass(frozen=True)
class DrawnDeck:
    """A deck in one form, with its faces: what sheets and exports are made from."""

    form: "Form"
    source: Deck  # as `Form.printed` gave it
    area: Area
    pieces: Sequence[Drawn]
    origin: str = ""  # the name of the deck that it is a form of
    prefix: str = ""  # of its files' names, in an export

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def title(self) -> str:
        return self.source.title

    @property
    def copies(self) -> list[Drawn]:
        return [drawn for drawn in self.pieces for _ in range(drawn.piece.count)]

    @property
    def items(self) -> list["Item"]:
        """For a virtual tabletop."""
        from deckwright.output.tabletop import Item

        return [
            Item(str(each.piece.fields.get("name") or each.piece.id), each.front, each.back, each.piece.count)
            for each in self.pieces
        ]


@dataclass(frozen=True)
class Press:
    """What a deck is drawn with."""

    maker: "FaceMaker"
    settings: PrintSettings
    decks: Sequence[tuple[Deck, "Form"]]  # all the game's, in each form of their kinds; one may show another
    kinds: Mapping[str, str]  # by each deck's name, even if it has nothing to print
    findings: list[Finding]
    progress: Progress


@dataclass
class Part:
    """One PDF."""

    name: str
    title: str
    backs: str = "none"  # how its backs meet its fronts
    pieces: int = 0
    how: str = ""  # its line in the guide, and the icon beside that
    icon: str = ""
    stock: str = ""  # what it is printed on
    sheets: list[Sheet] = field(default_factory=list)  # without blank ones

    @property
    def pages(self) -> list[Sheet]:
        return two_sided(self.sheets) if self.backs.endswith("edge") else self.sheets


@dataclass(frozen=True)
class Offer:
    """What it takes to make a kind in one of its forms, where there is a choice."""

    things: int  # of the kind, however many pieces each is printed as
    minutes: float  # a guess
    flag: str = ""  # that prints it, if it may be left out
    sorts: Sequence[Mapping[str, int]] = ()  # of the things, if they aren't the usual: each with its count


class Form:
    """A subclass sets the first three, gives `area` and `fill`, and changes what else differs."""

    kind: ClassVar[str]  # as a deck names it
    name: ClassVar[str]  # of its PDF, and of the label that is its title
    icon: ClassVar[str]
    stock: ClassVar[str] = "card"  # or paper, or labels
    exports: ClassVar[frozenset[str]] = frozenset()  # the targets that take it
    two_sided: ClassVar[bool] = False
    shaped: ClassVar[bool] = False  # whether a deck may set its outline
    flat: ClassVar[bool] = False  # as printed, it is what the players use; so a rulebook can show it
    dealt: ClassVar[bool] = False  # each is a designer's entry: counted, reported on, and reprinted alone
    small: ClassVar[bool] = False  # too small and many for a caption each
    settings: ClassVar[Mapping[Option, Reader]] = {}  # its own print settings
    follows: ClassVar[frozenset[str]] = frozenset()  # the common ones that change it, beside paper and ink
    on_faces: ClassVar[frozenset[str]] = frozenset()  # of either, those that change a face, and so an export
    for_export: ClassVar[Mapping[str, Any]] = {}  # print settings that only paper needs, turned off

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        """Whether to print it. `asked` is whether it was named."""
        return True

    def obstacle(self, deck: Deck, piece: Piece) -> str:
        """What keeps the piece from being printed whole, if anything does."""
        if piece.back and not self.two_sided:
            return f"it has a back, and the kind {self.kind} is printed on one side"
        if deck.shape not in ("", *(SHAPES if self.shaped else ())):
            return f"it has the shape {deck.shape}, and the kind {self.kind} can't"
        return f"it has faces, and the kind {self.kind} has none" if piece.faces else ""

    def unfit(self, piece: Piece, target: str) -> str:
        """Why a sound piece is left out of this form, or of its export to `target`; if it is."""
        return ""

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        """The names of the print settings that change how this deck is printed."""
        backed = self.two_sided and any(piece.back for piece in deck.pieces)
        offset = ["back_offset"] * (backed and settings.two_sided)
        return {*(option.name for option in self.settings), *self.follows, *offset}

    def order(self, settings: PrintSettings) -> int:
        """How many to ask for, of a kind that rules make on request."""
        return 1

    def printed(self, deck: Deck, settings: PrintSettings) -> Deck:
        """The pieces that are drawn for the deck."""
        return deck

    def offer(self, decks: Sequence[Deck], settings: PrintSettings) -> Offer | None:
        """For the guide, if this is one of several ways to make these decks."""
        return None

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        """What every layout can read of it under `game`."""
        return {}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        raise NotImplementedError

    def draw(self, deck: Deck, press: Press) -> DrawnDeck:
        """`deck` is as `printed` gave it."""
        return self.draw_on(self.area(deck, press.settings), deck, press)

    def draw_on(self, area: Area, deck: Deck, press: Press) -> DrawnDeck:
        pieces = []
        for done, piece in enumerate(deck.pieces):
            if done % 10 == 0:
                press.progress(f"Laying out {deck.name}", done, len(deck.pieces))
            pieces.append(self.draw_piece(area, deck, piece, press))
        return DrawnDeck(self, deck, area, pieces)

    def draw_piece(self, area: Area, deck: Deck, piece: Piece, press: Press) -> Drawn:
        overrun = OVERRUN if press.settings.on_paper and press.settings.backs != "none" else 0
        behind = area._replace(bleed=overrun) if overrun > area.bleed else area
        return Drawn(piece, *press.maker.sides(deck, piece, area, behind))

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        """Put the decks on the part's sheets. Raises Mistake if a piece doesn't fit the paper."""
        raise NotImplementedError

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        """The names of the labels that are its line in the guide."""
        return [f"how_{self.name}"]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        """Needed where `exports` has tts."""
        raise NotImplementedError

    def on_roller(self, deck: DrawnDeck) -> list[Sequence[Drawn]]:
        """Needed where `exports` has roller: each thing that one player throws, as its faces."""
        raise NotImplementedError


def cut_area(deck: Deck, size: Size, safe: float, settings: PrintSettings) -> Area:
    """Of a piece that is cut along its outline, and so has bleed and a safe zone."""
    width, height = deck.size or size
    if deck.shape not in ("", RECTANGLE) and not deck.size:
        width, height = size_across(deck.shape, min(size))
    return Area(width, height, settings.bleed, safe, shape=deck.shape or RECTANGLE)


def area_within(size: Size, settings: PrintSettings) -> Area:
    """That size, or as much of it as the paper has room for."""
    width, height = (
        min(side, max(1.0, paper - 2 * settings.margin))
        for side, paper in zip(size, settings.paper, strict=True)
    )
    return Area(width, height)


def page_area(settings: PrintSettings) -> Area:
    """The part of a sheet that a page of text may fill."""
    margin = max(_PAGE_MARGIN, settings.margin)
    width, height = (max(1.0, side - 2 * min(margin, side / 8)) for side in settings.paper)
    return Area(width, height)


def titled(deck: Deck, maker: "FaceMaker") -> Deck:
    return replace(deck, title=deck.title or maker.label(deck.name))
