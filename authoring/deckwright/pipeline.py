"""From a loaded game to its PDFs.

    select → draw and check the faces → pick → impose → add the guide → write
    analyse, meanwhile, on another core                               ↗

`print_game` is the whole of `deckwright pdf`, and the steps follow it in order. `check`, `export`, `report`
and the preview call the same steps.

A form is one way to print a kind of piece, and a part is its PDF. The dealt form is that of cards. Handouts
are the worksheets and answers that a game's rules make on request.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.analysis import start_analysis
from deckwright.core.errors import ContentError, Mistake, UsageError
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.lengths import Size
from deckwright.core.located import Location, Map
from deckwright.core.outputs import (
    OutputFile,
    claim_output_folder,
    find_out_of_date,
    list_other_outputs,
    write_files,
)
from deckwright.core.pieces import Deck, Order, Piece
from deckwright.core.tasks import Progress, ignore_progress
from deckwright.core.wording import counted, did_you_mean, listed, printable, quoted, suggest_choices
from deckwright.layout.assets import GameAssets
from deckwright.layout.faces import FaceMaker
from deckwright.layout.library import Library
from deckwright.layout.shapes import Face, Frame, Group
from deckwright.output.credits import add_credit
from deckwright.output.forms import DrawContext, DrawnDeck, DrawnPiece, Form, Part, add_title
from deckwright.output.guide import build_print_and_play
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Sheet, fingerprint_faces, list_faces, place_alone
from deckwright.pieces.kinds import FORMS, HANDOUTS, PARTS, PRINT_AND_PLAY, list_forms
from deckwright.pieces.settings import (
    find_unused_options,
    find_unused_settings,
    list_used_settings,
    override_settings,
)
from deckwright.project.discovery import require_settings
from deckwright.project.entries import find_entries_in_sets
from deckwright.project.game import Game
from deckwright.project.loose_decks import describe_unprinted
from deckwright.project.untranslated import find_untranslated_words
from deckwright.results import Output, sum_up

_LEAST_MARKED = 30.0  # mm high; a draft's mark would swamp a smaller piece


@dataclass(frozen=True)
class Selection:
    """What to print, if not the whole game."""

    parts: frozenset[str] = frozenset()  # --only
    sets: Sequence[str] = ()
    cards: Sequence[str] = ()
    changed_since: str | None = None  # a git revision

    def __post_init__(self) -> None:
        for name in sorted(self.parts):
            if name not in PARTS:
                raise UsageError(f"--only: there is no part {quoted(name)}. {suggest_choices(name, PARTS)}")
        if self.sets and PRINT_AND_PLAY in self.parts:
            raise UsageError(f"{PRINT_AND_PLAY}.pdf holds the whole game, so it can't be printed with --set.")
        if self.is_reprint and self.parts - {form.name for form in FORMS if form.dealt}:
            raise UsageError(
                "--cards and --changed-since write cards.pdf, so --only can't ask for another part."
            )

    @property
    def is_reprint(self) -> bool:
        """Whether only some of the cards are wanted, and nothing else."""
        return bool(self.cards) or self.changed_since is not None

    @property
    def has_every_piece(self) -> bool:
        """Whether each part that is printed is whole."""
        return not (self.sets or self.is_reprint)


WHOLE_GAME = Selection()


class SelectedDeck(NamedTuple):
    """A deck in one form, ready to be drawn."""

    form: Form
    deck: Deck
    origin: str  # the name of the game's deck that it is a form of


@dataclass
class Printout:
    """One run of a game through the pipeline. Each step fills in the next field."""

    game: Game
    context: DrawContext
    sources: list[Deck]  # the game's decks, as its rules and game.yaml give them
    selected: list[SelectedDeck]
    decks: list[DrawnDeck] = field(default_factory=list)  # with their faces
    parts: list[Part] | None = None  # still None if a piece doesn't fit the paper

    @property
    def findings(self) -> list[Finding]:
        """What the steps so far have found."""
        return self.context.findings + self.context.maker.findings


def print_game(
    game: Game,
    out: Path,
    selection: Selection,
    options: Mapping[str, Any],
    draft: bool,
    force: bool,
    progress: Progress,
) -> Output:
    """Check a game and write its PDFs.

    Errors raise ContentError. A `draft` is printed in spite of them, unless a piece doesn't fit the paper.
    """
    if has_errors(game.findings) and not draft:  # a card that is asked for may be missing because of them
        selection = Selection(selection.parts)
    with start_analysis(game, seed=0) as finish_analysis:
        printout = lay_out(game, options, selection, progress)
        result = sum_up(game, printout.findings, finish_analysis(progress))
    if printout.parts is None or not (result.ok or draft):
        raise ContentError(result.findings)

    parts = _choose_parts(game, printout.parts, selection)
    if not parts:
        return Output((), result.findings)
    if draft:
        parts = [mark_as_draft(part, printout.context.maker) for part in parts]
    files = paint_parts(parts, game.title, printout.context.settings, progress)
    is_whole = selection == WHOLE_GAME
    with claim_output_folder(out, game.name, game.path, force) as top:
        folder = top / game.edition
        written = tuple(write_files(folder, files, sweep="*.pdf" if is_whole else "", force=force))
    notes = tuple(describe_unprinted(game.declared)) if game.folder.is_loose else ()
    if is_whole:
        return Output(written, result.findings, notes)

    notes += tuple(_describe_part(part, printout, selection) for part in parts)
    others = list_other_outputs(folder, written, "*.pdf")
    stale = _find_stale_files(others, printout, selection, options) if others else ()
    return Output(written, result.findings, notes, stale)


def lay_out(
    game: Game,
    options: Mapping[str, Any] | None = None,
    selection: Selection = WHOLE_GAME,
    progress: Progress = ignore_progress,
) -> Printout:
    """Take a game as far as its sheets. `options` are print settings that override the game's.

    The game's decks are drawn in full whatever the `selection`, so that asking for few hides no error.
    """
    options = options or {}
    settings = override_settings(game.printing, options)
    forms = [form for form in FORMS if form.is_wanted(settings, asked=form.name in selection.parts)]
    entries = find_entries_in_sets(game, selection.sets) if selection.sets else None

    printout = select(game, settings, forms, progress, entries)
    draw(printout)
    _check_settings(printout, options)
    impose(printout, _pick_pieces(printout, selection, entries, options))

    wants_all = not selection.parts or PRINT_AND_PLAY in selection.parts
    if printout.parts is not None and wants_all and selection.has_every_piece:
        printout.parts.append(build_print_and_play(PRINT_AND_PLAY, printout.parts, FORMS, printout.context))
        # Only now has every layout had its turn. Beside a lone sheet, one may be another's.
        printout.context.findings.extend(game.library.find_unused() if game.path == game.folder.path else ())
    return printout


# Select


def select(
    game: Game,
    settings: PrintSettings,
    forms: Collection[Form],
    progress: Progress = ignore_progress,
    entries: frozenset[Location] | None = None,
    target: str = "",
) -> Printout:
    """Work out the pieces that print the game in these forms, or that export it to `target`.

    Handouts are made from just the `entries` at these places, if any are given.
    """
    decks = game.decks()
    for form in HANDOUTS:
        if form in forms and (make := game.plugin.handouts.get(form.kind)) and not has_errors(game.findings):
            order = Order(form.count_wanted(settings), settings.seed, entries)
            decks.append(Deck(form.kind, form.kind, list(make(game.model, order))))

    findings: list[Finding] = []
    sources = [sound for deck in decks if (sound := _drop_unprintable(deck, findings)).pieces]
    in_forms = [(deck, form) for deck in sources for form in list_forms(deck.kind)]
    maker = make_face_maker(game.assets, game.library, settings, chain(*game.content.entries.values()))
    kinds = {deck.name: deck.kind for deck in decks}
    context = DrawContext(maker, settings, in_forms, kinds, findings, progress)
    selected = [
        SelectedDeck(form, form.expand(_drop_misfits(deck, form, target, findings), settings), deck.name)
        for deck, form in in_forms
        if form in forms
    ]
    return Printout(game, context, sources, [each for each in selected if each.deck.pieces])


def make_face_maker(
    assets: GameAssets, library: Library, settings: PrintSettings, entries: Iterable[Map] = ()
) -> FaceMaker:
    """Make what draws faces with these layouts, and tell it what they may read of the print settings."""
    facts = {name: fact for form in FORMS for name, fact in form.list_facts(settings).items()}
    return FaceMaker(assets, library, {"low_ink": settings.low_ink, **facts}, entries)


def _drop_unprintable(deck: Deck, findings: list[Finding]) -> Deck:
    """Leave out pieces with no copies, and those that aren't of the deck's kind, which are an error."""
    forms, sound, by_fault = list_forms(deck.kind), [], dict[str, list[Piece]]()
    for piece in (piece for piece in deck.pieces if piece.count):
        if forms:
            fault = max(form.find_fault(deck, piece) for form in forms)  # any will do; "" is none
        else:
            kinds = dict.fromkeys(form.kind for form in FORMS)
            fault = f"its kind is {quoted(deck.kind)}, and the kinds are {listed(kinds)}"
        if fault:
            by_fault.setdefault(fault, []).append(piece)
        else:
            sound.append(piece)
    for fault, (first, *others) in by_fault.items():
        more = f" (and {len(others):,} more)" if others else ""
        message = f"{quoted(first.id)} of {quoted(deck.name)} can't be printed: {fault}{more}"
        remedy = "The game's rules ask for this. Upgrade Deckwright, or tell whoever made their package."
        findings.append(error("unprintable-piece", first.at, message, remedy, first.at))
    return replace(deck, pieces=sound)


def _drop_misfits(deck: Deck, form: Form, target: str, findings: list[Finding]) -> Deck:
    """Leave out the pieces that this form or export can't make, with a warning for each entry."""
    kept, reasons = [], dict[Location, str]()
    for piece in deck.pieces:
        if reason := form.find_misfit(piece, target):
            reasons[piece.at] = reason
        else:
            kept.append(piece)
    output = f"--to {target}" if target else f"{form.name}.pdf"
    for at, reason in reasons.items():
        remedy = "The other parts of `deckwright pdf` have it."
        findings.append(warning("left-out-piece", at, f"this is left out of {output}: {reason}", remedy, at))
    return replace(deck, pieces=kept)


