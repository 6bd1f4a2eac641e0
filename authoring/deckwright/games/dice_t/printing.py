"""What Dice-T prints, as the fields that its layouts use: the game's own decks, an answer key and worksheets.

Whatever is printed as an example, an answer or a puzzle comes from the backtracking search, in a random order
and with the easiest words first.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import chain, combinations, count, islice, takewhile
from typing import NamedTuple

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import Mistake
from deckwright.core.pieces import Deck, LazyFields, Order, Piece
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import Card, Crossword, DiceT
from deckwright.games.dice_t.solving.search import FREE, LetterDice, find_fills
from deckwright.games.dice_t.words import FAMILIAR
from deckwright.rules.interface import Record
from deckwright.rules.word_games import make_word_list_pages, make_worksheet_pages
from deckwright.words.folding import IN_BUILT_IN_FONTS, make_letter_fields, strip_accents
from deckwright.words.lexicon import EASY, RAREST

# Letters that read as another when a die lies turned: M and W, b and q, and their like in Greek and Cyrillic.
_TURNABLE = set("MWNZΜΝΖΣШЕbdpqnumwш")
_STAR = "★"  # as a card's Wild has
_SUBTOTAL_AFTER = 5  # rounds
_LEAFLET_CARDS, _LEAFLET_HANDS, _LEAFLET_PLAYS = 14, 12, 5  # tried for its example
_ANSWERS_A_CARD = 6
_CARDS_A_PAGE = 15
_PUZZLES = 3  # on a sheet, and the most cards that one has room for
_PUZZLE_ROLLS, _PUZZLE_HANDS = 12, 6  # tried for one puzzle
_TALLEST = 5  # rows that leave room to write
_SEARCH_STEPS = 3_000
_SEARCHES = 4  # for a fill that repeats no word


def make_decks(game: DiceT) -> list[Deck]:
    """Return the leaflet, the cards, every player's dice and the score pad."""
    setup, at = game.setup, game.at
    cards, dice = [], []
    for card in game.cards:
        fields, front = _card_fields(game, card), "crossword" if card.grid else "special"
        cards.append(Piece(card.id, fields, card.at, front=front, back="card-back", count=card.count))
    for player in range(1, setup.most + 1):
        for die, (letters, record) in enumerate(zip(game.dice, game.die_records, strict=True), 1):
            name, fields = f"player-{player}-die-{die}", {"player": player, "die": die}
            faces = [_face_fields(game, letter) for letter in letters]
            dice.append(Piece(name, fields, record.at, front="sticker", faces=faces, player=player))
    table = asdict(setup) | {"dice": len(game.dice)}
    pad = Piece("score-pad", table | {"subtotal_after": _SUBTOTAL_AFTER}, at, front="score-pad")
    rerolls = game.everyone_rerolls or any(card.kind == "reroll" for card in game.in_play)
    # A reroll only borrows a slip, so one spare for each player is enough.
    slips = setup.most * (setup.rounds + 1 if rerolls else setup.rounds)
    slip = Piece("roll", asdict(setup) | {"rerolls": rerolls}, at, front="roll-slip", count=slips)
    # Players who are held to a list need it on the table, if it is short and printing it can't fail.
    held_to = game.source.sort_spellings(game.source.words_to_cover) if game.source.only_listed else []
    has_list = held_to and all(map(IN_BUILT_IN_FONTS.fullmatch, held_to))
    word_list = make_word_list_pages(game.source, at) if has_list else []
    leaflet = LazyFields(lambda: table | _leaflet_fields(game) | {"list_follows": bool(word_list)})
    return [
        Deck("rules", "rulebook", [Piece("rules", leaflet, at, front="rules"), *word_list]),
        Deck("cards", "cards", cards),
        Deck("dice", "dice", dice, slip=slip),
        Deck("score-pad", "score-pad", [pad]),
    ]


def make_answers(game: DiceT, order: Order) -> list[Piece]:
    """Return the pages of the answer key, which has several fills for each crossword."""
    examples, pages = _ExampleFinder(game, "answers"), list[Piece]()
    crosswords = [(card, grid) for card, grid in game.crosswords if order.takes(card.at)]
    for start in range(0, len(crosswords), _CARDS_A_PAGE):
        cards = []
        for card, grid in crosswords[start : start + _CARDS_A_PAGE]:
            fills = examples.find_answers(grid)
            words = [_spell_words(game, grid, fill) for fill in fills]
            cards.append(_card_fields(game, card, fills[0] if fills else "") | {"fills": words})
        at = crosswords[start][0].at
        pages.append(Piece(f"answers-{len(pages) + 1}", {"cards": cards}, at, front="answer-page"))
    return pages + make_word_list_pages(game.source, game.at)


