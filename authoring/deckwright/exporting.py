"""From a loaded game to the files of `deckwright export`, by the steps in `pipeline.py`."""

import re
import shlex
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckwright.analysis import start_analysis
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.findings import Finding, has_errors, warning
from deckwright.core.lengths import INCH
from deckwright.core.located import Location
from deckwright.core.options import split_commas
from deckwright.core.outputs import (
    OutputFile,
    claim_output_folder,
    find_out_of_date,
    list_other_outputs,
    write_files,
)
from deckwright.core.pieces import Deck
from deckwright.core.tasks import Progress
from deckwright.core.wording import capitalise, listed, printable, quoted, slugify, suggest_choices
from deckwright.layout.shapes import SPECK, Face
from deckwright.output import exports
from deckwright.output.credits import make_credit_files
from deckwright.output.forms import FACES, DrawnDeck, Form, Part, list_face_pairs
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import fingerprint_faces
from deckwright.output.shops import SHOP_DPI, Shop, load_shops
from deckwright.output.tabletop import make_folder_url
from deckwright.pieces.kinds import FORMS
from deckwright.pieces.settings import find_unused_options, list_used_settings, override_settings
from deckwright.pipeline import Printout, draw, impose, mark_decks_as_draft, select
from deckwright.project.game import Game
from deckwright.results import Output, sum_up

if TYPE_CHECKING:
    from deckwright.output.press import PressRun

_CUT, _ROLLER = "cut", "roller"  # one follows the sheets of the PDFs, and one takes dice; the rest take faces
_FOR_A_PRESS = ("press", "drivethru")
_AS_PDFS = ("pdf", *_FOR_A_PRESS)
_TARGETS = ("png", "pdf", "press", *load_shops(), "tts", _ROLLER, _CUT)
_LEAST_PRESS_BLEED = 3.0  # mm
_SPARE_BLEED = 3.5  # mm that are drawn beyond a shop's bleed, since some of its pictures have more


@dataclass(frozen=True)
class ExportRequest:
    """What `export` was asked for. Options that don't suit the target are refused."""

    to: str
    decks: Sequence[str]  # none for all
    dpi: int | None
    base_url: str | None
    options: Mapping[str, Any]  # print settings
    profile: Path | None = None
    draft: bool = False

    def __post_init__(self) -> None:
        to = self.to
        if to not in _TARGETS:
            raise UsageError(f"--to can't be {quoted(to)}. {suggest_choices(to, _TARGETS)}")
        if self.dpi is not None and (to != "png" or not 10 <= self.dpi <= 2400):
            raise UsageError("--dpi is for --to png, and goes from 10 to 2400.")
        if self.base_url is not None and (
            to != "tts" or not re.match(r"(https?|file)://\S+\Z", self.base_url)
        ):
            raise UsageError(
                "--base-url is for --to tts, and is the address of a folder, such as https://example.org/cards."
            )
        if self.options.get("bleed") is not None and to not in ("png", "pdf", "press", _CUT):
            raise UsageError(f"--to {to} has a bleed of its own; --bleed is for png, pdf, press and cut.")
        if self.options.get("picture_dpi") is not None and to not in _AS_PDFS:
            raise UsageError(
                f"--picture-dpi is for --to {listed(_AS_PDFS)}. Other targets use all the pixels there are."
            )
        if self.profile is not None and to not in _FOR_A_PRESS:
            raise UsageError(f"--profile is for --to {listed(_FOR_A_PRESS)}. Other targets are in RGB.")

    @property
    def shop(self) -> Shop | None:
        """The shop that the files are for, if any."""
        return load_shops().get(self.to)

    @property
    def forms(self) -> list[Form]:
        """The forms that the target takes."""
        forms = [form for form in FORMS if (self.to if self.to in (_CUT, _ROLLER) else FACES) in form.exports]
        return [form for form in forms if not self.shop or form.kind in self.shop.products]


