"""How long work says where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps done and the steps in all. Raising from it stops the work."""


def quietly(task: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
