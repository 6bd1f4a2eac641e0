"""What Dice-T prints."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, takewhile
from typing import NamedTuple

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.pieces import Deck, Later, Order, Piece
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.search import Dice, find_fills
from deckwright.rules.interface import Record
from deckwright.rules.word_games import own_list_pages, prints_anywhere
from deckwright.words.folding import base_letter, letter_fields
from deckwright.words.lexicon import EASY, OBSCURE, RAREST

# --- Fills that are fit to print: in the easiest words that there are, and with a roll that allows them.

FAMILIAR = OBSCURE - 1
_STEPS = 3_000  # for one search
_TRIES = 4  # for a fill that repeats no word


class Play(NamedTuple):
    roll: str  # a face for each die, in their order
    fills: list[str]
    used: list[list[int]]  # by grid, its dice in reading order


class Examples:
    def __init__(self, game: DiceT, seed: str) -> None:
        self.game, self.dice, self.chance = game, Dice(game.dice, game.words), random.Random(seed)
        # To try in turn. Every word of a short list is there to be learnt, so none is too hard.
        self.rarities = (FAMILIAR,) if game.source.to_cover and game.source.only_listed else (EASY, FAMILIAR)

    def play(self, grids: Sequence[Grid], rarity: int, rolls: int = 0) -> Play | None:
        """All the grids filled on one roll: the first of so many true rolls that does, or one made to."""
        for _ in range(rolls):
            roll = "".join(map(self.chance.choice, self.game.dice))
            if fills := self._fills(grids, dice := Dice(roll, self.game.words), rarity):
                return self._seated(grids, fills, dice)
        fills = self._fills(grids, self.dice, rarity)
        return self._seated(grids, fills, self.dice) if fills else None

    def several(self, grid: Grid, most: int) -> list[str]:
        """Fills that the dice can show, each with a new word. An obscure one only if there is no other."""
        shelves, source = [self.game.words.shelf(len(slot)) for slot in grid.slots], self.game.source
        # What is wanted of the new word, the best first: a rarity, and by slot the words to choose from.
        wishes = [(rarity, [shelf.up_to(rarity) for shelf in shelves]) for rarity in self.rarities]
        if source.to_cover and not source.only_listed:  # a class's own words come before the tier's
            wishes.insert(0, (FAMILIAR, [shelf.among(source.to_cover) for shelf in shelves]))
        fills, seen = list[str](), set[str]()
        for rarity, wanted in wishes:
            while len(fills) < most:
                new = {n: wanted[n] & ~shelf.among(seen) for n, shelf in enumerate(shelves)}
                all_new_or_one = [new, *({n: some} for n, some in new.items())]
                searches = (self._fills([grid], self.dice, rarity, among) for among in all_new_or_one)
                if not (found := next(filter(None, searches), None)):
                    break
                fills += found
                seen.update(self.game.words.read(grid, found[0]))
        return fills or self._fills([grid], self.dice, RAREST) or []

    def _fills(
        self, grids: Sequence[Grid], dice: Dice, rarity: int, among: Mapping[int, int] | None = None
    ) -> list[str] | None:
        best: tuple[int, list[str]] | None = None
        with suppress(OutOfBudget):
            for _ in range(_TRIES):
                words = self.game.words
                fills = find_fills(
                    grids, words, dice, Budget(_STEPS), rarity, among=among, chance=self.chance
                )
                if fills is None:
                    break
                made = [
                    word for grid, fill in zip(grids, fills, strict=True) for word in words.read(grid, fill)
                ]
                best = min(best or (len(made), fills), (len(made) - len(set(made)), fills))
                if not best[0]:
                    break
        return best[1] if best else None

    def _seated(self, grids: Sequence[Grid], fills: list[str], dice: Dice) -> Play:
        words, showing = self.game.words, [-1] * dice.count
        wanted = [
            [words.number[letter] for letter, mark in zip(fill, grid.marks, strict=True) if mark == DIE]
            for grid, fill in zip(grids, fills, strict=True)
        ]
        for letter in (letter for own in wanted for letter in own):
            dice.seat(letter, showing, set())
        seats = {
            letter: iter([die for die, each in enumerate(showing) if each == letter]) for letter in showing
        }
        roll = (
            self.chance.choice(faces) if each < 0 else each if each in faces else words.wild
            for each, faces in zip(showing, dice.faces, strict=True)
        )
        used = [[next(seats[letter]) for letter in own] for own in wanted]
        return Play("".join(words.faces[face] for face in roll), fills, used)


# --- Dice-T's cards, dice and plays as the fields that layouts print.

# Letters that read as another when a die lies turned: M and W, b and q, and their like in Greek and Cyrillic.
_TURNABLE = set("MWNZΜΝΖΣШЕbdpqnumwш")
_STAR = "★"  # as a card's Wild has


def cased(game: DiceT, signs: str) -> str:
    return game.folding.cased(game.groups.letters(signs), game.lower_case)


def row_fields(game: DiceT, rows: Sequence[str]) -> list[str] | list[list[str]]:
    """Each row is text; but where one space has several letters, each is a list of its spaces."""
    grouped = any(game.groups.letters(row) != row for row in rows)
    return (
        [[cased(game, sign) for sign in row] for row in rows]
        if grouped
        else [cased(game, row) for row in rows]
    )


def face_fields(game: DiceT, face: str) -> Record:
    shown = _STAR if face == WILD else cased(game, face)
    return {"letter": shown, "underline": base_letter(shown) in _TURNABLE}


def card_fields(game: DiceT, card: Card, fill: str = "") -> Record:
    fields = {
        "id": card.id,
        "kind": card.kind,
        "points": card.points,
        "set": card.set,
        "grid": row_fields(game, card.printed.trimmed().rows if card.printed else ()),
        "answer": row_fields(game, card.grid.trimmed().draw(fill)) if card.grid and fill else [],
    }
    own = {key: card.record.get(key, "") for key in ("name", "text", "icon")}
    return fields | own if card.kind == "custom" else fields


def word_fields(game: DiceT, grid: Grid, fill: str) -> list[str]:
    """As they were typed, so that AÑO isn't ANO; and in capitals, if the grid is."""
    typed = [game.source.as_typed(word) for word in game.words.read(grid, fill)]
    return (
        typed if game.lower_case else [game.folding.language.upper(word).replace("ẞ", "ß") for word in typed]
    )


