"""Everything that `check` works out about a Dice-T game."""

from collections.abc import Sequence
from math import comb

import numpy as np

from deckwright.core.budget import Budget
from deckwright.core.findings import Finding, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.dice_t.grid import NOTHING, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT, caveats
from deckwright.games.dice_t.reporting import TERMS, caption, deck_charts
from deckwright.games.dice_t.solving.coverage import coverage
from deckwright.games.dice_t.solving.hands import (
    UNDECIDED,
    YES,
    Finisher,
    HandOdds,
    Stock,
    measure_hands,
    possible_hands,
)
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.games.dice_t.verdicts import Verdict, card_findings, judge
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Analysis, Record

# --- Warnings about the deck as a whole, and what a card should pay.

_FEW_UNDECIDED = 0.002
_NAMED = 3  # cards
_LEAST_ODDS = 0.01  # hand odds below this are lost in the sampling


def deck_findings(game: DiceT, hands: Record, hand_odds: Array) -> list[Finding]:
    at, limit, findings = game.cards[0].at._replace(line=1, column=1, cell=""), game.thresholds, []
    if hands["possible"] + hands["undecided"] < limit["hands_possible"]:
        share = percent(hands["possible"], limit["hands_possible"])
        message = f"only {share} of hands can be finished by any roll"
        remedy = "Mend any unsolvable cards, and put more of the letters that the cards need on the dice."
        sizes = sorted(grid.dice for card, grid in game.crosswords for _ in range(min(game.hand, card.count)))
        if sum(sizes[-game.hand :]) > len(game.dice):
            dice = counted(len(game.dice), "die", "dice")
            remedy = f"Use fewer die spaces: a hand of {counted(game.hand, 'card')} has only {dice}."
        worst = (quoted(game.crosswords[n][0].id) for n in np.argsort(hand_odds, kind="stable")[:_NAMED])
        remedy += f" Hands are least often finished with {listed(worst, 'or')}." * (len(hand_odds) > _NAMED)
        findings.append(warning("few-hands-possible", at, message, remedy))
    if hands["empty"] > limit["hands_empty"]:
        share = percent(hands["empty"], limit["hands_empty"])
        message = f"{share} of hands have no crossword, and end the round at once"
        findings.append(warning("empty-hands", at, message, "Take out special cards, or add crosswords."))
    if game.hand == 1 and (swap := next((card for card in game.cards if card.kind == "swap"), None)):
        message = "a Swap card trades another card of its holder's, and a hand of one has none"
        findings.append(
            warning("unused-setting", swap.at, message, "Take out the Swap cards, or raise hand.")
        )
    # Among thousands of large hands a few always are, which is far within the sample's own margin.
    if hands["undecided"] > (_FEW_UNDECIDED if game.hand > 3 and hands["sampled"] else 0):
        message = f"{percent(hands['undecided'])} of hands are undecided, and count as unfinished"
        findings.append(warning("undecided", at, message, "Simplify the most open grids, or use fewer dice."))
    first: dict[tuple[str, ...], Card] = {}
    for card, grid in game.crosswords:
        twin = first.setdefault(grid.identity, card)
        if twin is not card:
            message = f"{quoted(card.id)} is the same puzzle as {quoted(twin.id)} on line {twin.at.line}"
            findings.append(
                warning("duplicate-card", card.at, message, "Change it, or use count for copies.", card.at)
            )
    return findings


def difficulty(grids: Sequence[Grid], hand_odds: Array) -> Array:
    """The words to find for each hand that can be finished: thought and luck together."""
    words: Array = np.array([grid.words_to_find for grid in grids]) / np.maximum(hand_odds, _LEAST_ODDS)
    return words


