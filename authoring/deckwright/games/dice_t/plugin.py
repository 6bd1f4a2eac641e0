"""Dice-T, as the rest of Deckwright sees it. It must be quick to import, so its modules load on first use."""

from pathlib import Path
from typing import TYPE_CHECKING

from deckwright.core.shipped import CONTENT
from deckwright.plugin import Analyser, Bots, Designer, Engine, Figure, Measure, Option, Rules, Solver
from deckwright.rules.common import BUDGET_OPTION, SET_OPTION, make_pins_option
from deckwright.rules.registry import import_lazily

if TYPE_CHECKING:
    from deckwright.games.dice_t import analysis, model, playing, printing, questions, reporting
    from deckwright.games.dice_t.designing import generate, tune
else:
    analysis, model, playing, printing = import_lazily(__package__, "analysis model playing printing")
    questions, reporting = import_lazily(__package__, "questions reporting")
    generate, tune = import_lazily(__package__, "designing.generate designing.tune")

_FIGURES = {
    "solvable": Figure(),
    "odds": Figure(),
    "hand_odds": Figure(change=0.03),
    "difficulty": Figure(share=False, change=0.5, when_new=False),
    "possible": Figure(),
    "empty": Figure(change=0.001),
}
_MEASURES = {
    "called": Measure("Rounds where Dice-T is called"),
    "called_at_once": Measure("Rounds stopped at once by a hand with no crossword"),
    "round_seconds": Measure("Seconds that a race lasts", share=False, within=(0, None)),
    "worth": Measure(
        "Worth",
        share=False,
        chart="What each card is worth to its holder",
        note="How many points more than the other players its holder scores, in a round where it is dealt.",
    ),
    "ahead": Measure(
        "Holder ahead", note="How often whoever is dealt it scores more than the others' average."
    ),
    "holder_calls": Measure(
        "Holder calls", note="How often whoever is dealt it is first to finish, and calls Dice-T."
    ),
    "filled": Measure(
        "Filled", note="How often it has been filled when the round ends. Only crosswords can be."
    ),
}
_SOLVE_OPTIONS = (
    Option("cards", "The hand, such as c01,c07,c30.", metavar="IDS", needed=True, deck="cards"),
    Option(
        "roll",
        "A face for each die: CATSOR, or QU,I,T,? with groups.",
        metavar="LETTERS",
        needed=True,
        shown="letters",
        columns=4,
    ),
)
_PINS = make_pins_option("a card (its id) or a die (its number)")
_GENERATE_OPTIONS = (
    Option("count", "Crosswords; by default as many as the game has.", metavar="N", type=int),
    Option("add", "Keep the game's crosswords and add to them: --add 10.", type=bool, default=False),
    Option(
        "target",
        "The hands.odds to aim at; unless --mix is given, 0.6, or 0.9 for beginners.",
        metavar="ODDS",
        type=float,
    ),
    Option("mix", "Shares of easy, medium and hard cards, such as 30,40,30.", metavar="E,M,H"),
    Option("max_grid", "The largest grid, such as 3x5; by default the game's own.", metavar="WxH"),
    Option("min_word", "The shortest word.", metavar="N", type=int, default=2),
    Option(
        "max_word",
        "The longest word; by default 5, 4 for beginners, or a short list's longest.",
        metavar="N",
        type=int,
    ),
    Option("max_words", "The most words on a card: 1 gives cards such as C_T.", metavar="N", type=int),
    SET_OPTION,
    _PINS,
)
_TUNE_OPTIONS = (
    Option("target", "The hands.odds to aim at; by default as high as it goes.", metavar="SHARE", type=float),
    Option("points", "Reprice the cards instead of changing the dice.", type=bool, default=False),
    Option(
        "all_letters",
        "Keep every letter on some die.",
        type=bool,
        default=True,
        flag="--all-letters/--drop-letters",
    ),
    Option(
        "same_letters", "Only move letters between dice, keeping how many of each.", type=bool, default=False
    ),
    Option("repeats", "The most of one letter to put on a die.", metavar="N", type=int, default=3),
    BUDGET_OPTION,
    _PINS,
)

RULES: "Rules[model.DiceT]" = Rules(
    title="Dice-T",
    home=Path(__file__).parent,
    files={"dice": "dice", "cards": "cards"},
    build=model.build_game,
    decks=printing.make_decks,
    starters={"dice-t": CONTENT / "dice-t"},
    handouts={"answers": printing.make_answers, "worksheets": printing.make_worksheets},
    analyser=Analyser(analysis.analyse, _FIGURES, advise=reporting.advise),
    solver=Solver(
        questions.solve,
        _SOLVE_OPTIONS,
        asks="a hand and a roll",
        deal=questions.deal_question,
        blanks=questions.list_blanks,
        judge=questions.judge_fills,
    ),
    engine=Engine(
        lambda game: game.setup,
        playing.start_game,
        Bots(playing.DiceTBots, _MEASURES, caveats=model.list_caveats),
    ),
    generator=Designer(generate.generate, _GENERATE_OPTIONS),
    tuner=Designer(tune.tune, _TUNE_OPTIONS),
)
