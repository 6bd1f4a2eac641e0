"""The search for a better mix of tiles for the weakest themes.

One tile at a time is changed and kept if it helps, always judged on the same sampled tableaux. A change
touches only the tableaux that hold that tile, so only those are looked at again.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from deckwright.core.errors import UsageError
from deckwright.core.located import Map, copy_with
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed, quoted
from deckwright.games.tidbit.analysis import analyse
from deckwright.games.tidbit.limits import TILE_KINDS
from deckwright.games.tidbit.matching import WILD, Tile, format_tile
from deckwright.games.tidbit.model import Theme, Tidbit, TileEntry, parse_tile
from deckwright.games.tidbit.triples import Array, TripleFinder, index_lines, sample_tableaux
from deckwright.rules.common import read_budget, read_target
from deckwright.rules.interface import FRESH_SEED_OFFSET, Options, Record, Redesign
from deckwright.words.folding import Folding, format_letters

_SAMPLE_SIZE = 40_000  # tableaux
_TRIES_A_SECOND = 500  # on the usual tableau, of 9 cells and 8 lines
_KINDS_KEPT = 0.8  # the share of the original kinds that must stay
_LARGEST_SHARE = 0.12  # of the deck: no kind grows past this
_THEMES_WATCHED = 64  # the weakest ones, with one bit each
_CANDIDATES = 6  # changes that compete for one move


def tune_tiles(game: Tidbit, options: Options, seed: int, progress: Progress) -> Redesign:
    """Return a mix of tiles that serves the worst theme better, or no change if none is found."""
    target, seconds = read_target(options), read_budget(options)
    game.require_words()
    before = after = _analyse_afresh(game, seed, progress)
    thin, notes = before.get("thin", []), []
    if thin:  # tiles that suit a few words would suit no others
        names = listed(map(quoted, thin), most=6)
        remedy = "Add words, such as those that `deckwright check` offers."
        notes.append(f"Left out of the search, with too few words to fit tiles to: {names}. {remedy}")
    fitted = tuple(theme for theme in game.themes_with_words if theme.name not in thin)
    result = game
    if fitted:
        search = _TileSearch(replace(game, themes=fitted), options["pins"], seed)
        tuned = _replace_tiles(game, search.run(target, seconds, progress))
        measured = _analyse_afresh(tuned, seed, progress)
        gains = _find_worst(measured, fitted) > _find_worst(before, fitted)
        if gains and _find_worst(measured, game.themes_with_words) >= _find_worst(
            before, game.themes_with_words
        ):
            result, after = tuned, measured
    if result is game:
        why = "they meet the target, or no better mix was found" if fitted else "no theme has words enough"
        notes.append(f"The tiles are unchanged: {why}.")
    if target is not None and fitted and _find_worst(after, fitted) < target:
        notes.append(
            f"The target of {target:.2f} can't be met by this search. "
            "Try a larger --budget or fewer pins, or add words to the weakest themes."
        )
    met = target is None or _find_worst(after, game.themes_with_words) >= target
    tiles = [copy_with(tile.record, count=tile.count) for tile in result.tiles]
    entries = {} if result is game else {"tiles": tiles}
    return Redesign(entries, _pick_figures(game, before), _pick_figures(result, after), tuple(notes), met)


def _analyse_afresh(game: Tidbit, seed: int, progress: Progress) -> Record:
    """Return the game's analysis, from tableaux that the search never sees."""
    return analyse(game, seed + FRESH_SEED_OFFSET, progress).data


def _find_worst(data: Record, themes: Sequence[Theme]) -> float:
    return float(min(data["themes"][theme.name]["playable"] for theme in themes))


