"""What the report shows for Tidbit: captions and charts of its analysis, and advice from the bots' games."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from deckwright.core.charts import Bar, Bars, Chart
from deckwright.core.located import Location
from deckwright.core.statistics import find_outliers
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.tidbit.model import Tidbit
from deckwright.rules.interface import Advice, Record
from deckwright.rules.word_games import chart_letter_supply

_PLAYABLE = "Playable"
_LINES = "Lines with a word"
_USE = "Its lines with a word"
_TIES = "Different words tie"
TERMS = {
    _PLAYABLE: "The chance that a fresh tableau has at least one line with a listed word on the theme.",
    _LINES: "How many of a fresh tableau's lines have a listed word on the theme, on average.",
    _USE: "How often a line that holds the tile has a listed word, over all the themes.",
    _TIES: (
        "The chance that two different words on a theme are level. In play more tiles stay than that, "
        "since players often say the same word."
    ),
}
_POOR_SUPPLY = 0.7  # of the tiles' letters meet a demand. The starter has 0.88
_ALIKE = 0.05  # themes that differ by less in being playable need no chart of it


def make_captions(game: Tidbit, data: Record) -> dict[Location, tuple[str, ...]]:
    """Return the lines to show under each card, by the place of its entry."""
    captions: dict[Location, tuple[str, ...]] = {}
    for theme in game.themes:
        figures = data["themes"][theme.name]
        if theme.is_unproved:
            captions[theme.record.at] = ("Unproved: no words yet",)
        elif theme.name in data.get("thin", ()):
            captions[theme.record.at] = (f"Too thin to tell: {counted(figures['words'], 'word')}",)
        else:
            captions[theme.record.at] = (
                f"{_PLAYABLE} {percent(figures['playable'])}",
                f"{_LINES} {figures['lines']:.1f}",
                counted(figures["words"], "word"),
            )
    for tile in game.tiles:
        if (use := data["tiles"][tile.text]["use"]) is not None:
            captions[tile.record.at] = (f"{_USE} {percent(use)}",)
    for each in game.tiebreakers:
        if (ties := data["tiebreakers"][each.name]["ties"]) is not None:
            captions[each.record.at] = (f"{_TIES} {percent(ties)}",)
    return captions


def make_charts(game: Tidbit, data: Record) -> tuple[Chart, ...]:
    """Return charts of the themes, tiles, letters and tiebreakers; none if no theme has words."""
    if not game.themes_with_words:
        return ()
    return (*_chart_themes(game, data), _chart_tiles(data), _chart_letters(game), *_chart_ties(game, data))


def _rank(entries: Record, figure: str, reverse: bool = False) -> tuple[Bar, ...]:
    """Return a bar for each entry that has the figure, the lowest first."""
    bars = (Bar(name, (each[figure],)) for name, each in entries.items() if each[figure] is not None)
    return tuple(sorted(bars, key=lambda bar: bar.values[0], reverse=reverse))


def _chart_figure(
    title: str, deck: str, term: str, bars: tuple[Bar, ...], conclusion: str, threshold: float | None = None
) -> Bars:
    """Return the chart of one of the TERMS, with a mark at the threshold for its warning if it has one."""
    terms = {term: TERMS[term]}
    chart = Bars(title, (term,), bars, shares=term != _LINES, conclusion=conclusion, deck=deck, terms=terms)
    return chart if threshold is None else replace(chart, mark=threshold, mark_name="Where warnings begin")


def _chart_themes(game: Tidbit, data: Record) -> Iterator[Bars]:
    lines, playable = _rank(data["themes"], "lines"), _rank(data["themes"], "playable")
    least, threshold = playable[0].values[0], game.thresholds["playable"]
    conclusion = (
        f"{quoted(lines[0].label)} gives players the least choice: {lines[0].values[0]:.1f} of the "
        f"{len(game.lines)} lines have a word, against {lines[-1].values[0]:.1f} for the best theme."
    )
    thin = [quoted(name) for name in data.get("thin", ())]
    weak = [quoted(bar.label) for bar in playable if bar.values[0] < threshold]
    verdicts = [f"Too few words to tell: {listed(thin, most=4)}."] if thin else []
    if hard := [name for name in weak if name not in thin]:
        verdicts.insert(0, f"Too often without any word: {listed(hard, most=4)}.")
    verdict = " ".join(verdicts) or f"Even the weakest has a word on {percent(least)} of tableaux."
    if weak or playable[-1].values[0] - least >= _ALIKE:
        yield _chart_figure("Themes, weakest first", "themes", _LINES, lines, conclusion)
        yield _chart_figure("Themes by playability", "themes", _PLAYABLE, playable, verdict, threshold)
    else:
        yield _chart_figure("Themes, weakest first", "themes", _LINES, lines, f"{conclusion} {verdict}")


def _chart_tiles(data: Record) -> Bars:
    bars = _rank(data["tiles"], "use")
    conclusion = (
        f"{quoted(bars[0].label)} is the hardest to use: {percent(bars[0].values[0])} of its lines have "
        f"a word, against {percent(bars[-1].values[0])} for {quoted(bars[-1].label)}."
    )
    return _chart_figure("Tiles, least useful first", "tiles", _USE, bars, conclusion)


def _chart_letters(game: Tidbit) -> Bars:
    supply = Counter(letter for tile in game.deck for choice in tile for letter in set(choice))
    demand = game.count_letters()
    shares = {
        c: (supply[c] / supply.total(), demand[c] / (demand.total() or 1)) for c in sorted(supply | demand)
    }
    return chart_letter_supply(shares, "tiles", "the themes' words")


def _chart_ties(game: Tidbit, data: Record) -> Iterator[Bars]:
    if not (bars := _rank(data["tiebreakers"], "ties", reverse=True)):
        return
    threshold = game.thresholds["ties"]
    if weak := [quoted(bar.label) for bar in bars if bar.values[0] > threshold]:
        conclusion = f"Too often level: {listed(weak, most=4)}."
    else:
        conclusion = f"None ties too often; {quoted(bars[0].label)} ties the most."
    chart = _chart_figure("Tiebreakers, weakest first", "tiebreakers", _TIES, bars, conclusion, threshold)
    if len(bars) < len(data["tiebreakers"]):
        chart = replace(chart, note="Those that players judge aren't measured.")
    yield chart


def advise(game: Tidbit, data: Record, played: Record | None) -> Iterator[Advice]:
    """Yield advice on poor tiles, and on the themes and tiebreakers that played badly in the bots' games."""
    thin = data.get("thin", ())
    figures = (each["playable"] for name, each in data.get("themes", {}).items() if name not in thin)
    playable = [share for share in figures if share is not None]
    weak = sum(share < game.thresholds["playable"] for share in playable)
    if weak > max(1, len(playable) / 2):
        letters = _chart_letters(game)
        if sum(min(bar.values) for bar in letters.bars) < _POOR_SUPPLY:
            evidence = f"{letters.conclusion} {weak} of the {len(playable)} themes too often have no word."
            remedy = "Balance shows each letter. Change the tiles before any theme: `deckwright tune`."
            yield Advice("The tiles don't suit the words", evidence, remedy, is_cause=True)
    if not played:
        return
    if worst := _find_worst(played, "themes", "passes", 0.5):
        names, share = worst
        title = f"{quoted(names[0])} leaves players without a word"
        evidence = f"In the bots' games {share} of turns on it are passed."
        remedy = "Add words that players would think of, or take the theme out."
        yield Advice(title, evidence, remedy, deck="themes", ids=names)
    if worst := _find_worst(played, "tiebreakers", "stays", 0.9):
        names, share = worst
        title = f"{quoted(names[0])} seldom breaks a tie"
        evidence = f"In the bots' games {share} of contested tiles stay on the table under it."
        remedy = "Measure something in which more words differ."
        yield Advice(title, evidence, remedy, deck="tiebreakers", ids=names)


def _find_worst(played: Record, deck: str, measure: str, limit: float) -> tuple[list[str], str] | None:
    """Return the cards whose measure is surely over the limit, the worst first, and that one's percentage."""
    shares = {name: each[measure] for name, each in played.get(deck, {}).items() if measure in each}
    names, _ = find_outliers(shares, 0, limit, played["games"])
    return (names, percent(shares[names[0]]["value"])) if names else None
