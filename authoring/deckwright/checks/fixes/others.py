"""The checks that pass, which a fix for another should leave passing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.checks.bounds import Bounds
from deckwright.checks.counting import amounts_hold, broken_links
from deckwright.checks.fixes.fix import verified
from deckwright.checks.model import Amounts, Chance, Check, Draw, References
from deckwright.checks.piles import Counts, Pile
from deckwright.core.budget import Budget


@dataclass(frozen=True)
class Others:
    passing: Sequence[Check]
    budget: Budget

    def broken_by(self, counts: Counts) -> list[str]:
        """The names of those that would no longer be known to hold."""
        return [check.name for check in self.passing if not self._holds(check, counts)]

    def counted(self, pile: Pile) -> Iterator[tuple[Sequence[int], Bounds]]:
        """Each group of its entries whose copies are bounded."""
        for check in self.passing:
            if isinstance(check, Amounts) and check.pile is pile:
                for amount in (amount for amount in check.amounts if not amount.field):
                    yield from ((places, amount.bounds) for _, places in check.groups)

    def _holds(self, check: Check, counts: Counts) -> bool:
        if not counts.keys() & {check.pile, *(check.to if isinstance(check, References) else ())}:
            return True
        self.budget.spend(len(check.pile.entries))
        if isinstance(check, Amounts):
            return amounts_hold(check, counts)
        if isinstance(check, References):
            return not broken_links(check, counts)
        assert isinstance(check, Chance)
        if isinstance(check, Draw) and sum(counts[check.pile][place] for place in check.among) < check.size:
            return False
        return not check.bounds or bool(verified(check, counts, self.budget))