def _pick_figures(game: Tidbit, data: Record) -> dict[str, float]:
    """Return the figures that compare two mixes."""
    themes = [data["themes"][theme.name] for theme in game.themes_with_words]
    return {
        "worst theme": min(theme["playable"] for theme in themes),
        "mean playable": sum(theme["playable"] for theme in themes) / len(themes),
        "mean lines": sum(theme["lines"] for theme in themes) / len(themes),
        "tiles": len(game.deck),
        "kinds of tile": len(set(game.deck)),
        "most of one kind": max(Counter(game.deck).values()),
    }


def _replace_tiles(game: Tidbit, counts: Counter[Tile]) -> Tidbit:
    """Return the game with these counts of tiles. An expansion's tiles stay its own."""
    records = {tile.choices: tile.record for tile in reversed(game.tiles) if "set" not in tile.record}
    tiles = []
    for choices in dict.fromkeys([*game.deck, *sorted(counts)]):
        in_sets = [tile for tile in game.tiles if tile.choices == choices and "set" in tile.record]
        record = records.get(choices) or Map(game.at)
        record.setdefault("text", format_letters(format_tile(choices)))
        if count := counts[choices] - sum(tile.count for tile in in_sets):
            tiles.append(TileEntry(choices, count, record))
        tiles += in_sets
    return replace(game, tiles=tuple(tiles))


