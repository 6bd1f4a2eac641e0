"""`load`."""

from collections.abc import Iterable

from deckwright.project.discovery import StrPath
from deckwright.project.game import Game
from deckwright.project.loading import valid_game


def load(path: StrPath, *, allow: Iterable[StrPath] = ()) -> Game:
    """Read and validate a game's folder. Raises ContentError if it has errors.

    Files are read only from that folder and those in `allow`.
    """
    return valid_game(path, allow)
