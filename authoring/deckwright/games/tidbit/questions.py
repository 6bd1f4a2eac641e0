"""Questions about one theme on one tableau: dealing one, solving it, and judging a player's word."""

import random
import re
import textwrap
from collections.abc import Mapping, Sequence
from itertools import permutations
from pathlib import PurePath
from typing import TypeVar

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.wording import counted, did_you_mean, listed, printable, quoted
from deckwright.games.tidbit import matching
from deckwright.games.tidbit.matching import Cells, SolvedLine, Tile, format_tile, place_tiles, select_words
from deckwright.games.tidbit.model import Theme, Tidbit, normalise_name, parse_tile
from deckwright.rules.interface import Options, Record, Ruling, Solution
from deckwright.words.folding import format_letters, make_sort_key
from deckwright.words.plurals import find_singular

T = TypeVar("T")


def deal_question(game: Tidbit, seed: int) -> dict[str, str]:
    """Return the options of `solve` for a random theme, tableau and tiebreaker."""
    rng = random.Random(seed)
    return {
        "theme": rng.choice(game.themes_with_words or game.themes).name,
        "tableau": ",".join(map(format_tile, rng.sample(game.deck, game.cells))),
        "tiebreaker": rng.choice(game.tiebreakers).name,
    }


def solve(game: Tidbit, question: Options) -> Solution:
    """Find every line's words on the theme, and the best of them if a tiebreaker is named."""
    theme, tableau = _read_question(game, question)
    lines = theme.find_lines(tableau)
    if (language := game.folding.language).code:
        for line in lines:
            line.words.sort(key=lambda word: make_sort_key(theme.spelling[word], language))
    spelling = {word: theme.spelling[word] for line in lines for word in line.words}
    word_list = _describe_word_list(theme)
    entries: list[Record] = [{"cells": list(line.cells), "words": line.words} for line in lines]
    data: Record = {"lines": entries, "spelling": spelling, "word_list": word_list}
    texts = [format_tile(tile) for tile in tableau]
    drawn_lines = "\n".join(_draw_line(line, game.side, texts, spelling) for line in lines)
    paragraphs = [_draw_tableau(texts, game.side), drawn_lines or "No line has a listed word."]
    if question["tiebreaker"] is not None:
        tiebreaker = _find_card("tiebreaker", question["tiebreaker"], game.tiebreakers_by_name)
        best = sorted(tiebreaker.pick_best(spelling))
        for entry in entries:
            entry["best"] = None if tiebreaker.is_judged else tiebreaker.pick_best(entry["words"])
        data["best"] = None if tiebreaker.is_judged else best
        verdict = "the table decides" if tiebreaker.is_judged else listed(map(spelling.get, best))
        paragraphs.append(printable(f"{tiebreaker.name}: {verdict or 'no word'}"))
    paragraphs.append(f"The list is {word_list}. At the table, any word on the theme counts.")
    return Solution(data, lambda: format_letters("\n\n".join(paragraphs)))


def judge_word(game: Tidbit, question: Options, answers: Sequence[str]) -> Ruling:
    """Rule on whether a player's word is on the theme and built by some line, and say why."""
    theme, tableau = _read_question(game, question)
    word, typed = game.folding.fold(answers[0]), quoted(answers[0].strip())
    if not 0 < len(word) <= limits.WORD_LENGTH:
        raise UsageError(f"Type a word of up to {limits.WORD_LENGTH} letters.")
    lines = {cells: [tableau[cell] for cell in cells] for cells in game.lines}

    def describe(cells: Cells) -> str:
        return f"{_name_line(cells, game.side)} ({', '.join(map(format_tile, lines[cells]))})"

    if built := [cells for cells, tiles in lines.items() if place_tiles(tiles, word, game.match)]:
        about_tiles = f"It is built by {listed(map(describe, built), most=4)}."
    else:
        nearest = max(lines, key=lambda cells: matching.count_usable_tiles(lines[cells], word))
        reason = _explain_mismatch(game, lines[nearest], word)
        about_tiles = f"No line builds it. The nearest is {describe(nearest)}: {reason}."
    if known := game.find_listed_form(theme, word):
        form = typed if known == word else f"{typed} counts, since {quoted(theme.spelling[known])}"
        return Ruling(bool(built), [about_tiles, f"{form} is on the list for {quoted(theme.name)}."])
    singular = find_singular(answers[0], game.folding.language)
    if not game.plurals and singular and game.folding.fold(singular) in theme.spelling:
        return Ruling(
            False, [f"{typed} is a plural, which this game bans: say {quoted(singular)}.", about_tiles]
        )
    if word in game.source.banned:
        return Ruling(False, [f"{typed} is banned in game.yaml.", about_tiles])
    about_list = f"{typed} isn't on the list for {quoted(theme.name)}."
    if built:
        about_list += " At the table it would count if the players agree that it is on the theme."
    return Ruling(False, [about_list, about_tiles])