def export_game(game: Game, out: Path, request: ExportRequest, force: bool, progress: Progress) -> Output:
    """Check a game and write its files for one target. Errors raise ContentError, unless it is a draft."""
    to, settings = request.to, _choose_settings(game, request)
    press = _start_press(game, request, settings, progress) if to in _FOR_A_PRESS else None
    # Only what `pdf` would print has sheets to cut.
    forms = [form for form in request.forms if to != _CUT or form.is_wanted(settings, asked=False)]
    with start_analysis(game, seed=0) as finish_analysis:
        printout = select(game, settings, forms, progress, target=to)
        if request.shop:
            _size_for_shop(printout, request.shop)
        draw(printout)
        found, decks, other_decks = printout.findings, list[DrawnDeck](), list[DrawnDeck]()
        if request.draft or not (has_errors(game.findings) or has_errors(found)):
            decks, other_decks, found = _pick_decks(printout, request, forms)
        analysis = finish_analysis(progress)
    if not ((result := sum_up(game, found, analysis)).ok or (request.draft and decks)):
        raise ContentError(result.findings)

    folder = out / game.name / game.edition / to
    files = _make_files(printout, request, decks, other_decks, folder, press)
    if to not in (_CUT, _ROLLER):  # one has no pictures, and the other is a page that says it
        faces = (face for sides in list_face_pairs([*decks, *other_decks]) for face in sides if face)
        files = chain(make_credit_files(faces), files)
    with claim_output_folder(out, game.name, game.path, force):
        written = tuple(write_files(folder, files, sweep="" if request.decks else "*", force=force))
    findings = sum_up(game, [*found, *press.findings], analysis).findings if press else result.findings
    products = [f"{quoted(deck.origin)} as {deck.product.name}" for deck in decks if deck.product]
    notes = (printable(f"Order {listed(products, most=100)}."),) if products else ()
    if not request.decks:
        return Output(written, findings, notes)

    files_hold = f"{written[-1].name} holds" if to in ("tts", _ROLLER) else "The new files hold"
    names = listed(dict.fromkeys(quoted(deck.origin) for deck in decks))
    note = printable(f"{files_hold} only {names}." if other_decks else f"{files_hold} {names}.")
    # A tabletop's files are named by their content, so those that are left still serve an earlier save.
    others = [] if to == "tts" else list_other_outputs(folder, written)
    stale = find_out_of_date(others, _fingerprint_files(printout, to, other_decks)) if others else ()
    return Output(written, findings, (note, *notes), stale)


def _choose_settings(game: Game, request: ExportRequest) -> PrintSettings:
    """Return the game's print settings, under the target's own, under the options."""
    settings, to = game.printing, request.to
    if to != _CUT:
        least = _LEAST_PRESS_BLEED if to == "press" else SPECK
        bleed = settings.bleed if settings.bleed >= least else INCH / 8
        settings = replace(settings, bleed=bleed if to in _AS_PDFS else 0.0, low_ink=False, on_paper=False)
    if shop := request.shop:
        bleed = shop.bleed if to in _AS_PDFS else shop.bleed + _SPARE_BLEED
        safe, paper = max(settings.safe, shop.bleed), shop.paper or settings.paper
        settings = replace(settings, bleed=bleed, safe=safe, paper=paper, shop=shop)
    return override_settings(settings, request.options)


def _start_press(
    game: Game, request: ExportRequest, settings: PrintSettings, progress: Progress
) -> "PressRun":
    from deckwright.output.press import PressRun  # which loads numpy
    from deckwright.output.press_profiles import load_inks

    inks = load_inks(request.profile, request.shop.most_ink if request.shop else 0)
    return PressRun(game.assets, inks, settings.picture_dpi, progress)


def _size_for_shop(printout: Printout, shop: Shop) -> None:
    """Give each deck the shop's usual size for its kind, unless its size or layout is the designer's."""

    def resize(deck: Deck) -> Deck:
        usual = next((each.size for each in shop.products.get(deck.kind, ()) if each.is_usual), None)
        is_free = usual and not deck.size and deck.pieces[0].front not in printout.game.library.own
        return replace(deck, size=usual) if is_free else deck

    printout.selected = [each._replace(deck=resize(each.deck)) for each in printout.selected]
    shown = [(resize(deck), form) for deck, form in printout.context.decks]  # as a rulebook shows them
    printout.context = replace(printout.context, decks=shown)