# Draw, and check the faces


def draw(printout: Printout, only: Container[int] | None = None) -> None:
    """Draw both sides of the selected pieces, or of `only` those whose `id()` is given.

    The face maker checks each face as it draws it. Its pictures are checked for damage meanwhile.
    """
    context = replace(printout.context, only=only)
    with context.maker.checking_pictures(context.progress):
        printout.decks = [
            replace(form.draw(add_title(deck, context.maker), context), origin=origin)
            for form, deck, origin in printout.selected
        ]
    if printout.game.folder.editions.is_translated and only is None:
        context.findings.extend(find_untranslated_words(printout.game, printout.decks))


def _check_settings(printout: Printout, options: Mapping[str, Any]) -> None:
    """Warn of print settings and options that change nothing in this game."""
    game, findings, typed = printout.game, printout.context.findings, printout.game.content.settings
    if has_errors(game.findings):  # a deck may be missing
        return
    decks = [*printout.sources, *(Deck(kind, kind, ()) for kind in game.plugin.handouts)]
    findings += find_unused_settings(typed.section("print"), game.printing, {deck.kind for deck in decks})
    used = list_used_settings(decks, FORMS, printout.context.settings)
    findings += find_unused_options(options, used, printout.decks, typed.at, "this game")


# Pick the pieces of a partial run. This waits until they are drawn, since a change shows only in a face.


