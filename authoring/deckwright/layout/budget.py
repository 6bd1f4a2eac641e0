"""What one face, and one deck, may cost to draw."""

from contextvars import ContextVar

from deckwright.core import limits
from deckwright.core.budget import Budget, make_limit
from deckwright.core.pieces import Deck
from deckwright.core.wording import quoted

Cost = list[int]  # steps of each of a face's budgets, in order


class FaceBudget:
    """The limits on one face. Spending past any of them raises a Mistake."""

    def __init__(self) -> None:
        steps, shapes = limits.LOOP_STEPS, limits.SHAPES
        do_less = "Repeat less, or use shorter templates and smaller values."
        self.loops = make_limit(steps, f"loops take over {steps:,} steps on one face", "Loop less.")
        self.work = make_limit(limits.FACE_WORK, "the layout does too much work for one face", do_less)
        self.shapes = make_limit(shapes, f"one face has over {shapes:,} shapes", "Draw fewer.")
        self.text = make_limit(limits.FACE_TEXT, "there is far more text than a face can hold", "Shorten it.")
        self._budgets = self.loops, self.work, self.shapes, self.text
        self.reused_work = 0  # which another face had done already

    def count_left(self) -> Cost:
        """Return the steps that each budget has left."""
        return [budget.steps for budget in self._budgets]

    def count_spent(self, left_before: Cost) -> Cost:
        """Return what has been spent since `count_left` gave `left_before`."""
        return [left - budget.steps for left, budget in zip(left_before, self._budgets, strict=True)]

    def try_to_reuse(self, cost: Cost) -> bool:
        """Spend what a shape cost on another face, unless that would pass a limit on this one."""
        if any(steps > budget.steps for steps, budget in zip(cost, self._budgets, strict=True)):
            return False
        for steps, budget in zip(cost, self._budgets, strict=True):
            budget.spend(steps)
        self.reused_work += cost[1]
        return True


class DeckBudget:
    """The limits on a deck. Each face earns its share of them, so a deck that would pass one stops early."""

    def __init__(self, deck: Deck) -> None:
        self._faces = 2 * len(deck.pieces)
        self._most_work = limits.DECK_WORK + limits.DECK_WORK_A_PIECE * len(deck.pieces)

        def allow(head_start: int, most: int, what: str) -> Budget:
            message = f"at this rate {quoted(deck.name)} would take over {most:,} {what} to draw"
            return make_limit(head_start, message, "Draw fewer, or split the deck.")

        self._shapes = allow(2 * limits.SHAPES, limits.DECK_SHAPES, "shapes")
        self._work = allow(2 * limits.FACE_WORK, self._most_work, "simple operations")

    def add_face(self, drawn_with: FaceBudget | None) -> None:
        """Count one more face. One that is the same as an earlier face has no budget, and costs nothing."""
        self._shapes.earn(limits.DECK_SHAPES // self._faces)
        self._work.earn(self._most_work // self._faces)
        if drawn_with:
            self._shapes.spend(limits.SHAPES - drawn_with.shapes.steps)
            self._work.spend(limits.FACE_WORK - drawn_with.work.steps - drawn_with.reused_work)


# That of the face being drawn. Template filters have no other way to reach it.
FACE_BUDGET: ContextVar[FaceBudget] = ContextVar("face_budget")