def make_worksheets(game: DiceT, order: Order) -> list[Piece]:
    """Return sheets with puzzles of one, two and three cards, if a hand has as many; and then their keys."""
    examples = _ExampleFinder(game, f"worksheets {order.seed}")
    # A card that has no fill to show would only spoil the hands that it is dealt into.
    taken = (each for each in game.crosswords if order.takes(each[0].at))
    cards = [each for each in taken if examples.find_play([each], RAREST)]
    if not cards:
        return []
    pile = chain.from_iterable(examples.rng.sample(cards, len(cards)) for _ in count())
    sizes = [min(size, game.hand, len(cards)) for size in range(1, _PUZZLES + 1)]
    common = {"only_listed": game.source.only_listed} | _spelling_fields(game)
    dealt = ([_make_puzzle(examples, pile, size) for size in sizes] for _ in range(order.count))
    sheets = [list(filter(None, puzzles)) for puzzles in dealt]
    pages = make_worksheet_pages(common, sheets, game.at)
    word_list = make_word_list_pages(game.source, game.at) if game.source.only_listed else []
    return pages[: order.count] + word_list + pages[order.count :]


class _ExamplePlay(NamedTuple):
    roll: str  # a face for each die, in their order
    fills: list[str]
    used: list[list[int]]  # by card, its dice in reading order


class _ExampleFinder:
    """Finds random fills that are fit to print."""

    def __init__(self, game: DiceT, seed: str) -> None:
        self.game, self.dice, self.rng = game, LetterDice(game.dice, game.words), random.Random(seed)
        # To try in turn. Every word of a short list is there to be learnt, so none is too hard.
        is_study_list = game.source.words_to_cover and game.source.only_listed
        self.rarities = (FAMILIAR,) if is_study_list else (EASY, FAMILIAR)
        self.unshown = set(game.source.words_to_cover)  # that are in no card's answers yet

    def find_play(self, hand: Sequence[Crossword], rarity: int, rolls: int = 0) -> _ExamplePlay | None:
        """Fill a whole hand on one roll: the first of so many true rolls that can, or else one made to."""
        grids, game = [grid for _, grid in hand], self.game
        rolled = (LetterDice("".join(map(self.rng.choice, game.dice)), game.words) for _ in range(rolls))
        for dice in chain(rolled, [self.dice]):
            if fills := self._search(grids, dice, rarity):
                return self._assign_dice(grids, fills, dice)
        return None

    def find_answers(self, grid: Grid) -> list[str]:
        """Return fills that each have a new word. One is obscure only if there is no other."""
        slots, source = [self.game.words.of_length(len(slot)) for slot in grid.slots], self.game.source
        # What is wanted of the new word, the best first: a rarity, and by slot the words to choose from.
        wishes = [(rarity, [words.select_up_to(rarity) for words in slots]) for rarity in self.rarities]
        if source.words_to_cover and not source.only_listed:  # a class's own words come before the tier's
            wishes[:0] = [
                (FAMILIAR, [words.select(own) for words in slots])
                for own in (self.unshown, source.words_to_cover)
            ]
        fills, seen = list[str](), set[str]()
        for rarity, wanted in wishes:
            while len(fills) < _ANSWERS_A_CARD:
                new = {n: wanted[n] & ~words.select(seen) for n, words in enumerate(slots)}
                all_new_or_one = [new, *({n: words} for n, words in new.items())]
                searches = (self._search([grid], self.dice, rarity, among) for among in all_new_or_one)
                if not (found := next(filter(None, searches), None)):
                    break
                fills += found
                seen.update(self.game.words.read(grid, found[0]))
        self.unshown -= seen
        fills = fills or self._search([grid], self.dice, RAREST)
        if fills or self.game.at_table is self.game:
            return fills
        with suppress(Mistake):  # with groups, the fullest list may pass the limit on spellings
            return _ExampleFinder(self.game.at_table, "answers").find_answers(grid)
        return []

    def _search(
        self, grids: Sequence[Grid], dice: LetterDice, rarity: int, among: Mapping[int, int] | None = None
    ) -> list[str]:
        """Return a fill for each grid, or none. It is the one of a few tries that repeats fewest words."""
        tries = []
        with suppress(OutOfBudget):
            for _ in range(_SEARCHES):
                if not (fills := find_fills(grids, dice, Budget(_SEARCH_STEPS), rarity, among, self.rng)):
                    break
                words = list(chain(*map(dice.words.read, grids, fills)))
                if len(set(words)) == len(words):
                    return fills
                tries.append((len(words) - len(set(words)), fills))
        return min(tries)[1] if tries else []

    def _assign_dice(self, grids: Sequence[Grid], fills: list[str], dice: LetterDice) -> _ExamplePlay:
        """Give each die space a die, and roll those that are left over."""
        words, showing = dice.words, [FREE] * dice.count
        wanted = [[words.number[letter] for letter in own] for own in map(Grid.read_die_spaces, grids, fills)]
        for letter in chain(*wanted):
            dice.assign(letter, showing, set())
        holders = {letter: iter([die for die, n in enumerate(showing) if n == letter]) for letter in showing}
        roll = words.decode(
            self.rng.choice(faces) if letter == FREE else letter if letter in faces else words.wild
            for letter, faces in zip(showing, dice.faces, strict=True)
        )
        return _ExamplePlay(roll, fills, [[next(holders[letter]) for letter in own] for own in wanted])


