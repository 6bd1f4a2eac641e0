"""What the report shows of a Dice-T game: captions, charts, and advice that is no finding."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from deckwright.core.charts import Bars, Chart, Scatter, Table
from deckwright.core.findings import Finding
from deckwright.core.statistics import find_outliers
from deckwright.core.wording import counted, format_decimal, listed, percent, quoted
from deckwright.games.dice_t.grid import DIE
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.hands import HandOdds
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Advice, Record
from deckwright.rules.word_games import chart_letter_supply

_ALONE, _HAND_ODDS, _DIFFICULTY, _FINISHED = "Odds alone", "Hand odds", "Difficulty", "Finished"
TERMS = {
    _ALONE: "The chance that one roll can fill this card, with all the dice to itself.",
    _HAND_ODDS: "The chance that one roll can fill a whole hand that holds this card.",
    _DIFFICULTY: "The words to find, divided by the hand odds: thought and luck together. Higher is harder.",
    "Needs": "Letters that a die must show for any fill.",
}
_HANDS_SHOWN = 8
_MOST_SHOWINGS = 2  # of one card among them, so that the list says more than one thing
_FEW_FINISHED = 0.25  # of hands, on their first roll; `generate` aims at 0.6
_HARD = 0.45  # of hands: with fewer finished, poor dice are worth changing
_POOR_SUPPLY = 0.8  # of the faces meet a demand. The starter has 0.88, and an even alphabet about 0.73
_CROWDED = 0.9  # of the dice: if an average hand needs more, no letters would make it easy
_MANY_WEAK = 0.25  # of the crosswords
_DECISIVE = 0.75  # of a usual round's score: a card that is worth more settles the round by itself
_LEAST_LEAD = 3  # points
_CARDS_NAMED = 3


def make_caption(card: Record) -> tuple[str, ...]:
    """Return the lines that go under a crossword's picture, given its figures."""
    if card["solvable"] is False:
        return ("Can't be filled",)
    if card["odds"] is None:
        return ("Undecided",)
    if card["difficulty"] is None:
        return ("Needs words beyond the tier",)
    odds = f"{_ALONE} {percent(card['odds'])}", f"{_HAND_ODDS} {percent(card['hand_odds'])}"
    lines = (*odds, f"{_DIFFICULTY} {card['difficulty']:.1f}")
    return (*lines, f"Needs {listed(card['key_letters'])}") if card["key_letters"] else lines


def make_charts(game: DiceT, odds: HandOdds, cards: Record, findings: Sequence[Finding]) -> tuple[Chart, ...]:
    """Return the deck's charts and tables. `cards` has each crossword's figures, by its id."""
    # A hand with a special card has fewer to fill, and one with a card that can't be filled says nothing new.
    sound = np.array([False, *(card["solvable"] and card["odds"] != 0 for card in cards.values())], bool)
    full = np.flatnonzero(sound[odds.hands].all(axis=1) & odds.tried)
    # Among hands that tie, the worst are those with no easy card, and not those first in the file.
    alone = np.array([1, *(card["odds"] or 0 for card in cards.values())])
    easiest = [by_card[odds.hands[full]].max(axis=1) for by_card in (alone, odds.by_card)]
    ranked = full[np.lexsort((*easiest, odds.rates[full]))]
    ends = [("Worst hands", ranked), ("Best hands", ranked[::-1])]
    different_rates = len(np.unique(odds.rates[full]))  # if all hands tie, one table says it all
    hands = [_tabulate_hands(title, game, odds, order) for title, order in ends[:different_rates]]
    return _rank_cards(game, cards), _plot_points(game, cards, findings), _chart_letters(game), *hands


