"""The pieces as the report shows them: a picture, and words that a browser can search."""

import base64
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

from deckwright.core.findings import Finding
from deckwright.core.lengths import INCH
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.tasks import Progress
from deckwright.layout.text.markup import ICON, read_markup
from deckwright.output.forms import CutOutForm, DrawnDeck
from deckwright.output.raster import cut_out, face_pictures
from deckwright.project.game import Game
from deckwright.rules.interface import Analysis

_DPI = 110
_LONGEST_SIDE = 520  # pixels
_COLOURS = 128  # a third of the size, and at this scale no different to the eye
_PX_A_MM = 2.4  # on the page
_SHOWN_TEXT = 400  # characters; a longer field is folded away
_QUOTED = re.compile(r'"([^"]+)"')
_SHOWN_FIELDS = 5
_UNSAID = ("count", "accept", "pin")


@dataclass(frozen=True)
class Card:
    anchor: str
    piece: Piece
    title: str  # its name, or else its id
    picture: str
    size: tuple[int, int]
    captions: Sequence[str]
    example: Sequence[str]
    texts: Sequence[tuple[str, str]]  # its fields
    folded: Sequence[tuple[str, str]]  # those that are long, or too many


@dataclass(frozen=True)
class Shelf:
    name: str
    title: str
    width: int  # of one picture on the page, in px
    cards: Sequence[Card]
    terms: dict[str, str]  # of its captions


def shelves(
    game: Game, decks: Sequence[DrawnDeck], analysis: Analysis, progress: Progress
) -> Iterator[Shelf]:
    """Cards, and a designer's other flat pieces."""
    entries = {entry.at: entry for deck in game.content.entries.values() for entry in deck}
    shown = [
        deck
        for deck in decks
        if deck.form.dealt or (isinstance(deck.form, CutOutForm) and deck.name in game.sources)
    ]
    for number, deck in enumerate(shown, 1):
        cards: list[Card] = []
        dpi = min(_DPI, _LONGEST_SIDE * INCH / max(deck.area.width, deck.area.height))
        pictures = face_pictures([drawn.front for drawn in deck.pieces], dpi)
        for drawn, picture in zip(deck.pieces, pictures, strict=True):
            progress(f"Drawing {deck.name}", len(cards), len(deck.pieces))
            piece = drawn.piece
            entry = entries.get(piece.at, Map(piece.at))
            title = " ".join(_words(entry.get("name", "")).split()) or piece.id
            texts = list(_texts(entry, piece, title))
            # Sentences are what is most often searched for, so they are the last to be folded away.
            brief = sorted(
                (pair for pair in texts if len(pair[1]) <= _SHOWN_TEXT),
                key=lambda pair: pair[1].count(" ") < 3,
            )
            in_sight = set(brief[:_SHOWN_FIELDS])
            cards.append(
                Card(
                    f"card-{number}-{len(cards) + 1}",
                    piece,
                    title,
                    _inline(cut_out(picture, drawn.front, drawn.front.bleed)),
                    picture.size,
                    analysis.captions.get(piece.at, ()),
                    analysis.examples.get(piece.at, ()),
                    [pair for pair in texts if pair in in_sight],
                    [pair for pair in texts if pair not in in_sight],
                )
            )
        captions = {caption for card in cards for caption in card.captions}
        terms = {t: means for t, means in analysis.terms.items() if any(c.startswith(t) for c in captions)}
        yield Shelf(deck.name, deck.title, round(deck.area.width * _PX_A_MM), cards, terms)


class Links:
    """The ways to a card, from its place in a file or from its id."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        pairs = [(shelf.name, card) for shelf in shelves for card in shelf.cards]
        self._by_place = {card.piece.at: card for _, card in pairs[::-1]}
        self._by_file = {(card.piece.at.file, card.piece.id): card.piece.at for _, card in pairs}
        self._by_id = {(deck, card.title): card for deck, card in pairs}
        self._by_id |= {(deck, card.piece.id): card for deck, card in pairs}

    def about(self, finding: Finding, places: Sequence[Location]) -> list[Card]:
        """Its subject, those at the `places`, and any others of its file that it names."""
        names = _QUOTED.findall(f"{finding.message} {finding.remedy}")
        named = (self._by_file[key] for name in names if (key := (finding.file, name)) in self._by_file)
        every = dict.fromkeys([finding.subject, *places, *named])
        return [self._by_place[at] for at in every if at in self._by_place]

    def named(self, deck: str, ids: Sequence[str]) -> list[Card]:
        return [self._by_id[deck, each] for each in ids if (deck, each) in self._by_id]

    def in_label(self, deck: str, label: str) -> list[Card]:
        """A label is one id, or several with commas between; none if it is neither."""
        ids = [label] if (deck, label) in self._by_id else label.split(", ")
        return cards if len(cards := self.named(deck, ids)) == len(ids) else []


def _texts(entry: Map, piece: Piece, title: str) -> Iterator[tuple[str, str]]:
    """Each field once, as a reader would look for it: without its markup. A drawing in signs has no words."""
    places = {entry.where(key) for key in _UNSAID if key in entry}
    for key, value in entry.items():
        text = " ".join(_words(value).split())
        is_drawing = isinstance(piece.fields.get(key), list) and isinstance(value, str)
        is_a_note = key.startswith("#")  # the designer's own, and a report is made to be passed on
        if text and text != title and entry.where(key) not in places and not (is_drawing or is_a_note):
            places.add(entry.where(key))
            yield key, text


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    text = str(value).lower() if isinstance(value, bool) else str(getattr(value, "shown", value))
    return "".join(f":{span.text}:" if span.role == ICON else span.text for span in read_markup(text))


def _inline(picture: Image.Image) -> str:
    picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(file := io.BytesIO(), "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