def play_fields(game: DiceT, hand: Sequence[tuple[Card, Grid]], play: Play) -> Record:
    faces = [face_fields(game, letter) for letter in play.roll]
    cards = [
        card_fields(game, card, fill)
        | {"words": word_fields(game, grid, fill), "dice": [faces[die] for die in used]}
        for (card, grid), fill, used in zip(hand, play.fills, play.used, strict=True)
    ]
    roll = [face | {"used": any(die in used for used in play.used)} for die, face in enumerate(faces)]
    return {"cards": cards, "roll": roll, "points": sum(card.points for card, _ in hand)}


# --- What Dice-T's leaflet says of this game, and the examples that it shows.

_CARDS_TRIED, _HANDS_TRIED, _PLAYS = 14, 12, 5

Hand = Sequence[tuple[Card, Grid]]


def spelling_fields(game: DiceT) -> Record:
    """What the faces of the dice stand for, beyond themselves."""
    return letter_fields(game.source.own.typed, game.folding, game.lower_case) | {
        "groups": [cased(game, sign) for sign in game.groups.signs.values()],
        "wild_faces": any(WILD in die for die in game.dice),
    }


def leaflet_fields(game: DiceT) -> Record:
    specials = [card for card in game.in_play if not card.grid]
    marks = "".join(grid.marks for _, grid in game.crosswords)
    # Small cards of two words read best, and those that every copy of the game has.
    ranked = sorted(
        game.crosswords, key=lambda pair: (bool(pair[0].set), abs(len(pair[1].slots) - 2), len(pair[1].marks))
    )
    cards = [pair for pair in ranked[:_CARDS_TRIED] for _ in range(min(game.hand, pair[0].count))][
        :_CARDS_TRIED
    ]
    examples = Examples(game, "leaflet")
    hand, one = (
        _example(game, examples, list(combinations(cards, game.hand))),
        _example(game, examples, [[c] for c in cards]),
    )
    shown = [mark for card in (hand or one or {"cards": []})["cards"] for row in card["grid"] for mark in row]
    printed = next((mark for mark in (*shown, *cased(game, marks)) if len(mark) == 1 and mark.isalpha()), "")
    kinds = {card.kind for card in specials}
    return spelling_fields(game) | {
        "hand_size": game.hand,
        "kinds": [kind for kind in ("bonus", "lose", "swap", "reroll", "custom") if kind in kinds],
        "empty_hands": sum(card.count for card in specials) >= game.hand,
        "everyone_rerolls": game.everyone_rerolls,
        "idle_rerolls": any(card.count and card not in game.in_play for card in game.cards),
        "only_listed": game.source.only_listed,
        "printed": printed,
        "wilds": WILD in marks,
        "hand": hand,
        "example": one
        and one | {"card": one["cards"][0], "words": one["cards"][0]["words"], "printed": printed or "A"},
    }


