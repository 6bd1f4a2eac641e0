"""What is worth changing in a Dice-T game, though it is no finding."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from deckwright.core.charts import Bars, Chart, Scatter, Table
from deckwright.core.findings import Finding
from deckwright.core.statistics import beyond
from deckwright.core.wording import counted, decimal, listed, percent, quoted
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.hands import Finisher, HandOdds
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Advice, Record
from deckwright.rules.word_games import supply_chart

# --- The report's captions, charts and tables for Dice-T.

_ALONE, _HAND_ODDS, _DIFFICULTY, _FINISHED = "Odds alone", "Hand odds", "Difficulty", "Finished"
TERMS = {
    _ALONE: "The chance that one roll can fill this card, with all the dice to itself.",
    _HAND_ODDS: "The chance that one roll can fill a whole hand that holds this card.",
    _DIFFICULTY: "The words to find, divided by the hand odds: thought and luck together. Higher is harder.",
    "Needs": "Letters that a die must show for any fill.",
}
_HANDS_SHOWN = 8
_SHOWINGS = 2  # of one card among them, so that the list says more than one thing


def caption(card: Record) -> tuple[str, ...]:
    if card["solvable"] is False:
        return ("Can't be filled",)
    if card["odds"] is None:
        return ("Undecided",)
    odds = f"{_ALONE} {percent(card['odds'])}", f"{_HAND_ODDS} {percent(card['hand_odds'])}"
    keys = [f"Needs {listed(card['key_letters'])}"] if card["key_letters"] else []
    return *odds, f"{_DIFFICULTY} {card['difficulty']:.1f}", *keys


def deck_charts(
    game: DiceT, finisher: Finisher, measured: HandOdds, cards: Record, findings: Sequence[Finding]
) -> tuple[Chart, ...]:
    # A hand with a special card has fewer to fill, and one with a card that can't be filled says nothing new.
    sound = np.array([False, *(card["solvable"] is True for card in cards.values())])
    full = np.flatnonzero(sound[measured.hands].all(axis=1) & measured.tried)
    # Among hands that tie, the worst are those with no easy card, and not those first in the file.
    alone = np.array([1, *(card["odds"] or 0 for card in cards.values())])
    easiest = [odds[measured.hands[full]].max(axis=1) for odds in (alone, measured.by_card)]
    ranked = full[np.lexsort((*easiest, measured.rates[full]))]
    ends = [("Worst hands", ranked), ("Best hands", ranked[::-1])][: len(np.unique(measured.rates[full]))]
    hands = [_hands(title, game, measured, order) for title, order in ends]
    return (_ranking(game, cards), _prices(game, cards, findings), _letters(game, finisher), *hands)


def _ranking(game: DiceT, cards: Record) -> Table:
    points = {card.id: card.points for card, _ in game.crosswords}
    known = sorted(
        (name for name in cards if cards[name]["difficulty"]), key=lambda n: -cards[n]["difficulty"]
    )
    unknown = [name for name in cards if not cards[name]["difficulty"]]
    rows: list[tuple[str, ...]] = [
        (name, str(points[name]), caption(cards[name])[0], "", "") for name in unknown
    ]
    for name, card in ((name, cards[name]) for name in known):
        odds = percent(card["odds"]), percent(card["hand_odds"])
        rows.append((name, str(points[name]), f"{card['difficulty']:.1f}", *odds))
    conclusion = ""
    if len(known) > 1:
        hardest, easiest = (cards[name]["difficulty"] for name in (known[0], known[-1]))
        conclusion = (
            f"{quoted(known[0])} is the hardest{' that can be filled' * bool(unknown)}, with a difficulty of "
            f"{hardest:.1f}. {quoted(known[-1])} is the easiest, at {easiest:.1f}."
        )
    terms = {term: TERMS[term] for term in (_DIFFICULTY, _ALONE, _HAND_ODDS)}
    head = ("Card", "Points", *terms)
    return Table(
        "Crosswords, hardest first", head, tuple(rows), conclusion=conclusion, deck="cards", terms=terms
    )


def _prices(game: DiceT, cards: Record, findings: Sequence[Finding]) -> Scatter:
    points = tuple(
        (card.id, hardness, card.points)
        for card, _ in game.crosswords
        if (hardness := cards[card.id]["difficulty"])
    )
    if wrong := sum(finding.code == "points-out-of-order" for finding in findings):
        conclusion = f"{counted(wrong, 'card is', 'cards are')} priced out of order with the rest."
    elif len({paid for _, _, paid in points}) == 1:
        conclusion = "Every crossword pays the same, however hard it is."
    else:
        conclusion = "No card is found to be priced out of order."
    note = "Each dot is a card. In a fairly priced deck they climb from left to right."
    return Scatter(
        "Points against difficulty", _DIFFICULTY, "Points", points, note, conclusion=conclusion, deck="cards"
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
    shown = {letter: (has, wants) for letter, has, wants in shares if has or wants > 0.001}
    return supply_chart(shown, "dice", "the words that fit the cards' die spaces")


def _hands(title: str, game: DiceT, measured: HandOdds, ranked: Array) -> Table:
    rows, shown = list[tuple[str, ...]](), Counter[int]()
    for hand in ranked.tolist():
        held = measured.hands[hand].tolist()
        if len(rows) == _HANDS_SHOWN:
            break
        if all(shown[card] < _SHOWINGS for card in held):
            shown.update(set(held))
            cards, grids = zip(*(game.crosswords[card - 1] for card in held), strict=True)
            spaces, points = sum(grid.dice for grid in grids), sum(card.points for card in cards)
            names = ", ".join(card.id for card in cards)
            rows.append((names, str(spaces), str(points), percent(measured.rates[hand])))
    rate = measured.rates[ranked[0]]
    level = int((measured.rates[ranked] == rate).sum())
    return Table(
        title,
        ("Cards", "Die spaces", "Points", _FINISHED),
        tuple(rows),
        f"Of crosswords that can be filled. A card is listed at most {_SHOWINGS} times.",
        conclusion=f"{counted(level, 'hand')} tie at {percent(rate)}, so these are examples." * (level > 1),
        deck="cards",
        terms={_FINISHED: "How many of the rolls that were tried fill the whole hand. It is a rough figure."},
    )


# --- What is worth changing in a Dice-T game, though it is no finding.

_FEW_FINISHED = 0.25  # of hands, on their first roll; `generate` aims at 0.6
_MANY_WEAK = 0.25  # of the crosswords
_DECISIVE = 0.75  # of a usual round's score: a card that is worth more settles the round by itself
_LEAST_LEAD = 3  # points
_NAMED = 3


def advise(game: DiceT, data: Record, played: Record | None) -> Iterator[Advice]:
    hands, cards = data["hands"], data["cards"]
    weak = [
        name
        for name, card in cards.items()
        if card["odds"] is not None and card["odds"] < game.thresholds["card_odds"]
    ]
    if len(weak) > max(_NAMED, _MANY_WEAK * len(cards)):
        yield Advice(
            "The dice may be at fault, and not the cards",
            f"{len(weak)} of the {len(cards)} crosswords can seldom or never be filled.",
            "Balance shows the letters that they are short of. Or have them changed: `deckwright tune`.",
            deck="cards",
            ids=weak,
        )
    elif hands["odds"] + hands["undecided"] < _FEW_FINISHED:
        hardest = sorted(cards, key=lambda name: cards[name]["hand_odds"] or 0)[:_NAMED]
        yield Advice(
            "Few hands can be finished on their first roll",
            f"Only {percent(hands['odds'])} can, so most rounds will end without a call. "
            f"The cards that most often spoil a hand are {listed(map(quoted, hardest))}.",
            "Give those fewer die spaces, or have the dice changed: `deckwright tune`.",
            deck="cards",
            ids=hardest,
        )
    if played:
        yield from _decisive(game, played)


def _decisive(game: DiceT, played: Record) -> Iterator[Advice]:
    worths = {name: card["worth"] for name, card in played["cards"].items() if "worth" in card}
    usual = played["mean_score"]["value"] / played["rounds"]
    lead = max(_LEAST_LEAD, _DECISIVE * usual)
    for names, side in zip(beyond(worths, -lead, lead, played["games"]), ("ahead", "behind"), strict=True):
        for card in (game.by_id[name] for name in names[:_NAMED]):
            way = "Raise" if card.grid and side == "behind" else "Lower"
            gap = decimal(abs(worths[card.id]["value"]), 1)
            yield Advice(
                f"{quoted(card.id)} settles a round by itself",
                f"Whoever is dealt it ends the round {gap} points {side} "
                f"on average, where a round usually scores {decimal(usual, 1)}.",
                f"{way} its points, which are {card.points} now." if card.points else "Lower its count.",
                deck="cards",
                ids=[card.id],
            )
