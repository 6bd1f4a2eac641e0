"""What Tidbit prints: its decks, its leaflet with a worked example, and answers and worksheets for a class.

The `_make_..._fields` functions give the fields that the files in layouts/ use.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice, permutations
from typing import NamedTuple

from deckwright.core.pieces import Deck, LazyFields, Order, Piece
from deckwright.games.tidbit.matching import WILD, Cells, SolvedLine, Tile, format_tile, place_tiles
from deckwright.games.tidbit.model import Theme, Tidbit, TileEntry
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.rules import word_games
from deckwright.rules.interface import Record
from deckwright.rules.word_games import WordSection, make_word_list_pages, paginate_words
from deckwright.words.folding import IN_BUILT_IN_FONTS, make_letter_fields, sort_words

_Entry = Theme | Tiebreaker | TileEntry

_TITLE_KEYS = ("name", "hint", "icon")
_TOKENS = 3  # for each player
_TURNABLE = frozenset("bdnpqu")  # each reads as another from across the table

_EXAMPLE_THEMES = 60  # tried for the leaflet's example
_TRIES_PER_THEME = 5  # tableaux
_EXAMPLE_SETTLES = 60  # tableaux, after which the best example so far will do

_PUZZLES_PER_SHEET = 6
_TRIES_PER_PUZZLE = 300  # tableaux
_PUZZLE_SETTLES = 40  # tableaux, after which any that has a word will do
_EASY_LINES = 2  # with a child's word, which make a puzzle a fair one
_LINES_SHOWN, _WORDS_SHOWN = 4, 3  # in a puzzle's key


class _Example(NamedTuple):
    theme: Theme
    tableau: list[Tile]
    claims: tuple[tuple[Cells, str], ...]  # lines and their words, the better first


def make_decks(game: Tidbit) -> list[Deck]:
    """Return the leaflet, tiles, themes, tiebreakers and tokens."""
    leaflet = Piece("rules", LazyFields(lambda: _make_leaflet_fields(game)), game.at, front="rules")
    themes = [_make_card("theme", each.name, each, _TITLE_KEYS, {}) for each in game.themes]
    tiebreakers = [_make_tiebreaker(game, each) for each in game.tiebreakers]
    players = range(1, game.setup.most + 1)
    tokens = [Piece(f"player-{n}", {"player": n}, game.at, front="token", count=_TOKENS) for n in players]
    return [
        Deck("rules", "rulebook", [leaflet]),
        Deck("tiles", "cards", list(_make_tiles(game))),
        Deck("themes", "cards", themes),
        Deck("tiebreakers", "cards", tiebreakers),
        Deck("tokens", "tokens", tokens),
    ]


def _make_card(layout: str, name: str, entry: _Entry, keys: Sequence[str], more: Record) -> Piece:
    """Return a card whose fields are those `keys` of its entry as they were typed, and `more`."""
    record = entry.record
    fields = {key: record.get(key, "") for key in keys} | more | {"set": record.get("set", "")}
    return Piece(name, fields, record.at, front=layout, back=f"{layout}-back", count=entry.count)


def _make_tiles(game: Tidbit) -> Iterator[Piece]:
    seen = Counter[str]()
    for tile in game.tiles:
        seen[tile.text] += 1
        name = tile.text if seen[tile.text] == 1 else f"{tile.text}-{seen[tile.text]}"
        text = _apply_case(game, tile.text)
        choices = [_apply_case(game, choice) for choice in tile.choices]
        fields = {"text": text, "choices": choices, "underline": game.lower_case and text in _TURNABLE}
        yield _make_card("tile", name, tile, (), fields)


def _make_tiebreaker(game: Tidbit, tiebreaker: Tiebreaker) -> Piece:
    fields, worth = {}, tiebreaker.worth
    if tiebreaker.measure == "letter-values":
        letters = sort_words(sorted(worth), game.folding.language)
        fields["worth"] = [
            {"value": value, "letters": [_apply_case(game, each) for each in letters if worth[each] == value]}
            for value in sorted(set(worth.values()), reverse=True)
        ]
    keys = (*_TITLE_KEYS, "measure", "prefer", "letters")
    return _make_card("tiebreaker", tiebreaker.name, tiebreaker, keys, fields)


def _make_leaflet_fields(game: Tidbit) -> Record:
    by_sound = [each for each in game.tiebreakers if each.measure.startswith(("vowel", "consonant"))]
    vowels = by_sound[0].letters.all_vowels if by_sound else ""
    return {
        **asdict(game.setup),
        **_make_rule_fields(game),
        "only_listed": game.source.only_listed,
        "vowels": [] if set(vowels) == set("AEIOU") else list(_apply_case(game, vowels)),
        "example": _make_example_fields(game),
    }


def _make_rule_fields(game: Tidbit) -> Record:
    """Say how words are built in this game, for its leaflet and worksheets."""
    typed = [word for theme in game.themes for word in theme.spelling.values()]
    return make_letter_fields(typed, game.folding, game.lower_case) | {
        "side": game.side,
        "match": game.match,
        "plurals": game.plurals,
        "groups": any(len(choice) > 1 for tile in game.tiles for choice in tile.choices),
        "choices": any(len(tile.choices) > 1 for tile in game.tiles),
        "wilds": any(WILD in tile.choices for tile in game.tiles),
    }


def _make_example_fields(game: Tidbit) -> Record | None:
    tiebreaker = next((each for each in game.tiebreakers if not each.is_judged), None)
    best = min(_find_examples(game, tiebreaker), key=lambda each: _rank_example(game, each), default=None)
    if best is None:
        return None
    return {
        "theme": best.theme.name,
        "tiebreaker": tiebreaker.name if tiebreaker else "",
        "tableau": _format_tiles(game, best.tableau),
        "claims": [_make_claim_fields(game, best, cells, word) for cells, word in best.claims],
    }


def _find_examples(game: Tidbit, tiebreaker: Tiebreaker | None) -> Iterator[_Example]:
    """Yield words on random tableaux: alone, and in pairs whose lines cross and of which the first wins."""
    themes = game.themes_with_words[:_EXAMPLE_THEMES]
    if len(game.deck) < game.cells or not themes:  # a draft of an unfinished game
        return
    rng = random.Random(1)
    has_pair = False
    for attempt in range(_EXAMPLE_THEMES * _TRIES_PER_THEME):
        if has_pair and attempt >= _EXAMPLE_SETTLES:
            return
        theme = themes[attempt // _TRIES_PER_THEME % len(themes)]
        tableau = rng.sample(game.deck, game.cells)
        claims = [(cells, words[0]) for cells, words in _find_showable(game, theme, tableau)]
        if claims:
            yield _Example(theme, tableau, (claims[0],))
        for (cells, word), (other_cells, other) in permutations(claims, 2):
            crosses = word != other and set(cells) & set(other_cells)
            if tiebreaker and crosses and tiebreaker.pick_best([word, other]) == [word]:
                has_pair = True
                yield _Example(theme, tableau, ((cells, word), (other_cells, other)))


def _rank_example(game: Tidbit, example: _Example) -> tuple[int, ...]:
    """Return a sort key. The best has two easy words, tiles that all differ, and a choice and a group."""
    tiles = [example.tableau[cell] for cell in {cell for cells, _ in example.claims for cell in cells}]
    ranks = [_rank_word(game, example.theme, word) for _, word in example.claims]
    hard, phrases, letters = map(sum, zip(*ranks, strict=True))
    has_choice = any(len(tile) == 2 for tile in tiles)
    has_group = any(len(tile) == 1 and len(tile[0]) > 1 for tile in tiles)
    repeats = len(tiles) - len(set(tiles))
    return -len(example.claims), hard, phrases, repeats, [has_choice, has_group].count(False), letters


def _make_claim_fields(game: Tidbit, example: _Example, cells: Cells, word: str) -> Record:
    tiles = [example.tableau[cell] for cell in cells]
    spans = place_tiles(tiles, word, game.match) or ()
    # With its accents, or AÑO would be another word.
    typed = "".join(filter(game.folding.fold, game.folding.language.upper(example.theme.spelling[word])))
    letters = typed if len(typed) == len(word) and IN_BUILT_IN_FONTS.fullmatch(typed) else word
    return {
        "cells": list(cells),
        "word": _apply_case(game, letters),
        "letters": [
            {"letter": _apply_case(game, letter), "on_tile": any(start <= n < end for start, end in spans)}
            for n, letter in enumerate(letters)
        ],
        "tiles": [
            {"text": text, "start": start, "length": end - start}
            for text, (start, end) in zip(_format_tiles(game, tiles), spans, strict=True)
        ],
    }


def make_answers(game: Tidbit, order: Order) -> list[Piece]:
    """Return pages of each theme's words, and then of the game's own word list."""
    sections = []
    for theme in game.themes:
        if order.takes(theme.record.at):
            words = sort_words([theme.spelling[word] for word in sorted(theme.listed)], game.folding.language)
            sections.append(WordSection({"name": theme.name}, words, theme.record.at))
    return paginate_words("answers", sections) + make_word_list_pages(game.source, game.at)


def make_worksheets(game: Tidbit, order: Order) -> list[Piece]:
    """Return sheets of puzzles and then their keys, whose words prove that each puzzle can be solved."""
    puzzles = _generate_puzzles(game, order)
    sheets = [sheet for _ in range(order.count) if (sheet := list(islice(puzzles, _PUZZLES_PER_SHEET)))]
    return word_games.make_worksheet_pages(_make_rule_fields(game), sheets, game.at)


def _generate_puzzles(game: Tidbit, order: Order) -> Iterator[Record]:
    """Yield a puzzle on each theme in turn, for as long as any gives one."""
    themes = [theme for theme in game.themes_with_words if order.takes(theme.record.at)]
    rng = random.Random(f"worksheets {order.seed}")
    while themes:
        for theme in rng.sample(themes, len(themes)):
            if puzzle := _find_puzzle(game, theme, rng):
                yield puzzle
            else:
                themes.remove(theme)


def _find_puzzle(game: Tidbit, theme: Theme, rng: random.Random) -> Record | None:
    """Return the fields of a tableau with easy words on the theme, or failing that, with any."""
    best, most = None, (0, 0)
    for attempt in range(_TRIES_PER_PUZZLE):
        tableau = rng.sample(game.deck, game.cells)
        lines = _find_showable(game, theme, tableau)
        easy = sum(line.words[0] in game.source.easy or not game.source.easy for line in lines)
        if (easy, len(lines)) > most:
            best, most = (tableau, lines), (easy, len(lines))
        if easy >= _EASY_LINES or (best and attempt >= _PUZZLE_SETTLES):
            break
    if best is None:
        return None
    tableau, lines = best
    texts = _format_tiles(game, tableau)
    lines.sort(key=lambda line: _rank_word(game, theme, line.words[0]))
    key = [
        {
            "cells": list(cells),
            "tiles": [texts[cell] for cell in cells],
            "words": [theme.spelling[word] for word in words[:_WORDS_SHOWN]],
        }
        for cells, words in lines[:_LINES_SHOWN]
    ]
    return {"theme": theme.name, "hint": theme.record.get("hint", ""), "tableau": texts, "lines": key}


def _find_showable(game: Tidbit, theme: Theme, tableau: list[Tile]) -> list[SolvedLine]:
    """Return the lines that have words fit to print, with only those words, the easiest first."""
    lines = []
    for cells, words in theme.find_lines(tableau):
        if showable := [word for word in words if _is_showable(game, theme, word)]:
            lines.append(SolvedLine(cells, sorted(showable, key=lambda word: _rank_word(game, theme, word))))
    return lines


def _is_showable(game: Tidbit, theme: Theme, word: str) -> bool:
    """Return whether a word is fit to print. A made plural must be an easy one: a dictionary has HOTS."""
    return (
        (word in theme.listed or word in game.source.easy)
        and word.isalpha()
        and game.source.offensive.isdisjoint([word, *map(game.folding.fold, theme.spelling[word].split())])
    )


def _rank_word(game: Tidbit, theme: Theme, word: str) -> tuple[bool, bool, int]:
    """Return a sort key: a child's word first, and a plain word before a phrase or an accented one."""
    return word not in game.source.easy, game.folding.language.upper(theme.spelling[word]) != word, len(word)


def _apply_case(game: Tidbit, letters: str) -> str:
    return game.folding.format_in_case(letters, game.lower_case)


def _format_tiles(game: Tidbit, tiles: Sequence[Tile]) -> list[str]:
    return [_apply_case(game, format_tile(tile)) for tile in tiles]
