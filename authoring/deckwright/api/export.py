"""`export`: faces as pictures, for print shops and virtual tabletops."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.lengths import INCH
from deckwright.core.outputs import write_files
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import choose_from, listed, quoted, slug
from deckwright.loading.discovery import StrPath
from deckwright.loading.game import Game
from deckwright.loading.games import drawable_game
from deckwright.pieces import exports
from deckwright.pieces.kinds import FORMS
from deckwright.pieces.roller import roller_file
from deckwright.pieces.settings import overridden
from deckwright.stages.analysing import analyse
from deckwright.stages.laying_out import draw
from deckwright.stages.results import Output, result_of

# Each target's bleed. None leaves it to the game.
_TARGETS = {"png": 0, **exports.SHOP_BLEED, "pdf": None, "tts": 0, "roller": 0}


def export(
    game: Game | StrPath,
    to: str,
    out: StrPath = "output",
    *,
    dpi: int | None = None,
    base_url: str | None = None,
    force: bool = False,
    allow: Iterable[StrPath] = (),
    progress: Progress = quietly,
    **print_settings: Any,
) -> Output:
    """Write into `out/<the game's folder's name>/<to>/`, for png, gamecrafter, mpc, pdf, tts or roller."""
    _check_options(to, dpi, base_url, print_settings)
    game = drawable_game(game, allow)
    forms = [form for form in FORMS if to in form.exports]
    bleed = _TARGETS[to] if _TARGETS[to] is not None else game.printing.bleed or INCH / 8
    usual = {
        "bleed": bleed,
        "low_ink": False,
        **{key: form.for_export[key] for form in FORMS for key in form.for_export},
    }
    given = {key: value for key, value in print_settings.items() if value is not None}
    printout = draw(game, overridden(game.printing, usual | given), forms, progress, target=to)
    result = result_of(game, printout, analyse(game, 0, progress))
    if not result.ok:
        raise ContentError(result.findings)
    if not (decks := printout.decks):
        raise UsageError(f"--to {to} takes {listed(form.kind for form in forms)}, and {game.path} has none.")

    folder = Path(out) / game.name / to
    if to == "tts":
        files = exports.tabletop_files(
            decks, game.title, slug(game.name), base_url or folder.resolve().as_uri(), progress
        )
    elif to == "roller":
        files = iter([roller_file(decks, game.look)])
    elif to == "pdf":
        files = exports.shop_pdfs(decks, game.title, printout.settings.picture_dpi, progress)
    else:
        if to in exports.SHOP_BLEED:
            exports.require_shop_size(decks)
        files = exports.picture_files(decks, dpi or exports.SHOP_DPI, to in exports.SHOP_BLEED, progress)
    return Output(tuple(write_files(folder, files, sweep="*", force=force)), result.findings)


def _check_options(to: str, dpi: int | None, base_url: str | None, print_settings: dict[str, Any]) -> None:
    if to not in _TARGETS:
        raise UsageError(f"--to can't be {quoted(to)}. {choose_from(to, _TARGETS)}")
    if dpi is not None and (to != "png" or not 10 <= dpi <= 2400):
        raise UsageError("--dpi is for --to png, and goes from 10 to 2400.")
    if base_url is not None and (to != "tts" or not re.match(r"(https?|file)://\S+\Z", base_url)):
        raise UsageError(
            "--base-url is for --to tts, and is the address of a folder, such as https://example.org/cards."
        )
    if print_settings.get("bleed") is not None and to not in ("png", "pdf"):
        raise UsageError(f"--to {to} has a bleed of its own; --bleed is for png and pdf.")
    if print_settings.get("picture_dpi") is not None and to != "pdf":
        raise UsageError("--picture-dpi is for --to pdf. Other targets use as many pixels as they can show.")
