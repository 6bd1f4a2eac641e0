"""Sharing one roll among the cards of a hand.

Trying needs in turn soon finds a way if there are many. To show that there is none it tries every
combination, which is too slow past three cards; so then the parts of the roll are worked through instead.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import prod

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.solving.needs import Needs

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
