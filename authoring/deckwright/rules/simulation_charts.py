"""A simulation's estimates as charts and tables."""

from collections.abc import Mapping
from typing import Any

from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.wording import counted, listed
from deckwright.rules.interface import Record, Rules
from deckwright.rules.playing import Measure
from deckwright.rules.simulation import measures_of


def simulation_charts(result: Record, rules: Rules[Any]) -> list[Chart]:
    measures = measures_of(rules)
    seats = tuple(_bar(f"Seat {seat}", share) for seat, share in result["win_share"].items())
    rows = tuple(
        (measure.caption, _shown(result[key], measure.share), _interval(result[key], measure.share))
        for key, measure in measures.items()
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
    decks = {
        deck: cards for deck, cards in result.items() if deck not in measures and isinstance(cards, dict)
    }
    charts += [_deck_table(deck, cards, measures) for deck, cards in decks.items()]
    for cards in decks.values():
        for key, measure in measures.items():
            bars = [_bar(name, card[key]) for name, card in cards.items() if measure.chart and key in card]
            if bars:
                ranked = tuple(sorted(bars, key=lambda bar: -bar.values[0]))
                charts.append(
                    Bars(measure.chart, (measure.caption,), ranked, measure.share, note=measure.note)
                )
    return charts


def _deck_table(deck: str, cards: Record, measures: Mapping[str, Measure]) -> Table:
    keys = [key for key in measures if any(key in card for card in cards.values())]
    ranked = sorted(cards.items(), key=lambda item: -item[1].get(keys[0], {}).get("value", 0))
    rows = tuple(
        (name, *(_with_interval(card[key], measures[key].share) if key in card else "" for key in keys))
        for name, card in ranked
    )
    return Table(
        deck.capitalize(),
        ("", *(measures[key].caption for key in keys)),
        rows,
        "In brackets, the 95% interval.",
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
    ) + "".join(f" {note}" for note in result.get("notes", ()))
