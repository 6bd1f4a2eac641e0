"""Everything that `check` works out about a Tidbit game."""

from collections import Counter

import numpy as np

from deckwright.core.findings import Finding, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, percent, quoted
from deckwright.games.tidbit.advice import about_weak, unproved
from deckwright.games.tidbit.charts import TERMS, captions, charts
from deckwright.games.tidbit.matching import Tile
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.games.tidbit.triples import Array, Triples, line_chance, line_keys, tableaux
from deckwright.rules.interface import Analysis, Record

TABLEAUX = 60_000  # ±0.004 at 95%


def analyse(game: Tidbit, seed: int, progress: Progress) -> Analysis:
    counts = Counter(game.deck)
    kinds, copies = list(counts), np.array(list(counts.values()))
    triples = Triples(kinds, game.match)
    deck = np.repeat(np.arange(len(kinds)), copies)
    keys = line_keys(deck[tableaux(len(deck), game.cells, TABLEAUX, seed)], len(kinds))
    in_deck = _in_deck(copies)
    themes: Record = {theme.name: {"playable": None, "lines": None, "words": 0} for theme in game.themes}
    findings, uses = [unproved(theme) for theme in game.themes if theme.unproved], np.zeros(len(kinds))
    for done, theme in enumerate(game.with_words):
        progress("Measuring themes", done, len(game.with_words))
        served = triples.served(theme.words) & in_deck
        chance = line_chance(served, copies) if served.any() else 0.0
        # One line's exact chance is a floor, so a theme too rare for the sample never reads as hopeless.
        has_word = served.ravel()[keys].any(axis=0)
        playable = max(chance, float(has_word.mean()))
        themes[theme.name] = {
            "playable": _rounded(playable),
            "lines": _rounded(len(game.lines) * chance),
            "words": len(theme.listed),
        }
        use = _use(served, copies)
        uses += use / len(game.with_words)
        if playable < game.thresholds["playable"] or not playable:
            by_tile = dict(zip(kinds, use.tolist(), strict=True))
            findings.append(about_weak(game, theme, playable, by_tile, keys[:, ~has_word]))
    use_of = dict(zip(kinds, uses.tolist(), strict=True))
    ties = {each.name: _tie_rate(game, each) for each in game.tiebreakers}
    findings += _about_tiles(game, use_of) + _about_tiebreakers(game, ties)
    data = {
        "themes": themes,
        "tiles": {
            "/".join(tile): {"use": _rounded(use) if game.with_words else None}
            for tile, use in use_of.items()
        },
        "tiebreakers": {
            name: {"ties": None if rate is None else round(rate, 4)} for name, rate in ties.items()
        },
    }
    # Weak themes, then unproved ones and tiles, then tiebreakers.
    soundness = {theme.record.at: themes[theme.name]["playable"] for theme in game.with_words}
    soundness |= {each.record.at: 2 - (ties[each.name] or 0) for each in game.tiebreakers}
    return Analysis(
        data=data,
        findings=sorted(findings, key=lambda finding: soundness.get(finding.at, 1)),
        summary=_summary(game, themes),
        captions=captions(game, data),
        charts=charts(game, data),
        terms=TERMS,
        proved=len(game.with_words) == len(game.themes),
    )


def _summary(game: Tidbit, themes: Record) -> str:
    playable = {theme.name: themes[theme.name]["playable"] for theme in game.with_words}
    sentences = []
    if playable:
        worst, mean = min(playable, key=playable.__getitem__), sum(playable.values()) / len(playable)
        sentences.append(
            f"{counted(len(playable), 'theme')}, playable on {percent(mean)} of tableaux; "
            f"the weakest is {quoted(worst)} at {percent(playable[worst])}."
        )
    if wordless := len(themes) - len(playable):
        sentences.append(f"{counted(wordless, 'theme')} with no words yet.")
    return " ".join(sentences)


def _rounded(share: float) -> float:
    return float(f"{share:.6g}")


def _in_deck(copies: Array) -> Array:
    """The triples for which the deck has copies enough."""
    a, b, c = np.ogrid[: len(copies), : len(copies), : len(copies)]
    enough: Array = (copies[b] > (a == b)) & (copies[c] > (a == c) * 1 + (b == c))
    return enough


def _use(served: Array, copies: Array) -> Array:
    """By kind, about how often a line that holds it has a word; 0 exactly when none has."""
    share = (copies / copies.sum()).astype(np.float32)
    weighted = served.astype(np.float32) @ share
    use: Array = (2 * weighted @ share + share @ weighted) / 3  # at either end of the line, or in its middle
    return use


def _about_tiles(game: Tidbit, use: dict[Tile, float]) -> list[Finding]:
    remedy = "Change the tile, or add words that use it."
    return [
        warning(
            "unusable-tile",
            tile.record.at,
            f"no theme's words can use the tile {quoted(tile.text)}",
            remedy,
            tile.record.at,
        )
        for tile in game.tiles
        if game.with_words and not use[tile.choices]
    ]


def _tie_rate(game: Tidbit, tiebreaker: Tiebreaker) -> float | None:
    """The exact chance that two different words of one theme are level."""
    themes = [theme for theme in game.themes if len(theme.words) > 1]
    if tiebreaker.judged or not themes:
        return None
    total = 0.0
    for theme in themes:
        level = sum(n * (n - 1) for n in Counter(map(tiebreaker.value, theme.words)).values())
        total += theme.count * level / (len(theme.words) * (len(theme.words) - 1))
    return total / sum(theme.count for theme in themes)


def _about_tiebreakers(game: Tidbit, ties: dict[str, float | None]) -> list[Finding]:
    findings = []
    for each in game.tiebreakers:
        if (rate := ties[each.name] or 0.0) > game.thresholds["ties"]:
            share = percent(rate, game.thresholds["ties"])
            message = f"{quoted(each.name)} nearly always ties: {share} of pairs of words are level"
            remedy = "Measure something in which more words differ."
            findings.append(warning("tiebreaker-ties", each.record.at, message, remedy, each.record.at))
    return findings
