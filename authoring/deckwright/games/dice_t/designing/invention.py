"""A pool of new crosswords for `generate` to choose from.

Each is grown from real words that cross, so it is known to have a fill. Some of its letters then become die
spaces and Wilds, and it joins the pool if enough rolls fill it in familiar words.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from zlib import crc32

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import LetterDice, find_coverage
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import FAMILIAR, WordIndex
from deckwright.words.lexicon import EASY

USUAL_LONGEST = 5  # letters, which fit real dice down a poker card
_LEAST_ODDS = 0.2  # in familiar words
_MOST_DICE = 5  # on a card
_WITHOUT_A_LETTER = 0.4  # the share of its odds that a card should keep without any one letter
_IN_EASY_WORDS = 0.6  # and the share that it should keep in a child's words

_Letters = dict[tuple[int, int], str]  # by row and column


@dataclass(frozen=True)
class GridBounds:
    """The lengths that words may have, and the largest grid if one was asked for."""

    shortest: int
    longest: int
    size: tuple[int, int] | None  # columns, rows


@dataclass(frozen=True)
class Candidate:
    """A sound crossword, with what speaks for and against it."""

    grid: Grid
    flaws: int
    covers: frozenset[str]  # the words of a short list that it probably uses, and no kept card does
    fingerprint: int  # equal for grids that take the same dice for the same words


def invent_pool(
    game: DiceT, kept: DiceT, bounds: GridBounds, count: int, seed: int, progress: Progress
) -> list[Candidate]:
    """Invent several times `count` crosswords that are proved fillable in familiar words."""
    solver, lexicon = get_solver(game), game.words.lexicon
    sample = RollSample(solver.dice, game.words, seed, 1024)
    least = max(_LEAST_ODDS, 2 * game.thresholds["card_odds"])
    familiar_share = min(1.0, max(0.75, game.thresholds["familiar"] + 0.1))
    to_cover = frozenset(find_coverage(kept.grids, solver.dice, game.source.words_to_cover)[1])
    wanted = min(max(300, 10 * count), 300 + 3 * count) + min(3 * len(to_cover), 1_000)
    has_easy_words = 2 * len(lexicon.easy & lexicon.familiar) > len(lexicon.easy)
    seen = {card.grid.identity for card in game.cards if card.grid}
    pool, offered = list[Candidate](), Counter[str]()
    for grid in islice(_invent_grids(game, bounds, seed, sorted(to_cover), offered), 40 * wanted):
        progress("Inventing crosswords", len(pool), wanted)
        if grid is None or grid.identity in seen:
            continue
        seen.add(grid.identity)
        needs = solver.needs(grid)
        odds = sample.odds(needs, FAMILIAR) if needs else 0.0  # a sampled roll that fills it is the proof
        if not needs or odds < least or odds < familiar_share * sample.odds(needs):
            continue
        covers = to_cover & _guess_words(grid, solver.dice) if to_cover else frozenset()
        offered.update(covers)
        flaws = 2 if _hangs_on_a_letter(needs, sample, odds) else 0
        is_short = max(map(len, grid.slots)) <= USUAL_LONGEST
        if has_easy_words and is_short and sample.odds(needs, EASY) < _IN_EASY_WORDS * odds:
            flaws += 1
        pool.append(Candidate(grid, flaws, covers, crc32(needs.flat_letters, crc32(needs.chosen.tobytes()))))
        if len(pool) == wanted:
            break
    if len(pool) < count:
        raise UsageError(
            f"These dice and words gave only {len(pool)} sound crosswords, not {count}. "
            "Add words, loosen --max-grid or the word lengths, or lower --count."
        )
    return pool


def _hangs_on_a_letter(needs: Needs, sample: RollSample, odds: float) -> bool:
    """Tell whether a card is luck and no puzzle: its holder only looks whether one letter came up."""
    uses = np.bincount(needs.letters[:, : needs.count_up_to(FAMILIAR)].ravel())
    commonest = uses.argsort(kind="stable")[-3:].tolist()
    return any(sample.odds(needs, FAMILIAR, letter) < _WITHOUT_A_LETTER * odds for letter in commonest)


def _guess_words(grid: Grid, dice: LetterDice) -> set[str]:
    """Return the words that fit a slot and agree with some word at each crossing: quick, but too many."""
    words = dice.words
    slots = [words.of_length(len(slot)) for slot in grid.slots]
    fitting = [(1 << len(listed.words)) - 1 for listed in slots]
    open_marks = {DIE: dice.letters, WILD: range(len(words.letters))}
    for _ in slots:  # each pass carries what is ruled out one crossing further
        for space, mark in enumerate(grid.marks):
            through = [(n, slots[n].having[s.index(space)]) for n, s in enumerate(grid.slots) if space in s]
            allowed = open_marks[mark] if mark in open_marks else [words.number[mark]]
            letters = [each for each in allowed if all(fitting[n] & having[each] for n, having in through)]
            for n, having in through:
                fitting[n] &= sum(having[letter] for letter in letters)
    return {word for listed, bits in zip(slots, fitting, strict=True) for word in listed.unpack(bits)}


def _invent_grids(
    game: DiceT, bounds: GridBounds, seed: int, to_cover: list[str], offered: Counter[str]
) -> Iterator[Grid | None]:
    """Yield endless attempts. With a list to cover, each starts from a word that few have `offered`."""
    rng = random.Random(seed)
    share, most = max(1, len(game.dice) // game.hand), _MOST_DICE
    if game.hand < 3:  # with dice to spare, only larger cards are hard
        share, most = min(share, _MOST_DICE), _MOST_DICE + 1
    sizes = [max(1, min(share + more, most, len(game.dice))) for more in (-2, -1, 0, 1)]
    # So that an eighth of a list can go across, or no words would cross.
    eighth = sorted(map(len, to_cover))[len(to_cover) // 8] if to_cover else 0
    across = min(bounds.longest, max(bounds.shortest, eighth))

    @cache
    def get_inventor(length: int) -> _Inventor:
        return _Inventor(game.words, bounds.size or _choose_size(game, across, length), bounds, rng)

    lengths = get_inventor(bounds.longest).lengths if to_cover else []
    firsts = [word for word in to_cover if len(word) in lengths and word.isalpha()]
    while True:
        dice, first = rng.choices(sizes, (3, 7, 9, 1))[0], ""
        if firsts:
            first = min(rng.choices(firsts, k=4), key=offered.__getitem__)
        elif bounds.longest > USUAL_LONGEST:  # long words seldom make sound cards, so each length gets a turn
            first = get_inventor(bounds.longest).pick_word()
        yield get_inventor(len(first) or bounds.longest).invent(dice, first)


def _choose_size(game: DiceT, across: int, longest: int) -> tuple[int, int]:
    """Return a size no larger than the game's cards, which its layout suits; but with room for the words."""
    sizes = [grid.trim().size for grid in game.grids] or [(5, 5)]
    columns, rows = (max(3, across, *sides) for sides in zip(*sizes, strict=True))
    # A taller grid has smaller spaces, which leaves room for more of them across.
    return (columns, rows) if longest <= max(columns, rows) else (max(columns, longest * 3 // 5), longest)


class _Inventor:
    """Grows random crosswords of familiar words, up to a size."""

    def __init__(self, words: WordIndex, size: tuple[int, int], bounds: GridBounds, rng: random.Random):
        self.words, self.rng = words, rng
        self.columns, self.rows = size
        fitting = range(bounds.shortest, min(bounds.longest, max(size)) + 1)
        self.lengths = [length for length in fitting if words.of_length(length).select_up_to(FAMILIAR)]

    def invent(self, dice: int, first: str) -> Grid | None:
        """Grow a crossword with so many die spaces, from any `first` word. None if this attempt fails."""
        rng, first = self.rng, self.words.groups.contract(first)
        down = first and (len(first) > self.columns or (len(first) <= self.rows and rng.random() < 0.5))
        letters = {((n, 0) if down else (0, n)): letter for n, letter in enumerate(first)}
        slots = rng.choices((1, 2, 3, 4), (1, 9, 7, 1))[0]
        for _ in range(0 if first and slots == 1 else 30):
            grown = self._add_word(letters)
            if grown and self._is_sound(filled := _make_grid(grown)) and len(filled.slots) <= slots:
                letters = grown
                if len(filled.slots) == slots:
                    break
        if len(letters) < dice:
            return None
        spaces = rng.sample(range(len(letters)), len(letters))
        wilds = rng.choices((0, 1, 2), (5, 4, 1))[0]
        if first:  # or the printed letters would give the words away, and leave room for no others
            wilds = rng.randint(max(0, len(letters) * 2 // 5 - dice), len(letters) // 2)
        grid = _make_grid(letters).replace_marks(dict(zip(spaces, DIE * dice + WILD * wilds, strict=False)))
        patterns, offensive = self.words.read(grid, grid.marks), self.words.lexicon.offensive
        return grid if all(DIE in p and not suggests_offence(p, offensive) for p in patterns) else None

    def pick_word(self) -> str:
        """Return a random familiar word, of each length equally often."""
        if not self.lengths:
            return ""
        listed = self.words.of_length(self.rng.choice(self.lengths))
        return listed.words[self.rng.randrange(listed.select_up_to(FAMILIAR).bit_length())]

    def _add_word(self, letters: _Letters) -> _Letters | None:
        """Lay a random word through one of the letters. None if no word fits where it fell."""
        rng = self.rng
        down = rng.random() < 0.5
        lengths = [length for length in self.lengths if length <= (self.rows if down else self.columns)]
        if not lengths:
            return None
        length = rng.choices(lengths, [1 if length == 2 else 4 for length in lengths])[0]
        row, column = rng.choice(list(letters) or [(0, 0)])
        back = rng.randrange(length)
        spaces = [(row + i - back, column) if down else (row, column + i - back) for i in range(length)]
        if all(space in letters for space in spaces):
            return None
        listed = self.words.of_length(length)
        fitting = listed.select_up_to(FAMILIAR)
        for i, space in enumerate(spaces):
            if space in letters:
                fitting &= listed.having[i][self.words.number[letters[space]]]
        if not fitting:
            return None
        # Take the next word that fits, from a random place: `rest & -rest` is its bit.
        skipped = rng.randrange(fitting.bit_length())
        rest = fitting >> skipped
        word = listed.words[skipped + (rest & -rest).bit_length() - 1]
        return letters | dict(zip(spaces, word, strict=True))

    def _is_sound(self, filled: Grid) -> bool:
        """Tell whether a filled grid is within the size, and every run of letters is a familiar word."""
        if len(filled.rows) > self.rows or len(filled.rows[0]) > self.columns:
            return False
        familiar, expand = self.words.lexicon.familiar, self.words.groups.expand
        return all(len(word) in self.lengths and expand(word) in familiar for word in filled.patterns)


def _make_grid(letters: _Letters) -> Grid:
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*letters, strict=True))
    return Grid(tuple("".join(letters.get((row, column), NOTHING) for column in columns) for row in rows))


def suggests_offence(pattern: str, offensive: frozenset[str]) -> bool:
    """Tell whether a slot's printed letters spell an offensive word, or half of one in its places."""
    printed = pattern.replace(DIE, "").replace(WILD, "")
    length = len(printed)
    stretches = (printed[start:end] for start in range(length) for end in range(start + 3, length + 1))
    if not offensive.isdisjoint(stretches):
        return True
    regex = "^" + pattern.replace(DIE, ".").replace(WILD, ".") + "$"
    return 2 * length >= max(len(pattern), 4) and bool(re.search(regex, _join_lines(offensive), re.MULTILINE))


@lru_cache(maxsize=4)
def _join_lines(words: frozenset[str]) -> str:
    return "\n".join(sorted(words))
