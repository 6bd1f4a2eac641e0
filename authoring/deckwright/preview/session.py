"""What the preview shows: the game as last saved, or as it last could be drawn."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckwright.api.solve import answer
from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import Finding, error, has_errors
from deckwright.core.lengths import INCH
from deckwright.core.located import Location
from deckwright.layout.faces import FaceMaker
from deckwright.layout.outlines import outline
from deckwright.layout.shapes import Area, Face
from deckwright.loading.game import Game
from deckwright.loading.games import read_game
from deckwright.pieces.decks import face_maker
from deckwright.pieces.form import Drawn, DrawnDeck
from deckwright.pieces.parts import as_draft, pdf_files
from deckwright.printing.cutting import path_data
from deckwright.printing.raster import cut_out, pixels, png, rasterise
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import alone
from deckwright.stages.analysing import FullAnalysis, analyse
from deckwright.stages.laying_out import Printout, lay_out
from deckwright.stages.results import result_of

_SHOWN_BLEED = INCH / 8  # for a game that has none of its own
_LONGEST_SIDE = 3000  # pixels


class _Superseded(Exception):
    """A newer save has made this analysis pointless."""


@dataclass(frozen=True)
class _Good:
    game: Game
    printout: Printout
    bleeding: PrintSettings
    maker: FaceMaker  # of faces with that bleed
    faces: dict[str, tuple[DrawnDeck, Drawn, int]]  # by digest: whose it is, and 0 for front or 1 for back


class Session:
    """`refresh` runs on the watcher's thread, the analysis on its own, and the rest on the server's."""

    def __init__(self, folder: Path, allow: Sequence[Path]) -> None:
        self.folder, self.allow = folder, allow
        self.view: dict[str, Any] = {
            "version": 0,
            "title": folder.resolve().name,
            "decks": [],
            "findings": [],
        }
        self._good: _Good | None = None
        self._saves = 0
        self._publishing = threading.Lock()
        self._painting = threading.Lock()  # fonts and face makers are not thread-safe
        self._analysing: threading.Thread | None = None

    def refresh(self) -> None:
        self._saves += 1
        try:
            game, findings = read_game(self.folder, self.allow)
        except UsageError as failure:  # the folder itself is gone
            game, findings = (
                None,
                (error("missing-file", Location(self.folder.as_posix()), str(failure), "Put it back."),),
            )
        if game is None or has_errors(findings):
            # Findings' lines no longer match the old cards, so they stand apart.
            decks = [
                deck | {"pieces": [p | {"findings": []} for p in deck["pieces"]]}
                for deck in self.view["decks"]
            ]
            self._publish(
                self._saves, decks=decks, findings=_listed(findings), stale=True, analysing=False, summary=""
            )
            return
        printout, bleeding = lay_out(game), replace(game.printing, bleed=game.printing.bleed or _SHOWN_BLEED)
        faces = {
            face.digest: (deck, drawn, side)
            for deck in printout.decks
            for drawn in deck.pieces
            for side, face in enumerate((drawn.front, drawn.back))
            if face
        }
        self._good = good = _Good(
            game, printout, bleeding, face_maker(game.look, game.library, bleeding), faces
        )
        slow = bool(game.plugin.analyser or game.checks)
        self._show(self._saves, good, None if slow else FullAnalysis())
        if slow:
            self._analysing = threading.Thread(target=self._analyse, args=(self._saves, good), daemon=True)
            self._analysing.start()

    def close(self) -> None:
        self._saves += 1
        if self._analysing:
            self._analysing.join(2)

    def _analyse(self, save: int, good: _Good) -> None:
        def stop_if_superseded(task: str, done: int, total: int) -> None:
            if save != self._saves:
                raise _Superseded

        try:
            self._show(save, good, analyse(good.game, 0, stop_if_superseded))
        except _Superseded:
            return

    def _show(self, save: int, good: _Good, analysis: FullAnalysis | None) -> None:
        result, captions = (
            result_of(good.game, good.printout, analysis),
            analysis.captions if analysis else {},
        )
        about: dict[Location | None, list[int]] = {}
        for number, finding in enumerate(result.findings):
            about.setdefault(finding.subject, []).append(number)
        decks = [
            {
                "name": deck.name,
                "title": deck.title,
                "kind": deck.form.name,
                "dealt": deck.form.dealt,
                "small": deck.form.small,
                "size": [deck.area.width, deck.area.height],
                # Guides are drawn for what is cut between marks, which is what has a safe zone.
                "guides": deck.area.safe is not None and _guides(deck.area),
                "bleed": 0 if deck.area.safe is None else good.bleeding.bleed,
                "safe": deck.area.safe or 0,
                "pieces": [
                    {
                        "id": drawn.piece.id,
                        "count": drawn.piece.count,
                        "place": f"{Path(drawn.piece.at.file).name}:{drawn.piece.at.line}",
                        "front": drawn.front.digest,
                        "back": drawn.back and drawn.back.digest,
                        "captions": captions.get(drawn.piece.at, ()),
                        "findings": about.get(drawn.piece.at, []) if _is_an_entry(deck, drawn) else [],
                    }
                    for drawn in deck.pieces
                ],
            }
            for deck in good.printout.decks
        ]
        solver = good.game.plugin.solver
        self._publish(
            save,
            title=good.game.title,
            playable=bool(solver and solver.deal),
            question={
                o.name: {"shown": o.shown, "columns": o.columns} for o in (solver.options if solver else ())
            },
            decks=decks,
            findings=_listed(result.findings),
            stale=False,
            analysing=analysis is None,
            summary=result.summary,
        )

    def _publish(self, save: int, **changes: Any) -> None:
        with self._publishing:
            if save == self._saves:
                self.view = self.view | changes | {"version": self.view["version"] + 1}

    def _last_good(self) -> _Good:
        if self._good is None:
            raise UsageError("The game has errors, so there is nothing to show yet.")
        return self._good

    def picture(self, digest: str, dpi: int, with_bleed: bool) -> bytes | None:
        good = self._last_good()
        if digest not in good.faces:
            return None
        deck, drawn, side = good.faces[digest]
        with self._painting:
            sides = (drawn.front, drawn.back)
            if with_bleed and deck.area.safe is not None:
                sides = good.maker.sides(deck.source, drawn.piece, deck.form.area(deck.source, good.bleeding))
            face = sides[side] or sides[0]
            page = alone(face, None if with_bleed else (face.width, face.height))
            shown = Face(*page.size, 0, ())
            size = pixels(shown, min(dpi, _LONGEST_SIDE * INCH / max(page.size)))
            [picture] = rasterise([(page, size)])
            picture = cut_out(picture, face, face.bleed * with_bleed)
        return png(picture)

    def pdf(self) -> bytes:
        """Everything, marked as a draft unless it is current and known to be sound."""
        good = self._last_good()
        if self._analysing:
            self._analysing.join()
        view = self.view
        if not good.printout.parts:
            raise DeckwrightError("The pieces don't fit the paper.")
        draft = view["stale"] or any(finding["severity"] == "error" for finding in view["findings"])
        with self._painting:
            part = (
                as_draft(good.printout.parts[-1], good.printout.maker) if draft else good.printout.parts[-1]
            )
            [(_, pdf)] = pdf_files([part], good.game.title, good.printout.settings)
            return pdf

    def deal(self, seed: int) -> dict[str, str]:
        game = self._last_good().game
        deal = game.offered(game.plugin.solver, "solver").deal
        return dict(game.offered(deal, "positions to deal")(game.model, seed))

    def solve(self, question: dict[str, str]) -> str:
        return answer(self._last_good().game, question).draw()


def _guides(area: Area) -> dict[str, str]:
    safe = min(area.safe or 0, area.width / 2, area.height / 2)
    return {"cut": path_data(outline(area)), "safe": path_data(outline(area, grown=-safe))}


def _is_an_entry(deck: DrawnDeck, drawn: Drawn) -> bool:
    """Whether its findings stand beside it. A small piece has no caption for them."""
    return deck.form.dealt or (drawn.piece.typed is not None and not deck.form.small and not deck.area.net)


def _listed(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    return [replace(finding, fixes=()).to_json() for finding in findings]