def _explain_mismatch(game: Tidbit, tiles: list[Tile], word: str) -> str:
    if missing := [tile for tile in dict.fromkeys(tiles) if not select_words(tile, [word])]:
        return f"the word has no {listed(map(format_tile, missing), 'or')}"
    if not any(place_tiles(order, word, "in-order") for order in permutations(tiles)):
        return "each tile needs letters of its own"
    if game.match == "exact":
        return "the tiles must spell the whole word"
    return "the tiles must come in the line's order, or its reverse"


def _read_question(game: Tidbit, question: Options) -> tuple[Theme, list[Tile]]:
    """Return the theme and the tableau. Any tiles will do, so a designer can try one before adding it."""
    theme = _find_card("theme", question["theme"], game.themes_by_name)
    text = question["tableau"]
    parts = [part.strip() for part in text.split(",")] if "," in text else re.split(r"\s+", text.strip())
    tiles = [tile for part in parts if (tile := parse_tile(game.folding.fold(part), game.folding.language))]
    if len(tiles) != game.cells or len(parts) != game.cells:
        remedy = f"Give {game.cells} tiles by rows, with commas between them."
        raise UsageError(f"{quoted(text)} is not a tableau. {remedy}")
    return theme, tiles


def _find_card(noun: str, name: str, cards: Mapping[str, T]) -> T:
    for card_name, card in cards.items():
        if normalise_name(card_name) == normalise_name(name):
            return card
    hint = did_you_mean(name, cards) or f"There are {listed(map(quoted, cards), most=10)}."
    raise UsageError(f"No {noun} is called {quoted(name)}. {hint}".strip())


def _describe_word_list(theme: Theme) -> str:
    place = printable(f"{PurePath(theme.record.at.file).name}:{theme.record.at.line}")
    plurals = " and their plurals" if len(theme.words) > len(theme.listed) else ""
    return f"the {counted(len(theme.listed), 'word')} of {quoted(theme.name)} ({place}){plurals}"


def _name_line(cells: Cells, side: int) -> str:
    """Return a name such as "row 2". On a larger tableau than 3 × 3, it also says where the line starts."""
    row, column = divmod(cells[0], side)
    step = cells[1] - cells[0]
    across, down = f"row {row + 1}", f"column {column + 1}"
    name = {1: across, side: down, side + 1: "diagonal \\"}.get(step, "diagonal /")
    start = {1: down, side: across}.get(step, f"{across}, {down}")
    return f"{name} from {start}" if side > 3 else name


def _draw_tableau(texts: list[str], side: int) -> str:
    width = max(map(len, texts)) + 2
    boxes = [f"[{text:^{width}}]" for text in texts]
    return "\n".join("".join(boxes[start : start + side]) for start in range(0, len(boxes), side))


def _draw_line(line: SolvedLine, side: int, texts: list[str], spelling: Mapping[str, str]) -> str:
    width = 33 if side > 3 else 11  # of the longest name of a line
    tiles = " ".join(texts[cell] for cell in line.cells)
    words = ", ".join(spelling[word] for word in line.words)
    row = printable(f"{_name_line(line.cells, side):<{width}}{tiles:<12} {words}")
    return textwrap.fill(row, 100, subsequent_indent=" " * (width + 13))
