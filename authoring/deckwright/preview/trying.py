"""Try it: a position dealt, laid out as its pieces, answered by a person, and then by the solver."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.options import Option, names_in
from deckwright.core.wording import listed
from deckwright.preview.faces import ShownDeck
from deckwright.project.game import Game
from deckwright.rules.interface import Options, Solver
from deckwright.rules.options import missing_options, read_options

Question = Mapping[str, str]


def deal(game: Game, seed: int) -> dict[str, str]:
    return dict(game.offered(_solver(game).deal, "positions to deal")(game.model, seed))


def solve(game: Game, question: Question) -> str:
    with _asking(game, question) as options:
        return _solver(game).solve(game.model, options).draw()


def judge(game: Game, question: Question, answers: Sequence[str]) -> dict[str, Any]:
    solver = _solver(game)
    with _asking(game, question) as options:
        if len(answers) != len(game.offered(solver.blanks, "judge")(game.model, options)):
            raise UsageError("The position has changed. Enter your answer again.")
        ruling = game.offered(solver.judge, "judge")(game.model, options, answers)
    return {"stands": ruling.stands, "reasons": list(ruling.reasons)}


def position(game: Game, decks: Sequence[ShownDeck], question: Question) -> dict[str, Any]:
    """What each value shows, and what there is to fill in."""
    solver, blanks, trouble = _solver(game), [], ""
    try:
        with _asking(game, question) as options:
            blanks = list(solver.blanks(game.model, options)) if solver.blanks and solver.judge else []
    except DeckwrightError as failure:
        trouble = str(failure)
    return {
        "values": [
            {"columns": option.columns, "things": _things(option, question[option.name], decks)}
            for option in solver.options
            if option.name in question
        ],
        "blanks": [{"label": blank.label, "rows": [list(row) for row in blank.rows]} for blank in blanks],
        "trouble": trouble,
    }


def _things(option: Option, text: str, decks: Sequence[ShownDeck]) -> list[dict[str, str]]:
    """One for each that is named. What is no piece keeps its place, as its text."""
    if option.shown == "letters":
        parts = (
            re.split(r"[,\s]+", text.strip(", "))
            if re.search(r"\S[,\s]+\S", text)
            else list(text.strip(", "))
        )
        return [{"text": part.upper()} for part in parts]
    own = [deck for deck in decks if deck.drawn.form.dealt and option.deck in ("", deck.drawn.origin)]
    exact = {each.piece.id: each.key for deck in reversed(own) for each in reversed(deck.pieces)}
    alike = {_comparable(name): key for name, key in exact.items()}
    if _comparable(text) in alike:
        names = [text.strip()]
    else:
        names = text.split() if option.columns and "," not in text else names_in(text, exact)
    return [{"text": name, "piece": exact.get(name) or alike.get(_comparable(name), "")} for name in names]


def _comparable(name: str) -> str:
    return "".join(name.casefold().split())


def _solver(game: Game) -> Solver[Any]:
    return game.offered(game.plugin.solver, "solver")


@contextmanager
def _asking(game: Game, question: Question) -> Iterator[Options]:
    """A refusal names the page's fields, where the command's would name flags."""
    solver = _solver(game)
    if missing := missing_options(question, solver.options):
        fields = listed(option.name.replace("_", " ") for option in missing)
        raise UsageError(f"For {game.plugin.title} give {solver.asks}: fill in {fields}, or press Deal.")
    try:
        yield read_options(question, solver.options, game.plugin.title)
    except UsageError as failure:
        words = str(failure)
        for option in sorted(solver.options, key=lambda option: -len(option.flags)):
            words = words.replace(option.flags, option.name.replace("_", " "))
        raise UsageError(words) from None
