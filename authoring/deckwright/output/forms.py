"""Forms: the ways in which a kind of piece is drawn and put onto sheets.

Each form has a PDF of its own, its `Part`. Most kinds have one form; dice have three. The forms themselves
are in `pieces/`. This module has what they must supply, and the steps that several of them share.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.lengths import Size, parse_length_between
from deckwright.core.options import Option
from deckwright.core.pieces import RECTANGLE, SHAPES, Deck, Piece, size_from_width
from deckwright.core.tasks import Progress, ignore_progress
from deckwright.layout.shapes import Area, Face
from deckwright.output.imposition import BACK_OVERRUN, Sides, impose_grid
from deckwright.output.settings import PrintSettings, SettingParser
from deckwright.output.sheets import Sheet, add_blank_backs, measure_extent, merge_sheets
from deckwright.output.tiling import Tiling, impose_tiles

if TYPE_CHECKING:  # the command line reads the forms' options, and must start quickly
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.shops import Product

OwnSettings = Mapping[Option, SettingParser]  # print settings that a form adds, each with its parser
TableObject = Literal["pile", "tiles", "counters", "board", "dice", "book", "box"]
FACES = "faces"  # stands for the exports that take each side of a piece by itself
OVERLAP = Option("overlap", "How far the pages of a large piece lap.", metavar="LENGTH", default=10.0)
OVERLAP_SETTING: OwnSettings = {OVERLAP: lambda value: parse_length_between(value, 0, 50)}

_PAGE_MARGIN = 10.0  # mm, as are the rest
_LOOSE_GAP = 3.0
_BETWEEN_SIZES = 5.5


@dataclass(frozen=True, slots=True)
class DrawnPiece:
    """A piece with its faces."""

    piece: Piece
    front: Face
    back: Face | None

    @property
    def die_id(self) -> str:
        """The id of the die that it is one face of: `red` for `red-3`."""
        return self.piece.id.rpartition("-")[0]


@dataclass(frozen=True)
class DrawnDeck:
    """A deck in one form, with its faces. Sheets and exports are made from these."""

    form: "Form"
    source: Deck  # as `Form.expand` gave it
    area: Area
    pieces: Sequence[DrawnPiece]
    origin: str = ""  # the name of the game's deck that it is a form of
    prefix: str = ""  # of its files' names, in an export
    product: "Product | None" = None  # that it is, in an export for a shop

    @property
    def name(self) -> str:
        """The name of the deck in this form."""
        return self.source.name

    @property
    def title(self) -> str:
        """Its title, as printed."""
        return self.source.title

    @property
    def copies(self) -> list[DrawnPiece]:
        """Each piece as many times as it is printed."""
        return [drawn for drawn in self.pieces for _ in range(drawn.piece.count)]

    def list_dice(self) -> list[list[DrawnPiece]]:
        """Return each copy of each die as its faces, in a form that has a piece for each face."""
        dice = (list(faces) for _, faces in groupby(self.pieces, key=lambda face: face.die_id))
        return [die for die in dice for _ in range(die[0].piece.count)]


@dataclass(frozen=True)
class DrawContext:
    """What the forms draw and impose with, in one run."""

    maker: "FaceMaker"
    settings: PrintSettings
    decks: Sequence[tuple[Deck, "Form"]] = ()  # all the game's, in each form, since one may show another
    kinds: Mapping[str, str] = field(default_factory=dict)  # by each deck's name, even if it prints nothing
    findings: list[Finding] = field(default_factory=list)  # beside those that the maker has about faces
    progress: Progress = ignore_progress
    only: Container[int] | None = None  # the `id()` of each piece to draw, unless all are wanted


@dataclass(frozen=True)
class Part:
    """One PDF."""

    name: str
    title: str
    sheets: Sequence[Sheet]  # without blank ones
    backs: str = "none"  # how its backs meet its fronts
    decks: Sequence[DrawnDeck] = ()  # that are on it
    count: int = 0  # of pieces, as the guide gives it
    is_loose: bool = False  # its backs are only further pages, so one side will do
    instructions: Sequence[str] = ()  # the names of the labels that make its row in the guide

    @property
    def pages(self) -> Sequence[Sheet]:
        """Its sheets, with the blanks that a two-sided printer needs."""
        return add_blank_backs(self.sheets) if self.backs.endswith("edge") else self.sheets


class Offer(NamedTuple):
    """What it takes to make a kind in one of its forms, so that the guide can offer the choice."""

    things: int  # of the kind, however many pieces each is printed as
    minutes: float  # a guess
    flag: str = ""  # that prints it, if it may be left out
    sorts: Sequence[Mapping[str, int]] = ()  # of the things, if they aren't the usual: each with its count
    fields: Mapping[str, Any] | None = None  # of its piece, if it has only one


class Form:
    """One way to print a kind of piece.

    A subclass sets `kind`, `name` and `icon`, and supplies `measure` and `impose`. The rest is optional.
    """

    kind: ClassVar[str]  # as a deck names it
    name: ClassVar[str]  # of its PDF, and of the label that is its title
    icon: ClassVar[str]  # beside its row in the guide
    stock: ClassVar[str] = "card"  # what it is printed on: card, paper or labels
    exports: ClassVar[frozenset[str]] = frozenset()  # which take it: FACES, or `export --to` cut or roller
    on_table: ClassVar[TableObject]  # what it is on a virtual tabletop, if `exports` has FACES
    settings: ClassVar[OwnSettings] = {}
    switch: ClassVar[Option | None] = None  # the setting that leaves it out when it is 0 or false
    optional: ClassVar[bool] = False  # the game can be played without it
    flat: ClassVar[bool] = False  # players use it as it is printed, so a rulebook can show it
    dealt: ClassVar[bool] = False  # each is a designer's entry: counted, reported on, and reprinted alone
    small: ClassVar[bool] = False  # too small and many for a caption each in the preview

    def is_wanted(self, settings: PrintSettings, asked: bool) -> bool:
        """Say whether to print this form. `asked` is whether --only named it, which overrides `switch`."""
        return asked or self.switch is None or settings.kind_settings[self.switch.name] != 0

    def list_settings(self, deck: Deck, settings: PrintSettings) -> set[str]:
        """Return the print settings that change this deck, beside those that every sheet follows.

        In an export of faces (`not settings.on_paper`), those that only lay out sheets don't count.
        """
        return {option.name for option in self.settings} if settings.on_paper else {"bleed"}

    def list_facts(self, settings: PrintSettings) -> dict[str, Any]:
        """Return what every layout can read about this form under `game`."""
        return {}

    def find_fault(self, deck: Deck, piece: Piece) -> str:
        """Return why the piece isn't one of this kind, or "". That is an error in the rules' code."""
        if piece.back:
            return f"it has a back, and the kind {self.kind} is printed on one side"
        if deck.shape:
            return f"it has the shape {deck.shape}, and the kind {self.kind} can't"
        return f"it has faces, and the kind {self.kind} has none" if piece.faces else ""

    def find_misfit(self, piece: Piece, target: str) -> str:
        """Return why a sound piece is left out of this form, or of its export to `target`, or ""."""
        return ""

    def expand(self, deck: Deck, settings: PrintSettings) -> Deck:
        """Return the pieces that are drawn for the deck, such as one for each face of each die."""
        return deck

    def measure(self, deck: Deck, settings: PrintSettings) -> Area:
        """Return the size and outline of the deck's pieces."""
        raise NotImplementedError

    def measure_whole(self, deck: Deck, settings: PrintSettings) -> Area:
        """Return the size of a thing as a player has it, which may not be that of what is printed for it."""
        return self.measure(deck, settings)

    def describe_order(self, deck: DrawnDeck) -> tuple[int, str]:
        """Tell a printer how many of a deck's things to make, and what each is."""
        sides = "both sides" if any(drawn.back for drawn in deck.pieces) else "one side"
        different = len({(drawn.front.digest, drawn.back and drawn.back.digest) for drawn in deck.pieces})
        designs = f", {different:,} different" if different > 1 else ""
        return len(deck.copies), f"{deck.area.describe()}, printed on {sides}{designs}"

    def draw(self, deck: Deck, context: DrawContext) -> DrawnDeck:
        """Draw the faces of a deck that `expand` gave."""
        return draw_pieces(self, deck, self.measure(deck, context.settings), context)

    def impose(self, decks: Sequence[DrawnDeck], context: DrawContext) -> Part:
        """Put the decks on sheets, and return `make_part` of those. Raises Mistake if a piece doesn't fit."""
        raise NotImplementedError

    def offer(self, decks: Sequence[Deck], settings: PrintSettings) -> Offer | None:
        """Tell the guide what this form takes, if it is one of several ways to make these decks."""
        return None

    def list_thrown(self, deck: DrawnDeck) -> list[Sequence[DrawnPiece]]:
        """Return the faces of each thing that one player throws. Needed if `exports` has roller."""
        raise NotImplementedError


