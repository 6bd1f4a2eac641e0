"""`solve` for Tidbit: read a theme and tableau, answer, and draw the answer."""

import random
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import TypeVar

from deckwright.core.errors import UsageError
from deckwright.core.wording import counted, listed, printable, quoted, suggestion
from deckwright.games.tidbit.matching import Tile
from deckwright.games.tidbit.model import Theme, Tidbit, comparable, read_tile
from deckwright.games.tidbit.solver import Line, ThemeSolver
from deckwright.rules.interface import Options, Record, Solution
from deckwright.words.folding import places, written

T = TypeVar("T")


def read_question(game: Tidbit, question: Options) -> tuple[Theme, list[Tile]]:
    return _named("theme", question["theme"], game.theme_named), _read_tableau(game, question["tableau"])


def solve(game: Tidbit, question: Options) -> Solution:
    theme, tableau = read_question(game, question)
    lines = ThemeSolver(theme, game.match).lines(tableau)
    if (language := game.folding.language).code:
        for line in lines:
            line.words.sort(key=lambda word: places(theme.spelling[word], language))
    spelling = {word: theme.spelling[word] for line in lines for word in line.words}
    source = _word_list(theme)
    data: Record = {
        "lines": [{"cells": list(line.cells), "words": line.words} for line in lines],
        "spelling": spelling,
        "word_list": source,
    }
    width = max(len("/".join(tile)) for tile in tableau) + 2
    drawing = [
        "".join(f"[{'/'.join(tile):^{width}}]" for tile in tableau[row : row + game.side])
        for row in range(0, game.cells, game.side)
    ]
    drawing += (
        ["", *(_draw(line, game.side, tableau, spelling) for line in lines)]
        if lines
        else ["", "No line has a listed word."]
    )
    if question["tiebreaker"] is not None:
        tiebreaker = _named("tiebreaker", question["tiebreaker"], game.tiebreaker_named)
        best = sorted(tiebreaker.best(word for line in lines for word in line.words))
        for line in data["lines"]:
            line["best"] = None if tiebreaker.judged else tiebreaker.best(line["words"])
        data["best"] = None if tiebreaker.judged else best
        verdict = "the table decides" if tiebreaker.judged else listed(map(spelling.get, best)) or "no word"
        drawing += ["", printable(f"{tiebreaker.name}: {verdict}")]
    drawing += ["", f"The list is {source}. At the table, any word on the theme counts."]
    return Solution(data, lambda: written("\n".join(drawing)))


def _word_list(theme: Theme) -> str:
    at = theme.record.at
    place = printable(f"{PurePath(at.file).name}:{at.line}")
    plurals = " and their plurals" if len(theme.words) > len(theme.listed) else ""
    return f"the {counted(len(theme.listed), 'word')} of {quoted(theme.name)} ({place}){plurals}"


def deal(game: Tidbit, seed: int) -> dict[str, str]:
    chance = random.Random(seed)
    return {
        "theme": chance.choice(game.with_words or game.themes).name,
        "tableau": ",".join("/".join(tile) for tile in chance.sample(game.deck, game.cells)),
        "tiebreaker": chance.choice(game.tiebreakers).name,
    }


def _named(what: str, name: str, cards: Mapping[str, T]) -> T:
    for own, card in cards.items():
        if comparable(own) == comparable(name):
            return card
    hint = suggestion(name, cards) or f"There are {listed(map(quoted, cards), most=10)}."
    raise UsageError(f"No {what} is called {quoted(name)}. {hint}".strip())


def _read_tableau(game: Tidbit, text: str) -> list[Tile]:
    """Any tiles will do, so that a designer can try one before adding it."""
    parts = [part.strip() for part in text.split(",")] if "," in text else re.split(r"\s+", text.strip())
    tiles = [tile for part in parts if (tile := read_tile(game.folding.fold(part), game.folding.language))]
    if len(tiles) != game.cells or len(parts) != game.cells:
        raise UsageError(
            f"{quoted(text)} is not a tableau. Give {game.cells} tiles by rows, with commas between them."
        )
    return tiles


def line_name(cells: Sequence[int], side: int) -> str:
    (row, column), step = divmod(cells[0], side), cells[1] - cells[0]
    across, down = f"row {row + 1}", f"column {column + 1}"
    name = {1: across, side: down, side + 1: "diagonal \\"}.get(step, "diagonal /")
    start = {1: down, side: across}.get(step, f"{across}, {down}")
    return f"{name} from {start}" if side > 3 else name


def _draw(line: Line, side: int, tableau: list[Tile], spelling: Mapping[str, str]) -> str:
    name, width = line_name(line.cells, side), 33 if side > 3 else 11
    tiles = " ".join("/".join(tableau[cell]) for cell in line.cells)
    return textwrap.fill(
        printable(f"{name:<{width}}{tiles:<12} {', '.join(spelling[word] for word in line.words)}"),
        100,
        subsequent_indent=" " * (width + 13),
    )
