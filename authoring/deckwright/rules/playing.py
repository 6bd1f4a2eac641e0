"""What a set of rules declares so that its games can be played, by a program or by bots."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from deckwright.core.errors import UsageError
from deckwright.core.wording import did_you_mean, listed, quoted

M = TypeVar("M")  # a game's model


@dataclass(frozen=True, order=True)
class Skill:
    """How well a bot plays."""

    vocabulary: float  # the share of the game's words that it can think of
    speed: float  # 2 takes half the time of 1
    name: str


SKILLS = {
    skill.name: skill
    for skill in (Skill(0.35, 0.7, "novice"), Skill(0.6, 1.0, "regular"), Skill(0.9, 1.3, "expert"))
}


def read_skill(text: str) -> Skill:
    """Read a bot's name, or its vocabulary and speed as `0.7/1.2`."""
    name = text.strip().lower()
    if name in SKILLS:
        return SKILLS[name]
    with suppress(ValueError):
        vocabulary, speed = map(float, name.split("/"))
        if 0 <= vocabulary <= 1 and 0.01 <= speed <= 100:
            return Skill(vocabulary, speed, name)
    raise UsageError(
        f"{quoted(text)} is not a bot. {did_you_mean(name, SKILLS)}Use {listed(SKILLS, 'or')}, or "
        "vocabulary/speed such as 0.7/1.2, with vocabulary from 0 to 1."
    )


@dataclass(frozen=True)
class Setup:
    """The fewest and the most players that a game is for, and its usual number of rounds."""

    fewest: int
    most: int
    rounds: int

    def require(self, players: int, rounds: int | None) -> int:
        """Return the rounds to play. Raise UsageError for players or rounds that the game doesn't allow."""
        if not self.fewest <= players <= self.most:
            raise UsageError(f"This game is for {self.fewest} to {self.most} players, not {players}.")
        if rounds is not None and rounds < 1:
            raise UsageError("A game has at least one round.")
        return rounds or self.rounds


@runtime_checkable
class State(Protocol):
    """A moment in a game. It never changes: each of its moves returns the next state."""

    @property
    def phase(self) -> str:
        """What happens next; "over" at the end."""

    @property
    def round(self) -> int:
        """The round in play, counted from 1."""

    @property
    def rounds(self) -> int:
        """The number of rounds in the game."""

    @property
    def totals(self) -> Sequence[int]:
        """The scores by seat. The highest wins."""

    @property
    def history(self) -> Sequence[Any]:
        """Something for each finished round."""

    @property
    def winners(self) -> Sequence[int]:
        """The winning seats, counted from 0; none until the game is over."""


@dataclass(frozen=True)
class Measure:
    """Something that bots count, whose mean `simulate` estimates."""

    caption: str
    _: KW_ONLY
    share: bool = True
    chart: str = ""  # with this title, the entries that it is counted for are ranked in a chart
    note: str = ""  # what it means
    within: tuple[float | None, float | None] = (None, None)  # the least and the most that it can be


class Tally(Protocol):
    """Counts one value of a measure: for the whole game, or for one entry of a deck."""

    def __call__(self, measure: str, value: float, deck: str = "", entry: str = "", /) -> None:
        """Count the value."""


# Plays one game to its end: with the bots in their seats, and a seed.
PlayGame = Callable[[Sequence[Skill], int, Tally], State]


@dataclass(frozen=True)
class Bots(Generic[M]):
    """How bots play the rules' games, and what they count, for `simulate`."""

    prepare: Callable[[M, int], PlayGame]  # for games of that many rounds
    measures: Mapping[str, Measure] = field(default_factory=dict)
    _: KW_ONLY
    caveats: Callable[[M], Sequence[str]] | None = None  # sentences on what of this game they don't play


@dataclass(frozen=True)
class Engine(Generic[M]):
    """How a game under the rules begins, for `deckwright.start`."""

    setup: Callable[[M], Setup]
    start: Callable[[M, int, int, int], State]  # with the players, a seed and the rounds
    bots: Bots[M] | None = None
