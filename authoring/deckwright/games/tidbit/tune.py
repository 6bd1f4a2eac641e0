"""A better mix of tiles for the weakest themes.

One tile at a time is changed and kept if it helps, always judged on the same sampled tableaux. A change
touches only the tableaux that hold that tile, so only those are looked at again.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.located import Map, changed
from deckwright.core.tasks import Progress
from deckwright.core.wording import quoted
from deckwright.games.tidbit.analysis import analyse
from deckwright.games.tidbit.limits import TILE_KINDS
from deckwright.games.tidbit.matching import WILD, Tile
from deckwright.games.tidbit.model import Tidbit, TileCard, read_tile, require_words
from deckwright.games.tidbit.triples import Array, Triples, line_keys, tableaux
from deckwright.rules.interface import FRESH, Options, Redesign
from deckwright.rules.options import read_budget, read_target
from deckwright.words.folding import Folding, written

_TABLEAUX = 40_000
_TRIES_A_SECOND = 500
_KINDS_KEPT = 0.8  # of the source's
_FLOOD = 0.12  # of the deck: no kind grows past this
_WATCHED = 64  # the weakest themes, one bit each
_CANDIDATES = 6  # changes that compete for one move


class _Goal(NamedTuple):
    target: float | None
    budget: float
    pins: Sequence[str]
    seed: int


def tune(game: Tidbit, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = _Goal(read_target(options), read_budget(options), options["pins"], seed)
    require_words(game)
    before = _measures(game, goal.seed, progress)
    result = _with_deck(game, _Search(game, goal, progress).run())
    after, notes = _measures(result, goal.seed, progress), []
    if after["worst theme"] <= before["worst theme"]:
        result, after = game, before
        notes.append("The tiles are unchanged: they meet the target, or no better mix was found.")
    met = goal.target is None or after["worst theme"] >= goal.target
    if not met:
        notes.append(
            f"The target of {goal.target:.2f} can't be met by this search. "
            "Try a larger --budget or fewer pins, or add words to the weakest themes."
        )
    records = [changed(tile.record, count=tile.count) for tile in result.tiles]
    return Redesign({} if result is game else {"tiles": records}, before, after, tuple(notes), met)


def _measures(game: Tidbit, seed: int, progress: Progress) -> dict[str, float]:
    measured = analyse(game, seed + FRESH, progress).data["themes"]
    themes = [measured[theme.name] for theme in game.with_words]
    return {
        "worst theme": min(theme["playable"] for theme in themes),
        "mean playable": sum(theme["playable"] for theme in themes) / len(themes),
        "mean lines": sum(theme["lines"] for theme in themes) / len(themes),
        "tiles": len(game.deck),
        "kinds of tile": len(set(game.deck)),
        "most of one kind": max(Counter(game.deck).values()),
    }


def _with_deck(game: Tidbit, counts: Counter[Tile]) -> Tidbit:
    records = {tile.choices: tile.record for tile in reversed(game.tiles) if "set" not in tile.record}
    tiles = []
    for choices in dict.fromkeys([*game.deck, *sorted(counts)]):
        # An expansion's tiles stay its own.
        apart = [tile for tile in game.tiles if tile.choices == choices and "set" in tile.record]
        record = records.get(choices) or Map(game.at)
        record.setdefault("text", written("/".join(choices)))
        if count := counts[choices] - sum(tile.count for tile in apart):
            tiles.append(TileCard(choices, count, record))
        tiles += apart
    return replace(game, tiles=tuple(tiles))


class _Search:
    def __init__(self, game: Tidbit, goal: _Goal, progress: Progress) -> None:
        self.goal, self.progress = goal, progress
        self.cost = game.cells * len(game.lines) / (9 * 8)  # of a try, against the usual tableau
        source = Counter(game.deck)
        letters = Counter(
            letter for theme in game.themes for word in theme.words for letter in word if letter.isalpha()
        )
        self.kinds = list(dict.fromkeys([*source, *((letter,) for letter, _ in letters.most_common(20))]))[
            :TILE_KINDS
        ]
        self.source = np.array([source[kind] for kind in self.kinds])
        self.counts = self.source.copy()
        self.least = np.zeros_like(self.source)
        self.most = np.maximum(self.source, max(2, int(_FLOOD * len(game.deck))))
        for tile in (tile for tile in game.tiles if "set" in tile.record):
            self.least[self.kinds.index(tile.choices)] += tile.count
        for kind in map(self.kinds.index, _pinned(game, goal)):
            self.least[kind] = self.most[kind] = self.source[kind]
        self._keep_accents()
        self.deck = np.repeat(np.arange(len(self.kinds)), self.source)
        self.places = tableaux(len(self.deck), game.cells, _TABLEAUX, goal.seed + 1)
        self.table = self._table(game)
        self.served = self._served(self.places)
        self._holding: dict[int, Array] = {}

    def _keep_accents(self) -> None:
        """Without its last tile, an accented letter would fold away and change what the words are."""
        for kind, tile in enumerate(self.kinds):
            if self.source[kind] and any(Folding().fold(choice) != choice for choice in tile):
                self.least[kind] = max(self.least[kind], 1)

    def _table(self, game: Tidbit) -> Array:
        triples, keys = Triples(self.kinds, game.match), line_keys(self.deck[self.places], len(self.kinds))
        themes = list(game.with_words)
        if len(themes) > _WATCHED:
            themes.sort(key=lambda theme: triples.served(theme.words).ravel()[keys].any(axis=0).mean())
        self.themes = min(len(themes), _WATCHED)
        table = np.zeros(len(self.kinds) ** 3, np.uint64)
        for bit, theme in enumerate(themes[:_WATCHED]):
            table[triples.served(theme.words).ravel()] |= np.uint64(1 << bit)
        return table

    def _served(self, places: Array) -> Array:
        """For each tableau, a bit for each theme that it serves."""
        served: Array = np.bitwise_or.reduce(
            self.table[line_keys(self.deck[places], len(self.kinds))], axis=0
        )
        return served

    def _failures(self, served: Array) -> Array:
        failing = served[served != np.uint64((1 << self.themes) - 1)].astype("<u8")
        bits = np.unpackbits(
            failing.view(np.uint8).reshape(-1, 8), axis=1, count=self.themes, bitorder="little"
        )
        failures: Array = len(failing) - bits.sum(axis=0, dtype=np.int64)
        return failures

    def run(self) -> Counter[Tile]:
        chance, failures = random.Random(self.goal.seed), self._failures(self.served)
        # A little past the target, since the search flatters itself on its own sample.
        enough = -1.0 if self.goal.target is None else (1 - self.goal.target - 0.004) * _TABLEAUX
        steps = max(1, int(self.goal.budget * _TRIES_A_SECOND / _CANDIDATES / self.cost))
        idle = 0
        for step in range(steps):
            self.progress("Tuning tiles", step, steps)
            if failures.max() <= enough or idle > 8 * len(self.deck):
                break
            place = chance.randrange(len(self.deck))
            if place not in self._holding:
                self._holding[place] = np.flatnonzero((self.places == place).any(axis=0))
            holding, old = self._holding[place], int(self.deck[place])
            places, rest = self.places[:, holding], failures - self._failures(self.served[holding])
            best = (
                0.995 * _badness(failures),
                old,
                failures,
                self.served[holding],
            )  # a gain must beat the noise
            allowed = [kind for kind in range(len(self.kinds)) if self._allowed(old, kind)]
            for kind in chance.sample(allowed, min(len(allowed), _CANDIDATES)):
                self.deck[place] = kind
                after = rest + self._failures(served := self._served(places))
                if _badness(after) < best[0]:
                    best = (_badness(after), kind, after, served)
            _, self.deck[place], failures, self.served[holding] = best
            self.counts[old] -= 1
            self.counts[best[1]] += 1
            idle = idle + 1 if best[1] == old else 0
        return Counter(dict(zip(self.kinds, self.counts.tolist(), strict=True)))

    def _allowed(self, old: int, new: int) -> bool:
        if old == new or self.counts[old] <= self.least[old] or self.counts[new] >= self.most[new]:
            return False
        kept = int(((self.counts > 0) & (self.source > 0)).sum())
        kept += bool(self.source[new] and not self.counts[new]) - bool(
            self.source[old] and self.counts[old] == 1
        )
        return kept >= _KINDS_KEPT * int((self.source > 0).sum())


def _badness(failures: Array) -> float:
    """Close to the worst theme's failures, but it also sees those just behind."""
    return float((failures.astype(float) ** 6).sum() ** (1 / 6))


def _pinned(game: Tidbit, goal: _Goal) -> set[Tile]:
    """Wild tiles are: more of them would always help, and leave no game."""
    pinned = {tile.choices for tile in game.tiles if tile.record.get("pin") or WILD in tile.choices}
    for name in goal.pins:
        tile = read_tile(name, game.folding.language)
        if tile is None or tile not in game.deck:
            raise UsageError(f"There is no tile {quoted(name)} to pin.")
        pinned.add(tile)
    return pinned
