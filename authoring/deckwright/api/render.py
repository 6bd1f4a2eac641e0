"""`render`: a checked game to its PDFs."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.outputs import write_files
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import listed
from deckwright.loading.discovery import StrPath
from deckwright.loading.game import Game
from deckwright.loading.games import drawable_game
from deckwright.pieces.choosing import lacking, named, read_parts
from deckwright.pieces.form import Part
from deckwright.pieces.kinds import FORMS
from deckwright.pieces.parts import as_draft, pdf_files, plan_parts
from deckwright.stages.analysing import analyse
from deckwright.stages.laying_out import Printout, lay_out
from deckwright.stages.results import Output, result_of


def render(
    game: Game | StrPath,
    out: StrPath = "output",
    *,
    only: Iterable[str] | None = None,
    cards: Iterable[str] = (),
    changed_since: str | None = None,
    draft: bool = False,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = quietly,
    **print_settings: Any,
) -> Output:
    """Write a game's PDFs into `out/<its folder's name>/`. Raises ContentError for errors, unless `draft`.

    Other keywords override the `print` section of game.yaml: `paper="letter"`, `low_ink=True`.
    With `cards` or `changed_since`, only cards.pdf is written, with only those cards; if there are none,
    nothing.
    """
    wanted, chosen = read_parts(_several(only)), _several(cards)
    reprint = bool(chosen) or changed_since is not None
    if reprint and wanted - {form.name for form in FORMS if form.dealt}:
        raise UsageError("--cards and --changed-since write cards.pdf, so --only can't ask for another part.")

    game = drawable_game(game, allow)
    printout = lay_out(game, print_settings, wanted, progress)
    result = result_of(game, printout, analyse(game, 0, progress))
    if not printout.parts or not (result.ok or draft):
        raise ContentError(result.findings)
    if missing := wanted - {part.name for part in printout.parts}:
        raise UsageError(f"{game.path} has no {listed(sorted(missing), 'or')} to print.")

    parts = _reprint(game, printout, chosen, changed_since) if reprint else printout.parts
    parts = [
        as_draft(part, printout.maker) if draft else part
        for part in parts
        if not wanted or part.name in wanted
    ]
    files, sweep = (
        pdf_files(parts, game.title, printout.settings, progress),
        "" if wanted or reprint else "*.pdf",
    )
    written = write_files(Path(out) / game.name, files, sweep=sweep, force=force) if parts else []
    return Output(tuple(written), result.findings)


def _several(names: Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _reprint(game: Game, printout: Printout, names: list[str], revision: str | None) -> list[Part]:
    decks = printout.dealt
    if revision is not None:
        from deckwright.revisions.printed import printed_at

        decks = lacking(decks, printed_at(game, revision, printout.settings))
    decks = named(decks, names, printout.dealt) if names else decks
    return plan_parts(decks, printout.maker, printout.settings)
