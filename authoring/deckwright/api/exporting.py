"""`export`: faces as pictures, for print shops and virtual tabletops."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from deckwright.api.checking import all_findings, analyse, studio_for
from deckwright.api.discovery import StrPath
from deckwright.api.drawing import draw_decks
from deckwright.api.game import Game
from deckwright.api.rendering import Output, open_game
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.findings import has_errors
from deckwright.core.lengths import INCH
from deckwright.core.outputs import write_files
from deckwright.core.progress import Progress, quietly
from deckwright.core.wording import choose_from, quoted, slug
from deckwright.printing.exports import (
    SHOP_BLEED,
    SHOP_DPI,
    File,
    deck_prefixes,
    picture_files,
    require_shop_size,
)
from deckwright.printing.pdf import paint
from deckwright.printing.sheets import alone
from deckwright.printing.stock import DrawnDeck
from deckwright.printing.tabletop import Tabletop

# For each target, the kinds of piece that it takes.
_TARGETS = {
    "png": ("cards", "tokens", "stickers", "score-pad", "rules"),
    "gamecrafter": ("cards",),
    "mpc": ("cards",),
    "pdf": ("cards",),
    "tts": ("cards", "tokens", "stickers"),
}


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
    """Write into `out/<the game's folder's name>/<to>/`, where `to` is png, gamecrafter, mpc, pdf or tts."""
    _check_options(to, dpi, base_url, print_settings)
    game = open_game(game, allow)
    bleed = {**SHOP_BLEED, "tts": 0, "png": 0, "pdf": game.printing.bleed or INCH / 8}[to]
    given = {key: value for key, value in print_settings.items() if value is not None}
    studio = studio_for(game, {"bleed": bleed, "sticker_sheet": "full", "low_ink": False} | given)
    decks = draw_decks(game, studio, _TARGETS[to], progress)
    findings = all_findings(game, studio.composer.findings, analyse(game, 0, progress))
    if has_errors(findings):
        raise ContentError(findings)
    folder = Path(out) / game.name / to
    if to == "tts":
        files = Tabletop(base_url or folder.resolve().as_uri(), progress).files(
            decks, game.title, slug(game.name)
        )
    elif to == "pdf":
        files = _shop_pdfs(game.title, decks, progress)
    else:
        if to in SHOP_BLEED:
            require_shop_size(decks)
        files = picture_files(decks, dpi or SHOP_DPI, to in SHOP_BLEED, progress)
    return Output(tuple(write_files(folder, files, sweep="*", force=force)), findings)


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


def _shop_pdfs(title: str, decks: list[DrawnDeck], progress: Progress) -> Iterator[File]:
    """One file for each deck, one face a page: each copy's front, then its back."""
    for deck, prefix in zip(decks, deck_prefixes(decks), strict=True):
        sheets = [alone(face) for drawn in deck.copies for face in (drawn.front, drawn.back) if face]
        name = f"{prefix}.pdf"
        yield name, paint(sheets, name, f"{title}: {deck.deck.title}", trim_boxes=True, progress=progress)
