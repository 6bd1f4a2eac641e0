"""What `check` works out about a Tidbit game: figures for its themes, tiles and tiebreakers, and findings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from deckwright.core.findings import Finding, error, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.tidbit import triples
from deckwright.games.tidbit.matching import WILD, Tile, format_tile, is_in_word
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.reporting import TERMS, make_captions, make_charts
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.games.tidbit.triples import Array, TripleFinder, index_lines, sample_tableaux
from deckwright.rules.interface import Analysis, Record

_SAMPLE_SIZE = 60_000  # tableaux: ±0.004 at 95%
_FAILURES_STUDIED = 20_000  # tableaux without a word: enough to rank lines by
_TILES_NAMED, _LINES_NAMED = 5, 3  # in a weak theme's remedy


def analyse(game: Tidbit, seed: int, progress: Progress) -> Analysis:
    """Measure every theme on one sample of tableaux, and the tiles and tiebreakers over all the themes."""
    counts = Counter(game.deck)
    kinds, copies = list(counts), np.array(list(counts.values()))
    finder = TripleFinder(kinds, game.match)
    deck = np.repeat(np.arange(len(kinds)), copies)
    lines = index_lines(deck[sample_tableaux(len(deck), game.cells, _SAMPLE_SIZE, seed)], len(kinds))
    drawable = _find_drawable(copies)
    measured = game.themes_with_words
    themes: Record = {theme.name: {"playable": None, "lines": None, "words": 0} for theme in game.themes}
    findings = [_warn_of_unproved(theme) for theme in game.themes if theme.is_unproved]
    mean_use = np.zeros(len(kinds))
    for done, theme in enumerate(measured):
        progress("Measuring themes", done, len(measured))
        table = finder.tabulate(theme.words) & drawable
        chance = triples.compute_line_chance(table, copies) if table.any() else 0.0
        # One line's exact chance is a floor, so a theme too rare for the sample never reads as hopeless.
        has_word = table.ravel()[lines].any(axis=0)
        playable = max(chance, float(has_word.mean()))
        themes[theme.name] = {
            "playable": _round_figure(playable),
            "lines": _round_figure(len(game.lines) * chance),
            "words": len(theme.listed),
        }
        use = _measure_use(table, copies)
        mean_use += use / len(measured)
        if playable < game.thresholds["playable"] or not playable:
            by_tile = dict(zip(kinds, use.tolist(), strict=True))
            findings.append(_report_weak_theme(game, theme, playable, by_tile, lines[:, ~has_word]))
    tile_use = dict(zip(kinds, mean_use.tolist(), strict=True))
    ties = {each.name: _compute_tie_rate(game, each) for each in game.tiebreakers}
    findings += [*_check_tiles(game, tile_use), *_check_tiebreakers(game, ties)]
    tiles = {
        format_tile(tile): {"use": _round_figure(use) if measured else None} for tile, use in tile_use.items()
    }
    tiebreakers = {name: {"ties": None if rate is None else round(rate, 4)} for name, rate in ties.items()}
    data = {"themes": themes, "tiles": tiles, "tiebreakers": tiebreakers}
    # Weak themes rank below 1, unproved ones and tiles at 1, and tiebreakers above.
    rank = {theme.record.at: themes[theme.name]["playable"] for theme in measured}
    rank |= {each.record.at: 2 - (ties[each.name] or 0) for each in game.tiebreakers}
    return Analysis(
        data=data,
        findings=sorted(findings, key=lambda finding: rank.get(finding.at, 1)),
        summary=_summarise(game, themes),
        captions=make_captions(game, data),
        charts=make_charts(game, data),
        terms=TERMS,
        proved=len(measured) == len(game.themes),
    )


def _round_figure(figure: float) -> float:
    return float(f"{figure:.6g}")


def _find_drawable(copies: Array) -> Array:
    """Return kind × kind × kind: whether the deck has enough copies for that triple."""
    a, b, c = np.ogrid[: len(copies), : len(copies), : len(copies)]
    enough: Array = (copies[b] > (a == b)) & (copies[c] > np.add(a == c, b == c, dtype=int))
    return enough


def _measure_use(table: Array, copies: Array) -> Array:
    """Return, by kind, about how often a line that holds it has a word; 0 exactly when none has."""
    share = (copies / copies.sum()).astype(np.float32)
    weighted = table.astype(np.float32) @ share
    use: Array = (2 * weighted @ share + share @ weighted) / 3  # at either end of the line, or in its middle
    return use


def _compute_tie_rate(game: Tidbit, tiebreaker: Tiebreaker) -> float | None:
    """Return the exact chance that two different words of one theme are level."""
    themes = [theme for theme in game.themes if len(theme.words) > 1]
    if tiebreaker.is_judged or not themes:
        return None
    total = 0.0
    for theme in themes:
        level = sum(n * (n - 1) for n in Counter(map(tiebreaker.score, theme.words)).values())
        total += theme.count * level / (len(theme.words) * (len(theme.words) - 1))
    return total / sum(theme.count for theme in themes)


def _summarise(game: Tidbit, themes: Record) -> str:
    playable = {theme.name: themes[theme.name]["playable"] for theme in game.themes_with_words}
    sentences = []
    if playable:
        worst = min(playable, key=playable.__getitem__)
        mean = sum(playable.values()) / len(playable)
        sentences.append(
            f"{counted(len(playable), 'theme')}, playable on {percent(mean)} of tableaux; "
            f"the weakest is {quoted(worst)} at {percent(playable[worst])}."
        )
    if wordless := len(themes) - len(playable):
        sentences.append(f"{counted(wordless, 'theme')} with no words yet.")
    return " ".join(sentences)


def _check_tiles(game: Tidbit, use: dict[Tile, float]) -> Iterator[Finding]:
    for tile in game.tiles:
        if game.themes_with_words and not use[tile.choices]:
            message = f"no theme's words can use the tile {quoted(tile.text)}"
            remedy = "Change the tile, or add words that use it."
            yield warning("unusable-tile", tile.record.at, message, remedy, tile.record.at)


def _check_tiebreakers(game: Tidbit, ties: dict[str, float | None]) -> Iterator[Finding]:
    for each in game.tiebreakers:
        if (rate := ties[each.name] or 0.0) > game.thresholds["ties"]:
            share = percent(rate, game.thresholds["ties"])
            message = f"{quoted(each.name)} nearly always ties: {share} of pairs of words are level"
            remedy = "Measure something in which more words differ."
            yield warning("tiebreaker-ties", each.record.at, message, remedy, each.record.at)


def _warn_of_unproved(theme: Theme) -> Finding:
    message = f"{quoted(theme.name)} has no words, so it isn't proved playable"
    remedy = "It prints all the same. To prove it, list some that players would think of: words: [ant, bat]."
    return warning("unproved-theme", theme.record.at, message, remedy, theme.record.at)


def _report_weak_theme(
    game: Tidbit, theme: Theme, playable: float, use: dict[Tile, float], failures: Array
) -> Finding:
    """Return the finding for a weak or unplayable theme, which names the tiles that new words should use.

    `failures` is line × tableau: the indexed lines of the sampled tableaux that have no word.
    """
    at, name = theme.record.at, quoted(theme.name)
    lettered = [tile for tile in use if WILD not in tile]
    present = [tile for tile in lettered if any(is_in_word(tile, word) for word in theme.words)]
    if playable:
        limit = game.thresholds["playable"]
        share = percent(playable, limit)
        message = f"{name} is playable on only {share} of tableaux; the threshold is {limit * 100:g}%"
        finding = warning("weak-theme", at, message, "Or let `deckwright tune` change the tiles.", at)
        unused = [tile for tile in lettered if not use[tile]]
        rare = sorted((tile for tile in lettered if use[tile]), key=use.__getitem__)
        rare = rare[: max(0, _TILES_NAMED - len(unused))]
    else:
        message = f"no tableau can serve {name}: no three tiles build any of its words (match: {game.match})"
        finding = error("unplayable-theme", at, message, "Or change the tiles.", at)
        unused = [tile for tile in lettered if tile not in present]
        rare = []
    copies = Counter(game.deck)  # the tiles that turn up most do the most harm, so they are named first
    never = [format_tile(tile) for tile in sorted(unused, key=lambda tile: -copies[tile])]
    seldom = [format_tile(tile) for tile in sorted(rare, key=lambda tile: -copies[tile])]
    wanted = []
    if never:
        wanted.append(f"{listed(never, 'or')}, which its words never use")
    if seldom:
        wanted.append(f"{listed(seldom, 'or')}, which {'they' if never else 'its words'} use least")
    remedy = f"Add words that use {'; or '.join(wanted) or 'three of the tiles'}.\n"
    if lines := _find_lines_to_mend(list(use), present, failures, game.match == "in-order"):
        remedy += f"A word with all of {listed(map('+'.join, lines), 'or')} would mend the most tableaux.\n"
    fix = {"edit": "add words that use these tiles", "tiles": never + seldom, "lines": lines}
    return replace(finding, remedy=remedy + finding.remedy, fixes=(fix,))


def _find_lines_to_mend(
    kinds: list[Tile], present: list[Tile], failures: Array, in_order: bool
) -> list[list[str]]:
    """Return the lines that most need a word: each mends the most tableaux that those before it leave.

    Each has three different tiles that are `present` in the theme's words: it is no help to ask for a word
    with Q, Q and X.
    """
    shape = (len(kinds),) * 3
    tiles = np.array(np.unravel_index(failures[:, :_FAILURES_STUDIED], shape))
    first, middle, last = np.sort(tiles, axis=0)
    # Lines that build the same words get one key.
    if in_order:
        keys = np.minimum(*(np.ravel_multi_index(tuple(way), shape) for way in (tiles, tiles[::-1])))
    else:
        keys = np.ravel_multi_index((first, middle, last), shape)
    likely = (first < middle) & (middle < last) & np.isin(tiles, list(map(kinds.index, present))).all(axis=0)
    keys = np.where(likely, keys, -1)
    lines: list[list[str]] = []
    while len(lines) < _LINES_NAMED and (keys >= 0).any():
        found, counts = np.unique(keys[keys >= 0], return_counts=True)
        commonest = found[counts.argmax()]
        lines.append([format_tile(kinds[kind]) for kind in np.unravel_index(commonest, shape)])
        keys = keys[:, (keys != commonest).all(axis=0)]
    return lines
