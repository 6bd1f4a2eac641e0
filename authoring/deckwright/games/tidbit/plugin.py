"""Tidbit, as the rest of Deckwright sees it."""

from pathlib import Path
from typing import TYPE_CHECKING

from deckwright.core.shipped import CONTENT
from deckwright.plugin import Analyser, Bots, Designer, Engine, Figure, Measure, Option, Rules, Solver
from deckwright.rules.deferring import deferred
from deckwright.rules.options import BUDGET, pins

if TYPE_CHECKING:
    from deckwright.games.tidbit import (
        advice,
        analysis,
        bots,
        engine,
        handouts,
        judging,
        model,
        pieces,
        questions,
        tune,
    )
else:
    advice, analysis, bots, engine, model = deferred(__package__, "advice analysis bots engine model")
    handouts, judging, pieces, questions, tune = deferred(
        __package__, "handouts judging pieces questions tune"
    )

_FIGURES = {"playable": Figure(), "lines": Figure(share=False, change=0.05, when_new=False)}
_MEASURES = {
    "mean_score": Measure("A player's final score", share=False, within=(0, None)),
    "tiles_won": Measure(
        "Tiles won",
        share=False,
        note="What a player wins in a round on this theme, of 3 at most.",
        within=(0, 3),
    ),
    "passes": Measure("Turns passed", note="How often a player thinks of no word."),
    "contested": Measure("Claimed tiles that are contested", note="Those that several players claim."),
    "stays": Measure("Contested tiles that stay", note="Nobody wins them, since the best words are level."),
    "same_word": Measure(
        "Stay for the same word",
        note="Contested tiles that stay because players said the very same word, which no measure can part.",
    ),
    "taken": Measure("Taken when on the table", note="How often someone wins the tile in a round."),
}
_QUESTION = (
    Option("theme", "The theme.", metavar="NAME", needed=True, deck="themes"),
    Option(
        "tableau",
        "Its tiles by rows, such as B/G,A,T,…",
        metavar="TILES",
        needed=True,
        columns=3,
        deck="tiles",
    ),
    Option("tiebreaker", "Also show the best words.", metavar="NAME", deck="tiebreakers"),
)
_TUNE = (
    Option(
        "target", "The worst theme's playable; by default as high as it goes.", metavar="SHARE", type=float
    ),
    BUDGET,
    pins("a tile"),
)

RULES: "Rules[model.Tidbit]" = Rules(
    title="Tidbit",
    home=Path(__file__).parent,
    files={"tiles": "tiles", "themes": "themes", "tiebreakers": "tiebreakers"},
    build=model.build,
    decks=pieces.decks,
    starters={"tidbit": CONTENT / "tidbit"},
    handouts={"answers": handouts.answers, "worksheets": handouts.worksheets},
    analyser=Analyser(analysis.analyse, _FIGURES, advise=advice.advise),
    solver=Solver(
        questions.solve,
        _QUESTION,
        asks="a theme and a tableau",
        deal=questions.deal,
        blanks=judging.blanks,
        judge=judging.judge,
    ),
    engine=Engine(lambda game: game.setup, engine.start, Bots(bots.Players, _MEASURES)),
    tuner=Designer(tune.tune, _TUNE),
)
