"""`check`: every two cards are compared, so the verdict is a proof."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

from deckwright.plugin import Analysis, Bar, Bars, Finding, Progress, error, quoted
from deckwright_pairs.model import Card, Pairs


def shared(one: Card, other: Card) -> list[str]:
    return [symbol for symbol in one.symbols if symbol in other.symbols]


def clashes(cards: Sequence[Card]) -> Iterator[tuple[Card, Card, int]]:
    """Each card with an earlier one, or its own copy, that it doesn't match once; and the pairs they make."""
    for place, card in enumerate(cards):
        for other in cards[: place + 1]:
            pairs = comb(card.count, 2) if other is card else card.count * other.count
            if pairs and len(shared(card, other)) != 1:
                yield card, other, pairs


def analyse(game: Pairs, seed: int, progress: Progress) -> Analysis:
    found, size = list(clashes(game.cards)), sum(card.count for card in game.cards)
    broken = sum(pairs for _, _, pairs in found)
    uses = Counter(symbol for card in game.cards for symbol in card.symbols * card.count)
    total = comb(size, 2)
    bars = tuple(Bar(symbol, (cards / size,)) for symbol, cards in uses.most_common())
    return Analysis(
        data={"pairs": {"proved": not broken, "count": total, "broken": broken}, "symbols": len(uses)},
        findings=list(_findings(found)),
        summary=(
            f"{broken:,} of {total:,} pairs don't share exactly one symbol."
            if broken
            else f"Proved: any two of the {size} cards share exactly one of the {len(uses)} symbols."
        ),
        captions={card.at: [", ".join(card.symbols)] for card in game.cards},
        charts=[Bars("Symbols", ("Cards",), bars, note="The share of the cards that show each symbol.")],
    )


def _findings(found: Sequence[tuple[Card, Card, int]]) -> Iterator[Finding]:
    """One slip breaks many pairs, so the card that is in most of them is named, and the others are spared."""
    rivals: dict[Card, dict[Card, None]] = {}
    for card, other, _ in found:
        rivals.setdefault(card, {})[other] = rivals.setdefault(other, {})[card] = None
    while any(rivals.values()):
        worst = max(rivals, key=lambda card: (len(rivals[card]), card.at))
        others = list(rivals.pop(worst))
        yield _about(worst, others[0], len(others) - 1)
        for other in rivals.keys() & others:
            del rivals[other][worst]


def _about(card: Card, other: Card, more: int) -> Finding:
    both, remedy = shared(card, other), "Change a symbol on one of them, or run `deckwright generate`."
    names = f"{quoted(card.id)} and {quoted(other.id)} (line {other.at.line})"
    if other is card:
        names, remedy = f"two copies of {quoted(card.id)}", "Give it a count of 1."
    how = f"{len(both)} symbols: {', '.join(map(quoted, both))}" if both else "no symbol"
    how += f"; {quoted(card.id)} clashes with {more} more" if more else ""
    return error("bad-pair", card.at, f"{names} share {how}", remedy, card.at)
