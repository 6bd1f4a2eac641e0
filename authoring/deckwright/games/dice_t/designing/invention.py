"""A pool of new crosswords for `generate` to choose from.

Each is grown from real words that cross, so it is known to have a fill. Some of its letters then become die
spaces and Wilds, and it joins the pool if enough rolls fill it in familiar words.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from zlib import crc32

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import LetterDice, find_coverage
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import FAMILIAR
from deckwright.words.lexicon import EASY

USUAL_LONGEST = 5  # letters, which fit real dice down a poker card
_LEAST_ODDS = 0.2  # in familiar words
_MOST_DICE = 5  # on a card
_WITHOUT_A_LETTER = 0.4  # the share of its odds that a card should keep without any one letter
_IN_EASY_WORDS = 0.6  # and the share that it should keep in a child's words
# How often to try for a card of one word, two, and so on; and for beginners, of one die, two and three.
_WORD_COUNTS, _BEGINNERS_WORD_COUNTS = (2, 9, 7, 1), (3, 2)
_BEGINNERS_DICE = (4, 4, 1)
# Where only listed words count, a printed letter leaves few that fit, so such a card must take few dice.
# Each pair is as likely as another: the letters kept as a clue, and the most dice.
_CLUES_AND_DICE = ((0, limits.DICE), (0, limits.DICE), (1, 1), (1, 1), (1, 2))

_Space = tuple[int, int]  # row and column
_Letters = dict[_Space, str]


@dataclass(frozen=True)
class GridBounds:
    """What kind of crossword is wanted."""

    shortest: int  # of its words
    longest: int
    most_words: int | None
    size: tuple[int, int] | None  # the largest: columns, rows
    for_beginners: bool  # one or two words, with few letters to find

    @property
    def lengths(self) -> range:
        """The lengths of word that fit."""
        return range(self.shortest, min(self.longest, max(self.size or [self.longest])) + 1)


@dataclass(frozen=True)
class Candidate:
    """A sound crossword, with what speaks for and against it."""

    grid: Grid
    first_word: str  # that it was grown from, if that is of a short list
    flaws: int
    covers: frozenset[str]  # the words of a short list that it probably uses, and no kept card does
    fingerprint: int  # equal for grids that take the same dice for the same words


def invent_pool(
    game: DiceT, kept: list[Grid], bounds: GridBounds, count: int, seed: int, progress: Progress
) -> list[Candidate]:
    """Invent several times `count` crosswords that are proved fillable in familiar words.

    With a short list they go first for the words that none of the `kept` grids uses.
    """
    solver, lexicon = get_solver(game), game.words.lexicon
    sample = RollSample(solver.dice, game.words, seed, 1024)
    least = max(_LEAST_ODDS, 2 * game.thresholds["card_odds"])
    familiar_share = min(1.0, max(0.75, game.thresholds["familiar"] + 0.1))
    to_cover = frozenset(find_coverage(kept, solver.dice, game.source.words_to_cover)[1])
    wanted = min(max(300, 10 * count), 300 + 3 * count) + min(3 * len(to_cover), 1_000)
    has_easy_words = 2 * len(lexicon.easy & lexicon.familiar) > len(lexicon.easy)
    seen = {card.grid.identity for card in game.cards if card.grid}
    pool, offered = list[Candidate](), Counter[str]()
    # Were only a few words left, every card would be grown from those.
    firsts = sorted(to_cover) + ([*game.source.words_to_cover] if len(to_cover) < count else [])
    # A grid has no room for spaces or apostrophes, and DONT is no way to learn to spell.
    firsts = [word for word in firsts if game.source.get_spelling(word).isalpha()]
    for grid, first in islice(_invent_grids(game, bounds, seed, firsts, offered), 40 * wanted):
        progress("Inventing crosswords", len(pool), wanted)
        if grid is None or grid.identity in seen:
            continue
        seen.add(grid.identity)
        needs = solver.needs(grid)
        odds = sample.odds(needs, FAMILIAR) if needs else 0.0  # a sampled roll that fills it is the proof
        if not needs or odds < least or odds < familiar_share * sample.odds(needs):
            continue
        covers = to_cover & _guess_words(grid, solver.dice) if to_cover else frozenset()
        offered.update(covers | {first})
        flaws = 2 if _hangs_on_a_letter(needs, sample, odds) else 0
        if len(grid.marks) == 2:  # a two-letter word alone is hardly a puzzle
            flaws += 1
        if first and not any(map(str.isalpha, grid.marks)):  # it gives a learner nothing to start from
            flaws += 1
        is_short = max(map(len, grid.slots)) <= USUAL_LONGEST
        if has_easy_words and is_short and sample.odds(needs, EASY) < _IN_EASY_WORDS * odds:
            flaws += 1
        fingerprint = crc32(needs.flat_letters, crc32(needs.chosen.tobytes()))
        pool.append(Candidate(grid, first, flaws, covers, fingerprint))
        if len(pool) == wanted:
            break
    if len(pool) < count:
        raise UsageError(
            f"These dice and words gave only {len(pool)} sound crosswords, not {count}. "
            "Add words, loosen --max-grid, --max-words or the word lengths, or lower --count."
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
) -> Iterator[tuple[Grid | None, str]]:
    """Yield endless attempts, each with the word of `to_cover` that it grew from, or "" if there are none.

    Words that few candidates have `offered` so far are tried first.
    """
    rng = random.Random(seed)
    share, most = max(1, len(game.dice) // game.hand), _MOST_DICE
    if game.hand < 3:  # with dice to spare, only larger cards are hard
        share, most = min(share, _MOST_DICE), _MOST_DICE + 1
    sizes = [max(1, min(share + more, most, len(game.dice))) for more in (-2, -1, 0, 1)]
    weights: Sequence[int] = (3, 7, 9, 1)
    if bounds.for_beginners:
        sizes, weights = [min(size, share) for size in (1, 2, 3)], _BEGINNERS_DICE
    # So that an eighth of a list can go across, or no words would cross.
    eighth = sorted(map(len, to_cover))[len(to_cover) // 8] if to_cover else 0
    across = min(bounds.longest, max(bounds.shortest, eighth))

    @cache
    def get_inventor(length: int) -> _Inventor:
        return _Inventor(game, bounds.size or _choose_size(game, across, length), bounds, rng)

    lengths = get_inventor(bounds.longest).lengths if to_cover else []
    firsts = [word for word in to_cover if len(word) in lengths and word.isalpha()]
    while True:
        dice, first = rng.choices(sizes, weights)[0], ""
        if firsts:
            first = min(rng.choices(firsts, k=4), key=offered.__getitem__)
        elif bounds.longest > USUAL_LONGEST:  # long words seldom make sound cards, so each length gets a turn
            first = get_inventor(bounds.longest).pick_word()
        yield get_inventor(len(first) or bounds.longest).invent(dice, first), first if firsts else ""


def _choose_size(game: DiceT, across: int, longest: int) -> tuple[int, int]:
    """Return a size no larger than the game's cards, which its layout suits; but with room for the words."""
    sizes = [grid.trim().size for grid in game.grids] or [(5, 5)]
    columns, rows = (max(3, across, *sides) for sides in zip(*sizes, strict=True))
    # A taller grid has smaller spaces, which leaves room for more of them across.
    return (columns, rows) if longest <= max(columns, rows) else (max(columns, longest * 3 // 5), longest)


class _Inventor:
    """Grows random crosswords of familiar words, up to a size."""

    def __init__(self, game: DiceT, size: tuple[int, int], bounds: GridBounds, rng: random.Random):
        self.words, self.rng, self.for_beginners = game.words, rng, bounds.for_beginners
        word_counts = _BEGINNERS_WORD_COUNTS if bounds.for_beginners else _WORD_COUNTS
        self.word_counts = word_counts[: bounds.most_words]
        # Where other words count too, only its printed letters tie a card to a word of the list.
        self.is_themed = bool(game.source.words_to_cover and game.source.tier)
        self.columns, self.rows = size
        fitting = range(bounds.shortest, min(bounds.longest, max(size)) + 1)
        self.lengths = [length for length in fitting if game.words.of_length(length).select_up_to(FAMILIAR)]

    def invent(self, dice: int, first: str) -> Grid | None:
        """Grow a crossword with so many die spaces, from any `first` word. None if this attempt fails."""
        rng, first = self.rng, self.words.groups.contract(first)
        down = first and (len(first) > self.columns or (len(first) <= self.rows and rng.random() < 0.5))
        letters = {((n, 0) if down else (0, n)): letter for n, letter in enumerate(first)}
        own = list(letters)
        slots = 1 + rng.choices(range(len(self.word_counts)), self.word_counts)[0]
        for _ in range(0 if first and slots == 1 else 30):
            grown = self._add_word(letters)
            if grown and self._is_sound(filled := _make_grid(grown), first) and len(filled.slots) <= slots:
                letters = grown
                if len(filled.slots) == slots:
                    break
        if not letters:
            return None
        grid = _make_grid(letters | self._choose_blanks(list(letters), own, dice, slots == 1))
        if len(grid.slots) == 1 and len(grid.marks) <= self.columns:  # across is easier to read
            grid = Grid((grid.marks,))
        patterns, offensive = self.words.read(grid, grid.marks), self.words.lexicon.offensive
        return grid if all(DIE in p and not suggests_offence(p, offensive) for p in patterns) else None

    def _choose_blanks(
        self, spaces: list[_Space], first: list[_Space], dice: int, is_alone: bool
    ) -> _Letters:
        """Choose the die spaces and Wilds. The `first` word, or a word alone, keeps letters as a clue."""
        rng, clued = self.rng, first or (spaces if is_alone else [])
        clues = (len(clued) + 1) // 2 if self.is_themed or self.for_beginners else 1
        if first and clues == 1:
            clues, dice = rng.choice([(clue, min(dice, most)) for clue, most in _CLUES_AND_DICE])
        printed = rng.sample(clued, min(clues, len(clued)))
        free = [space for space in rng.sample(spaces, len(spaces)) if space not in printed]
        wilds = rng.choices((0, 1, 2), (5, 4, 1))[0]
        if self.for_beginners:
            wilds = 0 if is_alone else wilds // 2
        elif first and not self.is_themed:  # or the printed letters would leave room for no other words
            wilds = rng.randint(max(0, len(spaces) * 2 // 5 - dice), len(spaces) // 2)
        return dict(zip(free, DIE * dice + WILD * wilds, strict=False))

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

    def _is_sound(self, filled: Grid, first: str) -> bool:
        """Tell whether a filled grid is within the size, and its runs are different familiar words."""
        if len(filled.rows) > self.rows or len(filled.rows[0]) > self.columns:
            return False
        if first and first not in filled.patterns:  # STAR has grown into START
            return False
        familiar, expand = self.words.lexicon.familiar, self.words.groups.expand
        are_words = all(len(word) in self.lengths and expand(word) in familiar for word in filled.patterns)
        return are_words and len(set(filled.patterns)) == len(filled.patterns)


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
