"""The report's captions, charts and tables for Tidbit."""

from collections import Counter

from deckwright.core.charts import Bar, Bars, Chart
from deckwright.core.located import Location
from deckwright.core.wording import counted, percent
from deckwright.games.tidbit.model import Tidbit
from deckwright.rules.interface import Record


def captions(game: Tidbit, data: Record) -> dict[Location, tuple[str, ...]]:
    found: dict[Location, tuple[str, ...]] = {}
    for theme in game.themes:
        own = data["themes"][theme.name]
        found[theme.record.at] = (
            ("Unproved: no words yet",)
            if theme.unproved
            else (
                f"Playable {percent(own['playable'])}",
                f"{own['lines']:.1f} lines, {counted(own['words'], 'word')}",
            )
        )
    for tile in game.tiles if game.with_words else ():
        found[tile.record.at] = (f"{percent(data['tiles'][tile.text]['use'])} of its lines have a word",)
    for each in game.tiebreakers:
        if (ties := data["tiebreakers"][each.name]["ties"]) is not None:
            found[each.record.at] = (f"Ties {percent(ties)}",)
    return found


def charts(game: Tidbit, data: Record) -> tuple[Chart, ...]:
    limit = game.thresholds
    themes = sorted((data["themes"][theme.name]["playable"], theme.name) for theme in game.with_words)
    ties = sorted(
        (each["ties"], name) for name, each in data["tiebreakers"].items() if each["ties"] is not None
    )
    supply = Counter[str]()
    for tile in game.tiles:
        for choice in tile.choices:
            supply.update(dict.fromkeys(choice, tile.count))
    demand = Counter(
        letter for theme in game.themes for word in theme.words for letter in word if letter.isalpha()
    )
    letters = tuple(
        Bar(c, (supply[c] / supply.total(), demand[c] / (demand.total() or 1)))
        for c in sorted(supply | demand)
    )
    return (
        Bars(
            "Themes by playability",
            ("Playable",),
            tuple(Bar(name, (share,)) for share, name in themes),
            mark=limit["playable"],
            note="The chance that a fresh tableau has a line with a listed word. The mark is the threshold.",
        ),
        Bars(
            "Letter supply against demand",
            ("Supply", "Demand"),
            letters,
            note=(
                "Supply is a letter's share of the letters on the tiles; demand, "
                "its share of the themes' words."
            ),
        ),
        Bars(
            "How often tiebreakers tie",
            ("Ties",),
            tuple(Bar(name, (share,)) for share, name in reversed(ties)),
            mark=limit["ties"],
            note="The chance that two words on one theme are level. The mark is the threshold.",
        ),
    )