def _pick_pieces(
    printout: Printout, selection: Selection, entries: Container[Location] | None, options: Mapping[str, Any]
) -> list[DrawnDeck]:
    """Return the drawn decks, with only the pieces that the selection asks for."""
    decks = printout.decks
    if selection.changed_since is not None:
        decks = _keep_changed(printout, selection.changed_since, options)
    if entries is not None:  # handouts were made from those entries in the first place
        decks = [
            deck
            if deck.form in HANDOUTS
            else replace(deck, pieces=[d for d in deck.pieces if d.piece.at in entries])
            for deck in decks
        ]
    if not selection.is_reprint:
        return decks
    cards = [deck for deck in decks if deck.form.dealt]
    if selection.cards:
        return _keep_named(cards, selection.cards, printout)
    if others := list(dict.fromkeys(deck.form.name for deck in decks if deck.pieces and not deck.form.dealt)):
        message = f"--changed-since reprints only cards, and there are changes in {listed(others)} too"
        remedy = f"Print those with --only {','.join(others)}."
        printout.context.findings.append(
            warning("left-out-piece", printout.game.content.settings.at, message, remedy)
        )
    return cards


def _keep_named(decks: Sequence[DrawnDeck], names: Sequence[str], printout: Printout) -> list[DrawnDeck]:
    """Keep the cards with these ids, or in decks of these names. Each name must be somewhere in the game."""

    def list_names(deck: DrawnDeck, drawn: DrawnPiece) -> set[str]:
        return {drawn.piece.id, deck.name, f"{deck.name}:{drawn.piece.id}"}

    every_card = ((deck, drawn) for deck in printout.decks if deck.form.dealt for drawn in deck.pieces)
    known = {name for deck, drawn in every_card for name in list_names(deck, drawn)}
    chosen = {part.strip() for name in names for part in ([name] if name in known else name.split(","))}
    if unknown := sorted(chosen - known):
        hint = did_you_mean(unknown[0], known)
        raise UsageError(f"--cards: no card or deck of cards is called {quoted(unknown[0])}. {hint}".strip())
    return [replace(deck, pieces=[d for d in deck.pieces if chosen & list_names(deck, d)]) for deck in decks]


