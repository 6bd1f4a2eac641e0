"""A game's faces to the sheets of each PDF."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from deckwright.api.drawing import Studio
from deckwright.core.lengths import Size
from deckwright.printing.sheets import Sheet, alone, card_sheets
from deckwright.printing.stickers import StickerSet, heading_size, sticker_sheets
from deckwright.printing.stock import DrawnDeck

# In the order of print-and-play.pdf.
PARTS = ("rules", "cards", "tokens", "stickers", "paper-dice", "score-pad")
PRINT_AND_PLAY = "print-and-play"
_LEAST_CARD = 30.0  # mm high; a draft's mark would swamp a token or a sticker
_LOOSE_GAP = 3.0  # between pieces that are cut round their own outline


@dataclass
class Part:
    name: str
    title: str
    pieces: int = 0
    sheets: list[Sheet] = field(default_factory=list)
    bookmarks: dict[int, list[str]] = field(default_factory=dict)


def plan_parts(decks: Sequence[DrawnDeck], studio: Studio) -> list[Part]:
    """Raises Mistake if a piece doesn't fit the paper."""
    parts = []
    for name in PARTS:
        if own := [deck for deck in decks if deck.deck.kind == name and deck.pieces]:
            part = Part(
                name, studio.look.labels[name.replace("-", "_")], sum(len(deck.copies) for deck in own)
            )
            if name == "cards":
                _add_cards(part, own, studio)
            else:
                part.sheets = [sheet for deck in own for sheet in _sheets(deck, studio)]
            part.pieces *= studio.settings.score_pads if name == "score-pad" else 1
            parts.append(part)
    return parts


def _add_cards(part: Part, decks: list[DrawnDeck], studio: Studio) -> None:
    """Decks of one size share sheets, to save paper."""
    by_size: dict[Size, list[DrawnDeck]] = {}
    for deck in decks:
        by_size.setdefault(studio.measures(deck.deck)[0], []).append(deck)
    backs = studio.settings.backs
    for same in by_size.values():
        cards = [(drawn.front, drawn.back) for deck in same for drawn in deck.copies]
        sheets = card_sheets(cards, studio.settings)
        per_sheet, before = len(sheets[0].faces) // (2 if backs == "fold" else 1), 0
        for deck in same if len(decks) > 1 else ():
            page = len(part.sheets) + before // per_sheet * (2 if backs.endswith("edge") else 1)
            part.bookmarks.setdefault(page, []).append(deck.deck.title)
            before += len(deck.copies)
        part.sheets += sheets


def _sheets(deck: DrawnDeck, studio: Studio) -> list[Sheet]:
    settings, faces = replace(studio.settings, backs="none"), [drawn.front for drawn in deck.copies]
    match deck.deck.kind:
        case "rules":
            return [alone(face, settings.paper) for face in faces]
        case "stickers":
            sets = [
                StickerSet(
                    studio.extra("sticker-heading", {"player": player}, heading_size(settings)),
                    [d.front for d in own],
                )
                for player, own in groupby(deck.pieces, key=lambda drawn: drawn.piece.fields["player"])
            ]
            return sticker_sheets(sets, settings)
        case "score-pad":
            return card_sheets(
                [(face, None) for face in faces * max(1, settings.score_pads)], replace(settings, gap=0)
            )
    return card_sheets([(face, None) for face in faces], replace(settings, gap=_LOOSE_GAP, marks="none"))


def plan_everything(parts: Sequence[Part], studio: Studio) -> Part:
    """All the parts, after a page that says what to print and cut."""
    labels, settings = studio.look.labels, studio.settings
    whole, rows = Part(PRINT_AND_PLAY, labels["guide"], bookmarks={0: [labels["guide"]]}), []
    for part in parts:
        first = 1 + len(whole.sheets)
        whole.bookmarks[first] = [part.title]
        for page, titles in part.bookmarks.items():
            whole.bookmarks.setdefault(first + page, []).extend(f"{part.title}: {title}" for title in titles)
        whole.sheets += part.sheets
        how = {
            "cards": f"cards_{settings.backs}",
            "stickers": "labels" if settings.sticker_sheet else "stickers",
        }
        pages = f"{first + 1}–{first + len(part.sheets)}" if len(part.sheets) > 1 else str(first + 1)
        text = labels["how_" + how.get(part.name, part.name).replace("-", "_")]
        rows.append(
            {"name": part.name, "title": part.title, "pages": pages, "pieces": part.pieces, "how": text}
        )
    whole.sheets.insert(0, alone(studio.extra("guide", {"parts": rows}, studio.page), settings.paper))
    return whole


def as_draft(part: Part, studio: Studio) -> Part:
    """Marked on every card, since cutting would leave a sheet's mark behind; other sheets once."""

    def marked(sheet: Sheet) -> Sheet:
        if (
            all(_LEAST_CARD < placed.face.height < sheet.size[1] / 2 for placed in sheet.faces)
            and sheet.faces
        ):
            marks = [
                replace(p, face=studio.extra("draft", {"lift": 0.5}, (p.face.width, p.face.height)))
                for p in sheet.faces
            ]
        else:
            marks = [*alone(studio.extra("draft", {"lift": 5.5}, sheet.size)).faces]
        return replace(sheet, faces=(*sheet.faces, *marks))

    return replace(part, sheets=[marked(sheet) for sheet in part.sheets])
