"""Dice-T, as the rest of Deckwright sees it."""

from pathlib import Path

from deckwright.games.dice_t import analysis, bots, engine, model, pieces
from deckwright.games.dice_t.designing import generate, tune
from deckwright.games.dice_t.solving import questions
from deckwright.rules.interface import Play, Rules

RULES = Rules(
    home=Path(__file__).parent,
    settings=frozenset({"players", "rounds", "variant", "words", "thresholds"}),
    files=lambda settings: {"dice": "dice", "cards": "cards"},
    build=model.build,
    decks=pieces.decks,
    play=Play(
        analyse=analysis.analyse,
        solve=questions.solve,
        deal=questions.deal,
        start=engine.start,
        bots=bots.Bots,
        measures=bots.MEASURES,
        tune=tune.tune,
        generate=generate.generate,
    ),
)
