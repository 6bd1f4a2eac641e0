"""Everything that `check` works out about a Dice-T game: each card, then the hands, then the whole deck."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import comb

import numpy as np

from deckwright.core.budget import Budget
from deckwright.core.findings import Finding, warning
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, percent, quoted
from deckwright.games.dice_t.grid import NOTHING, Grid, Groups
from deckwright.games.dice_t.model import Card, Crossword, DiceT, list_caveats
from deckwright.games.dice_t.reporting import TERMS, make_caption, make_charts
from deckwright.games.dice_t.solving.hands import HandOdds, HandSolver, Stock, decide_possible, measure_hands
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import find_coverage
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.verdicts import CardVerdict, check_cards, judge_card
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Analysis, Record

_CARD_STEPS = 2_400_000  # of search, for all the cards
_HAND_STEPS = 800_000  # for each of the two questions about hands
_LISTED_FIRST = (
    "unsolvable-card",
    "few-hands-possible",
    "low-odds",
    "low-hand-odds",
    "undecided",
    "offensive-words",
)
_FEW_UNDECIDED = 0.002
_CARDS_NAMED = 3
_LEAST_ODDS = 0.01  # hand odds below this are lost in the sampling


def analyse(game: DiceT, seed: int, progress: Progress, *, with_advice: bool = True) -> Analysis:
    """Solve and measure the game, and return its figures, findings and charts.

    Without advice it has no findings for single cards, whose fixes are slow to search for.
    """
    solver, budget = get_solver(game), Budget(_CARD_STEPS)
    sample = RollSample(solver.dice, game.words, seed)
    verdicts = []
    for done, grid in enumerate(game.grids):
        progress("Solving cards", done, len(game.crosswords))
        verdicts.append(judge_card(game, sample, grid, budget))
    measured, hands = _analyse_hands(game, verdicts, seed, progress)

    findings = check_cards(game, sample, verdicts, measured, budget, seed, progress) if with_advice else []
    hand_odds = measured.by_card[1:]
    findings += _check_deck(game, hands, hand_odds, any(each.no_fill_in_tier for each in verdicts))
    sound = [n for n, verdict in enumerate(verdicts) if verdict.has_odds]
    tolerance = game.thresholds["points_order"]
    findings += _check_points([game.crosswords[n] for n in sound], hand_odds[sound], tolerance)

    cards, captions, examples, odds_at = {}, {}, {}, {}
    for (card, grid), verdict, odds in zip(game.crosswords, verdicts, hand_odds.tolist(), strict=True):
        cards[card.id] = figures = _describe_card(grid, verdict, odds, game.groups)
        captions[card.at] = make_caption(figures)
        odds_at[card.at] = figures["hand_odds"] or 0
        if rows := figures.get("spaces", figures["example"]):
            examples[card.at] = _align_spaces(rows)
    findings.sort(key=lambda f: (f.code not in _LISTED_FIRST, f.code == "empty-hands", odds_at.get(f.at, 0)))
    data: Record = {"cards": cards, "hands": hands}
    if wanted := game.source.words_to_cover:
        every, used, unused = (
            [typed for word in words for typed in game.source.list_spellings(word)]
            for words in (wanted, *find_coverage(game.grids, solver.dice, wanted))
        )
        data["words"] = {"listed": len(every), "used": len(used), "unused": unused}
    if game.custom_cards:
        data["no_effect"] = [card.id for card in game.custom_cards]
    return Analysis(
        data=data,
        findings=findings,
        summary=" ".join([*_summarise(data), *list_caveats(game)]),
        captions=captions | {card.at: ("No effect in the analysis",) for card in game.custom_cards},
        examples=examples,
        charts=make_charts(game, measured, cards, findings),
        terms=TERMS,
        proved=all(verdict.solvable is not None for verdict in verdicts),
    )


def compute_difficulty(grids: Sequence[Grid], hand_odds: Array) -> Array:
    """Return each card's words to find for each hand that is finished: thought and luck together."""
    return np.asarray(np.array([grid.words_to_find for grid in grids]) / np.maximum(hand_odds, _LEAST_ODDS))


