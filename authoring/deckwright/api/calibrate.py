"""`calibrate`: the sheet from which a person reads their printer's back offset."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.located import Location, Map
from deckwright.core.outputs import write_files
from deckwright.formats.folder import Folder
from deckwright.layout.library import Library
from deckwright.layout.look import COMMON, Look
from deckwright.output.pdf import paint
from deckwright.output.sheets import alone
from deckwright.pieces.decks import face_maker
from deckwright.pieces.settings import DEFAULTS, overridden
from deckwright.project.game import Game

_SIZE = (140.0, 190.0)


def write_calibration(game: Game | None, out: Path, options: Mapping[str, Any], force: bool) -> Path:
    nowhere = Folder(COMMON / "layouts")
    look = game.look if game else Look(nowhere, Map(Location("")), COMMON, [])
    settings = replace(overridden(game.printing if game else DEFAULTS, options), low_ink=False)
    if not settings.two_sided:
        raise UsageError(
            "Only two-sided printing has a back offset. Add --backs long-edge or --backs short-edge."
        )
    if any(paper < side for paper, side in zip(settings.paper, _SIZE, strict=True)):
        raise UsageError("The calibration sheet needs paper of at least {:g} × {:g} mm.".format(*_SIZE))
    maker = face_maker(look, Library(nowhere, COMMON, []), settings)
    fields = {"backs": settings.backs}
    sheets = [
        alone(maker.extra("calibration", fields | {"side": side}, _SIZE), settings.paper)
        for side in ("front", "back")
    ]
    name = "calibration.pdf"
    return write_files(
        out, [(name, paint(sheets, name, look.labels["calibration"], backs=settings.backs))], force=force
    )[0]
