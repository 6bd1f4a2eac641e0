"""Exact answers for one card, and for one hand and roll."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod
from weakref import WeakKeyDictionary

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.needs import MOST_ROWS, Needs, list_needs
from deckwright.games.dice_t.solving.search import Dice, find_fills
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import EASY, OFFENSIVE, RAREST

# --- Sharing one roll among the cards of a hand.
# --- Trying needs in turn soon finds a way if there are many. To show that there is none it tries every
# --- combination, which is too slow past three cards; so then the parts of the roll are worked through instead.

Options = tuple[Needs, int]  # a card's needs, and the bit set of those that fit on their own

_FIRST_TRY = 600  # steps, at least
_BITS_A_STEP = 60_000


def share(counts: list[int], wilds: int, cards: list[Options], budget: Budget) -> list[int] | None:
    """The first need for each card with which all come out of so many of each letter, and of wild faces."""
    if len(cards) + bool(wilds) <= 3:
        return _in_turn(counts, wilds, cards, budget)
    # About as long as the other way would take, so that at worst both take twice as long as the better.
    cost = 1 + prod(count + 1 for count in (*counts, wilds)) // _BITS_A_STEP
    steps = max(_FIRST_TRY, cost * sum(options.bit_count() for _, options in cards))
    with suppress(OutOfBudget):
        return _in_turn(counts, wilds, cards, Budget(min(steps, budget.steps), budget))
    return _Parts(counts, wilds, budget).share(cards)


def _in_turn(left: list[int], wilds: int, cards: list[Options], budget: Budget) -> list[int] | None:
    (needs, options), *others = cards
    size, total = needs.grid.dice, len(needs)
    while top := options.bit_length():
        need = total - top
        if not others:
            return [need]
        budget.spend(1 + total // 20_000)
        options ^= 1 << (top - 1)
        letters, after, narrowed = needs.spelled[need * size : (need + 1) * size], left.copy(), []
        for letter in letters:
            after[letter] -= 1
        spare = wilds
        if wilds:  # they make up only what is lacking: one that is kept serves all that a letter would
            spare, after = wilds + sum(count for count in after if count < 0), [max(0, n) for n in after]
            budget.spend(len(others) * (2 + wilds) * (1 + total // 20_000))
        for other, still in others:
            if wilds:
                still &= other.met_by(after, spare)
            else:
                for letter in letters:
                    still &= other.within[letter][after[letter]]
            if not still:
                break
            narrowed.append((other, still))
        else:
            if found := _in_turn(after, spare, narrowed, budget):
                return [need, *found]
    return None


class _Parts:
    """Every part of a roll, numbered by how many of each face it has. A set of parts is a bit set."""

    def __init__(self, counts: list[int], wilds: int, budget: Budget) -> None:
        self.counts, self.budget = [*counts, wilds], budget
        self.total = prod(count + 1 for count in self.counts)
        self.cost = 1 + self.total // _BITS_A_STEP  # of one operation on a set
        budget.spend(self.cost * 4 * len(self.counts))
        self.steps: list[int] = []  # by face, what one more of it adds to a part's number
        self.having: list[int] = []  # and the parts that have one
        step, every = 1, (1 << self.total) - 1
        for count in self.counts:
            parts, length = ((1 << step * count) - 1) << step, step * (count + 1)
            while parts and length < self.total:
                parts, length = parts | parts << length, 2 * length
            self.steps.append(step)
            self.having.append(parts & every)
            step *= count + 1

    def share(self, cards: list[Options]) -> list[int] | None:
        enough = [(1 << self.total) - 1]  # the parts that fill no cards, the last, the last two, and so on
        for card in reversed(cards[1:]):
            enough.append(self._also_filling(card, enough[-1]))
            if not enough[-1]:
                return None
        left, found = self.total - 1, []
        for card in cards:
            parts = enough.pop().to_bytes(self.total // 8 + 1, "little")
            for need, letters in self._needs(card):
                if (rest := self._without(left, letters)) >= 0 and parts[rest >> 3] >> (rest & 7) & 1:
                    left = rest
                    found.append(need)
                    break
            else:
                return None
        return found

    def _also_filling(self, card: Options, enough: int) -> int:
        """The parts that meet one of the card's needs, and leave one of those that are `enough`."""
        found, known = 0, {b"": enough}  # by a need's first letters, which the next in order often shares
        for letters in sorted(letters for _, letters in self._needs(card)):
            shared = max(length for length in range(len(letters)) if letters[:length] in known)
            known = {letters[:length]: known[letters[:length]] for length in range(shared + 1)}
            self.budget.spend(self.cost * (len(letters) - shared) * (1 + bool(self.counts[-1])))
            parts = known[letters[:shared]]
            for length, letter in enumerate(letters[shared:], shared + 1):
                by_wild = (parts << self.steps[-1]) & self.having[-1] if self.counts[-1] else 0
                parts = ((parts << self.steps[letter]) & self.having[letter]) | by_wild
                known[letters[:length]] = parts
            found |= parts
        return found

    def _without(self, part: int, letters: bytes) -> int:
        """-1 if it lacks them."""
        for letter in letters:
            faces = (face for face in (letter, -1) if part // self.steps[face] % (self.counts[face] + 1))
            if (face := next(faces, None)) is None:
                return -1
            part -= self.steps[face]
        return part

    def _needs(self, card: Options) -> Iterator[tuple[int, bytes]]:
        needs, options = card
        size, bits = needs.grid.dice, f"{options:0{len(needs)}b}"
        self.budget.spend(len(bits) // 2_000)
        need = bits.find("1")
        while need >= 0:
            self.budget.spend(1)
            yield need, needs.spelled[need * size : (need + 1) * size]
            need = bits.find("1", need + 1)


# --- Exact answers for one card, and for one hand and roll.

_MOST_KEPT = 16_000_000  # needs held for a whole game, which bounds its memory
_ALL_ROWS = 250_000_000  # partial fills for a whole game, which bounds its time
_ALWAYS_ROWS = 20_000
_EASY_STEPS = 2_000


class GridSolver:
    """Words and dice, with the needs of each grid that has been asked about."""

    def __init__(self, words: WordIndex, faces: Sequence[str], caps: Array | None = None) -> None:
        self.words = words
        self.dice = Dice(faces, words)
        self.literal = Dice(faces, words, literally=True)
        self.caps = self.dice.caps if caps is None else caps
        self._needs: dict[Grid, Needs | None] = {}
        self._kept = self._rows = 0

    def needs(self, grid: Grid) -> Needs | None:
        """None for a grid too open to list."""
        if grid not in self._needs:
            most = MOST_ROWS if self._kept < _MOST_KEPT and self._rows < _ALL_ROWS else _ALWAYS_ROWS
            needs = self._needs[grid] = list_needs(grid, self.words, self.caps, most)
            self._kept += 0 if needs is None else len(needs)
            self._rows += most if needs is None else needs.rows
        return self._needs[grid]

    def example(self, grid: Grid, budget: Budget, rarity: int = OFFENSIVE) -> str | None:
        """A fill that the dice can show, in words no rarer than asked. None proves that there is none."""
        needs = self.needs(grid) if grid.dice <= self.dice.count else None
        if needs is None:
            fills = find_fills([grid], self.words, self.dice, budget, rarity)
            return fills[0] if fills else None
        for need in range(needs.up_to(rarity)):
            budget.spend(1)
            if self.dice.can_show(needs.letters[:, need].tolist()):
                return needs.fill(need)
        return None

    def rarity(self, grid: Grid, fill: str) -> int:
        return max(map(self.words.lexicon.rarity, self.words.read(grid, fill)))


_solvers: WeakKeyDictionary[DiceT, GridSolver] = WeakKeyDictionary()


def solver_of(game: DiceT) -> GridSolver:
    if game not in _solvers:
        _solvers[game] = GridSolver(game.words, game.dice)
    return _solvers[game]


class Roll:
    """Letters that show. A card's options are a bit set over its needs, which taking dice narrows."""

    def __init__(self, solver: GridSolver, letters: str, rarity: int = OFFENSIVE) -> None:
        self.solver, self.letters, self.rarity = solver, letters, rarity
        self.counts = [0] * len(solver.words.faces)
        for letter in letters:
            self.counts[solver.words.number[letter]] += 1
        self.wilds = self.counts.pop()
        self._options: dict[Needs, int] = {}

    def options(self, needs: Needs) -> int:
        """The needs that this roll meets."""
        if needs not in self._options:
            options = needs.met_by(self.counts, self.wilds)
            self._options[needs] = (
                needs.no_rarer(options, self.rarity) if self.rarity < OFFENSIVE else options
            )
        return self._options[needs]

    def within(self, rarity: int) -> "Roll":
        """The same roll for fewer words, without working out its options again."""
        roll = Roll(self.solver, self.letters, rarity)
        roll._options = {needs: needs.no_rarer(options, rarity) for needs, options in self._options.items()}
        return roll

    def fills(self, grids: Sequence[Grid], budget: Budget) -> list[str] | None:
        """A fill for every grid at once, or None if there is none."""
        if sum(grid.dice for grid in grids) > len(self.letters):
            return None
        cards = [
            (needs, self.options(needs)) for grid in grids if (needs := self.solver.needs(grid)) is not None
        ]
        if not all(options for _, options in cards):
            return None
        if len(cards) < len(grids):
            words = self.solver.words
            return find_fills(grids, words, Dice(self.letters, words), budget, self.rarity)
        order = sorted(range(len(cards)), key=lambda card: cards[card][1].bit_count())
        found = share(self.counts, self.wilds, [cards[card] for card in order], budget) if cards else []
        if found is None:
            return None
        return [cards[card][0].fill(need) for card, need in sorted(zip(order, found, strict=True))]

    def best(self, cards: Sequence[Card], budget: Budget) -> dict[int, str]:
        """The fills that score most, by the cards' places in the hand."""
        grids = {
            place: card.grid for place, card in enumerate(cards) if card.grid and self._might_fill(card.grid)
        }
        choices: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        for place in grids:
            choices += [(points + cards[place].points, (*some, place)) for points, some in choices]
        for _, some in sorted(choices, reverse=True)[:-1]:
            if fills := self.fills([grids[place] for place in some], budget):
                return dict(zip(some, fills, strict=True))
        return {}

    def _might_fill(self, grid: Grid) -> bool:
        if grid.dice > len(self.letters):
            return False
        needs = self.solver.needs(grid)
        return needs is None or bool(self.options(needs))


def best_play(solver: GridSolver, cards: Sequence[Card], letters: str, budget: Budget) -> dict[int, str]:
    """As `Roll.best`: in a child's words if those fill the same cards, and with an offensive word only
    where no play as good avoids it.
    """
    roll = Roll(solver, letters)
    best = roll.best(cards, budget)
    grids = [grid for place in best if (grid := cards[place].grid)]
    lexicon, read = solver.words.lexicon, solver.words.read
    words = {word for grid, fill in zip(grids, best.values(), strict=True) for word in read(grid, fill)}
    with suppress(OutOfBudget):
        if not words <= lexicon.easy and (easy := roll.within(EASY).fills(grids, Budget(_EASY_STEPS))):
            return dict(zip(best, easy, strict=True))
    if not lexicon.offensive.isdisjoint(words):
        clean = roll.within(RAREST).best(cards, budget)
        if sum(cards[place].points for place in clean) == sum(cards[place].points for place in best):
            return clean
    return best
