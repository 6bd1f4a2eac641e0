"""Many sound crosswords for `generate` to choose from, each with what speaks for and against it."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress
from deckwright.games.dice_t.designing.redesign import USUAL_LONGEST, GenerateGoal
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.coverage import coverage, likely_words
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.games.dice_t.words import WordIndex
from deckwright.words.lexicon import EASY, OBSCURE

# --- Random crosswords, each grown around words that are known to fill it.

Box = tuple[int, int]  # columns, rows


class Inventor:
    def __init__(self, words: WordIndex, box: Box, lengths: tuple[int, int], chance: random.Random):
        self.words, self.chance = words, chance
        self.columns, self.rows = box
        fitting = range(lengths[0], min(lengths[1], max(box)) + 1)
        self.lengths = [length for length in fitting if words.shelf(length).up_to(OBSCURE - 1)]

    def invent(self, dice: int, around: str = "") -> Grid | None:
        """A crossword with that many die spaces; None when this attempt led nowhere.

        It is grown `around` a given word, or else a random one.
        """
        chance, around = self.chance, self.words.groups.tightest(around)
        down = (
            len(around) > self.columns or (len(around) <= self.rows and chance.random() < 0.5)
            if around
            else False
        )
        letters = {((n, 0) if down else (0, n)): letter for n, letter in enumerate(around)}
        wanted = chance.choices((1, 2, 3, 4), (1, 9, 7, 1))[0]
        for _ in range(0 if around and wanted == 1 else 30):
            grown = self._with_word(letters)
            if grown and self._sound(filled := _grid(grown)) and len(filled.slots) <= wanted:
                letters = grown
                if len(filled.slots) == wanted:
                    break
        if len(letters) < dice:
            return None
        filled = _grid(letters)
        spaces = chance.sample(range(len(letters)), len(letters))
        wilds = chance.choices((0, 1, 2), (5, 4, 1))[0]
        if around:
            # Or the printed letters would give the words away, and leave room for no others.
            wilds = chance.randint(max(0, len(letters) * 2 // 5 - dice), len(letters) // 2)
        marks = dict.fromkeys(spaces[dice : dice + wilds], WILD) | dict.fromkeys(spaces[:dice], DIE)
        grid = Grid(tuple(filled.draw(marks.get(space, mark) for space, mark in enumerate(filled.marks))))
        patterns = self.words.read(grid, grid.marks)
        offensive = self.words.lexicon.offensive
        return (
            grid if all(DIE in each and not suggests_offence(each, offensive) for each in patterns) else None
        )

    def any_word(self) -> str:
        """A familiar one, of each length equally often."""
        if not self.lengths:
            return ""
        shelf = self.words.shelf(self.chance.choice(self.lengths))
        return shelf.words[self.chance.randrange(shelf.up_to(OBSCURE - 1).bit_length())]

    def _with_word(self, letters: dict[tuple[int, int], str]) -> dict[tuple[int, int], str] | None:
        chance = self.chance
        down = chance.random() < 0.5
        lengths = [length for length in self.lengths if length <= (self.rows if down else self.columns)]
        if not lengths:
            return None
        length = chance.choices(lengths, [1 if length == 2 else 4 for length in lengths])[0]
        (row, column), back = chance.choice(list(letters) or [(0, 0)]), chance.randrange(length)
        spaces = [(row + i - back, column) if down else (row, column + i - back) for i in range(length)]
        if all(space in letters for space in spaces):
            return None
        fixed = [(i, letters[space]) for i, space in enumerate(spaces) if space in letters]
        shelf = self.words.shelf(length)
        fitting = shelf.up_to(OBSCURE - 1)
        for i, letter in fixed:
            fitting &= shelf.having[i][self.words.number[letter]]
        if not fitting:
            return None
        skipped = chance.randrange(fitting.bit_length())
        rest = fitting >> skipped
        word = shelf.words[
            skipped + (rest & -rest).bit_length() - 1
        ]  # the next that fits, from a random place
        return letters | dict(zip(spaces, word, strict=True))

    def _sound(self, filled: Grid) -> bool:
        fits = len(filled.rows) <= self.rows and len(filled.rows[0]) <= self.columns
        known = self.words.lexicon.familiar
        return fits and all(
            len(word) in self.lengths and self.words.groups.letters(word) in known
            for word in filled.words(filled.marks)
        )


def _grid(letters: dict[tuple[int, int], str]) -> Grid:
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*letters, strict=True))
    return Grid(tuple("".join(letters.get((row, column), NOTHING) for column in columns) for row in rows))


@lru_cache(maxsize=4)
def _on_lines(words: frozenset[str]) -> str:
    return "\n".join(sorted(words))


def suggests_offence(pattern: str, offensive: frozenset[str]) -> bool:
    """Whether a slot's printed letters spell an offensive word, or half of one in its places."""
    printed = pattern.replace(DIE, "").replace(WILD, "")
    parts = {
        printed[start:end] for start in range(len(printed)) for end in range(start + 3, len(printed) + 1)
    }
    if parts & offensive:
        return True
    blanks = pattern.replace(DIE, ".").replace(WILD, ".")
    return 2 * len(printed) >= max(len(pattern), 4) and bool(
        re.search(f"^{blanks}$", _on_lines(offensive), re.MULTILINE)
    )


# --- Many sound crosswords for `generate` to choose from, each with what speaks for and against it.

