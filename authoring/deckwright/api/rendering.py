"""`render`: a checked game to its PDFs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckwright.api.checking import Job, analyse, prepare, result_of
from deckwright.api.discovery import StrPath
from deckwright.api.drawing import Studio, draw_decks
from deckwright.api.game import Game
from deckwright.api.loading import read_game
from deckwright.api.planning import PARTS, PRINT_AND_PLAY, Part, as_draft, plan_parts
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.outputs import write_files
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import choose_from, listed, quoted, suggestion
from deckwright.printing.stock import Drawn, DrawnDeck


@dataclass(frozen=True)
class Output:
    """The files that were written, and the findings that didn't stop them."""

    files: tuple[Path, ...]
    findings: tuple[Finding, ...] = ()


def render(
    game: Game | StrPath,
    out: StrPath = "output",
    *,
    only: Iterable[str] = (),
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
    wanted, chosen = _read_parts(only), [cards] if isinstance(cards, str) else list(cards)
    reprint = bool(chosen) or changed_since is not None
    if reprint and wanted - {"cards"}:
        raise UsageError("--cards and --changed-since write cards.pdf, so --only can't ask for another part.")
    print_settings |= {"paper_dice": True} if "paper-dice" in wanted else {}
    game = open_game(game, allow)
    job = prepare(
        game, print_settings, whole=reprint or not wanted or PRINT_AND_PLAY in wanted, progress=progress
    )
    result = result_of(game, job, analyse(game, 0, progress))
    if not job.parts or not (result.ok or draft):
        raise ContentError(result.findings)
    parts = plan_parts(_reprinted(game, job, chosen, changed_since), job.studio) if reprint else job.parts
    if missing := wanted - {part.name for part in job.parts}:
        raise UsageError(f"{game.path} has no {listed(sorted(missing), 'or')} to print.")
    parts = [
        as_draft(part, job.studio) if draft else part for part in parts if not wanted or part.name in wanted
    ]
    files = pdf_files(game.title, parts, job.studio.settings.backs, progress)
    sweep = "" if wanted or reprint else "*.pdf"
    written = write_files(Path(out) / game.name, files, sweep=sweep, force=force) if parts else []
    return Output(tuple(written), result.findings)


def open_game(game: Game | StrPath, allow: Iterable[StrPath]) -> Game:
    """Unlike `load`, it lets through a game with errors if there is something to draw."""
    loaded, findings = (game, ()) if isinstance(game, Game) else read_game(game, allow)
    if loaded is None:
        raise ContentError(findings)
    return loaded


def pdf_files(
    title: str, parts: Sequence[Part], backs: str, progress: Progress = quietly
) -> Iterator[tuple[str, bytes]]:
    from deckwright.printing.pdf import paint

    for part in parts:
        name, whole = f"{part.name}.pdf", title if part.name == PRINT_AND_PLAY else f"{title}: {part.title}"
        two_sided = backs if part.name == "cards" else ""
        yield (
            name,
            paint(part.sheets, name, whole, bookmarks=part.bookmarks, backs=two_sided, progress=progress),
        )


def _read_parts(names: Iterable[str]) -> set[str]:
    known = (*PARTS, PRINT_AND_PLAY)
    wanted = {
        part.strip().removesuffix(".pdf")
        for name in ([names] if isinstance(names, str) else names)
        for part in name.split(",")
    }
    for name in sorted(wanted - set(known)):
        raise UsageError(f"--only: there is no part {quoted(name)}. {choose_from(name, known)}")
    return wanted


def _reprinted(game: Game, job: Job, names: list[str], revision: str | None) -> list[DrawnDeck]:
    decks = [deck for deck in job.decks if deck.deck.kind == "cards"]
    if revision is not None:
        decks = _changed(game, decks, job.studio, revision)
    if not names:
        return decks
    known = {
        name
        for deck in job.decks
        if deck.deck.kind == "cards"
        for drawn in deck.pieces
        for name in _names(deck, drawn)
    }
    chosen = {part.strip() for name in names for part in ([name] if name in known else name.split(","))}
    for name in sorted(chosen - known):
        raise UsageError(
            f"--cards: no card or deck is called {quoted(name)}. {suggestion(name, known)}".strip()
        )
    return [
        replace(deck, pieces=tuple(drawn for drawn in deck.pieces if chosen & _names(deck, drawn)))
        for deck in decks
    ]


def _names(deck: DrawnDeck, drawn: Drawn) -> set[str]:
    return {drawn.piece.id, deck.deck.name, f"{deck.deck.name}:{drawn.piece.id}"}


def _changed(game: Game, decks: list[DrawnDeck], studio: Studio, revision: str) -> list[DrawnDeck]:
    """The cards that a printing of that revision lacks: those that look different, and added copies."""
    from deckwright.api.history import game_at

    def looks(drawn: Drawn) -> tuple[str, ...]:
        return tuple(face.digest for face in (drawn.front, drawn.back) if face)

    printed: Counter[tuple[str, ...]] = Counter()
    with game_at(game.path, revision, game.folder.allow) as (old, _):
        if old:
            # The card size is the old game's own, unless a flag overrides it for both.
            same = (
                replace(studio.settings, card=old.printing.card)
                if studio.settings.card == game.printing.card
                else studio.settings
            )
            printed.update(
                looks(d)
                for deck in draw_decks(old, Studio(old.look, old.library, same), ["cards"])
                for d in deck.copies
            )
    changed = []
    for deck in decks:
        pieces = []
        for drawn in deck.pieces:
            have = min(printed[looks(drawn)], drawn.piece.count)
            printed[looks(drawn)] -= have
            if have < drawn.piece.count:
                pieces.append(replace(drawn, piece=replace(drawn.piece, count=drawn.piece.count - have)))
        changed.append(replace(deck, pieces=tuple(pieces)))
    return changed
