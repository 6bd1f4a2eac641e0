"""A simulation's estimates as charts and tables, each with what it comes to."""

from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import Any

from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.statistics import beyond, uneven_seats
from deckwright.core.wording import counted, decimal, listed, percent, quoted
from deckwright.rules.interface import Record, Rules
from deckwright.rules.playing import Measure
from deckwright.rules.simulation import measures_of

LIKELY = "Likely range"
LIKELY_MEANS = "Where the true figure lies, allowing for the luck of these games (a 95% interval)."
_NAMED = 4  # entries in a conclusion


def simulation_charts(result: Record, rules: Rules[Any]) -> list[Chart]:
    measures = measures_of(rules)
    decks = {
        deck: cards for deck, cards in result.items() if deck not in measures and isinstance(cards, dict)
    }
    charts: list[Chart] = [_seats(result), _whole_games(result, measures)]
    for deck, cards in decks.items():
        for key, measure in measures.items():
            estimates = {name: card[key] for name, card in cards.items() if measure.chart and key in card}
            if bars := sorted(map(_bar, estimates, estimates.values()), key=lambda bar: -bar.values[0]):
                chart = (measure.chart, (measure.caption,), tuple(bars), measure.share)
                conclusion = _standing_out(estimates, measure, result["games"])
                charts.append(Bars(*chart, note=measure.note, conclusion=conclusion, deck=deck))
    return charts + [_deck_table(deck, cards, measures, result["games"]) for deck, cards in decks.items()]


def _seats(result: Record) -> Bars:
    shares, fair = result["win_share"], 1 / result["players"]
    missing = [seat for seat, each in shares.items() if not each["low"] <= round(fair, 4) <= each["high"]]
    ahead, behind = uneven_seats(result)
    if ahead or behind:
        sides = [(ahead, "more"), (behind, "less")]
        wins = (f"seat {seat} wins {side}" for seats, side in sides for seat in seats)
        conclusion = f"The seats are not equal: {listed(wins)} than a fair {percent(fair)}, beyond luck."
    elif missing:
        conclusion = (
            f"No seat is shown to have an advantage. A fair {percent(fair)} is outside the range of "
            f"{listed(f'seat {seat}' for seat in missing)}, but luck can do that. More games would tell."
        )
    else:
        conclusion = (
            f"No seat is shown to have an advantage: each one's range holds a fair {percent(fair)}, "
            "so luck can explain the differences."
        )
    bars = tuple(_bar(f"Seat {seat}", share) for seat, share in shares.items())
    note = "Every bot sits in every seat in turn."
    return Bars(
        "Win share by seat",
        ("Games won",),
        bars,
        True,
        fair,
        note,
        mark_name="A fair share",
        conclusion=conclusion,
    )


def _whole_games(result: Record, measures: Mapping[str, Measure]) -> Table:
    shown = {key: measure for key, measure in measures.items() if "value" in (result.get(key) or {})}
    rows = tuple(
        (measure.caption, _number(result[key]["value"], measure), _range(result[key], measure))
        for key, measure in shown.items()
    )
    terms = {LIKELY: LIKELY_MEANS} | _terms(shown)
    return Table(
        "Games and rounds", ("Measure", "Estimate", LIKELY), rows, conclusion=_skill(result), terms=terms
    )


def _skill(result: Record) -> str:
    if not (wins := result["stronger_wins"]):
        return ""
    skills = [(bot["vocabulary"], bot["speed"]) for bot in result["bots"]]
    by_luck = skills.count(max(skills)) / len(skills)
    verdict = "Skill counts" if wins["low"] > by_luck else "Skill isn't shown to count"
    return (
        f"{verdict}: the stronger bot wins {percent(wins['value'])} of games, "
        f"where luck alone would give it {percent(by_luck)}."
    )


def _deck_table(deck: str, cards: Record, measures: Mapping[str, Measure], games: int) -> Table:
    shown = {key: measure for key, measure in measures.items() if any(key in card for card in cards.values())}
    (first, ranking), *_ = shown.items()
    ranked = sorted(cards.items(), key=lambda item: -item[1].get(first, {}).get("value", 0))
    rows = tuple(
        (name, *(_with_range(card[key], measure) if key in card else "" for key, measure in shown.items()))
        for name, card in ranked
    )
    estimates = {name: card[first] for name, card in cards.items() if first in card}
    return Table(
        f"{deck.capitalize()} in play",
        ("Name", *(measure.caption for measure in shown.values())),
        rows,
        f"Ranked by the first figure. In brackets, each one's {LIKELY.lower()}.",
        conclusion="" if ranking.chart else _standing_out(estimates, ranking, games),
        deck=deck,
        terms=_terms(shown),
    )


def _standing_out(estimates: Mapping[str, Record], measure: Measure, games: int) -> str:
    usual = median(each["value"] for each in estimates.values())
    sides = zip(("above", "below"), beyond(estimates, usual, usual, games), strict=True)
    clear = [
        f"Clearly {side} that: {listed(map(quoted, names), most=_NAMED)}." for side, names in sides if names
    ]
    rest = "Luck can explain the order of the rest." if clear else "Luck can explain how they differ."
    return " ".join([f"A typical one has {_number(usual, measure, 0)}.", *clear, rest])


def _terms(measures: Mapping[str, Measure]) -> dict[str, str]:
    return {measure.caption: measure.note for measure in measures.values() if measure.note}


def _bar(label: str, estimate: Record) -> Bar:
    return Bar(
        label, (estimate["value"],), None if estimate["low"] is None else (estimate["low"], estimate["high"])
    )


def _number(value: float, measure: Measure, places: int = 1) -> str:
    return f"{value:.{places}%}" if measure.share else decimal(value)


def _range(estimate: Record, measure: Measure, places: int = 1) -> str:
    if estimate["low"] is None:
        return "too few games"
    return " to ".join(_number(estimate[end], measure, places) for end in ("low", "high"))


def _with_range(estimate: Record, measure: Measure) -> str:
    return f"{_number(estimate['value'], measure, 0)} ({_range(estimate, measure, 0)})"


def simulation_heading(result: Record) -> str:
    alike = Counter((bot["name"], bot["vocabulary"], bot["speed"]) for bot in result["bots"])
    bots = listed(
        f"{number} {name} (vocabulary {vocabulary:.0%}, speed {speed:g})"
        for (name, vocabulary, speed), number in alike.items()
    )
    return (
        f"{counted(result['games'], 'game')} of {counted(result['rounds'], 'round')}, seed {result['seed']}. "
        f"The bots: {bots}. They compare one deck with another; they are no measure of people."
    ) + "".join(f" {note}" for note in result.get("notes", ()))
