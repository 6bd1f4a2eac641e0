"""The one way to put a limit on work: a search's steps, a face's shapes, a game's pixels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from deckwright.core.errors import Mistake


class OutOfBudget(Exception):
    """The work ended unfinished. A search then has neither an answer nor a proof that there is none."""


@dataclass(slots=True)
class Budget:
    """How many more steps some work may take.

    Count steps and not seconds wherever you can, so that every machine gives the same answer.
    """

    steps: int
    parent: "Budget | None" = None  # which is charged too
    refusal: Callable[[], Exception] = OutOfBudget  # makes what `spend` raises

    def spend(self, steps: int) -> None:
        """Take the steps, and raise the refusal if there were too few left."""
        self.steps -= steps
        if self.parent:
            self.parent.steps -= steps
        if self.steps < 0:
            raise self.refusal()

    def earn(self, steps: int) -> None:
        """Allow more steps, for a limit that grows with each card or picture."""
        self.steps += steps

    def part(self, most: int) -> "Budget":
        """Return a smaller budget for work that pays before it starts. Refused steps cost nothing."""
        return _Prepaid(min(most, self.steps), self)

    def share(self, most: int, least: int) -> "Budget":
        """Return a budget for one question of many. It has `least` even if earlier ones spent the rest."""
        return Budget(max(least, min(most, self.steps // 3)), self)


def make_limit(most: int, message: str, remedy: str, kind: type[Mistake] = Mistake) -> Budget:
    """Return a budget that raises a `limit` mistake when it is overspent."""
    return Budget(most, refusal=partial(kind, "limit", message, remedy))


class _Prepaid(Budget):
    """A budget that refuses steps before taking them, so that it is never overdrawn."""

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise self.refusal()
        self.steps -= steps
        if self.parent:
            self.parent.spend(steps)
