"""The checks that a fix for another should leave no worse."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.checks.bounds import Bounds
from deckwright.checks.counting import amounts_worsen, broken_links
from deckwright.checks.fixes.fix import verified
from deckwright.checks.model import Amounts, Chance, Check, Draw, References
from deckwright.checks.piles import Counts, Pile
from deckwright.core.budget import Budget


@dataclass(frozen=True)
class Others:
    checks: Sequence[Check]
    budget: Budget  # for all of a game's fixes

    def broken_by(self, counts: Counts) -> list[str]:
        """The names of those that would be worse off, or no longer known to hold."""
        return [check.name for check in self.checks if not self._holds(check, counts)]

    def counted(self, pile: Pile) -> Iterator[tuple[Sequence[int], Bounds]]:
        """Each group of its entries whose copies are bounded."""
        for check in self.checks:
            if isinstance(check, Amounts) and check.pile is pile:
                for amount in (amount for amount in check.amounts if not amount.field):
                    yield from ((places, amount.bounds) for _, places in check.groups)

    def stakes(self, pile: Pile) -> Counter[int]:
        """By entry, how many of them tell it from others."""
        stakes = Counter[int]()
        for check in self.checks:
            if isinstance(check, References):
                stakes.update({at for link in check.links for target, at in link.targets if target is pile})
            elif isinstance(check, Amounts) and check.pile is pile and "where" in check.typed:
                stakes.update({place for _, places in check.groups for place in places})
            elif isinstance(check, Chance) and check.pile is pile and check.bounds:
                stakes.update({place for want in check.wants for place, adds in enumerate(want.adds) if adds})
        return stakes

    def _holds(self, check: Check, counts: Counts) -> bool:
        if not counts.keys() & {check.pile, *(check.to if isinstance(check, References) else ())}:
            return True
        self.budget.spend(len(check.pile.entries))
        if isinstance(check, Amounts):
            return not amounts_worsen(check, counts)
        if isinstance(check, References):
            return {*map(id, broken_links(check, counts))} <= {*map(id, broken_links(check, {}))}
        assert isinstance(check, Chance)
        if isinstance(check, Draw) and sum(counts[check.pile][place] for place in check.among) < check.size:
            return False
        return not check.bounds or bool(verified(check, counts, self.budget))