def _analyse_hands(
    game: DiceT, cards: list[CardVerdict], seed: int, progress: Progress
) -> tuple[HandOdds, Record]:
    """Return the rate of each hand, and the figures for hands as a whole."""
    stock = Stock.from_game(game)
    hand_solver = HandSolver(get_solver(game), stock)
    hand_solver.too_hard[1:] = [card.odds is None for card in cards]
    measured = measure_hands(hand_solver, seed, _HAND_STEPS, progress)
    unsolvable = np.array([False, *(card.no_fill_in_tier for card in cards)])
    possible, undecided = decide_possible(hand_solver, measured, unsolvable, _HAND_STEPS)
    undecided |= possible & ~measured.tried
    deals = comb(sum(stock.copies), stock.hand)
    return measured, {
        "count": deals,
        "possible": round(float(np.average(possible, weights=measured.weights)), 6),
        "odds": round(measured.odds, 4),
        "empty": round(comb(stock.copies[0], stock.hand) / deals, 9),
        "sampled": stock.is_sampled,
        "undecided": round(float(np.average(undecided, weights=measured.weights)), 6),
    }


def _describe_card(grid: Grid, verdict: CardVerdict, hand_odds: float, groups: Groups) -> Record:
    example = grid.draw(verdict.example) if verdict.example else None
    difficulty = float(compute_difficulty([grid], np.array([hand_odds]))[0])
    figures: Record = {
        "solvable": verdict.solvable,
        "odds": round(verdict.odds.odds, 6) if verdict.odds else None,
        "odds_margin": round(verdict.odds.margin, 4) if verdict.odds else None,
        "familiar_odds": None if verdict.familiar_odds is None else round(verdict.familiar_odds, 6),
        "hand_odds": round(hand_odds, 4) if verdict.odds else None,
        "words_to_find": grid.words_to_find,
        "difficulty": round(difficulty, 2) if verdict.has_odds else None,
        "key_letters": None if verdict.key_letters is None else groups.spell(verdict.key_letters),
        "example": groups.spell_rows(example) if example else None,
    }
    if groups:
        figures["spaces"] = groups.split_rows(example) if example else None
    return figures


def _align_spaces(rows: Sequence[Sequence[str]]) -> list[str]:
    """Write a filled grid as lines of text, with every space as wide as the widest group."""
    width = max(len(space) for row in rows for space in row)
    gap = " " if width > 1 else ""
    return [gap.join(space.strip(NOTHING).ljust(width) for space in row) for row in rows]


def _summarise(data: Record) -> Iterator[str]:
    cards, hands = data["cards"].values(), data["hands"]
    solved = sum(card["solvable"] is True for card in cards)
    possible, note = percent(hands["possible"]).capitalize(), " (sampled)" if hands["sampled"] else ""
    yield f"{solved} of {counted(len(cards), 'crossword')} can be filled."
    yield f"{possible} of hands can be finished if the dice fall right{note},"
    yield f"and the first roll is enough {percent(hands['odds'])} of the time."
    if hands["undecided"] >= 0.01:
        yield f"Both may be more: {percent(hands['undecided'])} of hands are undecided."
    if words := data.get("words"):
        yield f"The cards use {words['used']:,} of the {counted(words['listed'], 'listed word')}."


