"""The letters that a word game's pieces have, against those that its words need."""

from collections.abc import Mapping

from deckwright.core.charts import Bar, Bars
from deckwright.core.wording import listed

_WORTH_SAYING = 0.02  # of all letters, between supply and demand
_NAMED = 3


def supply_chart(letters: Mapping[str, tuple[float, float]], pieces: str, words: str) -> Bars:
    """Each letter comes with its share of those on the `pieces`, and of those in the `words`."""
    gaps = sorted((has - needs, letter) for letter, (has, needs) in letters.items())
    short = [letter for gap, letter in gaps if gap < -_WORTH_SAYING][:_NAMED]
    spare = [letter for gap, letter in gaps[::-1] if gap > _WORTH_SAYING][:_NAMED]
    sides = [f"are short of {listed(short)}"] * bool(short) + [f"have {listed(spare)} to spare"] * bool(spare)
    conclusion = f"The {pieces} {', and '.join(sides) or 'have about the letters that are needed'}."
    terms = {
        "Supply": f"The letter's share of those on the {pieces}.",
        "Demand": f"Its share of those in {words}.",
    }
    bars = tuple(Bar(letter, shares) for letter, shares in letters.items())
    return Bars("Letter supply against demand", tuple(terms), bars, conclusion=conclusion, terms=terms)