def _keep_changed(printout: Printout, revision: str, options: Mapping[str, Any]) -> list[DrawnDeck]:
    """Keep what a printing of that revision lacks: pieces that look different now, and added copies."""
    from deckwright.project.git import UNFETCHED
    from deckwright.project.revisions import check_out_game

    def list_digests(drawn: DrawnPiece) -> tuple[str, ...]:
        return tuple(face.digest for face in (drawn.front, drawn.back) if face)

    game, settings = printout.game, printout.context.settings
    require_settings(game.folder, "--changed-since")
    decks = [deck for deck in printout.decks if deck.form not in HANDOUTS]
    printed = Counter[tuple[str, ...]]()
    with check_out_game(game.path, revision, game.folder.allow, game.edition) as past:
        if past.unfetched:
            raise UsageError(f"{game.path} can't be compared: {UNFETCHED}.")
        if past.game:
            if options.get("card") is None:  # unless a flag sets the size for both, each has its own
                settings = replace(settings, card=past.game.printing.card)
            draw(earlier := select(past.game, settings, {deck.form for deck in decks}))
            printed.update(list_digests(drawn) for deck in earlier.decks for drawn in deck.copies)

    changed = []
    for deck in decks:
        pieces = []
        for drawn in deck.pieces:
            have = min(printed[list_digests(drawn)], drawn.piece.count)
            printed[list_digests(drawn)] -= have
            if have < drawn.piece.count:
                pieces.append(replace(drawn, piece=replace(drawn.piece, count=drawn.piece.count - have)))
        changed.append(replace(deck, pieces=pieces))
    return changed


# Impose


def impose(printout: Printout, decks: Sequence[DrawnDeck]) -> None:
    """Put the decks on sheets, as one part for each form. A piece that doesn't fit the paper is an error."""
    by_form = {form: [deck for deck in decks if deck.form is form and deck.pieces] for form in FORMS}
    try:
        parts = [form.impose(own, printout.context) for form, own in by_form.items() if own]
        credit = partial(add_credit, maker=printout.context.maker)
        printout.parts = [replace(part, sheets=list(map(credit, part.sheets))) for part in parts]
    except Mistake as mistake:
        if mistake.about:
            mistake.message += f", in {quoted(mistake.about)}"
        if _may_change_the_fit(printout.context.settings, printout.game.printing):
            raise UsageError(f"With these options {mistake.message}. {mistake.remedy}") from None
        typed = printout.game.content.settings
        deck = typed.section("decks").section(mistake.about)
        at = typed.where("print" if "print" in typed else "decks")
        if mistake.code != "bad-value":
            at = next((deck.where(key) for key in ("size", "card") if key in deck), at)
        printout.context.findings.append(mistake.to_finding(at))


def _may_change_the_fit(settings: PrintSettings, own: PrintSettings) -> bool:
    """Say whether options changed a game's `own` settings in a way that could keep a piece off the paper."""
    sizes = ("paper", "card", "backs", "bleed", "gap", "margin", "marks")
    if any(getattr(settings, name) != getattr(own, name) for name in sizes):
        return True
    # Of the forms' settings, a whole number says only how many to print.
    return any(
        value != own.kind_settings[name] and type(value) is not int
        for name, value in settings.kind_settings.items()
    )


# Write


def _choose_parts(game: Game, parts: Sequence[Part], selection: Selection) -> list[Part]:
    """Return the parts that --only names, or all. Raises UsageError if the game lacks one."""
    missing = selection.parts - {part.name for part in parts}
    if missing and not selection.is_reprint:
        whose = f"That set of {game.path}" if selection.sets else game.path
        are_handouts = missing <= game.plugin.handouts.keys()
        why = " They are made only from entries that can be solved." if are_handouts else ""
        raise UsageError(f"{whose} has no {listed(sorted(missing), 'or')} to print.{why}")
    return [part for part in parts if not selection.parts or part.name in selection.parts]


