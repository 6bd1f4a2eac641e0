"""A game's pieces to faces, and its faces to sheets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location
from deckwright.core.pieces import Deck, Order
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import quoted
from deckwright.layout.faces import FaceMaker
from deckwright.output.settings import PrintSettings
from deckwright.pieces.decks import draw_decks, face_maker, fit_for, printable_decks
from deckwright.pieces.form import DrawnDeck, Form, Part, Press
from deckwright.pieces.guide import print_and_play
from deckwright.pieces.kinds import FORMS, PRINT_AND_PLAY
from deckwright.pieces.parts import plan_parts
from deckwright.pieces.settings import decimal_comma, overridden
from deckwright.project.game import Game
from deckwright.stages.unheeded import unheeded


@dataclass
class Printout:
    settings: PrintSettings
    maker: FaceMaker
    sources: list[Deck] = field(default_factory=list)  # as the rules gave them
    decks: list[DrawnDeck] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)  # none if the pieces don't fit the paper
    found: list[Finding] = field(default_factory=list)  # beside what the maker found on faces
    other_decks: list[DrawnDeck] = field(default_factory=list)  # that an export wasn't asked for
    other_parts: list[Part] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return self.found + self.maker.findings

    @property
    def dealt(self) -> list[DrawnDeck]:
        return [deck for deck in self.decks if deck.form.dealt]


def draw(
    game: Game,
    settings: PrintSettings,
    forms: Collection[Form],
    progress: Progress = quietly,
    entries: frozenset[Location] | None = None,
    target: str = "",
) -> Printout:
    """Both sides of every piece in these forms, not yet on sheets. Handouts keep to `entries`, if given.

    `target` is the export that they are for, if any.
    """
    makers = {} if has_errors(game.findings) else game.plugin.handouts
    handouts = [
        Deck(
            form.kind, form.kind, list(make(game.model, Order(form.order(settings), settings.seed, entries)))
        )
        for form in forms
        if (make := makers.get(form.kind))
    ]
    decks = [*game.decks(), *handouts]

    printout = Printout(settings, face_maker(game.look, game.library, settings))
    printout.sources = printable_decks(decks, printout.found)
    every = [(deck, form) for deck in printout.sources for form in FORMS if form.kind == deck.kind]
    kinds = {deck.name: deck.kind for deck in decks}
    press = Press(printout.maker, settings, every, kinds, printout.found, progress)
    formed = [(fit_for(deck, form, target, printout.found), form) for deck, form in every if form in forms]
    with printout.maker.checking_pictures(progress):
        printout.decks = draw_decks(formed, press)
    return printout


def lay_out(
    game: Game,
    options: Mapping[str, Any] | None = None,
    wanted: Collection[str] = (),
    progress: Progress = quietly,
    entries: frozenset[Location] | None = None,
) -> Printout:
    """`options` are print settings that override the game's.

    Every piece is drawn whichever parts are `wanted`, so that asking for few hides no error. The guide is no
    piece: it comes with print-and-play, the last part.
    """
    settings = overridden(game.printing, options or {})
    forms = [form for form in FORMS if form.wanted(settings, form.name in wanted)]
    printout = draw(game, settings, forms, progress, entries)
    printout.found += decimal_comma(options or {}, game.content.settings.at)
    if not has_errors(game.findings):  # else a deck may be missing
        printout.found += unheeded(game, printout.sources, printout.decks, settings, options or {})
    if onto_sheets(game, printout) and (not wanted or PRINT_AND_PLAY in wanted):
        printout.parts.append(print_and_play(printout.parts, printout.sources, printout.maker, settings))
        printout.found += game.library.unused()
    return printout


def onto_sheets(game: Game, printout: Printout) -> bool:
    """Makes its parts, unless a piece doesn't fit the paper."""
    try:
        printout.parts = plan_parts(printout.decks, printout.maker, printout.settings)
    except Mistake as mistake:
        mistake.message += f", in {quoted(mistake.about)}" * bool(mistake.about)
        if printout.settings != game.printing:
            raise UsageError(f"With these options {mistake.message}. {mistake.remedy}") from None
        typed = game.content.settings
        deck = typed.section("decks").section(mistake.about)
        sized = [deck.where(key) for key in ("size", "card") if key in deck and mistake.code != "bad-value"]
        printout.found.append(
            mistake.at(sized[0] if sized else typed.where("print" if "print" in typed else "decks"))
        )
        return False
    return True
