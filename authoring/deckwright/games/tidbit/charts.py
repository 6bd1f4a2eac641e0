"""The report's captions, charts and tables for Tidbit."""

from collections import Counter
from collections.abc import Iterator

from deckwright.core.charts import Bar, Bars, Chart
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.tidbit.model import Tidbit
from deckwright.rules.interface import Record
from deckwright.rules.word_games import supply_chart

_PLAYABLE, _LINES, _USE, _TIES = (
    "Playable",
    "Lines with a word",
    "Its lines with a word",
    "Different words tie",
)
TERMS = {
    _PLAYABLE: "The chance that a fresh tableau has at least one line with a listed word on the theme.",
    _LINES: "How many of a fresh tableau's lines have a listed word on the theme, on average.",
    _USE: "How often a line that holds the tile has a listed word, over all the themes.",
    _TIES: (
        "The chance that two different words on a theme are level. In play more tiles stay than that, "
        "since players often say the same word."
    ),
}
_ALIKE = 0.05  # themes that differ by less in being playable need no chart of it


def captions(game: Tidbit, data: Record) -> dict[Location, tuple[str, ...]]:
    found: dict[Location, tuple[str, ...]] = {}
    for theme in game.themes:
        own = data["themes"][theme.name]
        found[theme.record.at] = (
            ("Unproved: no words yet",)
            if theme.unproved
            else (
                f"{_PLAYABLE} {percent(own['playable'])}",
                f"{_LINES} {own['lines']:.1f}",
                counted(own["words"], "word"),
            )
        )
    for tile in game.tiles if game.with_words else ():
        found[tile.record.at] = (f"{_USE} {percent(data['tiles'][tile.text]['use'])}",)
    for each in game.tiebreakers:
        if (ties := data["tiebreakers"][each.name]["ties"]) is not None:
            found[each.record.at] = (f"{_TIES} {percent(ties)}",)
    return found


def charts(game: Tidbit, data: Record) -> tuple[Chart, ...]:
    if not game.with_words:
        return ()
    supply = Counter[str]()
    for tile in game.tiles:
        for choice in tile.choices:
            supply.update(dict.fromkeys(choice, tile.count))
    demand = Counter(
        letter for theme in game.themes for word in theme.words for letter in word if letter.isalpha()
    )
    letters = supply_chart(
        {c: (supply[c] / supply.total(), demand[c] / (demand.total() or 1)) for c in sorted(supply | demand)},
        "tiles",
        "the themes' words",
    )
    return (*_themes(game, data), _tiles(data), letters, *_ties(game, data))


def _ranked(entries: Record, figure: str, order: int = 1) -> tuple[Bar, ...]:
    bars = (Bar(name, (each[figure],)) for name, each in entries.items() if each[figure] is not None)
    return tuple(sorted(bars, key=lambda bar: order * bar.values[0]))


def _themes(game: Tidbit, data: Record) -> Iterator[Bars]:
    lines, playable = (_ranked(data["themes"], figure) for figure in ("lines", "playable"))
    least, threshold = playable[0].values[0], game.thresholds["playable"]
    conclusion = (
        f"{quoted(lines[0].label)} gives players the least choice: {lines[0].values[0]:.1f} of the "
        f"{len(game.lines)} lines have a word, against {lines[-1].values[0]:.1f} for the best theme."
    )
    weak = [quoted(bar.label) for bar in playable if bar.values[0] < threshold]
    verdict = (
        f"Too often without any word: {listed(weak, most=4)}."
        if weak
        else f"Even the weakest has a word on {percent(least)} of tableaux."
    )
    charted = bool(weak) or playable[-1].values[0] - least >= _ALIKE
    about: Record = {"deck": "themes", "terms": {_LINES: TERMS[_LINES]}}
    yield Bars(
        "Themes, weakest first",
        (_LINES,),
        lines,
        False,
        conclusion=conclusion + f" {verdict}" * (not charted),
        **about,
    )
    if charted:
        about |= {
            "terms": {_PLAYABLE: TERMS[_PLAYABLE]},
            "mark_name": "Where warnings begin",
            "conclusion": verdict,
        }
        yield Bars("Themes by playability", (_PLAYABLE,), playable, mark=threshold, **about)


def _tiles(data: Record) -> Bars:
    bars = _ranked(data["tiles"], "use")
    conclusion = (
        f"{quoted(bars[0].label)} is the hardest to use: {percent(bars[0].values[0])} of its lines have "
        f"a word, against {percent(bars[-1].values[0])} for {quoted(bars[-1].label)}."
    )
    terms = {_USE: TERMS[_USE]}
    return Bars("Tiles, least useful first", (_USE,), bars, conclusion=conclusion, deck="tiles", terms=terms)


def _ties(game: Tidbit, data: Record) -> Iterator[Bars]:
    bars, threshold = _ranked(data["tiebreakers"], "ties", -1), game.thresholds["ties"]
    if bars:
        weak = [quoted(bar.label) for bar in bars if bar.values[0] > threshold]
        fine = f"None ties too often; {quoted(bars[0].label)} ties the most."
        yield Bars(
            "Tiebreakers, weakest first",
            (_TIES,),
            bars,
            mark=threshold,
            note="Those that players judge aren't measured." * (len(bars) < len(data["tiebreakers"])),
            mark_name="Where warnings begin",
            conclusion=f"Too often level: {listed(weak, most=4)}." if weak else fine,
            deck="tiebreakers",
            terms={_TIES: TERMS[_TIES]},
        )