_LEAST_ODDS = 0.2  # in familiar words
_MOST_DICE = 5  # on a card
_STEADY = 0.4  # the share of its odds that a card should keep without any one letter
_IN_EASY_WORDS = 0.6  # and the share that it should keep in a child's words


@dataclass(frozen=True)
class Candidate:
    grid: Grid
    flaws: int
    covers: frozenset[str]  # the words of a short list that it probably uses, and no kept card does
    fills: int  # equal for grids that take the same dice for the same words


def invent_pool(
    game: DiceT, kept: DiceT, goal: GenerateGoal, count: int, progress: Progress
) -> list[Candidate]:
    """Crosswords proved fillable in familiar words, several times as many as are wanted."""
    solver, wanted = solver_of(game), min(max(300, 10 * count), 300 + 3 * count)
    sample = RollSample(solver.dice, game.words, goal.seed, 1024)
    least = max(_LEAST_ODDS, 2 * game.thresholds["card_odds"])
    familiar_share = min(1.0, max(0.75, game.thresholds["familiar"] + 0.1))
    to_cover = frozenset(coverage([grid for _, grid in kept.crosswords], solver, game.source.to_cover)[1])
    wanted += min(3 * len(to_cover), 1_000)
    lexicon = game.words.lexicon
    has_easy_words = 2 * len(lexicon.easy & lexicon.familiar) > len(lexicon.easy)
    seen, pool = {card.grid.identity for card in game.cards if card.grid}, list[Candidate]()
    offered = Counter[str]()
    for _, grid in zip(range(40 * wanted), _grids(game, goal, sorted(to_cover), offered), strict=False):
        progress("Inventing crosswords", len(pool), wanted)
        if grid is None or grid.identity in seen:
            continue
        seen.add(grid.identity)
        needs = solver.needs(grid)
        # A sampled roll that fills it is the proof.
        odds = sample.odds(needs, OBSCURE - 1) if needs else 0.0
        if not needs or odds < least or odds < familiar_share * sample.odds(needs):
            continue
        covers = to_cover & likely_words(grid, solver) if to_cover else frozenset()
        offered.update(covers)
        short = max(map(len, grid.slots)) <= USUAL_LONGEST
        too_grown_up = has_easy_words and short and sample.odds(needs, EASY) < _IN_EASY_WORDS * odds
        flaws = too_grown_up + 2 * _hangs_on_a_letter(needs, sample, odds)
        pool.append(Candidate(grid, flaws, covers, crc32(needs.spelled, crc32(needs.chosen.tobytes()))))
        if len(pool) == wanted:
            break
    if len(pool) < count:
        raise UsageError(
            f"These dice and words gave only {len(pool)} sound crosswords, not {count}. "
            "Add words, loosen --max-grid or the word lengths, or lower --count."
        )
    return pool


def _hangs_on_a_letter(needs: Needs, sample: RollSample, odds: float) -> bool:
    """Such a card is luck and no puzzle: its holder only looks whether that letter came up."""
    likeliest = np.bincount(needs.letters[:, : needs.up_to(OBSCURE - 1)].ravel()).argsort(kind="stable")[-3:]
    return any(sample.odds(needs, OBSCURE - 1, letter) < _STEADY * odds for letter in likeliest.tolist())


def _grids(
    game: DiceT, goal: GenerateGoal, to_cover: list[str], offered: Counter[str]
) -> Iterator[Grid | None]:
    """Endless attempts. With a list to cover, each starts from a word that few candidates have `offered`."""
    chance, share = random.Random(goal.seed), max(1, len(game.dice) // game.hand)
    most = _MOST_DICE
    if game.hand < 3:  # with dice to spare, only larger cards are hard
        share, most = min(share, _MOST_DICE), _MOST_DICE + 1
    sizes = [max(1, min(share + more, most, len(game.dice))) for more in (-2, -1, 0, 1)]
    shortest, longest = goal.word_lengths
    # So that an eighth of a list can go across, or no words would cross.
    across = min(longest, max([shortest, *sorted(map(len, to_cover))[len(to_cover) // 8 :][:1]]))

    @cache
    def inventor(length: int) -> Inventor:
        return Inventor(game.words, goal.max_grid or _box(game, across, length), goal.word_lengths, chance)

    firsts = [word for word in to_cover if len(word) in inventor(longest).lengths and word.isalpha()]
    while True:
        dice = chance.choices(sizes, (3, 7, 9, 1))[0]
        first = min(chance.choices(firsts, k=4), key=offered.__getitem__) if firsts else ""
        if (
            not firsts and longest > USUAL_LONGEST
        ):  # long words seldom make sound cards, so each length gets its turn
            first = inventor(longest).any_word()
        yield inventor(len(first) or longest).invent(dice, first)


def _box(game: DiceT, across: int, longest: int) -> Box:
    """No larger than the source's cards, since its layout is known to suit those; but room for the words.

    A taller grid has smaller spaces, which leaves room for more of them across.
    """
    grids = [grid.trimmed() for _, grid in game.crosswords]
    columns = max(3, across, max((len(grid.rows[0]) for grid in grids), default=5))
    rows = max(3, across, max((len(grid.rows) for grid in grids), default=5))
    return (columns, rows) if longest <= max(columns, rows) else (max(columns, longest * 3 // 5), longest)
