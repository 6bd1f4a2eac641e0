"""Everything that `check` works out about a Dice-T game."""

from collections.abc import Sequence
from math import comb

import numpy as np

from deckwright.core.budget import Budget
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, percent
from deckwright.games.dice_t.balance import deck_findings, difficulty, order_findings
from deckwright.games.dice_t.charts import TERMS, caption, deck_charts
from deckwright.games.dice_t.grid import NOTHING, Grid
from deckwright.games.dice_t.groups import Groups
from deckwright.games.dice_t.model import DiceT, caveats
from deckwright.games.dice_t.solving.coverage import coverage
from deckwright.games.dice_t.solving.hands import Finisher, HandOdds, Stock, measure_hands
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.possible import UNDECIDED, YES, possible_hands
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.games.dice_t.solving.verdicts import Verdict, card_findings, judge
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Analysis, Record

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
