"""What is worth changing in a Dice-T game, though it is no finding."""

from collections.abc import Iterator

from deckwright.core.statistics import beyond
from deckwright.core.wording import decimal, listed, percent, quoted
from deckwright.games.dice_t.model import DiceT
from deckwright.rules.interface import Advice, Record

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