class CutOutForm(Form):
    """A form whose pieces may have a back and any outline, and are cut out with bleed and a safe zone."""

    flat = True

    def list_settings(self, deck: Deck, settings: PrintSettings) -> set[str]:
        """Add the settings for cutting, and for lining up the backs."""
        names = super().list_settings(deck, settings) | {"bleed"}
        if settings.on_paper:
            names |= {"gap", "marks", "safe"}
            if settings.two_sided and any(piece.back for piece in deck.pieces):
                names.add("back_offset")
        return names

    def find_fault(self, deck: Deck, piece: Piece) -> str:
        """Allow a back, and the known outlines."""
        if deck.shape in SHAPES:
            deck = replace(deck, shape="")
        return super().find_fault(deck, replace(piece, back=None) if piece.back else piece)


def measure_cut_out(deck: Deck, usual: Size, safe: float, settings: PrintSettings) -> Area:
    """Return the area of a piece that is cut along its outline: the deck's own size, or else the `usual`."""
    width, height = deck.size or usual
    if deck.shape not in ("", RECTANGLE) and not deck.size:
        width, height = size_from_width(deck.shape, min(usual))
    return Area(width, height, settings.bleed, safe, shape=deck.shape or RECTANGLE)


def add_export_bleed(area: Area, settings: PrintSettings) -> Area:
    """Give bleed to a piece that has none at home, where it is cut along lines or not at all."""
    return area if settings.on_paper else area._replace(bleed=settings.bleed)


