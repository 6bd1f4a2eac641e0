"""`validate` and `check`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from deckwright.api.discovery import StrPath, game_folder
from deckwright.api.drawing import Studio, draw_decks
from deckwright.api.game import Game, Result
from deckwright.api.loading import read_game
from deckwright.api.planning import Part, plan_everything, plan_parts
from deckwright.api.sifting import sifted
from deckwright.core.errors import Mistake, UsageError
from deckwright.core.findings import Finding, has_errors
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import counted
from deckwright.printing.settings import read_overrides
from deckwright.printing.stock import DrawnDeck
from deckwright.rules.interface import Analysis


def validate(path: StrPath, *, allow: Iterable[StrPath] = ()) -> Result:
    """Hold a game's files to their schemas and structure."""
    return Result(game_folder(path), read_game(path, allow)[1])


def check(
    game: Game | StrPath, *, seed: int = 0, allow: Iterable[StrPath] = (), progress: Progress = quietly
) -> Result:
    """Validate, then prove solvability, measure balance, and see that every face fits and has its glyphs."""
    if not isinstance(game, Game):
        loaded, findings = read_game(game, allow)
        if loaded is None:
            return Result(game_folder(game), findings)
        game = loaded
    return result_of(game, prepare(game, {}, progress=progress), analyse(game, seed, progress))


@dataclass(frozen=True)
class Job:
    """A game laid out for printing."""

    studio: Studio
    decks: list[DrawnDeck]
    parts: list[Part]
    findings: list[Finding]


def studio_for(game: Game, options: Mapping[str, Any]) -> Studio:
    return Studio(game.look, game.library, replace(game.printing, **read_overrides(options)))


def prepare(
    game: Game, options: Mapping[str, Any], *, whole: bool = True, progress: Progress = quietly
) -> Job:
    """`options` are print settings that override the game's.

    With `whole`, every face is drawn, and a last part holds all the others.
    """
    studio, parts, findings = studio_for(game, options), list[Part](), list[Finding]()
    studio.with_backs = whole or studio.settings.backs != "none"
    decks = draw_decks(game, studio, None, progress)
    try:
        parts = plan_parts(decks, studio)
        parts += [plan_everything(parts, studio)] if whole else []
    except Mistake as mistake:
        if studio.settings != game.printing:
            raise UsageError(f"With these options {mistake.message}. {mistake.remedy}") from None
        settings = game.content.settings
        findings.append(mistake.at(settings.where("print" if "print" in settings else "decks")))
    return Job(
        studio, decks, parts, findings + studio.composer.findings + (game.library.unused() if whole else [])
    )


def require_seed(seed: int) -> None:
    if seed < 0:
        raise UsageError("A seed is a whole number from 0 up.")


def analyse(game: Game, seed: int, progress: Progress = quietly) -> Analysis | None:
    """None for a game that isn't valid."""
    require_seed(seed)
    if has_errors(game.findings):
        return None
    return game.plugin.play.analyse(game.model, seed, progress) if game.plugin.play else Analysis()


def all_findings(game: Game, drawing: Iterable[Finding], analysis: Analysis | None) -> tuple[Finding, ...]:
    """Those of reading, drawing and analysis together, ready to show."""
    found = [*game.findings, *drawing, *(analysis.findings if analysis else ())]
    return sifted(found, game.folder, game.content)


def result_of(game: Game, job: Job, analysis: Analysis | None) -> Result:
    findings = all_findings(game, job.findings, analysis)
    if analysis is None:
        return Result(game.path, findings)
    cards = sum(drawn.piece.count for deck in job.decks if deck.deck.kind == "cards" for drawn in deck.pieces)
    return Result(game.path, findings, analysis.data, analysis.summary or f"{counted(cards, 'card')}.")