def mark_decks_as_draft(decks: Sequence[DrawnDeck], maker: FaceMaker) -> list[DrawnDeck]:
    """Mark each side of each piece as a draft, unless the piece is tiny."""

    @cache
    def mark(face: Face) -> Face:
        if face.height <= _LEAST_MARKED or (face.net and not face.net.panels):
            return face
        on = dict(face.net.panels)["front"] if face.net else Frame(0, 0, face.width, face.height)
        added = maker.draw_extra("draft", {"lift": 0.5}, (on.w, on.h))
        return replace(face, shapes=(*face.shapes, Group(added.shapes, on.x, on.y)))

    return [
        replace(
            deck, pieces=[replace(d, front=mark(d.front), back=d.back and mark(d.back)) for d in deck.pieces]
        )
        for deck in decks
    ]


def mark_as_draft(part: Part, maker: FaceMaker) -> Part:
    """Mark each piece as a draft, so that the mark survives cutting.

    Where a piece is tiny, or over half the page high, the sheet is marked instead.
    """

    def draw_mark(size: Size, above_the_edge: float) -> Face:
        return maker.draw_extra("draft", {"lift": above_the_edge}, size)

    def mark(sheet: Sheet) -> Sheet:
        if sheet.faces and all(_LEAST_MARKED < each.face.height < sheet.size[1] / 2 for each in sheet.faces):
            marks = tuple(
                replace(each, face=draw_mark((each.face.width, each.face.height), 0.5))
                for each in sheet.faces
            )
        else:
            marks = place_alone(draw_mark(sheet.size, 5.5)).faces
        return replace(sheet, faces=sheet.faces + marks)

    return replace(part, sheets=[mark(sheet) for sheet in part.sheets])


def paint_parts(
    parts: Sequence[Part], title: str, settings: PrintSettings, progress: Progress = ignore_progress
) -> Iterator[OutputFile]:
    """Yield the name and bytes of each part's PDF. Each picture is prepared once for all of them."""
    from deckwright.output.pdf import paint_pdf  # `check` never needs ReportLab, which is slow to load
    from deckwright.output.pictures import PictureStore

    with PictureStore(settings.picture_dpi) as pictures:
        for part in parts:
            name = f"{part.name}.pdf"
            heading = title if part.name == PRINT_AND_PLAY else f"{title}: {part.title}"
            pdf = paint_pdf(part.pages, name, heading, pictures=pictures, backs=part.backs, progress=progress)
            yield name, pdf


def _describe_part(part: Part, printout: Printout, selection: Selection) -> str:
    """Say what a file of a partial run holds."""
    has_cards = any(form.dealt and form.name == part.name for form in FORMS)
    amount = counted(part.count, "card") if has_cards else counted(len(part.pages), "page")
    if selection.is_reprint:
        total = sum(len(deck.copies) for deck in printout.decks if deck.form.name == part.name)
        ids = listed([quoted(drawn.piece.id) for deck in part.decks for drawn in deck.pieces], most=8)
        holds = f"{part.count:,} of the game's {counted(total, 'card')}: {ids}"
    elif selection.sets:
        holds = f"only {listed(map(quoted, selection.sets))}: {amount}"
    else:
        holds = "the whole game" if part.name == PRINT_AND_PLAY else amount
    return printable(f"{part.name}.pdf holds {holds}.")


def _find_stale_files(
    files: Sequence[Path], printout: Printout, selection: Selection, options: Mapping[str, Any]
) -> tuple[Path, ...]:
    """Return those of an earlier run's files that differ from what a full run would write now."""
    names = frozenset(path.stem for path in files).intersection(PARTS) - {PRINT_AND_PLAY}
    with suppress(UsageError):  # the rest of the game may not fit this run's paper
        if selection.sets or names - {deck.form.name for deck in printout.decks}:
            printout = lay_out(printout.game, options, Selection(names))  # this run didn't draw them
        elif selection.is_reprint:
            impose(printout, printout.decks)
    parts, context = printout.parts or [], printout.context
    usual = {form.name for form in FORMS if form.is_wanted(context.settings, asked=False)}
    whole = build_print_and_play(
        PRINT_AND_PLAY, [part for part in parts if part.name in usual], FORMS, context
    )
    current = {f"{part.name}.pdf": fingerprint_faces(list_faces(part.pages)) for part in [*parts, whole]}
    return find_out_of_date(files, current)