def shrink_to_paper(size: Size, settings: PrintSettings) -> Area:
    """Return an area of that size, or of as much of it as the paper has room for."""
    width, height = (max(1.0, side - 2 * settings.margin) for side in settings.paper)
    return Area(min(size[0], width), min(size[1], height))


def measure_page(settings: PrintSettings) -> Area:
    """Return the part of a sheet that a page of text may fill."""
    margin = max(_PAGE_MARGIN, settings.margin)
    width, height = (max(1.0, side - 2 * min(margin, side / 8)) for side in settings.paper)
    return Area(width, height)


def add_title(deck: Deck, maker: "FaceMaker") -> Deck:
    """Give a deck that has no title the label with its name."""
    return replace(deck, title=deck.title or maker.get_label(deck.name))


def draw_pieces(form: Form, deck: Deck, area: Area, context: DrawContext) -> DrawnDeck:
    """Draw both sides of each piece with its layouts."""
    settings, back_area, drawn = context.settings, area, []
    if settings.on_paper and settings.backs != "none":  # a back runs past its cuts, since printers drift
        back_area = area._replace(bleed=max(area.bleed, BACK_OVERRUN))
    pieces = [piece for piece in deck.pieces if context.only is None or id(piece) in context.only]
    for done, piece in enumerate(pieces):
        if done % 10 == 0:
            context.progress(f"Laying out {deck.name}", done, len(pieces))
        drawn.append(DrawnPiece(piece, *context.maker.draw_sides(deck, piece, area, back_area)))
    return DrawnDeck(form, deck, area, drawn)


def make_part(
    decks: Sequence[DrawnDeck], sheets: Sequence[Sheet], context: DrawContext, *labels: str
) -> Part:
    """Gather the sheets of one form into a part.

    `labels` name its instructions in the guide. By default that is `how_` and the form's name.
    """
    name = decks[0].form.name
    instructions = list(labels) or [f"how_{name}"]
    if context.settings.marks == "registration" and any(sheet.cuts for sheet in sheets):
        instructions.append("how_machine")
    count = sum(drawn.piece.count for deck in decks for drawn in deck.pieces)
    backs = find_backs(decks, sheets, context.settings)
    return Part(name, context.maker.get_label(name), sheets, backs, decks, count, instructions=instructions)


