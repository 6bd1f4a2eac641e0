"""`export`: faces as pictures, for print shops and virtual tabletops; and outlines for a cutting machine."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.options import several
from deckwright.core.output_folders import output_folder
from deckwright.core.outputs import File, write_files
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import choose_from, quoted, slug
from deckwright.loading.discovery import StrPath
from deckwright.loading.game import Game
from deckwright.loading.games import drawable_game
from deckwright.pieces import exports
from deckwright.pieces.roller import roller_file
from deckwright.printing.tabletop import local_address
from deckwright.stages.analysing import analyse
from deckwright.stages.exporting import CUT, TARGETS, drawn_for
from deckwright.stages.results import Output, result_of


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
    printout = drawn_for(game, to, several(decks), print_settings, progress)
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
    elif to in ("pdf", "drivethru"):
        files = exports.shop_pdfs(drawn, game.title, printout.settings.picture_dpi, for_a_shop, progress)
    else:
        files = exports.picture_files(drawn, dpi or exports.SHOP_DPI, for_a_shop, progress)
    with output_folder(Path(out), game.name, game.path, force):
        return Output(tuple(write_files(folder, files, sweep="*", force=force)), result.findings)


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
    if print_settings.get("picture_dpi") is not None and to not in ("pdf", "drivethru"):
        raise UsageError(
            "--picture-dpi is for --to pdf and drivethru. Other targets use all the pixels that they can."
        )