class _TileSearch:
    """A hill climb over the deck. Its kinds are the game's own, and the themes' commonest letters."""

    def __init__(self, game: Tidbit, pins: Sequence[str], seed: int) -> None:
        self.rng = random.Random(seed)
        self.cost = game.cells * len(game.lines) / (9 * 8)  # of a try, against the usual tableau
        copies = Counter(game.deck)
        common_letters = [(letter,) for letter, _ in game.count_letters().most_common(20)]
        self.kinds = list(dict.fromkeys([*copies, *common_letters]))[:TILE_KINDS]
        self.original = np.array([copies[kind] for kind in self.kinds])
        self.counts = self.original.copy()
        self.least, self.most = self._bound_counts(game, pins)
        self.deck = np.repeat(np.arange(len(self.kinds)), self.original)
        self.tableaux = sample_tableaux(len(self.deck), game.cells, _SAMPLE_SIZE, seed + 1)
        self.theme_count = min(len(game.themes_with_words), _THEMES_WATCHED)
        self.table = self._tabulate_themes(game)
        self.served = self._find_served(self.tableaux)
        self.failures = self._count_failures(self.served)
        self._holding: dict[int, Array] = {}  # by position in the deck, the tableaux that hold that tile

    def run(self, target: float | None, seconds: float, progress: Progress) -> Counter[Tile]:
        """Return the counts when the target is met, the time is spent, or nothing has helped for long."""
        # A little past the target, since the search flatters itself on its own sample.
        enough = -1.0 if target is None else (1 - target - 0.004) * _SAMPLE_SIZE
        steps = max(1, int(seconds * _TRIES_A_SECOND / _CANDIDATES / self.cost))
        idle = 0
        for step in range(steps):
            progress("Tuning tiles", step, steps)
            if self.failures.max() <= enough or idle > 8 * len(self.deck):
                break
            idle = 0 if self._improve_tile(self.rng.randrange(len(self.deck))) else idle + 1
        return Counter(dict(zip(self.kinds, self.counts.tolist(), strict=True)))

    def _improve_tile(self, position: int) -> bool:
        """Try some other kinds at one position in the deck, keep the best, and return whether it changed."""
        if position not in self._holding:
            self._holding[position] = np.flatnonzero((self.tableaux == position).any(axis=0))
        holding = self._holding[position]
        tableaux = self.tableaux[:, holding]
        elsewhere = self.failures - self._count_failures(self.served[holding])
        best = old = int(self.deck[position])
        to_beat = 0.995 * _measure_badness(self.failures)  # a gain must beat the noise
        allowed = [kind for kind in range(len(self.kinds)) if self._may_swap(old, kind)]
        for kind in self.rng.sample(allowed, min(len(allowed), _CANDIDATES)):
            self.deck[position] = kind
            served = self._find_served(tableaux)
            failures = elsewhere + self._count_failures(served)
            if (badness := _measure_badness(failures)) < to_beat:
                best, to_beat = kind, badness
                self.failures, self.served[holding] = failures, served
        self.deck[position] = best
        self.counts[old] -= 1
        self.counts[best] += 1
        return best != old

    def _may_swap(self, old: int, new: int) -> bool:
        if old == new or self.counts[old] <= self.least[old] or self.counts[new] >= self.most[new]:
            return False
        present, original = self.counts > 0, self.original > 0
        present[old], present[new] = self.counts[old] > 1, True
        return int((present & original).sum()) >= _KINDS_KEPT * int(original.sum())

    def _bound_counts(self, game: Tidbit, pins: Sequence[str]) -> tuple[Array, Array]:
        """Return the least and the most copies that each kind may have."""
        least = np.zeros_like(self.original)
        most = np.maximum(self.original, max(2, int(_LARGEST_SHARE * len(game.deck))))
        # A tile with a choice is never worse than one of its letters, so it would crowd those out.
        has_choice = np.array([len(tile) > 1 for tile in self.kinds])
        most = np.where(has_choice, np.minimum(most, self.original + 1), most)
        for entry in game.tiles:
            if "set" in entry.record:
                least[self.kinds.index(entry.choices)] += entry.count
        for kind in map(self.kinds.index, _find_pinned(game, pins)):
            least[kind] = most[kind] = self.original[kind]
        for kind, tile in enumerate(self.kinds):
            # Without its last tile, an accented letter would fold away and change what the words are.
            if self.original[kind] and any(Folding().fold(choice) != choice for choice in tile):
                least[kind] = max(least[kind], 1)
        return least, most

    def _tabulate_themes(self, game: Tidbit) -> Array:
        """Return the watched themes' tables, flattened into one with a bit for each theme."""
        finder = TripleFinder(self.kinds, game.match)
        themes = list(game.themes_with_words)
        if len(themes) > _THEMES_WATCHED:
            lines = index_lines(self.deck[self.tableaux], len(self.kinds))
            themes.sort(key=lambda theme: finder.tabulate(theme.words).ravel()[lines].any(axis=0).mean())
        table = np.zeros(len(self.kinds) ** 3, np.uint64)
        for bit, theme in enumerate(themes[:_THEMES_WATCHED]):
            table[finder.tabulate(theme.words).ravel()] |= np.uint64(1 << bit)
        return table

    def _find_served(self, tableaux: Array) -> Array:
        """Return, for each tableau, a bit for each theme on which it has a word."""
        lines = index_lines(self.deck[tableaux], len(self.kinds))
        served: Array = np.bitwise_or.reduce(self.table[lines], axis=0)
        return served

    def _count_failures(self, served: Array) -> Array:
        """Return, for each theme, how many of these tableaux have no word on it."""
        failing = served[served != np.uint64((1 << self.theme_count) - 1)].astype("<u8")
        as_bytes = failing.view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(as_bytes, axis=1, count=self.theme_count, bitorder="little")
        failures: Array = len(failing) - bits.sum(axis=0, dtype=np.int64)
        return failures


def _measure_badness(failures: Array) -> float:
    """Return a figure close to the worst theme's failures, which also sees the themes just behind it."""
    return float((failures.astype(float) ** 6).sum() ** (1 / 6))


def _find_pinned(game: Tidbit, pins: Sequence[str]) -> set[Tile]:
    """Return the tiles to leave alone. They include wild ones: more would always help, and leave no game."""
    pinned = {tile.choices for tile in game.tiles if tile.record.get("pin") or WILD in tile.choices}
    for name in pins:
        tile = parse_tile(name, game.folding.language)
        if tile is None or tile not in game.deck:
            raise UsageError(f"There is no tile {quoted(name)} to pin.")
        pinned.add(tile)
    return pinned
