"""What to say of a theme that isn't shown to be playable, and of cards that play badly."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from deckwright.core.findings import Finding, error, warning
from deckwright.core.statistics import beyond
from deckwright.core.wording import listed, percent, quoted
from deckwright.games.tidbit.matching import WILD, Tile, appears
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.triples import Array
from deckwright.rules.interface import Advice, Record

_TILES_NAMED, _LINES_NAMED = 5, 3
_ENOUGH = 20_000  # tableaux, to rank lines by
# A deck, a measure, the share past which one of its cards is worth changing, and what to say of it.
_TOO_OFTEN = (
    (
        "themes",
        "passes",
        0.5,
        "leaves players without a word",
        "turns on it are passed",
        "Add words that players would think of, or take the theme out.",
    ),
    (
        "tiebreakers",
        "stays",
        0.9,
        "seldom breaks a tie",
        "contested tiles stay on the table under it",
        "Measure something in which more words differ.",
    ),
)


def advise(game: Tidbit, data: Record, played: Record | None) -> Iterator[Advice]:
    if not played:
        return
    for deck, measure, most, title, evidence, remedy in _TOO_OFTEN:
        shares = {name: each[measure] for name, each in played.get(deck, {}).items() if measure in each}
        if names := beyond(shares, 0, most, played["games"])[0]:
            said = f"In the bots' games {percent(shares[names[0]]['value'])} of {evidence}."
            yield Advice(f"{quoted(names[0])} {title}", said, remedy, deck=deck, ids=names)


def unproved(theme: Theme) -> Finding:
    message = f"{quoted(theme.name)} has no words, so it isn't proved playable"
    remedy = "It prints all the same. To prove it, list some that players would think of: words: [ant, bat]."
    return warning("unproved-theme", theme.record.at, message, remedy, theme.record.at)


def about_weak(
    game: Tidbit, theme: Theme, playable: float, use: dict[Tile, float], failures: Array
) -> Finding:
    """`failures` are the keys of the lines of the sampled tableaux that have no word: line × tableau."""
    at, name, copies = theme.record.at, quoted(theme.name), Counter(game.deck)
    kinds, use = list(use), {tile: share for tile, share in use.items() if WILD not in tile}
    absent = [tile for tile in use if not any(appears(tile, word) for word in theme.words)]
    if playable:
        limit = game.thresholds["playable"]
        share = percent(playable, limit)
        message = f"{name} is playable on only {share} of tableaux; the threshold is {limit * 100:g}%"
        finding = warning("weak-theme", at, message, "Or let `deckwright tune` change the tiles.", at)
        unused = [tile for tile in use if not use[tile]]
        rare = sorted((tile for tile in use if use[tile]), key=use.__getitem__)[
            : max(0, _TILES_NAMED - len(unused))
        ]
    else:
        message = f"no tableau can serve {name}: no three tiles build any of its words (match: {game.match})"
        finding = error("unplayable-theme", at, message, "Or change the tiles.", at)
        unused, rare = absent, []
    # The tiles that turn up most do the most harm.
    never, seldom = (
        list(map("/".join, sorted(tiles, key=lambda tile: -copies[tile]))) for tiles in (unused, rare)
    )
    wanted = [f"{listed(never, 'or')}, which its words never use"] if never else []
    wanted += (
        [f"{listed(seldom, 'or')}, which {'they' if never else 'its words'} use least"] if seldom else []
    )
    lines = _commonest_lines(
        kinds, [tile for tile in kinds if tile in absent or WILD in tile], failures, game.match == "in-order"
    )
    remedy = [
        f"Add words that use {'; or '.join(wanted) or 'three of the tiles'}.",
        f"A word with all of {listed(map('+'.join, lines), 'or')} would mend the most tableaux.",
        finding.remedy,
    ]
    fix = {"edit": "add words that use these tiles", "tiles": never + seldom, "lines": lines}
    return replace(finding, remedy="\n".join(remedy if lines else remedy[::2]), fixes=(fix,))


def _commonest_lines(
    kinds: list[Tile], absent: list[Tile], failures: Array, in_order: bool
) -> list[list[str]]:
    """Each is the one that would mend the most tableaux that those before it leave.

    Only three different tiles that the theme's words have: it is no help to ask for a word with Q, Q and X.
    """
    shape = (len(kinds),) * 3
    tiles = np.array(np.unravel_index(failures[:, :_ENOUGH], shape))
    either_way = np.minimum(*(np.ravel_multi_index(tuple(way), shape) for way in (tiles, tiles[::-1])))
    keys = either_way if in_order else np.ravel_multi_index(tuple(np.sort(tiles, axis=0)), shape)
    first, middle, last = np.sort(tiles, axis=0)
    likely = (first < middle) & (middle < last) & ~np.isin(tiles, list(map(kinds.index, absent))).any(axis=0)
    keys, lines = np.where(likely, keys, -1), list[list[str]]()
    while len(lines) < _LINES_NAMED and (keys >= 0).any():
        found, counts = np.unique(keys[keys >= 0], return_counts=True)
        commonest = found[counts.argmax()]
        lines.append(["/".join(kinds[kind]) for kind in np.unravel_index(commonest, shape)])
        keys = keys[:, (keys != commonest).all(axis=0)]
    return lines
