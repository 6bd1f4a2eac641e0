"""What one face may cost. Each limit is counted, not timed, so that a game passes or fails on any machine."""

from contextvars import ContextVar

from deckwright.core import limits
from deckwright.core.errors import Mistake

Cost = tuple[int, int, int, int]


class Meter:
    __slots__ = ("characters", "done", "reused", "shapes", "steps")

    def __init__(self) -> None:
        self.steps = self.done = self.shapes = self.characters = 0
        self.reused = 0  # of the work, what another face had done already

    def loop(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.LOOP_STEPS:
            raise Mistake("limit", f"loops take over {limits.LOOP_STEPS:,} steps on one face", "Loop less.")

    def work(self, units: int) -> None:
        self.done += units
        if self.done > limits.FACE_WORK:
            remedy = "Repeat less, or use shorter templates and smaller values."
            raise Mistake("limit", "the layout does too much work for one face", remedy)

    def draw(self, shapes: int) -> None:
        self.shapes += shapes
        if self.shapes > limits.SHAPES:
            raise Mistake("limit", f"one face has over {limits.SHAPES:,} shapes", "Draw fewer.")

    def since(self, before: Cost = (0, 0, 0, 0)) -> Cost:
        return (
            self.steps - before[0],
            self.done - before[1],
            self.shapes - before[2],
            self.characters - before[3],
        )

    def afford(self, cost: Cost) -> bool:
        """Spend what something cost on another face, unless that would pass a limit on this one."""
        steps, done, shapes, characters = self.since((-cost[0], -cost[1], -cost[2], -cost[3]))
        if (
            steps > limits.LOOP_STEPS
            or done > limits.FACE_WORK
            or shapes > limits.SHAPES
            or characters > limits.FACE_TEXT
        ):
            return False
        self.steps, self.done, self.shapes, self.characters = steps, done, shapes, characters
        self.reused += cost[1]
        return True


METER: ContextVar[Meter] = ContextVar("meter")
