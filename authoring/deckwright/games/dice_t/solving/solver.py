"""Exact answers for one card, and for one hand on one roll.

A card is solvable if the dice can be matched to one of its needs. On one roll, a card's *options* are the bit
set of the needs that the roll meets. To share the roll among a hand, the options of one card are tried in
turn, and each die that is taken narrows those of the other cards with one AND.

That soon finds a way if there are many. But to show that there is none it tries every combination, which is
too slow past three cards; so then `_RollParts` works through the parts of the roll instead.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod
from weakref import WeakKeyDictionary

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.search import LetterDice, find_fills
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import EASY, OFFENSIVE, RAREST

_CARD_ROWS = 4_000_000  # partial fills, for one card
_GAME_ROWS = 250_000_000  # for a whole game, which bounds its time
_GAME_NEEDS = 16_000_000  # held for a whole game, which bounds its memory
_FEWEST_ROWS = 20_000  # that a card still gets after either is spent
_EASY_STEPS = 2_000
_FEWEST_STEPS_IN_TURN = 600
_BITS_A_STEP = 60_000

_CardOptions = tuple[Needs, int]


class GridSolver:
    """Answers questions about single grids, and keeps the needs of each that it has been asked about."""

    def __init__(self, words: WordIndex, faces: Sequence[str], caps: Array | None = None) -> None:
        self.words = words
        self.dice = LetterDice(faces, words)
        self.literal_dice = LetterDice(faces, words, literally=True)
        self.caps = self.dice.caps if caps is None else caps
        self._needs: dict[Grid, Needs | None] = {}
        self._needs_held = self._rows_made = 0

    def needs(self, grid: Grid) -> Needs | None:
        """Return the grid's needs, or None if it is too open to list."""
        if grid not in self._needs:
            has_room = self._needs_held < _GAME_NEEDS and self._rows_made < _GAME_ROWS
            most = _CARD_ROWS if has_room else _FEWEST_ROWS
            needs = self._needs[grid] = list_needs(grid, self.words, self.caps, most)
            self._needs_held += len(needs or ())
            self._rows_made += most if needs is None else needs.rows
        return self._needs[grid]

    def find_fill(self, grid: Grid, budget: Budget, rarity: int = OFFENSIVE) -> str | None:
        """Return a fill that the dice can show, in words no rarer than asked. None proves there is none."""
        needs = self.needs(grid) if grid.dice <= self.dice.count else None
        if needs is None:
            fills = find_fills([grid], self.dice, budget, rarity)
            return fills[0] if fills else None
        for need in range(needs.count_up_to(rarity)):
            budget.spend(1)
            if self.dice.can_show(needs.letters[:, need].tolist()):
                return needs.make_fill(need)
        return None


_solvers: WeakKeyDictionary[DiceT, GridSolver] = WeakKeyDictionary()


def get_solver(game: DiceT) -> GridSolver:
    """Return the game's one solver, so that each card's needs are listed once."""
    if game not in _solvers:
        _solvers[game] = GridSolver(game.words, game.dice)
    return _solvers[game]


