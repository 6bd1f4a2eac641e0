"""How much work a search may do."""

from dataclasses import dataclass


class OutOfBudget(Exception):
    """The search ended with neither an answer nor a proof that there is none."""


@dataclass
class Budget:
    """Steps, not seconds, so that every machine gives the same answer."""

    steps: int
    parent: "Budget | None" = None

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.parent:
            self.parent.steps -= steps
        if self.steps < 0:
            raise OutOfBudget

    def part(self, most: int) -> "Budget":
        """For work that spends ahead: what it is refused is never done, so the whole isn't charged for it."""
        return _Part(min(most, self.steps), self)

    def share(self, most: int, least: int) -> "Budget":
        """A part for one question. Each gets `least`, even when earlier ones have spent the rest."""
        return Budget(max(least, min(most, self.steps // 3)), self)


class _Part(Budget):
    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise OutOfBudget
        self.steps -= steps
        if self.parent:
            self.parent.spend(steps)
