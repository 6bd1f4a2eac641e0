"""`render`: a checked game to its PDFs."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location
from deckwright.core.options import several
from deckwright.core.outputs import find_out_of_date, list_other_outputs, output_folder, write_files
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.output.sheets import fingerprint, list_faces
from deckwright.pieces.choosing import lacking, named, read_parts, within
from deckwright.pieces.form import DrawnDeck, Part
from deckwright.pieces.guide import print_and_play
from deckwright.pieces.kinds import FORMS, PARTS, PRINT_AND_PLAY
from deckwright.pieces.parts import as_draft, pdf_files, plan_parts
from deckwright.project.discovery import StrPath
from deckwright.project.entries import entries_in
from deckwright.project.findings import sifted
from deckwright.project.game import Game
from deckwright.project.loading import drawable_game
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
    set: str | Iterable[str] = (),
    draft: bool = False,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = quietly,
    **print_settings: Any,
) -> Output:
    """Write a game's PDFs into `out/<its folder's name>/`. Raises ContentError for errors, unless `draft`.

    Other keywords override the `print` section of game.yaml: `paper="letter"`, `low_ink=True`.
    With `cards` or `changed_since`, only cards.pdf is written, with only those cards; if there are none,
    nothing. With `set`, only the pieces of that expansion are.
    """
    wanted, chosen = read_parts(several(only)), several(cards)
    reprint = bool(chosen) or changed_since is not None
    if reprint and wanted - {form.name for form in FORMS if form.dealt}:
        raise UsageError("--cards and --changed-since write cards.pdf, so --only can't ask for another part.")

    game = drawable_game(game, allow)
    entries = entries_in(game, sets) if (sets := several(set)) else None
    printout = lay_out(game, print_settings, wanted, progress, entries)
    result = result_of(game, printout, analyse(game, 0, progress))
    if not printout.parts or not (result.ok or draft):
        raise ContentError(result.findings)

    parts, findings, reprinted = printout.parts, result.findings, list[DrawnDeck]()
    if entries is not None:
        parts = plan_parts(_of_entries(game, printout, entries), printout.maker, printout.settings)
    if missing := wanted - {part.name for part in parts}:
        whose = game.path if entries is None else f"That set of {game.path}"
        are_handouts = missing <= game.plugin.handouts.keys()
        why = " They are made only from entries that can be solved." if are_handouts else ""
        raise UsageError(f"{whose} has no {listed(sorted(missing), 'or')} to print.{why}")
    if reprint:
        decks = printout.decks if changed_since is None else _changed(game, printout, changed_since)
        decks = decks if entries is None else within(decks, entries)
        findings += () if chosen or changed_since is None else _not_reprinted(game, decks)
        dealt = [deck for deck in decks if deck.form.dealt]
        reprinted = named(dealt, chosen, printout.dealt) if chosen else dealt
        parts = plan_parts(reprinted, printout.maker, printout.settings)
    parts = [
        as_draft(part, printout.maker) if draft else part
        for part in parts
        if not wanted or part.name in wanted
    ]
    if not parts:
        return Output((), findings)
    is_partial = bool(wanted or reprint or sets)
    files = pdf_files(parts, game.title, printout.settings, progress)
    with output_folder(Path(out), game.name, game.path, force) as folder:
        written = tuple(write_files(folder, files, sweep="" if is_partial else "*.pdf", force=force))
    if not is_partial:
        return Output(written, findings)

    notes = tuple(_describe(part, printout, sets, reprinted) for part in parts)
    if not (others := list_other_outputs(folder, written, "*.pdf")):
        return Output(written, findings, notes)
    # To judge those files, we need their parts as they would now print, which this run may not have drawn.
    names = {path.stem for path in others}.intersection(PARTS) - {PRINT_AND_PLAY}
    if sets or names - {part.name for part in printout.parts}:
        with suppress(UsageError):
            printout = lay_out(game, print_settings, names, progress)
    return Output(written, findings, notes, find_out_of_date(others, _fingerprint_parts(printout)))


def _fingerprint_parts(printout: Printout) -> dict[str, str]:
    """Return the fingerprint of each file that a full run would write, and of those that were asked for."""
    settings = printout.settings
    usual = {form.name for form in FORMS if form.wanted(settings, False)}
    joined = [part for part in printout.parts if part.name in usual]
    parts = [*printout.parts, print_and_play(joined, printout.sources, printout.maker, settings)]
    return {f"{part.name}.pdf": fingerprint(list_faces(part.pages)) for part in parts}


def _describe(part: Part, printout: Printout, sets: Sequence[str], reprinted: Sequence[DrawnDeck]) -> str:
    """Say what a file of a partial run holds."""
    has_cards = any(form.dealt and form.name == part.name for form in FORMS)
    amount = counted(part.pieces, "card") if has_cards else counted(len(part.pages), "page")
    if reprinted:
        total = sum(each.pieces for each in printout.parts if each.name == part.name)
        ids = listed([quoted(drawn.piece.id) for deck in reprinted for drawn in deck.pieces], most=8)
        holds = f"{part.pieces:,} of the game's {counted(total, 'card')}: {ids}"
    elif sets:
        holds = f"only {listed(map(quoted, sets))}: {amount}"
    else:
        holds = "the whole game" if part.name == PRINT_AND_PLAY else amount
    return printable(f"{part.name}.pdf holds {holds}.")


def _of_entries(game: Game, printout: Printout, entries: frozenset[Location]) -> list[DrawnDeck]:
    handouts = [deck for deck in printout.decks if deck.source.kind in game.plugin.handouts]
    return within([deck for deck in printout.decks if deck not in handouts], entries) + handouts


def _changed(game: Game, printout: Printout, revision: str) -> list[DrawnDeck]:
    from deckwright.ci.revisions import printed_at

    decks = [deck for deck in printout.decks if deck.source.kind not in game.plugin.handouts]
    return lacking(decks, printed_at(game, revision, printout.settings, {deck.form for deck in decks}))


def _not_reprinted(game: Game, changed: list[DrawnDeck]) -> tuple[Finding, ...]:
    parts = list(dict.fromkeys(deck.form.name for deck in changed if deck.pieces and not deck.form.dealt))
    message = f"--changed-since reprints only cards, and there are changes in {listed(parts)} too"
    remedy = f"Print those with --only {','.join(parts)}."
    found = [warning("left-out-piece", game.content.settings.at, message, remedy)] if parts else []
    return sifted(found, game.folder, game.content)