class RollSolver:
    """Answers questions about one roll, in words no rarer than `rarity`."""

    def __init__(self, solver: GridSolver, letters: str, rarity: int = OFFENSIVE) -> None:
        self.solver, self.letters, self.rarity = solver, letters, rarity
        self.counts = [0] * len(solver.words.faces)
        for letter in letters:
            self.counts[solver.words.number[letter]] += 1
        self.wilds = self.counts.pop()
        self._met: dict[Needs, int] = {}

    def find_options(self, needs: Needs) -> int:
        """Return the bit set of the needs that this roll meets."""
        if needs not in self._met:
            self._met[needs] = needs.find_met(self.counts, self.wilds)
        met = self._met[needs]
        return needs.drop_rarer(met, self.rarity) if self.rarity < OFFENSIVE else met

    def limit_rarity(self, rarity: int) -> "RollSolver":
        """Return the same roll for fewer words, without working out again which needs it meets."""
        roll = RollSolver(self.solver, self.letters, rarity)
        roll._met = self._met
        return roll

    def fill_all(self, grids: Sequence[Grid], budget: Budget) -> list[str] | None:
        """Return a fill for every grid at once, or None if there is none."""
        if sum(grid.dice for grid in grids) > len(self.letters):
            return None
        listed = [needs for needs in map(self.solver.needs, grids) if needs is not None]
        cards = [(needs, self.find_options(needs)) for needs in listed]
        if not all(options for _, options in cards):
            return None
        if len(listed) < len(grids):
            return find_fills(grids, LetterDice(self.letters, self.solver.words), budget, self.rarity)
        order = sorted(range(len(cards)), key=lambda card: cards[card][1].bit_count())
        found = self._share([cards[card] for card in order], budget) if cards else []
        if found is None:
            return None
        return [listed[card].make_fill(need) for card, need in sorted(zip(order, found, strict=True))]

    def fill_best(self, cards: Sequence[Card], budget: Budget) -> dict[int, str]:
        """Return the fills that score most, by the cards' places in the hand."""
        grids = {n: card.grid for n, card in enumerate(cards) if card.grid and self._might_fill(card.grid)}
        choices: list[tuple[int, tuple[int, ...]]] = [(0, ())]  # every subset of them, with its points
        for place in grids:
            choices += [(points + cards[place].points, (*places, place)) for points, places in choices]
        for _, places in sorted(choices[1:], reverse=True):
            if fills := self.fill_all([grids[place] for place in places], budget):
                return dict(zip(places, fills, strict=True))
        return {}

    def _might_fill(self, grid: Grid) -> bool:
        if grid.dice > len(self.letters):
            return False
        needs = self.solver.needs(grid)
        return needs is None or bool(self.find_options(needs))

    def _share(self, cards: list[_CardOptions], budget: Budget) -> list[int] | None:
        """Return the first choice of a need for each card that the roll meets all together."""
        counts, wilds = self.counts, self.wilds
        if len(cards) <= (2 if wilds else 3):
            return _share_in_turn(counts, wilds, cards, budget)
        # About as long as the other way would take, so that at worst both take twice as long as the better.
        cost = 1 + prod(count + 1 for count in (*counts, wilds)) // _BITS_A_STEP
        steps = max(_FEWEST_STEPS_IN_TURN, cost * sum(options.bit_count() for _, options in cards))
        with suppress(OutOfBudget):
            return _share_in_turn(counts, wilds, cards, Budget(min(steps, budget.steps), budget))
        return _RollParts(counts, wilds, budget).share(cards)


def find_best_play(solver: GridSolver, cards: Sequence[Card], letters: str, budget: Budget) -> dict[int, str]:
    """Return the fills that score most: in a child's words if possible, and offensive only if unavoidable."""
    roll, lexicon = RollSolver(solver, letters), solver.words.lexicon
    best = roll.fill_best(cards, budget)
    grids = [grid for place in best if (grid := cards[place].grid)]
    words = {word for own in map(solver.words.read, grids, best.values()) for word in own}
    if not words <= lexicon.easy:
        with suppress(OutOfBudget):
            if easy := roll.limit_rarity(EASY).fill_all(grids, Budget(_EASY_STEPS)):
                return dict(zip(best, easy, strict=True))
    if not lexicon.offensive.isdisjoint(words):
        clean = roll.limit_rarity(RAREST).fill_best(cards, budget)
        if sum(cards[place].points for place in clean) == sum(cards[place].points for place in best):
            return clean
    return best


def _share_in_turn(
    left: list[int], wilds: int, cards: list[_CardOptions], budget: Budget
) -> list[int] | None:
    """Try each option of the first card, and share the letters that it leaves among the others."""
    (needs, options), *others = cards
    size, total = needs.grid.dice, len(needs)
    cost = 1 + total // 20_000
    while top := options.bit_length():
        need = total - top
        if not others:
            return [need]
        budget.spend(cost)
        options ^= 1 << (top - 1)
        letters = needs.flat_letters[need * size : (need + 1) * size]
        after, spare_wilds = left.copy(), wilds
        for letter in letters:
            after[letter] -= 1
        if wilds:  # they make up only what is lacking: one that is kept serves all that a letter would
            spare_wilds += sum(count for count in after if count < 0)
            after = [max(0, count) for count in after]
            budget.spend(len(others) * (2 + wilds) * cost)
        narrowed = []
        for other, remaining in others:
            if wilds:
                remaining &= other.find_met(after, spare_wilds)
            else:
                for letter in letters:
                    remaining &= other.within[letter][after[letter]]
            if not remaining:
                break
            narrowed.append((other, remaining))
        else:
            if found := _share_in_turn(after, spare_wilds, narrowed, budget):
                return [need, *found]
    return None


