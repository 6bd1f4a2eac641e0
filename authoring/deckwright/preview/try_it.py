"""Try it: a position dealt, laid out as its pieces, answered by a person, and then by the solver."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.options import Option, split_known_names
from deckwright.core.wording import listed
from deckwright.preview.faces import ShownDeck
from deckwright.project.game import Game
from deckwright.rules.common import find_missing_options, read_options
from deckwright.rules.interface import Options, Solver

Question = Mapping[str, str]


def deal(game: Game, seed: int) -> dict[str, str]:
    """Deal a position, as the values of the solver's options."""
    return dict(game.require_feature(_require_solver(game).deal, "positions to deal")(game.model, seed))


def solve(game: Game, question: Question) -> str:
    """Return the best play in a position, as text."""
    with _read_question(game, question) as options:
        return _require_solver(game).solve(game.model, options).draw()


def judge(game: Game, question: Question, answers: Sequence[str]) -> dict[str, Any]:
    """Say whether a person's answers stand, and why."""
    solver = _require_solver(game)
    with _read_question(game, question) as options:
        if len(answers) != len(game.require_feature(solver.blanks, "judge")(game.model, options)):
            raise UsageError("The position has changed. Enter your answer again.")
        ruling = game.require_feature(solver.judge, "judge")(game.model, options, answers)
    return {"stands": ruling.stands, "reasons": list(ruling.reasons)}


def describe_position(game: Game, decks: Sequence[ShownDeck], question: Question) -> dict[str, Any]:
    """Say what each value of a position shows, and what there is to fill in."""
    solver = _require_solver(game)
    blanks, trouble = [], ""
    try:
        with _read_question(game, question) as options:
            blanks = list(solver.blanks(game.model, options)) if solver.blanks and solver.judge else []
    except DeckwrightError as failure:
        trouble = str(failure)
    return {
        "values": [
            {"columns": option.columns, "things": _match_pieces(option, question[option.name], decks)}
            for option in solver.options
            if option.name in question
        ],
        "blanks": [{"label": blank.label, "rows": [list(row) for row in blank.rows]} for blank in blanks],
        "trouble": trouble,
    }


def _match_pieces(option: Option, text: str, decks: Sequence[ShownDeck]) -> list[dict[str, str]]:
    """Return each letter or name in a value, with its piece if it has one."""
    if option.shown == "letters":
        letters = text.strip(", ")
        parts = re.split(r"[,\s]+", letters) if re.search(r"\S[,\s]+\S", text) else list(letters)
        return [{"text": part.upper()} for part in parts]
    own = [deck for deck in decks if deck.drawn.form.dealt and option.deck in ("", deck.drawn.origin)]
    exact = {each.piece.id: each.key for deck in reversed(own) for each in reversed(deck.pieces)}
    alike = {_fold_name(name): key for name, key in exact.items()}
    if _fold_name(text) in alike:
        names = [text.strip()]
    else:
        names = text.split() if option.columns and "," not in text else split_known_names(text, exact)
    return [{"text": name, "piece": exact.get(name) or alike.get(_fold_name(name), "")} for name in names]


def _fold_name(name: str) -> str:
    return "".join(name.casefold().split())


def _require_solver(game: Game) -> Solver[Any]:
    return game.require_feature(game.plugin.solver, "solver")


@contextmanager
def _read_question(game: Game, question: Question) -> Iterator[Options]:
    """Yield the solver's options. A refusal names the page's fields, where a command's names flags."""
    solver = _require_solver(game)
    if missing := find_missing_options(question, solver.options):
        fields = listed(option.name.replace("_", " ") for option in missing)
        raise UsageError(f"For {game.plugin.title} give {solver.asks}: fill in {fields}, or press Deal.")
    try:
        yield read_options(question, solver.options, game.plugin.title)
    except UsageError as failure:
        words = str(failure)
        for option in sorted(solver.options, key=lambda option: -len(option.flags)):
            words = words.replace(option.flags, option.name.replace("_", " "))
        raise UsageError(words) from None
