"""What a set of rules gives the rest of Deckwright, and what it is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from deckwright.core.charts import Chart
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.pieces import Deck
from deckwright.core.progress import Progress
from deckwright.rules.skill import Skill

G = TypeVar("G")
Record = dict[str, Any]
Outcome = dict[tuple[str, ...], tuple[float, float]]  # in one game, each measure's sum and count

FRESH = 1 << 40  # added to a seed, for samples that no search has used


@dataclass(frozen=True)
class Content:
    """A game's files as data. Entries that broke their schema are left out, and their decks are `damaged`."""

    settings: Map
    decks: Mapping[str, Seq]
    damaged: frozenset[str] = frozenset()
    word_file: tuple[str, str] | None = None  # its name and its text


@dataclass(frozen=True)
class Analysis:
    data: Record = field(default_factory=dict)  # the public JSON
    findings: tuple[Finding, ...] = ()
    summary: str = ""
    captions: Mapping[Location, tuple[str, ...]] = field(default_factory=dict)  # by each piece's place
    examples: Mapping[Location, list[str]] = field(default_factory=dict)
    charts: tuple[Chart, ...] = ()


@dataclass(frozen=True)
class Solution:
    data: Record
    draw: Callable[
        [], str
    ]  # for a fixed-width font; drawing takes as long as solving, so it waits to be asked


@dataclass(frozen=True)
class Redesign:
    """New records for some decks, with what changed on samples that the search didn't see."""

    decks: Mapping[str, list[Record]]
    before: dict[str, float]
    after: dict[str, float]
    notes: tuple[str, ...] = ()
    met: bool = True  # whether the goal was reached


@dataclass(frozen=True)
class TuneGoal:
    target: float | None = None
    points: bool = False
    all_letters: bool = True
    repeats: int = 3  # the most of one letter on a die
    budget: float = 30  # seconds on the benchmark machine, turned into steps so that a seed repeats
    pins: tuple[str, ...] = ()
    seed: int = 0


@dataclass(frozen=True)
class GenerateGoal:
    target: float | None = None
    count: int | None = None
    add: bool = False
    mix: tuple[float, float, float] | None = None  # easy, medium, hard
    max_grid: tuple[int, int] | None = None  # columns, rows
    word_lengths: tuple[int, int] = (2, 5)
    pins: tuple[str, ...] = ()
    seed: int = 0


@dataclass(frozen=True)
class Play(Generic[G]):
    """What can be done with a game that has rules. Such a game's model has a `setup`."""

    analyse: Callable[[G, int, Progress], Analysis]
    solve: Callable[[G, Mapping[str, str]], Solution]  # the options of `deckwright solve`
    deal: Callable[[G, int], dict[str, str]]  # a random question for `solve`
    start: Callable[[G, int, int, int | None], Any]  # players, seed, rounds
    bots: Callable[[G, int | None], Callable[[tuple[Skill, ...], int], Outcome]]  # plays games of some rounds
    measures: Mapping[str, tuple[str, bool]]  # the bots' measures: a caption, and whether it is a share
    tune: Callable[[G, TuneGoal, Progress], Redesign]
    generate: Callable[[G, GenerateGoal, Progress], Redesign] | None = None


@dataclass(frozen=True)
class Rules(Generic[G]):
    home: Path  # holds look.yaml, codes.yaml and layouts/
    settings: frozenset[str]  # keys of game.yaml that not every game reads
    files: Callable[[Map], Mapping[str, str]]  # each deck file's name, and its schema's
    build: Callable[[Content, list[Finding]], G]
    decks: Callable[[G], list[Deck]]
    play: Play[G] | None = None
