"""Tidbit, as the rest of Deckwright sees it."""

from pathlib import Path

from deckwright.games.tidbit import analysis, bots, engine, model, pieces, questions, tune
from deckwright.rules.interface import Play, Rules

RULES = Rules(
    home=Path(__file__).parent,
    settings=frozenset({"players", "rounds", "match", "vowels", "words", "thresholds"}),
    files=lambda settings: {"tiles": "tiles", "themes": "themes", "tiebreakers": "tiebreakers"},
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
    ),
)