class _RollParts:
    """Shares a roll by dynamic programming over its *parts*: every multiset of the faces that it shows.

    A part's number has a digit for each face, the wild last, which is how many of that face it has. A set of
    parts is a bit set, so one shift adds a face to all of them at once.
    """

    def __init__(self, counts: list[int], wilds: int, budget: Budget) -> None:
        self.counts, self.wilds, self.budget = [*counts, wilds], wilds, budget
        self.total = prod(count + 1 for count in self.counts)
        self.cost = 1 + self.total // _BITS_A_STEP  # of one operation on a set
        budget.spend(self.cost * 4 * len(self.counts))
        self.strides: list[int] = []  # by face, what one more of it adds to a part's number
        self.having: list[int] = []  # by face, the parts that have one
        self.everything = (1 << self.total) - 1
        stride = 1
        for count in self.counts:
            parts, period = ((1 << stride * count) - 1) << stride, stride * (count + 1)
            while parts and period < self.total:
                parts, period = parts | parts << period, 2 * period
            self.strides.append(stride)
            self.having.append(parts & self.everything)
            stride *= count + 1

    def share(self, cards: list[_CardOptions]) -> list[int] | None:
        """Give each card in turn its first need that leaves enough for the cards after it."""
        enough = [self.everything]  # the parts that fill no cards, the last, the last two, and so on
        for card in reversed(cards[1:]):
            enough.append(self._add_card(card, enough[-1]))
            if not enough[-1]:
                return None
        left, found = self.total - 1, []
        for card in cards:
            parts = enough.pop().to_bytes(self.total // 8 + 1, "little")
            for need, letters in self._unpack(card):
                if (rest := self._subtract(left, letters)) is not None and parts[rest >> 3] >> (rest & 7) & 1:
                    left = rest
                    found.append(need)
                    break
            else:
                return None
        return found

    def _add_card(self, card: _CardOptions, enough: int) -> int:
        """Return the parts that meet one of the card's needs, and leave one of those that are `enough`."""
        found, known = 0, {b"": enough}  # by a need's first letters, which the next in order often shares
        for letters in sorted(letters for _, letters in self._unpack(card)):
            shared = max(length for length in range(len(letters)) if letters[:length] in known)
            known = {letters[:length]: known[letters[:length]] for length in range(shared + 1)}
            self.budget.spend(self.cost * (len(letters) - shared) * (2 if self.wilds else 1))
            parts = known[letters[:shared]]
            for length, letter in enumerate(letters[shared:], shared + 1):
                by_wild = (parts << self.strides[-1]) & self.having[-1] if self.wilds else 0
                parts = ((parts << self.strides[letter]) & self.having[letter]) | by_wild
                known[letters[:length]] = parts
            found |= parts
        return found

    def _subtract(self, part: int, letters: bytes) -> int | None:
        """Take the letters out of a part, with a wild face for each that it lacks. None if it has too few."""
        for letter in letters:
            held = (face for face in (letter, -1) if part // self.strides[face] % (self.counts[face] + 1))
            if (face := next(held, None)) is None:
                return None
            part -= self.strides[face]
        return part

    def _unpack(self, card: _CardOptions) -> Iterator[tuple[int, bytes]]:
        """Yield the number and the letters of each of a card's options."""
        needs, options = card
        size, bits = needs.grid.dice, f"{options:0{len(needs)}b}"
        self.budget.spend(len(bits) // 2_000)
        need = -1
        while (need := bits.find("1", need + 1)) >= 0:
            self.budget.spend(1)
            yield need, needs.flat_letters[need * size : (need + 1) * size]