def find_backs(decks: Sequence[DrawnDeck], sheets: Sequence[Sheet], settings: PrintSettings) -> str:
    """Return how the backs on these sheets meet their fronts: long-edge, short-edge, fold or none."""
    if any(sheet.is_back for sheet in sheets):  # a booklet has two sides with any printer
        return settings.backs if settings.two_sided else "long-edge"
    has_backs = any(drawn.back for deck in decks for drawn in deck.pieces)
    return "fold" if has_backs and settings.backs == "fold" else "none"


@contextmanager
def blaming(deck: DrawnDeck) -> Iterator[None]:
    """Name the deck in any Mistake that the block raises, so that it is reported at the deck's line."""
    try:
        yield
    except Mistake as mistake:
        mistake.about = deck.name
        raise


def list_face_pairs(decks: Sequence[DrawnDeck]) -> list[Sides]:
    """Return the front and back of every copy."""
    return [(drawn.front, drawn.back) for deck in decks for drawn in deck.copies]


def impose_together(decks: Sequence[DrawnDeck], settings: PrintSettings, guide: str = "marks") -> list[Sheet]:
    """Put decks of one size and shape on the same sheets, to save paper. `guide` is what shows where to cut.

    Decks of other sizes follow on the same sheet, unless marks at its edge or a crease must serve them all.
    """
    by_area: dict[Area, list[DrawnDeck]] = {}
    for deck in decks:
        by_area.setdefault(deck.area, []).append(deck)
    sheets: list[Sheet] = []
    for alike in by_area.values():
        last_front = -2 if sheets and sheets[-1].is_back else -1
        may_share = sheets and guide != "marks" and settings.backs != "fold"
        below = measure_extent(sheets[last_front])[1] + _BETWEEN_SIZES if may_share else 0.0
        with blaming(alike[0]):
            own = impose_grid(list_face_pairs(alike), settings, guide, below)
        if len(decks) > 1:
            own = _add_bookmarks(own, alike)
        if below and measure_extent(own[0])[0] >= below:
            sheets[last_front] = merge_sheets(sheets[last_front], own.pop(0))
            if own and own[0].is_back and sheets[-1].is_back:
                sheets[-1] = merge_sheets(sheets[-1], own.pop(0))
        sheets += own
    return sheets


def _add_bookmarks(sheets: list[Sheet], decks: Sequence[DrawnDeck]) -> list[Sheet]:
    """Bookmark each deck on the sheet that has its first front."""
    firsts = list(zip(decks, accumulate((len(deck.copies) for deck in decks), initial=0), strict=False))
    start = 0
    for number, sheet in enumerate(sheets):
        end = start + sum(not placed.clip for placed in sheet.faces)  # only a back is clipped
        if titles := tuple(deck.title for deck, first in firsts if start <= first < end):
            sheets[number] = replace(sheet, bookmarks=titles)
        start = end
    return sheets


def impose_apart(decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[Sheet]:
    """Put pieces that draw their own cutting line on sheets, with room for scissors between them."""
    return impose_together(decks, replace(settings, gap=_LOOSE_GAP), "own")


def impose_tiled(deck: DrawnDeck, context: DrawContext) -> list[Sheet]:
    """Spread each side of each piece over pages of its own: no printer keeps a back in place over several."""

    def draw_key(name: str, back: bool, tiling: Tiling, page: int, size: Size) -> Face:
        grid = {"page": page + 1, "columns": tiling.columns, "rows": tiling.rows}
        return context.maker.draw_extra("join-key", {"name": name, "back": back, **grid}, size)

    settings, sheets = context.settings, list[Sheet]()
    overlap = settings.kind_settings[OVERLAP.name]
    for drawn in deck.pieces:
        name = str(drawn.piece.fields.get("name") or deck.title)
        with blaming(deck):
            own = impose_tiles(drawn.front, settings, overlap, partial(draw_key, name, False))
            if drawn.back and settings.backs != "none":
                own += impose_tiles(drawn.back, settings, overlap, partial(draw_key, name, True))
            if len(sheets) + len(own) * drawn.piece.count > limits.TILED_DECK_PAGES:
                message = f"the tiled pieces would take over {limits.TILED_DECK_PAGES:,} pages"
                raise Mistake("limit", message, "Print fewer, or use larger paper.")
        sheets += own * drawn.piece.count
    return sheets
