"""A game's pieces to faces."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from deckwright.api.game import Game
from deckwright.core.lengths import Size
from deckwright.core.pieces import Deck, Piece
from deckwright.core.progress import Progress, quietly
from deckwright.layout.composer import Composer
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.layout.shapes import Face
from deckwright.printing.settings import PrintSettings
from deckwright.printing.stickers import sticker_measures
from deckwright.printing.stock import Drawn, DrawnDeck

_PAGE_MARGIN = 10.0
_SCORE_SHEET = (95.0, 130.0)  # four fit A4 and Letter


class Studio:
    """Draws faces in one game's look, for one set of print settings."""

    def __init__(self, look: Look, library: Library, settings: PrintSettings) -> None:
        self.look, self.settings = look, settings
        self.with_backs = True
        sheet = settings.sticker_sheet
        facts = {
            "title": look.settings.get("title", ""),
            "low_ink": settings.low_ink,
            "card": "{:g}x{:g}mm".format(*settings.card),
            "die_size": f"{settings.die_size:g}mm",
            "round_stickers": bool(sheet and sheet.round),
        }
        self.composer = Composer(look, library, facts, settings.safe)

    @property
    def page(self) -> Size:
        """The part of a sheet that a leaflet may fill."""
        width, height = (
            max(1.0, side - 2 * min(max(_PAGE_MARGIN, self.settings.margin), side / 8))
            for side in self.settings.paper
        )
        return width, height

    def measures(self, deck: Deck) -> tuple[Size, float]:
        """A piece's size and bleed."""
        settings = self.settings
        match deck.kind:
            case "cards":
                return deck.size or settings.card, settings.bleed
            case "stickers":
                side, bleed = sticker_measures(settings)
                return (side, side), bleed
            case "paper-dice":
                return (4.4 * settings.die_size, 3.8 * settings.die_size), 0.0
            case "score-pad":
                width, height = (
                    min(own, max(1.0, paper - 2 * settings.margin))
                    for own, paper in zip(_SCORE_SHEET, settings.paper, strict=True)
                )
                return (width, height), 0.0
        return deck.size or self.page, 0.0

    def deck(self, deck: Deck, progress: Progress = quietly) -> DrawnDeck:
        deck = replace(deck, title=deck.title or self.look.labels.get(deck.name.replace("-", "_"), deck.name))
        (size, bleed), composer, drawn = self.measures(deck), self.composer, []
        for done, piece in enumerate(deck.pieces):
            if done % 50 == 0:
                progress(f"Laying out {deck.name}", done, len(deck.pieces))
            front = composer.face(deck, piece, piece.front, size, bleed)
            drawn.append(
                Drawn(
                    piece,
                    front,
                    composer.face(deck, piece, piece.back, size, bleed)
                    if piece.back and self.with_backs
                    else None,
                )
            )
            composer.check_fields(piece)
        return DrawnDeck(deck, tuple(drawn))

    def extra(self, layout: str, fields: Mapping[str, Any], size: Size) -> Face:
        """A face that is no piece of the game: a heading, a guide page."""
        piece = Piece(layout, fields, layout, None, self.look.settings.at)
        return self.composer.face(Deck(layout, "rules", (piece,)), piece, layout, size)


def draw_decks(
    game: Game, studio: Studio, kinds: Collection[str] | None = None, progress: Progress = quietly
) -> list[DrawnDeck]:
    """Those of the given kinds; by default, all that the settings call for."""
    settings = studio.settings
    unwanted = {"paper-dice": not settings.paper_dice, "score-pad": not settings.score_pads}
    decks = (deck for deck in game.plugin.decks(game.model) if deck.pieces)
    return [
        studio.deck(deck, progress)
        for deck in decks
        if (not unwanted.get(deck.kind) if kinds is None else deck.kind in kinds)
    ]
