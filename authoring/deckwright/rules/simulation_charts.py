"""A simulation's estimates as charts and tables."""

from collections.abc import Mapping

from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.wording import counted, listed
from deckwright.rules.interface import Record
from deckwright.rules.simulation import COMMON_MEASURES


def simulation_charts(result: Record, own_measures: Mapping[str, tuple[str, bool]]) -> list[Chart]:
    measures = {**COMMON_MEASURES, **own_measures}
    seats = tuple(_bar(f"Seat {seat}", share) for seat, share in result["win_share"].items())
    rows = tuple(
        (caption, _shown(result[key], share), _interval(result[key], share))
        for key, (caption, share) in measures.items()
        if "value" in (result.get(key) or {})
    )
    charts: list[Chart] = [
        Bars(
            "Win share by seat",
            ("Wins",),
            seats,
            mark=1 / len(seats),
            note="Every bot sits in every seat in turn.",
        ),
        Table("Games and rounds", ("Measure", "Estimate", "95% interval"), rows),
    ]
    for deck, cards in result.items():
        if deck not in measures and isinstance(cards, dict):
            charts.append(_deck_table(deck, cards, measures))
    if "cards" in result:
        worth = sorted(result["cards"].items(), key=lambda item: -item[1]["worth"]["value"])
        bars = tuple(_bar(name, card["worth"]) for name, card in worth)
        note = "The holder's round score less the other players' mean, in rounds where the card was dealt."
        charts.append(Bars("What each card is worth to its holder", ("Worth",), bars, False, note=note))
    return charts


def _deck_table(deck: str, cards: Record, measures: Mapping[str, tuple[str, bool]]) -> Table:
    keys = [key for key in measures if any(key in card for card in cards.values())]
    ranked = sorted(cards.items(), key=lambda item: -item[1].get(keys[0], {}).get("value", 0))
    rows = tuple(
        (name, *(_with_interval(card[key], measures[key][1]) if key in card else "" for key in keys))
        for name, card in ranked
    )
    return Table(
        deck.capitalize(), ("", *(measures[key][0] for key in keys)), rows, "In brackets, the 95% interval."
    )


def _bar(label: str, estimate: Record) -> Bar:
    return Bar(
        label, (estimate["value"],), None if estimate["low"] is None else (estimate["low"], estimate["high"])
    )


def _number(value: float, share: bool) -> str:
    return f"{value:.1%}" if share else f"{value:.2f}"


def _shown(estimate: Record, share: bool) -> str:
    return _number(estimate["value"], share)


def _interval(estimate: Record, share: bool) -> str:
    if estimate["low"] is None:
        return "too few games"
    return f"{_number(estimate['low'], share)} to {_number(estimate['high'], share)}"


def _with_interval(estimate: Record, share: bool) -> str:
    if estimate["low"] is None:
        return _shown(estimate, share)
    if share:
        return f"{estimate['value']:.0%} ({estimate['low']:.0%} to {estimate['high']:.0%})"
    return f"{_shown(estimate, share)} ({_interval(estimate, share)})"


def simulation_heading(result: Record) -> str:
    bots = listed(
        f"{bot['name']} (vocabulary {bot['vocabulary']:.0%}, speed {bot['speed']:g})"
        for bot in result["bots"]
    )
    return (
        f"{counted(result['games'], 'game')} of {counted(result['rounds'], 'round')}, seed {result['seed']}. "
        f"The bots: {bots}. They compare one deck with another; they are no measure of people."
    )
