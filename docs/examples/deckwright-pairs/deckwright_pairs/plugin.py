"""Pairs, as Deckwright sees it."""

from pathlib import Path

from deckwright.plugin import Analyser, Designer, Figure, Option, Rules, Solver
from deckwright_pairs import generate, model, pieces, proof, questions

HOME = Path(__file__).parent

RULES = Rules(
    title="Pairs",
    home=HOME,
    files={"cards": "pairs-cards"},
    build=model.build,
    decks=pieces.decks,
    starters={"pairs": HOME / "starter"},
    analyser=Analyser(proof.analyse, {"proved": Figure(), "broken": Figure(share=False, change=1)}),
    solver=Solver(
        questions.solve,
        [Option("cards", "Two cards, such as card-1,card-2.", metavar="IDS", needed=True)],
        asks="two cards",
        deal=questions.deal,
    ),
    generator=Designer(
        generate.generate,
        [
            Option("count", "Cards; by default all that their symbols allow.", metavar="N", type=int),
            Option("symbols", "Symbols on a card; by default as in the game.", metavar="N", type=int),
        ],
    ),
)