def _leaflet_fields(game: DiceT) -> Record:
    """Return what the leaflet says of this game, and the examples that it shows."""
    specials = [card for card in game.in_play if not card.grid]
    marks = "".join(grid.marks for grid in game.grids)
    # Small cards of two words read best, and those that every copy of the game has.
    ranked = sorted(
        game.crosswords, key=lambda c: (bool(c[0].set), abs(len(c[1].slots) - 2), len(c[1].marks))
    )
    cards = [each for each in ranked for _ in range(min(game.hand, each[0].count))][:_LEAFLET_CARDS]
    examples = _ExampleFinder(game, "leaflet")
    hand = _choose_example(examples, list(combinations(cards, game.hand)))
    one = _choose_example(examples, [[card] for card in cards])
    shown = [mark for card in (hand or one or {"cards": []})["cards"] for row in card["grid"] for mark in row]
    letters = (mark for mark in (*shown, *_apply_case(game, marks)) if len(mark) == 1 and mark.isalpha())
    printed = next(letters, "")
    if one:
        one |= {"card": one["cards"][0], "words": one["cards"][0]["words"], "printed": printed or "A"}
    kinds = {card.kind for card in specials}
    return _spelling_fields(game) | {
        "hand_size": game.hand,
        "kinds": [kind for kind in ("bonus", "lose", "swap", "reroll", "custom") if kind in kinds],
        "empty_hands": sum(card.count for card in specials) >= game.hand,
        "everyone_rerolls": game.everyone_rerolls,
        "idle_rerolls": any(card.count and card not in game.in_play for card in game.cards),
        "only_listed": game.source.only_listed,
        "printed": printed,
        "wilds": WILD in marks,
        "hand": hand,
        "example": one,
    }


def _choose_example(examples: _ExampleFinder, hands: Sequence[Sequence[Crossword]]) -> Record | None:
    """Play the hand that shows most of the rules, among those that can be filled."""

    def rate(hand: Sequence[Crossword]) -> tuple[int, ...]:
        marks = "".join(grid.marks for _, grid in hand)
        spare = examples.dice.count - marks.count(DIE)
        return spare >= 0, len(set(hand)), WILD in marks, any(map(str.isalpha, marks)), spare > 0

    best_hands = sorted(hands, key=rate, reverse=True)[:_LEAFLET_HANDS]
    for rarity in (EASY, FAMILIAR):
        for hand in best_hands:
            plays = takewhile(bool, (examples.find_play(hand, rarity) for _ in range(_LEAFLET_PLAYS)))
            # Repeated letters hide which die went where.
            if play := max(filter(None, plays), key=lambda play: len(set("".join(play.fills))), default=None):
                return _play_fields(examples.game, hand, play)
    return None


