"""What Tidbit declares to the rest of Deckwright. Even `--help` imports this, so it must stay light."""

from pathlib import Path
from typing import TYPE_CHECKING

from deckwright.core.shipped import CONTENT
from deckwright.plugin import Analyser, Blank, Bots, Designer, Engine, Figure, Measure, Option, Rules, Solver
from deckwright.rules.common import BUDGET_OPTION, SET_OPTION, make_pins_option
from deckwright.rules.registry import import_lazily

if TYPE_CHECKING:
    from deckwright.games.tidbit import (
        analysis,
        model,
        playing,
        printing,
        questions,
        ready_themes,
        reporting,
        tune,
    )
else:
    analysis, model, playing, printing = import_lazily(__package__, "analysis model playing printing")
    questions, ready_themes, reporting, tune = import_lazily(
        __package__, "questions ready_themes reporting tune"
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
    "stays": Measure(
        "Contested tiles that stay",
        note="Nobody wins them, since the best words are level. Judged tiebreakers aren't measured.",
    ),
    "same_word": Measure(
        "Stay for the same word",
        note="Contested tiles that stay because players said the very same word, which no measure can part.",
    ),
    "taken": Measure("Taken when on the table", note="How often someone wins the tile in a round."),
}
_SOLVE_OPTIONS = (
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
_GENERATE_OPTIONS = (
    Option(
        "themes",
        "Ready themes to add, such as pirates,christmas. Leave it out for a list.",
        metavar="NAMES",
        type=list,
        default=(),
    ),
    SET_OPTION,
)
_TUNE_OPTIONS = (
    Option(
        "target", "The worst theme's playable; by default as high as it goes.", metavar="SHARE", type=float
    ),
    BUDGET_OPTION,
    make_pins_option("a tile"),
)

RULES: "Rules[model.Tidbit]" = Rules(
    title="Tidbit",
    home=Path(__file__).parent,
    files={"tiles": "tiles", "themes": "themes", "tiebreakers": "tiebreakers"},
    build=model.build_game,
    decks=printing.make_decks,
    starters={"tidbit": CONTENT / "tidbit"},
    handouts={"answers": printing.make_answers, "worksheets": printing.make_worksheets},
    analyser=Analyser(analysis.analyse, _FIGURES, advise=reporting.advise),
    solver=Solver(
        questions.solve,
        _SOLVE_OPTIONS,
        asks="a theme and a tableau",
        deal=questions.deal_question,
        blanks=lambda game, question: [Blank("Your word")],
        judge=questions.judge_word,
    ),
    engine=Engine(lambda game: game.setup, playing.start_game, Bots(playing.TidbitBots, _MEASURES)),
    generator=Designer(ready_themes.add_themes, _GENERATE_OPTIONS),
    tuner=Designer(tune.tune_tiles, _TUNE_OPTIONS),
)
