"""What game.yaml may say of a deck of one kind, and how its entries become pieces."""

from collections.abc import Callable
from dataclasses import dataclass

from deckwright.core.findings import Finding
from deckwright.core.lengths import CARDS, Size
from deckwright.core.pieces import RECTANGLE, Deck

MARKDOWN = "markdown"  # in place of a schema, for a kind whose file is prose
# The keys of a deck whose pieces are the entries of a file.
OF_ENTRIES = frozenset({"file", "sheet", "list", "headings", "where", "columns", "schema"})


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A kind of piece as a designer declares it in game.yaml. Its forms say how it is printed."""

    name: str
    keys: frozenset[str]  # that its deck takes, beside kind, title, size and front
    front: str  # its built-in layouts
    back: str = ""
    always_has_back: bool = False  # it has a back though neither a layout nor an entry gives one
    file: str = "deck"  # the schema of its file, or MARKDOWN; blank if it has none, and is one piece
    telltale_field: str = ""  # a field that only its entries have, by which a stray file is recognised
    shape: str = RECTANGLE  # where its size is one length, or none is given
    usual_size: Size = CARDS["poker"]
    shaped_like: "Kind | None" = None  # whose layouts suit it better when it is no rectangle
    # Turns a deck that has a piece for each entry into what is printed.
    finish: Callable[[Deck, list[Finding]], Deck] = lambda deck, findings: deck

    @property
    def has_entries(self) -> bool:
        """Whether its file is a list of entries."""
        return self.file not in ("", MARKDOWN)
