"""The report's charts and tables for Dice-T."""

import numpy as np

from deckwright.core.charts import Bar, Bars, Chart, Scatter, Table
from deckwright.core.wording import percent
from deckwright.games.dice_t.balance import difficulty
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.hands import Finisher, HandOdds

_HANDS_SHOWN = 8


def deck_charts(game: DiceT, finisher: Finisher, measured: HandOdds) -> tuple[Chart, ...]:
    odds = measured.by_card[1:]
    hardness = difficulty([grid for _, grid in game.crosswords], odds).tolist()
    cards = zip(game.crosswords, hardness, odds, strict=True)
    points = tuple((card.id, hard, card.points) for (card, _), hard, share in cards if share)
    note = (
        "Difficulty is the words to find over the hand odds. In a fairly priced deck the points rise with it."
    )
    full = np.flatnonzero((measured.hands > 0).all(axis=1))
    ranked = full[np.argsort(measured.rates[full], kind="stable")]
    return (
        Scatter("Points against difficulty", "Difficulty", "Points", points, note, shares=False),
        _letters(game, finisher),
        _hands("Best hands", game, measured, ranked[::-1][:_HANDS_SHOWN].tolist()),
        _hands("Worst hands", game, measured, ranked[:_HANDS_SHOWN].tolist()),
    )


def _letters(game: DiceT, finisher: Finisher) -> Bars:
    letters = game.groups.faces(game.words.faces)
    supply = np.mean(
        [np.bincount(die, minlength=len(letters)) / len(die) for die in finisher.solver.dice.faces], 0
    )
    demand = np.zeros(len(letters))
    for card, grid in game.crosswords:
        for slot in grid.slots:
            # From the words, not the needs, which leave out what the dice can't show.
            words = game.words.shelf(len(slot)).letters
            for row, space in enumerate(slot):
                if grid.marks[space].isalpha():
                    words = words[:, words[row] == game.words.number[grid.marks[space]]]
            wanted = words[[grid.marks[space] == "_" for space in slot]]
            demand += (
                card.count * np.bincount(wanted.ravel(), minlength=len(letters)) / max(1, words.shape[1])
            )
    shares = zip(letters, supply.tolist(), (demand / (demand.sum() or 1)).tolist(), strict=True)
    bars = tuple(Bar(letter, (has, wants)) for letter, has, wants in shares if has or wants > 0.001)
    note = (
        "Supply is a letter's share of the faces; demand, its share of the die spaces in the words that fit."
    )
    return Bars("Letter supply against demand", ("Supply", "Demand"), bars, note=note)


def _hands(title: str, game: DiceT, measured: HandOdds, chosen: list[int]) -> Table:
    rows = []
    for hand in chosen:
        cards, grids = zip(*(game.crosswords[card - 1] for card in measured.hands[hand]), strict=True)
        spaces, points = sum(grid.dice for grid in grids), sum(card.points for card in cards)
        rows.append(
            (", ".join(card.id for card in cards), str(spaces), str(points), percent(measured.rates[hand]))
        )
    note = "Hands with no special card. One hand meets only part of the sample, so its odds are rough."
    return Table(title, ("Cards", "Die spaces", "Points", "Odds"), tuple(rows), note)