def _pick_decks(
    printout: Printout, request: ExportRequest, forms: Sequence[Form]
) -> tuple[list[DrawnDeck], list[DrawnDeck], list[Finding]]:
    """Return the decks that are asked for, the others that the target takes, and all that has been found."""
    sources = _choose_decks(printout.sources, request.decks)
    chosen = {deck.name for deck in sources}
    if request.to == _CUT:  # decks share sheets, so all are imposed, whichever are to be cut
        impose(printout, printout.decks)
    every_deck = exports.add_prefixes([deck for deck in printout.decks if deck.pieces])
    if request.draft and request.to != _ROLLER:
        every_deck = mark_decks_as_draft(every_deck, printout.context.maker)
    found = printout.findings
    if request.shop:
        every_deck, unmade = _fit_to_shop(every_deck, request, chosen, printout.game.content.settings.at)
        made = {drawn.piece.at for deck in every_deck for drawn in deck.pieces}
        left_out = {drawn.piece.at for deck in printout.decks for drawn in deck.pieces} - made
        # The shop's safe zone is nothing to a piece that it won't make.
        found = [each for each in found if each.subject not in left_out or each.severity == "error"] + unmade
    decks = [deck for deck in every_deck if deck.origin in chosen]
    if decks or not has_errors([*printout.game.findings, *found]):
        found += _check_request(printout, request, forms, sources, decks)
    return decks, [deck for deck in every_deck if deck.origin not in chosen], found


def _fit_to_shop(
    decks: Sequence[DrawnDeck], request: ExportRequest, chosen: Container[str], at: Location
) -> tuple[list[DrawnDeck], list[Finding]]:
    """Return the decks as the shop's products, and a warning for each that it doesn't make.

    Cards, and decks that were asked for by name, raise UsageError instead.
    """
    shop, made, misfits = load_shops()[request.to], [], []
    for deck in decks:
        has_back = any(drawn.back for drawn in deck.pieces)
        if not (misfit := shop.find_misfit(deck.form.kind, deck.area, len(deck.copies), has_back)):
            made.append(exports.make_for_shop(deck, shop.find_product(deck.form.kind, deck.area)))
        elif deck.origin in chosen:
            misfits.append((deck, *misfit))
    way_out = "--to press takes any size"
    rest = ",".join(dict.fromkeys(deck.origin for deck in made if deck.origin in chosen))
    if misfits and (request.decks or not rest or any(deck.form.dealt for deck, *_ in misfits)):
        about = " ".join(f"{quoted(deck.origin)} {reason}; {offer}." for deck, reason, offer in misfits)
        way_out = f"Export the rest with --decks {shlex.quote(rest)}; {way_out}" if rest else way_out
        raise UsageError(printable(f"{shop.title} can't make it all. {about} {way_out}."))
    return made, [
        warning(
            "left-out-piece",
            deck.source.typed.where("size") if deck.source.typed else at,
            f"{quoted(deck.origin)} is left out: it {reason}",
            f"{capitalise(offer)}. Or have it made elsewhere: {way_out}.",
        )
        for deck, reason, offer in misfits
    ]


def _choose_decks(decks: Sequence[Deck], names: Sequence[str]) -> list[Deck]:
    known, chosen = list(dict.fromkeys(deck.name for deck in decks)), split_commas(names)
    for name in chosen:
        if name not in known:
            raise UsageError(
                f"--decks: there is no deck {quoted(name)} to print. {suggest_choices(name, known)}"
            )
    return [deck for deck in decks if deck.name in (chosen or known)]


def _list_parts(printout: Printout, decks: Sequence[DrawnDeck]) -> list[Part]:
    """Return the parts that have any of these decks."""
    return [part for part in printout.parts or () if any(deck.form.name == part.name for deck in decks)]