def _make_puzzle(examples: _ExampleFinder, pile: Iterator[Crossword], most: int) -> Record | None:
    """Deal a hand, with a roll that fills it. It has fewer cards if the dice can't fill so many at once."""
    for size in range(most, 0, -1):
        hands = (list(islice(pile, size)) for _ in range(_PUZZLE_HANDS))
        for hand in (hand for hand in hands if len(set(hand)) == size):
            for rarity in examples.rarities if size > 1 else (*examples.rarities, RAREST):
                if play := examples.find_play(hand, rarity, _PUZZLE_ROLLS):
                    return _add_blanks(_play_fields(examples.game, hand, play))
    return None


def _add_blanks(puzzle: Record) -> Record:
    """Add the puzzle's roll and grids as they are before it is solved."""
    for card in puzzle["cards"]:
        # A long word has more room across the page, and the mirrored grid is the same puzzle.
        if len(card["grid"]) > max(_TALLEST, len(card["grid"][0])) and len(puzzle["cards"]) < _PUZZLES:
            for key in ("grid", "answer"):
                card[key] = _shape_like(card[key], list(zip(*card[key], strict=True)))
        blank = [[" " if mark in (WILD, DIE) else mark for mark in row] for row in card["grid"]]
        card["blank"] = _shape_like(card["grid"], blank)
    return puzzle | {"letters": [face | {"used": False} for face in puzzle["roll"]]}


def _shape_like(model: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Return the rows as texts or as lists, whichever the model's rows are."""
    return ["".join(row) if isinstance(model[0], str) else list(row) for row in rows]


def _play_fields(game: DiceT, hand: Sequence[Crossword], play: _ExamplePlay) -> Record:
    faces = [_face_fields(game, letter) for letter in play.roll]
    cards = [
        _card_fields(game, card, fill)
        | {"words": _spell_words(game, grid, fill), "dice": [faces[die] for die in used]}
        for (card, grid), fill, used in zip(hand, play.fills, play.used, strict=True)
    ]
    roll = [face | {"used": any(die in used for used in play.used)} for die, face in enumerate(faces)]
    return {"cards": cards, "roll": roll, "points": sum(card.points for card, _ in hand)}


def _card_fields(game: DiceT, card: Card, fill: str = "") -> Record:
    fields = {
        "id": card.id,
        "kind": card.kind,
        "points": card.points,
        "set": card.set,
        "grid": _spell_rows(game, card.printed.trim().rows) if card.printed else [],
        "answer": _spell_rows(game, card.grid.trim().draw(fill)) if card.grid and fill else [],
    }
    if card.kind == "custom":
        fields |= {key: card.record.get(key, "") for key in ("name", "text", "icon")}
    return fields


def _face_fields(game: DiceT, face: str) -> Record:
    shown = _STAR if face == WILD else _apply_case(game, face)
    return {"letter": shown, "underline": strip_accents(shown) in _TURNABLE}


def _spelling_fields(game: DiceT) -> Record:
    """Return what the faces of the dice stand for, beyond themselves."""
    return make_letter_fields(game.source.own_list.typed, game.folding, game.lower_case) | {
        "groups": [_apply_case(game, sign) for sign in game.groups.signs.values()],
        "wild_faces": any(WILD in die for die in game.dice),
    }


def _spell_rows(game: DiceT, rows: Sequence[str]) -> Sequence[Sequence[str]]:
    """Return each row as a text; or, if any space has several letters, as a list of its spaces."""
    if any(game.groups.expand(row) != row for row in rows):
        return [[_apply_case(game, sign) for sign in row] for row in rows]
    return [_apply_case(game, row) for row in rows]


def _spell_words(game: DiceT, grid: Grid, fill: str) -> list[str]:
    """Return a fill's words as they were typed, so that AÑO isn't ANO; and in capitals, if the grid is."""
    typed = [game.source.get_spelling(word) for word in game.words.read(grid, fill)]
    language = game.folding.language
    if game.lower_case:  # a name keeps its capital
        return [language.lower(word) if len(word) > 1 and word.isupper() else word for word in typed]
    return [language.upper(word).replace("ẞ", "ß") for word in typed]


def _apply_case(game: DiceT, signs: str) -> str:
    return game.folding.format_in_case(game.groups.expand(signs), game.lower_case)
