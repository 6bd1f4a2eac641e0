"""Which parts to print, and which pieces to print again."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from deckwright.core.errors import UsageError
from deckwright.core.located import Location
from deckwright.core.wording import choose_from, quoted, suggestion
from deckwright.pieces.form import Drawn, DrawnDeck
from deckwright.pieces.kinds import PARTS


def read_parts(names: Iterable[str]) -> set[str]:
    wanted = {part.strip().removesuffix(".pdf") for name in names for part in name.split(",")}
    for name in sorted(wanted - set(PARTS)):
        raise UsageError(f"--only: there is no part {quoted(name)}. {choose_from(name, PARTS)}")
    return wanted


def named(decks: Sequence[DrawnDeck], names: Sequence[str], whole: Sequence[DrawnDeck]) -> list[DrawnDeck]:
    """The pieces with these ids, or in the decks of these names. Each must be found in the `whole` game."""
    known = {name for deck in whole for drawn in deck.pieces for name in _names(deck, drawn)}
    chosen = {part.strip() for name in names for part in ([name] if name in known else name.split(","))}
    for name in sorted(chosen - known):
        raise UsageError(
            f"--cards: no card or deck of cards is called {quoted(name)}. {suggestion(name, known)}".strip()
        )
    return [replace(deck, pieces=[d for d in deck.pieces if chosen & _names(deck, d)]) for deck in decks]


def within(decks: Sequence[DrawnDeck], entries: Container[Location]) -> list[DrawnDeck]:
    """The pieces that come from the entries at these places."""
    return [replace(deck, pieces=[d for d in deck.pieces if d.piece.at in entries]) for deck in decks]


def _names(deck: DrawnDeck, drawn: Drawn) -> set[str]:
    return {drawn.piece.id, deck.name, f"{deck.name}:{drawn.piece.id}"}


def lacking(decks: Sequence[DrawnDeck], earlier: Sequence[DrawnDeck]) -> list[DrawnDeck]:
    """The pieces that an earlier printing lacks: those that look different, and added copies."""
    printed = Counter(_looks(drawn) for deck in earlier for drawn in deck.copies)
    changed = []
    for deck in decks:
        pieces = []
        for drawn in deck.pieces:
            have = min(printed[_looks(drawn)], drawn.piece.count)
            printed[_looks(drawn)] -= have
            if have < drawn.piece.count:
                pieces.append(replace(drawn, piece=replace(drawn.piece, count=drawn.piece.count - have)))
        changed.append(replace(deck, pieces=pieces))
    return changed


def _looks(drawn: Drawn) -> tuple[str, ...]:
    return tuple(face.digest for face in (drawn.front, drawn.back) if face)