def _check_deck(game: DiceT, hands: Record, hand_odds: Array, any_unsolvable: bool) -> Iterator[Finding]:
    """Warn of what is wrong with the deck as a whole."""
    at, thresholds = game.cards[0].at._replace(line=1, column=1, cell=""), game.thresholds
    if hands["possible"] + hands["undecided"] < thresholds["hands_possible"]:
        share = percent(hands["possible"], thresholds["hands_possible"])
        remedy = "Put more of the letters that the cards need on the dice."
        sizes = sorted(grid.dice for card, grid in game.crosswords for _ in range(min(game.hand, card.count)))
        if any_unsolvable:
            remedy = "First mend the cards that can't be filled."
        elif sum(sizes[-game.hand :]) > len(game.dice):
            dice = counted(len(game.dice), "die", "dice")
            remedy = f"Use fewer die spaces: a hand of {counted(game.hand, 'card')} has only {dice}."
        if len(hand_odds) > _CARDS_NAMED:
            worst = np.argsort(hand_odds, kind="stable")[:_CARDS_NAMED]
            names = listed([quoted(game.crosswords[n][0].id) for n in worst], "or")
            remedy += f" Hands are least often finished with {names}."
        message = f"only {share} of hands can be finished by any roll"
        if game.source.dictionary is not game.source:
            message += f", with the words of {game.source.name}"
        yield warning("few-hands-possible", at, message, remedy)
    if hands["empty"] > thresholds["hands_empty"]:
        share = percent(hands["empty"], thresholds["hands_empty"])
        message = f"{share} of hands have no crossword, and end the round at once"
        yield warning("empty-hands", at, message, _advise_on_specials(game))
    if game.hand == 1 and (swap := next((card for card in game.cards if card.kind == "swap"), None)):
        message = "a Swap card trades another card of its holder's, and a hand of one has none"
        yield warning("unused-setting", swap.at, message, "Take out the Swap cards, or raise hand.")
    # Among thousands of large hands a few are always undecided, which is far within the sample's own margin.
    if hands["undecided"] > (_FEW_UNDECIDED if game.hand > 3 and hands["sampled"] else 0):
        message = f"{percent(hands['undecided'])} of hands are undecided, and count as unfinished"
        yield warning("undecided", at, message, "Simplify the most open grids, or use fewer dice.")
    first: dict[tuple[str, ...], Card] = {}
    for card, grid in game.crosswords:
        if (twin := first.setdefault(grid.identity, card)) is not card:
            message = f"{quoted(card.id)} is the same puzzle as {quoted(twin.id)} on line {twin.at.line}"
            yield warning("duplicate-card", card.at, message, "Change it, or use count for copies.", card.at)


def _advise_on_specials(game: DiceT) -> str:
    """Say how many special cards the crosswords can carry, with few enough hands that have none."""
    crosswords = sum(card.count for card, _ in game.crosswords)
    specials = sum(card.count for card in game.in_play) - crosswords

    def is_too_many(count: int) -> bool:
        return comb(count, game.hand) > game.thresholds["hands_empty"] * comb(count + crosswords, game.hand)

    most = bisect_left(range(specials), True, key=is_too_many) - 1
    return f"Take out {specials - most:,} of the {counted(specials, 'special card')}, or add crosswords."


def _check_points(crosswords: Sequence[Crossword], odds: Array, tolerance: float) -> Iterator[Finding]:
    """Warn of cards priced out of order: the one that clashes with most others, then the next among the rest.

    A deck may be priced by its odds or by its difficulty, so a card is out of order only if it is by both.
    """
    cards, grids = [card for card, _ in crosswords], [grid for _, grid in crosswords]
    points, difficulty = np.array([card.points for card in cards]), compute_difficulty(grids, odds)
    at_best = compute_difficulty(grids, odds + tolerance)
    is_harder = (odds[:, None] < odds - tolerance) & (at_best[:, None] > difficulty)  # card × other card
    underpaid = is_harder & (points[:, None] < points)
    # A card that accepts the warning takes the blame for its clashes, so that no other card does.
    judged = np.array(["points-out-of-order" not in card.record.get("accept", ()) for card in cards], bool)
    clashes = (underpaid | underpaid.T) & judged & judged[:, None]
    counts = clashes.sum(axis=1)
    while counts.any():
        worst = int(counts.argmax())
        other = int(np.where(clashes[worst], abs(odds - odds[worst]), 0).argmax())
        card, harder = cards[worst], odds[worst] < odds[other]
        how, pays, verb = ("harder", "less", "Raise") if harder else ("easier", "more", "Lower")
        message = (
            f"{quoted(card.id)} is {how} than {quoted(cards[other].id)} "
            f"(hand odds {percent(odds[worst])} against {percent(odds[other])}, "
            f"difficulty {difficulty[worst]:.1f} against {difficulty[other]:.1f}) "
            f"but pays {pays} ({card.points} against {cards[other].points})"
        )
        remedy = f"{verb} its points, or reprice the deck with `deckwright tune --points`."
        yield warning("points-out-of-order", card.record.where("points"), message, remedy, card.at)
        counts -= clashes[worst]
        counts[worst] = 0
        clashes[worst] = clashes[:, worst] = False