def _rank_cards(game: DiceT, cards: Record) -> Table:
    unknown = [name for name in cards if not cards[name]["difficulty"]]
    known = sorted((n for n in cards if cards[n]["difficulty"]), key=lambda n: -cards[n]["difficulty"])
    rows = [(name, str(game.by_id[name].points), make_caption(cards[name])[0], "", "") for name in unknown]
    for name in known:
        odds = percent(cards[name]["odds"]), percent(cards[name]["hand_odds"])
        rows.append((name, str(game.by_id[name].points), f"{cards[name]['difficulty']:.1f}", *odds))
    text = ""
    if len(known) > 1:
        hardest, easiest = known[0], known[-1]
        which = "hardest that can be filled" if unknown else "hardest"
        text = f"{quoted(hardest)} is the {which}, with a difficulty of {cards[hardest]['difficulty']:.1f}. "
        text += f"{quoted(easiest)} is the easiest, at {cards[easiest]['difficulty']:.1f}."
    terms = {term: TERMS[term] for term in (_DIFFICULTY, _ALONE, _HAND_ODDS)}
    head = ("Card", "Points", *terms)
    return Table("Crosswords, hardest first", head, tuple(rows), conclusion=text, deck="cards", terms=terms)


def _plot_points(game: DiceT, cards: Record, findings: Sequence[Finding]) -> Scatter:
    known = {name: card["difficulty"] for name, card in cards.items() if card["difficulty"]}
    dots = tuple((name, difficulty, game.by_id[name].points) for name, difficulty in known.items())
    if spoilers := sum(finding.code == "low-hand-odds" for finding in findings):
        conclusion = f"{counted(spoilers, 'card is', 'cards are')} too hard for any price to be fair."
    elif wrong := sum(finding.code == "points-out-of-order" for finding in findings):
        conclusion = f"{counted(wrong, 'card is', 'cards are')} priced out of order with the rest."
    elif len({points for _, _, points in dots}) == 1:
        conclusion = "Every crossword pays the same, however hard it is."
    else:
        conclusion = "No card is found to be priced out of order."
    title = "Points against difficulty"
    note = "Each dot is a card. In a fairly priced deck they climb from left to right."
    return Scatter(title, _DIFFICULTY, "Points", dots, note, conclusion=conclusion, deck="cards")


def _chart_letters(game: DiceT) -> Bars:
    """Compare each letter's share of the dice's faces with its share of what the die spaces call for."""
    patterns = Counter[str]()
    for card, grid in game.crosswords:
        for pattern in grid.patterns:
            patterns[pattern] += card.count
    supply, demand = _measure_letters(game, patterns)
    shares = zip(game.groups.spell(game.words.faces), supply.tolist(), demand.tolist(), strict=True)
    shown = {letter: (has, wants) for letter, has, wants in shares if has or wants > 0.001}
    return chart_letter_supply(shown, "dice", "the words that fit the cards' die spaces")


def _measure_letters(game: DiceT, patterns: Counter[str]) -> tuple[Array, Array]:
    """Return each letter's share of the dice's faces, and of the die spaces in words that fit patterns."""
    letters = len(game.words.faces)
    supply = np.mean(
        [np.bincount(die, minlength=letters) / len(die) for die in get_solver(game).dice.faces], 0
    )
    demand = np.zeros(letters)
    for pattern, times in patterns.items():
        # From the words, not the needs, which leave out what the dice can't show.
        words = game.words.of_length(len(pattern)).letters[:, game.words.match(pattern)]
        wanted = np.bincount(words[[mark == DIE for mark in pattern]].ravel(), minlength=letters)
        demand += times * wanted / max(1, words.shape[1])
    return supply, demand / (demand.sum() or 1)


def _are_dice_poor(game: DiceT) -> bool:
    """Say whether the dice lack the letters of ordinary words, whatever odd letters the cards print."""
    blanks = Counter(DIE * len(slot) for grid in game.grids for slot in grid.slots)
    supply, demand = _measure_letters(game, blanks)
    return bool(np.minimum(supply, demand).sum() + supply[game.words.wild :].sum() < _POOR_SUPPLY)