def order_findings(crosswords: Sequence[tuple[Card, Grid]], odds: Array, tolerance: float) -> list[Finding]:
    """Names few cards: the one that disagrees with most others, then the next among the rest.

    A deck may be priced by its odds or by its difficulty, so a card is out of order only if it is by both.
    """
    cards, grids = [card for card, _ in crosswords], [grid for _, grid in crosswords]
    points, hardness = np.array([card.points for card in cards]), difficulty(grids, odds)
    harder_than = (odds[:, None] < odds - tolerance) & (
        difficulty(grids, odds + tolerance)[:, None] > hardness
    )
    underpaid = harder_than & (points[:, None] < points)
    # A card that accepts the warning takes the blame for its clashes, so that no other card does.
    judged = np.array(["points-out-of-order" not in card.record.get("accept", ()) for card in cards], bool)
    clashes = (underpaid | underpaid.T) & judged & judged[:, None]
    counts, findings = clashes.sum(axis=1), []
    while counts.any():
        worst = int(counts.argmax())
        other = int(np.where(clashes[worst], abs(odds - odds[worst]), 0).argmax())
        card, harder = cards[worst], odds[worst] < odds[other]
        message = (
            f"{quoted(card.id)} is {'harder' if harder else 'easier'} than {quoted(cards[other].id)} "
            f"(hand odds {percent(odds[worst])} against {percent(odds[other])}, "
            f"difficulty {hardness[worst]:.1f} against {hardness[other]:.1f}) but pays "
            f"{'less' if harder else 'more'} ({card.points} against {cards[other].points})"
        )
        remedy = (
            f"{'Raise' if harder else 'Lower'} its points, "
            f"or reprice the deck with `deckwright tune --points`."
        )
        findings.append(warning("points-out-of-order", card.record.where("points"), message, remedy, card.at))
        counts -= clashes[worst]
        counts[worst] = 0
        clashes[worst] = clashes[:, worst] = False
    return findings


def fair_points(hardness: Array, old_points: Sequence[int], fixed: dict[int, int]) -> list[int]:
    """Points that rise evenly with difficulty over the old range, in order with those that are `fixed`."""
    least, most = min(old_points, default=1), max(old_points, default=1)
    most = max(most, least + 4) if most - least < 2 else most
    ease = -np.log(hardness)  # so that a few nearly hopeless cards don't flatten the others' prices
    hardest, easiest = np.quantile(ease, [0.03, 0.97])
    share = np.clip((easiest - ease) / max(easiest - hardest, 0.2), 0, 1)
    points = np.minimum(least + (share * (most - least + 1)).astype(int), min(most, 999))
    if fixed:
        # Sorted apart, the fixed cards give a falling curve even where they disagree among themselves.
        steps, prices = np.sort(ease[list(fixed)]), np.sort(list(fixed.values()))[::-1]
        harder = steps.searchsorted(ease)
        points = np.clip(points, np.append(prices, 1)[harder], np.append(999, prices)[harder])
    return [fixed.get(card, price) for card, price in enumerate(points.tolist())]


# --- Everything that `check` works out about a Dice-T game.

_CARD_STEPS = 2_400_000  # of search, for all the cards
_HAND_STEPS = 800_000  # for each of the two questions about hands
_GRAVE = ("unsolvable-card", "few-hands-possible", "low-odds", "undecided", "offensive-words")


