"""A game's pieces drawn for one export, with those that it can't take named."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.findings import Finding, has_errors, warning
from deckwright.core.lengths import INCH
from deckwright.core.options import split
from deckwright.core.pieces import Deck
from deckwright.core.tasks import Progress
from deckwright.core.wording import choose_from, listed, quoted
from deckwright.output.settings import PrintSettings
from deckwright.pieces.exports import SHOP_BLEED, add_prefixes
from deckwright.pieces.kinds import FORMS
from deckwright.pieces.settings import overridden
from deckwright.project.game import Game
from deckwright.stages.laying_out import Printout, draw, onto_sheets
from deckwright.stages.unheeded import OF_ANY_SHEET, idle_options

CUT = "cut"  # it follows the sheets of the PDFs; the other targets take faces
# Each target's bleed. None leaves it to the game.
TARGETS = {"png": 0, **SHOP_BLEED, "pdf": None, "tts": 0, "roller": 0, CUT: None}


def drawn_for(
    game: Game, target: str, names: Sequence[str], options: Mapping[str, Any], progress: Progress
) -> Printout:
    """Draw the game for a target. `decks`, and `parts` for a cutting machine, are those named, or all."""
    settings, forms = _settings(game, target, options), [form for form in FORMS if target in form.exports]
    wanted = [form for form in forms if target != CUT or form.wanted(settings, False)]
    printout = draw(game, settings, wanted, progress, target=target)
    if has_errors(game.findings) or has_errors(printout.findings):
        return printout
    sources = _chosen(printout.sources, names)
    if target == CUT:  # decks share sheets, so all are laid out, whichever are to be cut
        onto_sheets(game, printout)
    decks, parts, origins = add_prefixes(printout.decks), printout.parts, {deck.name for deck in sources}
    printout.decks = [deck for deck in decks if deck.origin in origins]
    printout.other_decks = [deck for deck in decks if deck.origin not in origins]
    formed = {deck.form.name for deck in printout.decks}
    printout.parts = [part for part in parts if part.name in formed]
    printout.other_parts = [part for part in parts if part.name not in formed]

    kinds = list(dict.fromkeys(form.kind for form in wanted))
    takes, left = f"--to {target} takes {listed(kinds)}", [deck for deck in sources if deck.kind not in kinds]
    if left and names:
        raise UsageError(f"{takes}, not {listed(f'{quoted(deck.name)} ({deck.kind})' for deck in left)}.")
    if not printout.decks:
        raise UsageError(f"{takes}, and {game.path} has none that it can take.")
    if left and target != "roller":  # which is no copy of the game
        message = f"{listed(quoted(deck.name) for deck in left)} can't be exported: {takes}"
        remedy = "`deckwright pdf` prints every kind. Name the rest with --decks, and this isn't said."
        printout.found.append(warning("left-out-piece", game.content.settings.at, message, remedy))
    heeded = OF_ANY_SHEET if target == CUT else frozenset[str]()
    for deck, form in ((deck, form) for deck in sources for form in forms if form.kind == deck.kind):
        heeded |= (
            form.heeded(deck, settings) & form.on_faces if target != CUT else form.heeded(deck, settings)
        )
    printout.found += _uncut(game, printout)
    printout.found += idle_options(game, options, heeded, printout.decks, f"--to {target} of this game")
    return printout


def _settings(game: Game, target: str, options: Mapping[str, Any]) -> PrintSettings:
    if target == CUT:
        return overridden(game.printing, options)
    bleed = TARGETS[target] if TARGETS[target] is not None else game.printing.bleed or INCH / 8
    usual = {"bleed": bleed, "low_ink": False, "safe": max(game.printing.safe, SHOP_BLEED.get(target, 0))}
    usual |= {key: value for form in FORMS for key, value in form.for_export.items()}
    given = {key: value for key, value in options.items() if value is not None}
    return replace(overridden(game.printing, usual | given), on_paper=False)


def _chosen(decks: Sequence[Deck], names: Sequence[str]) -> list[Deck]:
    known, chosen = list(dict.fromkeys(deck.name for deck in decks)), split(names)
    for name in (name for name in chosen if name not in known):
        raise UsageError(f"--decks: there is no deck {quoted(name)} to print. {choose_from(name, known)}")
    return [deck for deck in decks if deck.name in (chosen or known)]


def _uncut(game: Game, printout: Printout) -> Iterator[Finding]:
    for part in printout.parts:
        pages = [number for number, sheet in enumerate(part.pages, 1) if not sheet.cuts and not sheet.behind]
        if pages:
            message = (
                f"{part.name}.pdf has no cut file for page{'s' * (len(pages) > 1)} {listed(pages, most=8)}"
            )
            remedy = "The pages of a tiled piece are trimmed by hand, and die-cut labels need no cutting."
            yield warning("left-out-piece", game.content.settings.at, message, remedy)
