"""Why a theme falls short, and what would mend it.

A theme is *hard* if a full list of its words leaves too many tableaux without one. Its list is *thin* if it
is too short to tell: the figure then measures the list, and not the theme.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from deckwright.core.findings import Change, Edit, Finding, error, warning
from deckwright.core.wording import counted, listed, percent, printable, quoted
from deckwright.games.tidbit.matching import WILD, Tile, format_tile, select_words
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.triples import Array, TripleFinder

# docs/designing.md has the measurements behind these.
_FEW_WORDS, _ENOUGH_WORDS = 30, 60
_LONGEST_PLAIN_WORD = 6  # letters; a few longer ones fit almost any tiles

_FAILURES_STUDIED = 20_000  # tableaux without a word: enough to rank lines by
_TABLEAUX_FOR_WORDS = 2_000  # of those, to rank new words by
_TILES_NAMED, _LINES_NAMED = 5, 3  # in a remedy
_FEWEST_OFFERED = 10  # words
_THEMES_OFFERED = 30  # the most that are offered words in one run
_TRIPLES_TABULATED = 400_000_000  # for the words offered in one run, which matters with many kinds of tile


class ThemeJudge:
    """Judges a game's themes on one sample of tableaux. `lines` is line × tableau, indexed for a table."""

    def __init__(self, game: Tidbit, finder: TripleFinder, lines: Array) -> None:
        self.game, self.finder, self.lines = game, finder, lines
        self.threshold = game.thresholds["playable"]
        self._themes_left, self._words_left = _THEMES_OFFERED, _TRIPLES_TABULATED // len(finder.kinds) ** 3

    def falls_short(self, playable: float) -> bool:
        """Tell whether too few tableaux have a word. None at all is too few, even for a threshold of 0."""
        return playable < self.threshold or not playable

    def is_thin(self, theme: Theme, playable: float) -> bool:
        """Tell whether a theme has too few words for its figure to say anything of it.

        A designer who accepts the warning says that the list is all there is, as for the planets.
        """
        count = len(theme.listed)
        if self._accepts(theme, "thin-theme") or count >= _ENOUGH_WORDS:
            return False
        if self.falls_short(playable):
            # Each further batch of such words would miss about the same share of what is left.
            return count < _FEW_WORDS or (1 - playable) ** (_ENOUGH_WORDS / count) <= 1 - self.threshold
        if count >= _FEW_WORDS:
            return False
        plain = [word for word in theme.words if len(word) <= _LONGEST_PLAIN_WORD]
        return bool(self._find_served(plain, self.lines).mean() < self.threshold)

    def _accepts(self, theme: Theme, code: str) -> bool:
        return code in self.game.accepted or code in theme.record.get("accept", ())

    def report_unproved(self, theme: Theme) -> Finding:
        """Return the warning for a theme with no words."""
        message = f"{quoted(theme.name)} has no words, so it isn't proved playable"
        remedy = (
            "It prints all the same. To prove it, list some that players would think of: words: [ant, bat]."
        )
        finding = warning("unproved-theme", theme.record.at, message, remedy, theme.record.at)
        return self._offer_words(finding, theme, failures=self.lines)

    def report(
        self, theme: Theme, playable: float, is_thin: bool, use: dict[Tile, float], failures: Array
    ) -> Finding:
        """Return the finding for a thin, hard or unplayable theme. `failures` are its wordless tableaux."""
        at, name, words = theme.record.at, quoted(theme.name), counted(len(theme.listed), "word")
        share, needed = percent(playable, self.threshold), f"{self.threshold * 100:g}%"
        # Whoever accepted a weak theme knows that it falls short, whatever the cause.
        if is_thin and playable and not self._accepts(theme, "weak-theme"):
            message = f"{name} lists only {words}, which is too thin to tell whether it can be played: "
            if playable < self.threshold:
                message += f"so far {share} of tableaux have one, and the threshold is {needed}"
            else:
                message += f"it gets {share} only because long words and phrases fit almost any tiles"
            remedy = (
                f"List {_ENOUGH_WORDS} or so words that players would think of. "
                "If there are no more, write `accept: [thin-theme]` on it."
            )
            finding = warning("thin-theme", at, message, remedy, at)
        elif playable:
            message = (
                f"{name} is a hard theme for these tiles: with {words} it is playable on only {share} "
                f"of tableaux; the threshold is {needed}"
            )
            finding = warning("weak-theme", at, message, "Or let `deckwright tune` change the tiles.", at)
        else:
            cause = f"any of its {words}" if len(theme.listed) > 1 else "its word"
            message = f"no tableau can serve {name}: no three tiles build {cause} (match: {self.game.match})"
            remedy = (
                "So short a list is too thin to tell whether the theme is hard."
                if is_thin
                else "Or change the tiles."
            )
            finding = error("unplayable-theme", at, message, remedy, at)
        if self.falls_short(playable):
            finding = self._add_tile_advice(finding, theme, use, failures)
        return self._offer_words(finding, theme, failures)

    def _add_tile_advice(
        self, finding: Finding, theme: Theme, use: dict[Tile, float], failures: Array
    ) -> Finding:
        """Begin the remedy with the tiles and lines that new words should use."""
        lettered = [tile for tile in use if WILD not in tile]
        present = [tile for tile in lettered if select_words(tile, theme.words)]
        rare = sorted((tile for tile in lettered if use[tile]), key=use.__getitem__)
        # On an unplayable theme no tile has a use, so those are named that aren't even in its words.
        unused = [tile for tile in lettered if tile not in (rare or present)]
        rare = rare[: max(0, _TILES_NAMED - len(unused))]
        # The tiles that turn up most do the most harm, so they are named first.
        copies = Counter(self.game.deck)
        never = [format_tile(tile) for tile in sorted(unused, key=lambda tile: -copies[tile])]
        seldom = [format_tile(tile) for tile in sorted(rare, key=lambda tile: -copies[tile])]
        wanted = []
        if never:
            wanted.append(f"{listed(never, 'or')}, which its words never use")
        if seldom:
            wanted.append(f"{listed(seldom, 'or')}, which {'they' if never else 'its words'} use least")
        remedy = f"Add words that use {'; or '.join(wanted) or 'three of the tiles'}.\n"
        if lines := _find_lines_to_mend(list(use), present, failures, self.game.match == "in-order"):
            remedy += (
                f"A word with all of {listed(map('+'.join, lines), 'or')} would mend the most tableaux.\n"
            )
        fix = {"edit": "add words that use these tiles", "tiles": never + seldom, "lines": lines}
        return replace(finding, remedy=remedy + finding.remedy, fixes=(fix,))

    def _offer_words(self, finding: Finding, theme: Theme, failures: Array) -> Finding:
        """Add a fix with words from the ready themes that are about the same, if there are any."""
        from deckwright.games.tidbit.ready_themes import find_related_words  # a sound game needn't load them

        if not self._themes_left:
            return finding
        sources, related = find_related_words(self.game, theme)
        related = related[: self._words_left]
        self._words_left -= len(related)
        most = max(_FEWEST_OFFERED, _FEW_WORDS - len(theme.listed))
        if not (words := self._rank_words(related, failures[:, :_TABLEAUX_FOR_WORDS], most)):
            return finding
        self._themes_left -= 1
        playable = float(
            self._find_served([*theme.words, *map(self.game.folding.fold, words)], self.lines).mean()
        )
        edit = f"add {counted(len(words), 'word')} from {listed(map(quoted, sources), most=3)}"
        remedy = (
            f"Or {edit}, which make it playable on {percent(playable)}: {printable(', '.join(words))}. "
            "Take out any that aren't on your theme."
        )
        change = Change(theme.record.at, ("words",), [*(theme.record.get("words") or ()), *words])
        return replace(
            finding,
            remedy=f"{finding.remedy}\n{remedy}",
            fixes=(*finding.fixes, {"edit": edit, "words": words, "playable": round(playable, 4)}),
            edits=(Edit(edit, (change,)),),
        )

    def _rank_words(self, words: list[str], failures: Array, most: int) -> list[str]:
        """Pick words that each open the most tableaux that those before leave; and then a child's words."""
        fold, easy = self.game.folding.fold, self.game.source.easy
        words = sorted(words, key=lambda word: (fold(word) not in easy, -len(word)))  # which settles ties
        served = np.array([self._find_served([fold(word)], failures) for word in words], bool)
        picked: list[int] = []
        while len(picked) < most and served.any():
            picked.append(best := int(served.sum(axis=1).argmax()))
            served = served[:, ~served[best]]
        rest = (n for n in range(len(words)) if n not in picked)
        return [words[n] for n in [*picked, *rest][:most]]

    def _find_served(self, words: list[str], lines: Array) -> Array:
        """Tell, for each tableau, whether any of its lines builds one of the folded words."""
        return np.asarray(self.finder.tabulate(words).ravel()[lines].any(axis=0))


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