def analyse(game: DiceT, seed: int, progress: Progress) -> Analysis:
    solver, budget = solver_of(game), Budget(_CARD_STEPS)
    sample = RollSample(solver.dice, game.words, seed)
    verdicts = []
    for done, (_, grid) in enumerate(game.crosswords):
        progress("Solving cards", done, len(game.crosswords))
        verdicts.append(judge(solver, sample, grid, budget))
    findings = card_findings(game, solver, sample, verdicts, budget, progress)

    finisher = Finisher(solver, Stock.of(game))
    finisher.beyond[1:] = [verdict.odds is None for verdict in verdicts]
    measured = measure_hands(finisher, seed, finisher.stock.budget(_HAND_STEPS), progress)
    unsolvable = np.array([False, *(verdict.solvable is False for verdict in verdicts)])
    hands = hand_figures(finisher, measured, unsolvable)
    hand_odds = measured.by_card[1:]
    findings += deck_findings(game, hands, hand_odds)
    sound = [n for n, verdict in enumerate(verdicts) if verdict.solvable and verdict.odds]
    tolerance = game.thresholds["points_order"]
    findings += order_findings([game.crosswords[n] for n in sound], hand_odds[sound], tolerance)

    cards = {
        card.id: _card_data(grid, verdict, float(odds), game.groups)
        for (card, grid), verdict, odds in zip(game.crosswords, verdicts, hand_odds, strict=True)
    }
    solved = sum(verdict.solvable is True for verdict in verdicts)
    summary = (
        f"{solved} of {counted(len(verdicts), 'crossword')} can be filled. "
        f"{percent(hands['possible']).capitalize()} of hands can be finished if the dice fall right"
        f"{' (sampled)' if hands['sampled'] else ''}, and the first roll is enough "
        f"{percent(hands['odds'])} of the time."
    )
    if hands["undecided"] >= 0.01:
        summary += f" Both may be more: {percent(hands['undecided'])} of hands are undecided."
    data: Record = {"cards": cards, "hands": hands}
    if wanted := game.source.to_cover:
        used, unused = coverage([grid for _, grid in game.crosswords], solver, wanted)
        every, in_use, left = (
            [typed for word in words for typed in game.source.spellings(word)]
            for words in (wanted, used, unused)
        )
        data["words"] = {"listed": len(every), "used": len(in_use), "unused": left}
        summary += f" The cards use {len(in_use):,} of the {counted(len(every), 'listed word')}."
    if game.without_effect:
        data["no_effect"] = [card.id for card in game.without_effect]
    summary = " ".join([summary, *caveats(game)])
    fills = {card.at: cards[card.id].get("spaces", cards[card.id]["example"]) for card, _ in game.crosswords}
    captions = {card.at: caption(cards[card.id]) for card, _ in game.crosswords}
    odds_at = {card.at: cards[card.id]["odds"] or 0 for card, _ in game.crosswords}
    findings.sort(key=lambda f: (f.code not in _GRAVE, f.code == "empty-hands", odds_at.get(f.at, 0)))
    return Analysis(
        data=data,
        findings=findings,
        summary=summary,
        captions=captions | {card.at: ("No effect in the analysis",) for card in game.without_effect},
        examples={at: _lined_up(fill) for at, fill in fills.items() if fill},
        charts=deck_charts(game, finisher, measured, cards, findings),
        terms=TERMS,
        proved=all(verdict.solvable is not None for verdict in verdicts),
    )


def _lined_up(rows: Sequence[Sequence[str]]) -> list[str]:
    width = max(len(space) for row in rows for space in row)
    return [(" " * (width > 1)).join(space.strip(NOTHING).ljust(width) for space in row) for row in rows]


def hand_figures(finisher: Finisher, measured: HandOdds, unsolvable: Array) -> Record:
    stock = finisher.stock
    verdicts = possible_hands(finisher, measured, unsolvable, stock.budget(_HAND_STEPS))
    undecided = (verdicts == UNDECIDED) | (~measured.tried & (verdicts == YES))
    return {
        "count": stock.hands,
        "possible": round(float(np.average(verdicts == YES, weights=measured.weights)), 6),
        "odds": round(measured.odds, 4),
        "empty": round(comb(stock.copies[0], stock.hand) / stock.hands, 9),
        "sampled": stock.sampled,
        "undecided": round(float(np.average(undecided, weights=measured.weights)), 6),
    }


def _card_data(grid: Grid, verdict: Verdict, hand_odds: float, groups: Groups) -> Record:
    measured = bool(verdict.solvable and verdict.odds)
    example = grid.draw(verdict.example) if verdict.example else None
    return {
        "solvable": verdict.solvable,
        "odds": round(verdict.odds.odds, 6) if verdict.odds else None,
        "odds_margin": round(verdict.odds.margin, 4) if verdict.odds else None,
        "familiar_odds": None if verdict.familiar_odds is None else round(verdict.familiar_odds, 6),
        "hand_odds": round(hand_odds, 4) if verdict.odds else None,
        "words_to_find": grid.words_to_find,
        "difficulty": round(float(difficulty([grid], np.array([hand_odds]))[0]), 2) if measured else None,
        "key_letters": None if verdict.key_letters is None else groups.faces(verdict.key_letters),
        "example": groups.spelt(example) if example else None,
    } | ({"spaces": groups.spaces(example) if example else None} if groups else {})
