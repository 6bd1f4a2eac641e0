"""What a set of rules declares, and what it is given. `deckwright.plugin` makes these public."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from deckwright.core.charts import Chart
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Order, Piece
from deckwright.core.tasks import Progress
from deckwright.rules.playing import Bots, Engine

if TYPE_CHECKING:  # so that the command line starts without `words`
    from deckwright.words.lexicon import WordFile

M = TypeVar("M")  # a game's model: whatever its rules build from its files
Record = dict[str, Any]  # plain data, such as JSON or a piece's fields
PrintedFields = Mapping[str, frozenset[str]]  # a game's own layouts, each with the fields that it may print
Options = Mapping[str, Any]  # each declared option's value; its default where it wasn't given

FRESH_SEED_OFFSET = 1 << 40  # added to a seed, for samples that no search has used


@dataclass(frozen=True)
class Content:
    """A game's files as data. What broke its schema is left out, and its file or setting is `damaged`."""

    settings: Map
    entries: Mapping[str, Seq]  # by the names that the rules give their files
    defaults: Mapping[str, Any]
    damaged: frozenset[str]
    printed: PrintedFields = field(default_factory=dict)
    word_files: Mapping[str, "WordFile"] = field(default_factory=dict)  # by their keys under `words`
    _: KW_ONLY
    read_shipped: Callable[[Path], Any]  # reads a YAML file that comes with the rules, which know no format

    def setting(self, key: str) -> Any:
        """Return a setting as typed, or its default in the rules' schema, or None. A section merges both."""
        default = self.defaults.get(key)
        if isinstance(default, dict):
            return default | self.settings.section(key)
        return self.settings.get(key, default)


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What `check` works out about a valid game."""

    data: Record = field(default_factory=dict)  # the public JSON
    findings: Sequence[Finding] = ()  # the weightiest first
    summary: str = ""
    captions: Mapping[Location, Sequence[str]] = field(default_factory=dict)  # by each piece's place
    examples: Mapping[Location, Sequence[str]] = field(default_factory=dict)  # lines, for a fixed-width font
    charts: Sequence[Chart] = ()
    terms: Mapping[str, str] = field(default_factory=dict)  # the words of captions, and what each means
    proved: bool = True  # False where it has neither a proof nor an error for something


@dataclass(frozen=True)
class Advice:
    """Something worth changing, for the report; unlike a finding, it fails nothing."""

    title: str
    evidence: str
    remedy: str
    _: KW_ONLY
    deck: str = ""
    ids: Sequence[str] = ()  # of the pieces there that it is about
    is_cause: bool = False  # it may explain the findings, so it goes before them


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A value in an analysis that `diff` watches."""

    share: bool = True  # shown as a percentage
    change: float = 0.01  # a number that moves by less is within its sampling error
    when_new: bool = True  # whether to list it for an entry that was added


@dataclass(frozen=True)
class Analyser(Generic[M]):
    """How the rules prove and measure a game, for `check`, `report` and `diff`."""

    analyse: Callable[[M, int, Progress], Analysis]  # with a seed
    figures: Mapping[str, Figure] = field(default_factory=dict)  # by their keys, at any depth of the data
    _: KW_ONLY
    # From an analysis's data, and a simulation's if there is one.
    advise: Callable[[M, Record, Record | None], Iterable[Advice]] | None = None


@dataclass(frozen=True)
class Solution:
    """The answer to one question."""

    data: Record
    # For a fixed-width font. Drawing may take as long as solving, so it waits to be asked.
    draw: Callable[[], str]


@dataclass(frozen=True)
class Blank:
    """Something that a person fills in, in the preview's Try it: a text, or else a grid."""

    label: str
    rows: Sequence[Sequence[str]] = ()  # of spaces: _ and ? are to fill, . is nothing, and any other is given


@dataclass(frozen=True)
class Ruling:
    """Whether the rules accept a person's answer, and sentences that say why."""

    stands: bool
    reasons: Sequence[str]


@dataclass(frozen=True)
class Solver(Generic[M]):
    """How the rules answer a question, for `solve`, and with `deal`, for the preview's Try it."""

    solve: Callable[[M, Options], Solution]
    options: Sequence[Option]
    _: KW_ONLY
    asks: str = "a position"  # what the needed options are together, for messages
    deal: Callable[[M, int], Mapping[str, str]] | None = None  # a random question, from a seed
    # With both, a person can answer first. `judge` gets a text for each blank, and a grid as one is typed.
    blanks: Callable[[M, Options], Sequence[Blank]] | None = None
    judge: Callable[[M, Options, Sequence[str]], Ruling] | None = None


@dataclass(frozen=True)
class Redesign:
    """New entries for some files, with what changed on samples that the search didn't see."""

    entries: Mapping[str, Sequence[Record]]
    before: dict[str, float]
    after: dict[str, float]
    notes: Sequence[str] = ()
    met: bool = True  # whether the goal was reached


@dataclass(frozen=True)
class Designer(Generic[M]):
    """How the rules search for new or better entries, for `generate` or `tune`."""

    design: Callable[[M, Options, int, Progress], Redesign]  # with a seed
    options: Sequence[Option] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules(Generic[M]):
    """All that a set of rules declares. An entry point in the group `deckwright.rules` names one."""

    title: str
    home: Path  # may hold schemas/, layouts/, look.yaml and codes.yaml
    files: Mapping[str, str] | Callable[[Map], Mapping[str, str]]  # each file's name, and its schema's
    build: Callable[[Content, list[Finding]], M]
    decks: Callable[[M], Iterable[Deck]]
    starters: Mapping[str, Path] = field(default_factory=dict)  # games, by their names for `new --from`
    handouts: Mapping[str, Callable[[M, Order], Iterable[Piece]]] = field(default_factory=dict)  # by kind
    analyser: Analyser[M] | None = None
    solver: Solver[M] | None = None
    engine: Engine[M] | None = None
    generator: Designer[M] | None = None
    tuner: Designer[M] | None = None

    @property
    def bots(self) -> Bots[M] | None:
        """The engine's bots, if there are any."""
        return self.engine.bots if self.engine else None

    def list_files(self, settings: Map) -> Mapping[str, str]:
        """Return the names of the files that a game with these settings has, each with its schema's."""
        return self.files(settings) if callable(self.files) else self.files


InstalledRules = dict[str, Rules[Any]]  # by the name that game.yaml gives them