def _tabulate_hands(title: str, game: DiceT, odds: HandOdds, ranked: Array) -> Table:
    rows, showings = list[tuple[str, ...]](), Counter[int]()
    for hand in ranked.tolist():
        held = odds.hands[hand].tolist()
        if len(rows) == _HANDS_SHOWN:
            break
        if all(showings[card] < _MOST_SHOWINGS for card in held):
            showings.update(set(held))
            cards, grids = zip(*(game.crosswords[card - 1] for card in held), strict=True)
            spaces, points = sum(grid.dice for grid in grids), sum(card.points for card in cards)
            names = ", ".join(card.id for card in cards)
            rows.append((names, str(spaces), str(points), percent(odds.rates[hand])))
    rate = odds.rates[ranked[0]]
    tied = int((odds.rates[ranked] == rate).sum())
    ties = f"{counted(tied, 'hand')} tie at {percent(rate)}, so these are examples." if tied > 1 else ""
    head = ("Cards", "Die spaces", "Points", _FINISHED)
    note = f"Of crosswords that can be filled. A card is listed at most {_MOST_SHOWINGS} times."
    terms = {_FINISHED: "How many of the rolls that were tried fill the whole hand. It is a rough figure."}
    return Table(title, head, tuple(rows), note, conclusion=ties, deck="cards", terms=terms)


def advise(game: DiceT, data: Record, played: Record | None) -> Iterator[Advice]:
    """Say what is worth changing, from the analysis and from any games that bots have `played`."""
    yield from _advise_on_hands(game, data, played)
    if played:
        yield from _advise_on_worth(game, played)


def _advise_on_hands(game: DiceT, data: Record, played: Record | None) -> Iterator[Advice]:
    """Say whether the dice or the cards are the cause, if hands are seldom finished."""
    hands, cards, least = data["hands"], data["cards"], game.thresholds["card_odds"]
    finished = hands["odds"] + hands["undecided"]
    evidence = [f"{percent(hands['odds']).capitalize()} of hands can be finished on their first roll."]
    if played:
        called = played["called"]["value"]
        why = f", as it takes only one of {played['players']} players" if called > hands["odds"] else ""
        evidence.append(f"In the bots' games Dice-T is called in {percent(called)} of rounds{why}.")
    hardest = sorted(cards, key=lambda name: cards[name]["hand_odds"] or 0)[:_CARDS_NAMED]
    evidence.append(f"The cards that most often spoil a hand are {listed(map(quoted, hardest))}.")
    spaces = sum(card.count * grid.dice for card, grid in game.crosswords)
    taken = spaces * game.hand / sum(card.count for card in game.in_play)
    if is_crowded := taken > _CROWDED * len(game.dice):
        evidence.append(f"An average hand has {taken:.1f} die spaces for {len(game.dice)} dice.")
    weak = sum(card["odds"] is not None and card["odds"] < least for card in cards.values())
    if (finished < _HARD or weak > max(_CARDS_NAMED, _MANY_WEAK * len(cards))) and _are_dice_poor(game):
        remedy = "Balance shows each letter. Change the dice before any card: `deckwright tune`."
        words = " ".join([_chart_letters(game).conclusion, *evidence])
        yield Advice("The dice don't suit the words", words, remedy, deck="cards", ids=hardest, is_cause=True)
    elif finished < _FEW_FINISHED:
        remedy = "Use fewer die spaces, or add dice." if is_crowded else "Make those cards easier first."
        yield Advice("Few hands can be finished", " ".join(evidence), remedy, deck="cards", ids=hardest)


def _advise_on_worth(game: DiceT, played: Record) -> Iterator[Advice]:
    worths = {name: card["worth"] for name, card in played["cards"].items() if "worth" in card}
    usual = played["mean_score"]["value"] / played["rounds"]
    lead = max(_LEAST_LEAD, _DECISIVE * usual)
    ahead, behind = find_outliers(worths, -lead, lead, played["games"])
    for side, names in (("ahead", ahead), ("behind", behind)):
        for card in (game.by_id[name] for name in names[:_CARDS_NAMED]):
            verb = "Raise" if card.grid and side == "behind" else "Lower"
            gap = format_decimal(abs(worths[card.id]["value"]), 1)
            title = f"{quoted(card.id)} settles a round by itself"
            evidence = f"Whoever is dealt it ends the round {gap} points {side} on average, "
            evidence += f"where a round usually scores {format_decimal(usual, 1)}."
            remedy = f"{verb} its points, which are {card.points} now." if card.points else "Lower its count."
            yield Advice(title, evidence, remedy, deck="cards", ids=[card.id])
