"""What `check` works out about a Tidbit game: figures for its themes, tiles and tiebreakers, and findings."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from deckwright.core.findings import Finding, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, percent, quoted
from deckwright.games.tidbit import triples
from deckwright.games.tidbit.matching import Tile, format_tile
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.reporting import TERMS, make_captions, make_charts
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.games.tidbit.triples import Array, TripleFinder, index_lines, sample_tableaux
from deckwright.games.tidbit.weak_themes import ThemeJudge
from deckwright.rules.interface import Analysis, Record

_SAMPLE_SIZE = 60_000  # tableaux: ±0.004 at 95%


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
    judge, thin = ThemeJudge(game, finder, lines), []
    findings = [judge.report_unproved(theme) for theme in game.themes if theme.is_unproved]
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
        if is_thin := judge.is_thin(theme, playable):
            thin.append(theme.name)
        if is_thin or judge.falls_short(playable):
            by_tile = dict(zip(kinds, use.tolist(), strict=True))
            findings.append(judge.report(theme, playable, is_thin, by_tile, lines[:, ~has_word]))
    tile_use = dict(zip(kinds, mean_use.tolist(), strict=True))
    ties = _compute_tie_rates(game)
    findings += [*_check_tiles(game, tile_use), *_check_tiebreakers(game, ties)]
    tiles = {
        format_tile(tile): {"use": _round_figure(use) if measured else None} for tile, use in tile_use.items()
    }
    tiebreakers = {name: {"ties": None if rate is None else round(rate, 4)} for name, rate in ties.items()}
    data: Record = {"themes": themes, "tiles": tiles, "tiebreakers": tiebreakers}
    if thin:
        data["thin"] = thin
    # Weak themes rank below 1, unproved ones and tiles at 1, and tiebreakers above.
    rank = {theme.record.at: themes[theme.name]["playable"] for theme in measured}
    rank |= {each.record.at: 2 - (ties[each.name] or 0) for each in game.tiebreakers}
    return Analysis(
        data=data,
        findings=sorted(findings, key=lambda finding: rank.get(finding.at, 1)),
        summary=_summarise(game, themes, thin),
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


def _compute_tie_rates(game: Tidbit) -> dict[str, float | None]:
    """Return each tiebreaker's rate. Those that measure the same, as longest and shortest do, share it."""
    keys = {each: (each.measure, *sorted(each.worth.items())) for each in game.tiebreakers}
    distinct = {key: each for each, key in keys.items()}
    rates = {key: _compute_tie_rate(game, each) for key, each in distinct.items()}
    return {each.name: rates[key] for each, key in keys.items()}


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


def _summarise(game: Tidbit, themes: Record, thin: list[str]) -> str:
    playable = {
        name: each["playable"]
        for name, each in themes.items()
        if each["playable"] is not None and name not in thin
    }
    sentences = []
    if playable:
        worst = min(playable, key=playable.__getitem__)
        mean = sum(playable.values()) / len(playable)
        sentences.append(
            f"{counted(len(playable), 'theme')}, playable on {percent(mean)} of tableaux; "
            f"the weakest is {quoted(worst)} at {percent(playable[worst])}."
        )
    if thin:
        sentences.append(f"{counted(len(thin), 'theme')} with too few words to tell.")
    if wordless := len(themes) - len(game.themes_with_words):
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
