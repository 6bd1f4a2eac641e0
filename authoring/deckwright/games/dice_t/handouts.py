"""Dice-T for a class: the answer key, and worksheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from deckwright.core.pieces import Order, Piece
from deckwright.games.dice_t.fields import card_fields, play_fields, word_fields
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.leaflet import spelling_fields
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.examples import Examples
from deckwright.rules.interface import Record
from deckwright.rules.word_games import own_list_pages
from deckwright.words.lexicon import RAREST

_FILLS = 6  # for each card
_CARDS_A_PAGE = 15
_PUZZLES = 3  # on a sheet, and the most cards that one has room for
_TALLEST = 5  # rows that leave room to write
_ROLLS, _HANDS = 12, 6  # tried for one puzzle


def answers(game: DiceT, order: Order) -> list[Piece]:
    examples, cards = Examples(game, "answers"), []
    for card, grid in _crosswords(game, order):
        fills = examples.several(grid, _FILLS)
        words = [word_fields(game, grid, fill) for fill in fills]
        cards.append((card, card_fields(game, card, "".join(fills[:1])) | {"fills": words}))
    pages = [cards[start : start + _CARDS_A_PAGE] for start in range(0, len(cards), _CARDS_A_PAGE)]
    return [
        Piece(
            f"answers-{number}", {"cards": [fields for _, fields in page]}, page[0][0].at, front="answer-page"
        )
        for number, page in enumerate(pages, 1)
    ] + own_list_pages(game.source, game.at)


def worksheets(game: DiceT, order: Order) -> list[Piece]:
    """Each has puzzles of one, two and three cards, if a hand has as many. Its key proves them."""
    examples = Examples(game, f"worksheets {order.seed}")
    # A card that has no fill to show would only spoil the hands that it is dealt into.
    cards = [pair for pair in _crosswords(game, order) if examples.play([pair[1]], RAREST)]
    if not cards:
        return []
    pile = _endless(cards, examples)
    sizes = [min(size, game.hand, len(cards)) for size in range(1, _PUZZLES + 1)]
    sheets = [
        [puzzle for size in sizes if (puzzle := _puzzle(game, examples, pile, size))]
        for _ in range(order.count)
    ]

    def pages(name: str, key: bool) -> list[Piece]:
        fields = {"key": key, "only_listed": game.source.only_listed} | spelling_fields(game)
        return [
            Piece(
                f"{name}-{number}",
                fields | {"number": number, "puzzles": puzzles},
                game.at,
                front="worksheet-page",
            )
            for number, puzzles in enumerate(sheets, 1)
        ]

    word_list = own_list_pages(game.source, game.at) if game.source.only_listed else []
    return pages("worksheet", False) + word_list + pages("key", True)


def _crosswords(game: DiceT, order: Order) -> list[tuple[Card, Grid]]:
    return [(card, grid) for card, grid in game.crosswords if order.takes(card.at)]


def _endless(cards: list[tuple[Card, Grid]], examples: Examples) -> Iterator[tuple[Card, Grid]]:
    while True:
        yield from examples.chance.sample(cards, len(cards))


def _puzzle(game: DiceT, examples: Examples, pile: Iterator[tuple[Card, Grid]], most: int) -> Record | None:
    """With fewer cards, where the dice can't fill so many at once."""
    for size in range(most, 0, -1):
        hands = (list(islice(pile, size)) for _ in range(_HANDS))
        for hand in (hand for hand in hands if len(set(hand)) == size):
            for rarity in examples.rarities if size > 1 else (*examples.rarities, RAREST):
                if play := examples.play([grid for _, grid in hand], rarity, _ROLLS):
                    return _with_blanks(play_fields(game, hand, play))
    return None


def _with_blanks(puzzle: Record) -> Record:
    """With its roll and its grids as they are before it is solved."""
    cards = []
    for card in puzzle["cards"]:
        # A long word has more room across the page, and the mirrored grid is the same puzzle.
        if len(card["grid"]) > max(_TALLEST, len(card["grid"][0])) and len(puzzle["cards"]) < _PUZZLES:
            card = card | {key: _turned(card[key]) for key in ("grid", "answer")}
        blank = [[" " if mark in (WILD, DIE) else mark for mark in row] for row in card["grid"]]
        cards.append(card | {"blank": _like(card["grid"], blank)})
    return puzzle | {"cards": cards, "letters": [face | {"used": False} for face in puzzle["roll"]]}


def _turned(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    return _like(rows, zip(*rows, strict=True))


def _like(model: Sequence[Sequence[str]], rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    """As texts or as lists, whichever the model's rows are."""
    return ["".join(row) if isinstance(model[0], str) else list(row) for row in rows]
