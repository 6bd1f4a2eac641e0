"""`export`: faces as pictures, for print shops and virtual tabletops; and outlines for a cutting machine."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.options import several
from deckwright.core.outputs import File, find_out_of_date, list_other_outputs, output_folder, write_files
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import choose_from, listed, printable, quoted, slug
from deckwright.output.sheets import fingerprint
from deckwright.output.tabletop import local_address
from deckwright.pieces import exports
from deckwright.pieces.roller import roller_file
from deckwright.project.discovery import StrPath
from deckwright.project.game import Game
from deckwright.project.loading import drawable_game
from deckwright.stages.analysing import analyse
from deckwright.stages.exporting import CUT, TARGETS, drawn_for
from deckwright.stages.laying_out import Printout
from deckwright.stages.results import Output, result_of

_AS_PDFS = ("pdf", "drivethru")


def export(
    game: Game | StrPath,
    to: str,
    out: StrPath = "output",
    *,
    decks: str | Iterable[str] = (),
    dpi: int | None = None,
    base_url: str | None = None,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = quietly,
    **print_settings: Any,
) -> Output:
    """Write into `out/<the game's folder's name>/<to>/`.

    `to` is png, gamecrafter, mpc, drivethru, pdf, tts, roller or cut. `decks` are the names of those to take.
    """
    _check_options(to, dpi, base_url, print_settings)
    game = drawable_game(game, allow)
    printout = drawn_for(game, to, chosen := several(decks), print_settings, progress)
    result = result_of(game, printout, analyse(game, 0, progress))
    if not result.ok:
        raise ContentError(result.findings)

    folder, drawn, for_a_shop = Path(out) / game.name / to, printout.decks, to in exports.SHOP_BLEED
    if for_a_shop:
        exports.require_shop_size(drawn, any_size=to == "drivethru")
        drawn = [exports.upright(deck) for deck in drawn]
    files: Iterable[File]
    if to == "tts":
        address = base_url or local_address(folder)
        files = exports.tabletop_files(drawn, game.title, slug(game.name), address, progress)
    elif to == "roller":
        files = [roller_file(drawn, game.look)]
    elif to == CUT:
        if not (files := list(exports.cut_files(printout.parts, printout.settings))):
            raise UsageError(
                f"{game.path} has no sheet that a machine could cut: its pieces are tiled, or labels."
            )
    elif to in _AS_PDFS:
        files = exports.shop_pdfs(drawn, game.title, printout.settings.picture_dpi, for_a_shop, progress)
    else:
        earlier = exports.read_index(folder, printout.other_decks)
        files = exports.picture_files(drawn, dpi or exports.SHOP_DPI, for_a_shop, earlier, progress)
    with output_folder(Path(out), game.name, game.path, force):
        written = tuple(write_files(folder, files, sweep="" if chosen else "*", force=force))
    if not chosen:
        return Output(written, result.findings)
    # A tabletop's files are named by their content, so those that are left still serve an earlier save.
    others = [] if to == "tts" else list_other_outputs(folder, written)
    stale = find_out_of_date(others, _fingerprint_other_files(printout, to)) if others else ()
    return Output(written, result.findings, (_describe(printout, to, written),), stale)


def _describe(printout: Printout, to: str, written: Sequence[Path]) -> str:
    """Say which decks the files of a partial export hold."""
    files_hold = f"{written[-1].name} holds" if to in ("tts", "roller") else "The new files hold"
    only = "only " if printout.other_decks else ""
    names = listed(dict.fromkeys(quoted(deck.origin) for deck in printout.decks))
    return printable(f"{files_hold} {only}{names}.")


def _fingerprint_other_files(printout: Printout, to: str) -> dict[str, str]:
    """Return the fingerprint that each file of the other decks would have, if they were exported now."""
    if to == CUT:  # these carry none, and are quick to make, so their whole text serves
        return {
            name: data.decode() for name, data in exports.cut_files(printout.other_parts, printout.settings)
        }
    for_a_shop = to in exports.SHOP_BLEED
    decks = [exports.upright(deck) if for_a_shop else deck for deck in printout.other_decks if deck.pieces]
    if to in _AS_PDFS:
        return {f"{deck.prefix}.pdf": fingerprint(exports.list_pages(deck, for_a_shop)) for deck in decks}
    names, _ = exports.name_pictures(decks, for_a_shop)
    return {name: fingerprint([face]) for face in names for name in names[face]}


def _check_options(to: str, dpi: int | None, base_url: str | None, print_settings: dict[str, Any]) -> None:
    if to not in TARGETS:
        raise UsageError(f"--to can't be {quoted(to)}. {choose_from(to, TARGETS)}")
    if dpi is not None and (to != "png" or not 10 <= dpi <= 2400):
        raise UsageError("--dpi is for --to png, and goes from 10 to 2400.")
    if base_url is not None and (to != "tts" or not re.match(r"(https?|file)://\S+\Z", base_url)):
        raise UsageError(
            "--base-url is for --to tts, and is the address of a folder, such as https://example.org/cards."
        )
    if print_settings.get("bleed") is not None and to not in ("png", "pdf", CUT):
        raise UsageError(f"--to {to} has a bleed of its own; --bleed is for png, pdf and cut.")
    if print_settings.get("picture_dpi") is not None and to not in _AS_PDFS:
        raise UsageError(
            "--picture-dpi is for --to pdf and drivethru. Other targets use all the pixels that they can."
        )