def _check_request(
    printout: Printout,
    request: ExportRequest,
    forms: Sequence[Form],
    sources: Sequence[Deck],
    decks: Sequence[DrawnDeck],
) -> Iterator[Finding]:
    """Warn of what the target leaves out, and of options that it ignores. Refuse decks that it can't take."""
    to, game, at = request.to, printout.game, printout.game.content.settings.at
    kinds = list(dict.fromkeys(form.kind for form in forms))
    takes = f"--to {to} takes {listed(kinds)}"
    left = [deck for deck in sources if deck.kind not in kinds]
    if left and request.decks:
        raise UsageError(f"{takes}, not {listed(f'{quoted(deck.name)} ({deck.kind})' for deck in left)}.")
    if not decks:
        raise UsageError(f"{takes}, and {game.path} has none that it can take.")
    if left and to != _ROLLER:  # which is no copy of the game
        message = f"{listed(quoted(deck.name) for deck in left)} can't be exported: {takes}"
        remedy = "`deckwright pdf` prints every kind. Name the rest with --decks, and this isn't said."
        yield warning("left-out-piece", at, message, remedy)
    for part in _list_parts(printout, decks):
        if uncut := [
            number for number, page in enumerate(part.pages, 1) if not page.cuts and not page.is_back
        ]:
            pages = "page" if len(uncut) == 1 else "pages"
            message = f"{part.name}.pdf has no cut file for {pages} {listed(uncut, most=8)}"
            remedy = "The pages of a tiled piece are trimmed by hand, and die-cut labels need no cutting."
            yield warning("left-out-piece", at, message, remedy)
    used = list_used_settings(sources, request.forms, printout.context.settings)
    yield from find_unused_options(request.options, used, decks, at, f"--to {to} of this game")


def _make_files(
    printout: Printout,
    request: ExportRequest,
    decks: Sequence[DrawnDeck],
    other_decks: Sequence[DrawnDeck],
    folder: Path,
    press: "PressRun | None",
) -> Iterable[OutputFile]:
    """Return the target's files for these decks. Most are made only as they are written."""
    to, game = request.to, printout.game
    settings, progress = printout.context.settings, printout.context.progress
    if press:
        files = press.make_files(decks, backs_first=to == "drivethru")
        contents = press.write_contents(decks, press.read_contents(folder, other_decks), request.draft)
        return chain(files, [contents] if to == "press" else [])
    if to == "tts":
        address = request.base_url or make_folder_url(folder)
        return exports.make_tabletop_files(
            decks, game.title, slugify(game.name), address, game.library, progress
        )
    if to == _ROLLER:
        return [exports.make_roller(decks, game.assets)]
    if to == _CUT:
        if cuts := list(exports.make_cut_files(_list_parts(printout, decks), settings)):
            return cuts
        raise UsageError(
            f"{game.path} has no sheet that a machine could cut: its pieces are tiled, or labels."
        )
    as_pdfs = [deck for deck in decks if _is_pdf(deck, to)]
    pdfs = exports.make_deck_pdfs(as_pdfs, game.title, settings.picture_dpi, progress)
    if to in _AS_PDFS:
        return pdfs
    index: dict[str, Any] = {"pieces": exports.read_index(folder, other_decks)}
    if request.shop:
        index["products"] = {deck.name: deck.product.name for deck in (*other_decks, *decks) if deck.product}
    as_pictures = [deck for deck in decks if not _is_pdf(deck, to)]
    return chain(pdfs, exports.make_pictures(as_pictures, request.dpi or SHOP_DPI, index, progress))


def _is_pdf(deck: DrawnDeck, to: str) -> bool:
    return to in _AS_PDFS or bool(deck.product and deck.product.is_pdf)


def _fingerprint_files(printout: Printout, to: str, decks: Sequence[DrawnDeck]) -> dict[str, str]:
    """Return the fingerprint that each file of these decks would have, if they were exported now."""
    if to == _CUT:  # these carry none, and are quick to make, so their whole text serves
        files = exports.make_cut_files(_list_parts(printout, decks), printout.context.settings)
        return {name: data.decode() for name, data in files}
    faces: dict[str, list[Face]] = {}
    for deck in decks:
        if _is_pdf(deck, to):
            faces[f"{deck.prefix}.pdf"] = exports.list_pages(deck, to == "drivethru")
            faces |= exports.draw_cut_lines(deck)
        else:
            faces |= {
                name: [face] for face, names in exports.name_pictures(deck)[0].items() for name in names
            }
    return {name: fingerprint_faces(own) for name, own in faces.items()}