def _example(game: DiceT, examples: Examples, hands: Sequence[Hand]) -> Record | None:
    def interest(hand: Hand) -> tuple[int, ...]:
        marks, spare = "".join(grid.marks for _, grid in hand), len(game.dice) - sum(g.dice for _, g in hand)
        different = len({card for card, _ in hand})
        return spare >= 0, different, WILD in marks, any(map(str.isalpha, marks)), spare > 0

    likely = sorted(hands, key=interest, reverse=True)[:_HANDS_TRIED]
    for rarity in (EASY, FAMILIAR):
        for hand in likely:
            plays = takewhile(
                bool, (examples.play([grid for _, grid in hand], rarity) for _ in range(_PLAYS))
            )
            # Repeated letters hide which die went where.
            if play := max(filter(None, plays), key=lambda play: len(set("".join(play.fills))), default=None):
                return play_fields(game, hand, play)
    return None


# --- Dice-T for a class: the answer key, and worksheets.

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


# --- What Dice-T prints.

_SUBTOTAL_AFTER = 5  # rounds


def decks(game: DiceT) -> list[Deck]:
    setup, at = game.setup, game.at
    cards = [
        Piece(
            card.id,
            card_fields(game, card),
            card.at,
            front="crossword" if card.grid else "special",
            back="card-back",
            count=card.count,
        )
        for card in game.cards
    ]
    dice = [
        Piece(
            f"player-{player}-die-{die}",
            {"player": player, "die": die},
            record.at,
            front="sticker",
            faces=[face_fields(game, letter) for letter in letters],
            player=player,
        )
        for player in range(1, setup.most + 1)
        for die, (letters, record) in enumerate(zip(game.dice, game.die_records, strict=True), 1)
    ]
    table = {"fewest": setup.fewest, "most": setup.most, "rounds": setup.rounds, "dice": len(game.dice)}
    pad = table | {"subtotal_after": _SUBTOTAL_AFTER}
    # A reroll only borrows a slip, so one spare for each player is enough.
    slips = setup.most * (setup.rounds + game.rerolls)
    slip = Piece("roll", {"rerolls": game.rerolls}, at, front="roll-slip", count=slips)
    # Players who are held to a list need it on the table.
    words = (
        own_list_pages(game.source, at) if game.source.only_listed and prints_anywhere(game.source) else []
    )
    fields = Later(lambda: table | leaflet_fields(game) | {"list_follows": bool(words)})
    leaflet = Piece("rules", fields, at, front="rules")
    return [
        Deck("rules", "rulebook", [leaflet, *words]),
        Deck("cards", "cards", cards),
        Deck("dice", "dice", dice, slip=slip),
        Deck("score-pad", "score-pad", [Piece("score-pad", pad, at, front="score-pad")]),
    ]
