"""What the Dice-T tests share."""

import pytest

from deckwright.games.dice_t.solving import hands, solver, subsets


@pytest.fixture(params=["tables", "roll by roll", "unlisted"])
def method(request, monkeypatch):
    """Use each way to reach an answer: many dice turn the tables off, and open grids the lists."""
    if request.param != "tables":
        monkeypatch.setattr(hands, "_SEARCHES", 20_000)
    if request.param == "roll by roll":
        monkeypatch.setattr(subsets, "MOST_DICE", 0)
    if request.param == "unlisted":
        monkeypatch.setattr(solver, "_CARD_ROWS", -1)
