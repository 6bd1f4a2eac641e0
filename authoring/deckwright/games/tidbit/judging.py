"""Whether a player's word stands on a tableau, and why."""

from collections.abc import Sequence
from itertools import permutations

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.wording import listed, quoted
from deckwright.games.tidbit.matching import Tile, appears, most_tiles, placement
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.questions import line_name, read_question
from deckwright.rules.interface import Blank, Options, Ruling


def blanks(game: Tidbit, question: Options) -> list[Blank]:
    return [Blank("Your word")]


def judge(game: Tidbit, question: Options, answers: Sequence[str]) -> Ruling:
    (theme, tableau), typed = read_question(game, question), quoted(answers[0].strip())
    if not 0 < len(word := game.folding.fold(answers[0])) <= limits.WORD_LENGTH:
        raise UsageError(f"Type a word of up to {limits.WORD_LENGTH} letters.")
    lines = {cells: [tableau[cell] for cell in cells] for cells in game.lines}
    built = [cells for cells, tiles in lines.items() if placement(tiles, word, game.match)]
    named = {cells: f"{line_name(cells, game.side)} ({_spelt(tiles)})" for cells, tiles in lines.items()}
    if built:
        tiles = f"It is built by {listed(map(named.get, built), most=4)}."
    else:
        nearest = max(lines, key=lambda cells: most_tiles(lines[cells], word))
        why = _why_not(game, lines[nearest], word)
        tiles = f"No line builds it. The nearest is {named[nearest]}: {why}."
    if word in theme.spelling:
        return Ruling(bool(built), [tiles, f"{typed} is on the list for {quoted(theme.name)}."])
    if word in game.source.banned:
        return Ruling(False, [f"{typed} is banned in game.yaml.", tiles])
    at_the_table = " At the table it would count if the players agree that it is on the theme." * bool(built)
    return Ruling(False, [f"{typed} isn't on the list for {quoted(theme.name)}.{at_the_table}", tiles])


def _spelt(tiles: Sequence[Tile]) -> str:
    return ", ".join(map("/".join, tiles))


def _why_not(game: Tidbit, tiles: list[Tile], word: str) -> str:
    if lacking := [tile for tile in dict.fromkeys(tiles) if not appears(tile, word)]:
        return f"the word has no {listed(map('/'.join, lacking), 'or')}"
    if not any(placement(order, word, "in-order") for order in permutations(tiles)):
        return "each tile needs letters of its own"
    if game.match == "exact":
        return "the tiles must spell the whole word"
    return "the tiles must come in the line's order, or its reverse"
