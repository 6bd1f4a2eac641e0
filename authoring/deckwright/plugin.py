"""The plugin interface: all that a package needs to give Deckwright a set of rules.

The names in `__all__` keep working in later releases; docs/plugins.md describes them.
"""

from deckwright.core.charts import Bar, Bars, Table
from deckwright.core.errors import IllegalMove, UsageError
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location, Map
from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Order, Piece
from deckwright.core.tasks import Progress
from deckwright.core.wording import quoted
from deckwright.rules.common import read_setup
from deckwright.rules.interface import (
    Advice,
    Analyser,
    Analysis,
    Blank,
    Content,
    Designer,
    Figure,
    Redesign,
    Rules,
    Ruling,
    Solution,
    Solver,
)
from deckwright.rules.playing import Bots, Engine, Measure, Setup, Skill, State, Tally

__all__ = [
    "Advice",
    "Analyser",
    "Analysis",
    "Bar",
    "Bars",
    "Blank",
    "Bots",
    "Content",
    "Deck",
    "Designer",
    "Engine",
    "Figure",
    "Finding",
    "IllegalMove",
    "Location",
    "Map",
    "Measure",
    "Option",
    "Order",
    "Piece",
    "Progress",
    "Redesign",
    "Rules",
    "Ruling",
    "Setup",
    "Skill",
    "Solution",
    "Solver",
    "State",
    "Table",
    "Tally",
    "UsageError",
    "error",
    "quoted",
    "read_setup",
    "warning",
]
