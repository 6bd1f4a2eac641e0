"""A simulation's estimates as charts and tables, each with a conclusion in words."""

from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import Any

from deckwright.core.charts import Bar, Bars, Chart, Table
from deckwright.core.statistics import find_outliers, find_uneven_seats
from deckwright.core.wording import counted, format_decimal, listed, percent, quoted
from deckwright.rules.interface import Record, Rules
from deckwright.rules.playing import Measure
from deckwright.rules.simulation import collect_measures

LIKELY_RANGE = "Likely range"
LIKELY_RANGE_MEANING = "Where the true figure lies, allowing for the luck of these games (a 95% interval)."
_ENTRIES_NAMED = 4  # in a conclusion


def describe_simulation(result: Record) -> str:
    """Return sentences on how many games were played, and by which bots."""
    alike = Counter((bot["name"], bot["vocabulary"], bot["speed"]) for bot in result["bots"])
    bots = listed(
        f"{number} {name} (vocabulary {vocabulary:.0%}, speed {speed:g})"
        for (name, vocabulary, speed), number in alike.items()
    )
    heading = (
        f"{counted(result['games'], 'game')} of {counted(result['rounds'], 'round')}, seed {result['seed']}. "
        f"The bots: {bots}. They compare one deck with another; they are no measure of people."
    )
    return " ".join([heading, *result.get("notes", ())])


def chart_simulation(result: Record, rules: Rules[Any]) -> list[Chart]:
    """Return charts of the seats, of whole games, and of each deck whose entries the bots counted for."""
    measures, games = collect_measures(rules), result["games"]
    decks = {key: value for key, value in result.items() if key not in measures and isinstance(value, dict)}
    charts: list[Chart] = [_chart_seats(result), _tabulate_games(result, measures)]
    for deck, cards in decks.items():
        for key, measure in measures.items():
            if measure.chart and (estimates := _get_estimates(cards, key)):
                charts.append(_chart_deck(deck, estimates, measure, games))
    return charts + [_tabulate_deck(deck, cards, measures, games) for deck, cards in decks.items()]


def _chart_seats(result: Record) -> Bars:
    shares, fair = result["win_share"], 1 / result["players"]
    outside = [seat for seat, each in shares.items() if not each["low"] <= round(fair, 4) <= each["high"]]
    ahead, behind = find_uneven_seats(result)
    if wins := [f"seat {seat} wins more" for seat in ahead] + [f"seat {seat} wins less" for seat in behind]:
        conclusion = f"The seats are not equal: {listed(wins)} than a fair {percent(fair)}, beyond luck."
    elif outside:
        conclusion = (
            f"No seat is shown to have an advantage. A fair {percent(fair)} is outside the range of "
            f"{listed(f'seat {seat}' for seat in outside)}, but luck can do that. More games would tell."
        )
    else:
        conclusion = (
            f"No seat is shown to have an advantage: each one's range holds a fair {percent(fair)}, "
            "so luck can explain the differences."
        )
    bars = tuple(_make_bar(f"Seat {seat}", share) for seat, share in shares.items())
    title, series, note = "Win share by seat", ("Games won",), "Every bot sits in every seat in turn."
    return Bars(title, series, bars, mark=fair, mark_name="A fair share", note=note, conclusion=conclusion)


def _tabulate_games(result: Record, measures: Mapping[str, Measure]) -> Table:
    shown = {key: measure for key, measure in measures.items() if "value" in (result.get(key) or {})}
    head = ("Measure", "Estimate", LIKELY_RANGE)
    rows = tuple(
        (each.caption, _format_value(result[key]["value"], each, 1), _format_range(result[key], each, 1))
        for key, each in shown.items()
    )
    terms = {LIKELY_RANGE: LIKELY_RANGE_MEANING} | _collect_terms(shown)
    return Table("Games and rounds", head, rows, conclusion=_describe_skill(result), terms=terms)


def _describe_skill(result: Record) -> str:
    if not (wins := result["stronger_wins"]):
        return ""
    skills = [(bot["vocabulary"], bot["speed"]) for bot in result["bots"]]
    by_luck = skills.count(max(skills)) / len(skills)
    verdict = "Skill counts" if wins["low"] > by_luck else "Skill isn't shown to count"
    return (
        f"{verdict}: the stronger bot wins {percent(wins['value'])} of games, "
        f"where luck alone would give it {percent(by_luck)}."
    )


def _chart_deck(deck: str, estimates: Record, measure: Measure, games: int) -> Bars:
    bars = tuple(sorted(map(_make_bar, estimates, estimates.values()), key=lambda bar: -bar.values[0]))
    conclusion = _describe_outliers(estimates, measure, games)
    title, series = measure.chart, (measure.caption,)
    return Bars(title, series, bars, measure.share, note=measure.note, conclusion=conclusion, deck=deck)


def _tabulate_deck(deck: str, cards: Record, measures: Mapping[str, Measure], games: int) -> Table:
    shown = {key: measure for key, measure in measures.items() if _get_estimates(cards, key)}
    first_key, first = next(iter(shown.items()))
    ranked = sorted(cards.items(), key=lambda item: -item[1].get(first_key, {}).get("value", 0))
    rows = tuple(
        (name, *(_format_estimate(card[key], each) if key in card else "" for key, each in shown.items()))
        for name, card in ranked
    )
    title, head = f"{deck.capitalize()} in play", ("Name", *(each.caption for each in shown.values()))
    note = f"Ranked by the first figure. In brackets, each one's {LIKELY_RANGE.lower()}."
    conclusion = "" if first.chart else _describe_outliers(_get_estimates(cards, first_key), first, games)
    return Table(title, head, rows, note, conclusion=conclusion, deck=deck, terms=_collect_terms(shown))


def _describe_outliers(estimates: Record, measure: Measure, games: int) -> str:
    """Say which entries differ from the median by more than luck would make them."""
    typical = median(each["value"] for each in estimates.values())
    above, below = find_outliers(estimates, typical, typical, games)
    sentences = [f"A typical one has {_format_value(typical, measure, 0)}."]
    for side, names in (("above", above), ("below", below)):
        if names:
            sentences.append(f"Clearly {side} that: {listed(map(quoted, names), most=_ENTRIES_NAMED)}.")
    sentences.append(f"Luck can explain {'the order of the rest' if above or below else 'how they differ'}.")
    return " ".join(sentences)


def _get_estimates(cards: Record, key: str) -> Record:
    return {name: card[key] for name, card in cards.items() if key in card}


def _collect_terms(measures: Mapping[str, Measure]) -> dict[str, str]:
    return {measure.caption: measure.note for measure in measures.values() if measure.note}


def _make_bar(label: str, estimate: Record) -> Bar:
    interval = None if estimate["low"] is None else (estimate["low"], estimate["high"])
    return Bar(label, (estimate["value"],), interval)


def _format_value(value: float, measure: Measure, digits: int) -> str:
    return f"{value:.{digits}%}" if measure.share else format_decimal(value)


def _format_range(estimate: Record, measure: Measure, digits: int) -> str:
    if estimate["low"] is None:
        return "too few games"
    return " to ".join(_format_value(estimate[end], measure, digits) for end in ("low", "high"))


def _format_estimate(estimate: Record, measure: Measure) -> str:
    return f"{_format_value(estimate['value'], measure, 0)} ({_format_range(estimate, measure, 0)})"
