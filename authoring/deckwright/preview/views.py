"""The game as JSON for the page. Programs read it too, so a key that is here stays."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map
from deckwright.core.shipped import PACKAGE
from deckwright.layout.shapes import Area, make_outline
from deckwright.output.marks import format_svg_path
from deckwright.pieces.kinds import KINDS
from deckwright.preview.entries import EntryIndex, TrackedEntry
from deckwright.preview.faces import ShownDeck, ShownPiece
from deckwright.preview.forms import Json
from deckwright.preview.settings import PROSE, SETTINGS
from deckwright.project.game import Game
from deckwright.rules.interface import Analysis

_MOST_TRACED = 50  # findings whose entry is looked for by its line


@lru_cache(maxsize=256)
def name_file(folder: Path, file: str) -> str:
    """Return a file's path from the game's folder, since a deck and its layout may both be cards.yaml."""
    if Path(file).is_relative_to(PACKAGE) and not Path(file).is_relative_to(folder):
        return "/".join(Path(file).parts[-2:])
    return Path(os.path.relpath(file, folder)).as_posix() if Path(file) != folder else folder.resolve().name


def describe_findings(
    folder: Path, findings: Sequence[Finding], blocking: Sequence[Finding], entries: EntryIndex
) -> list[Json]:
    """Describe each finding. The `blocking` ones are pinned, so that no filter hides them."""
    pinned = {(finding.code, finding.at) for finding in blocking}
    listed: list[Json] = []
    for finding in findings:
        entry = entries.find_at(finding.subject) or entries.find_at(finding.at)
        is_pinned = (finding.code, finding.at) in pinned
        is_syntax = finding.code.rpartition("-")[2] == "syntax"
        if is_pinned and not (entry or is_syntax) and len(listed) < _MOST_TRACED:
            entry = entries.find_enclosing(finding.at)
        extra = {
            "place": f"{name_file(folder, finding.file)}:{finding.line}",
            "pinned": is_pinned,
            "entry": entry.key if entry else "",
            "field": _find_field(entry, finding.at),
            "layout": Path(place).stem
            if (place := name_file(folder, finding.file)).startswith("layouts/")
            else "",
            "edits": [edit.description for edit in finding.edits],
        }
        listed.append(replace(finding, fixes=()).to_json() | extra)
    return listed


def _find_field(entry: TrackedEntry | None, at: Location) -> str:
    """Return the heading of the entry's field that is at a place, if any is."""
    typed = entry.typed if entry and isinstance(entry.typed, Map) else Map(at)
    return next((heading for heading in typed if at in (typed.where(heading), typed.where_key(heading))), "")


def describe_decks(
    folder: Path, decks: Sequence[ShownDeck], findings: Sequence[Finding], analysis: Analysis
) -> list[Json]:
    """Describe each deck and its pieces. A piece gives its findings by their numbers."""
    about: dict[Location | None, list[int]] = {}
    for number, finding in enumerate(findings):
        for subject in (finding.subject, *finding.others):
            about.setdefault(subject, []).append(number)

    def describe_piece(deck: ShownDeck, shown: ShownPiece) -> Json:
        piece, drawn = shown.piece, shown.faces.drawn
        return {
            "id": piece.id,
            "key": shown.key,
            "entry": shown.entry,
            "layouts": [piece.front, piece.back],
            "count": piece.count,
            "place": f"{name_file(folder, piece.at.file)}:{piece.at.line}",
            "front": drawn.front.digest,
            "back": drawn.back and drawn.back.digest,
            "outdated": shown.outdated,
            "captions": analysis.captions.get(piece.at, ()),
            "example": analysis.examples.get(piece.at, ()),
            "findings": about.get(piece.at, []) if _has_a_caption(deck, shown) else [],
        }

    return [
        {
            "name": deck.drawn.name,
            "title": deck.drawn.title,
            "origin": deck.drawn.origin,
            "kind": deck.drawn.form.name,
            "form": _find_form(deck),
            "dealt": deck.drawn.form.dealt,
            "small": deck.drawn.form.small,
            "size": [deck.area.width, deck.area.height],
            # Guides are drawn for what is cut between marks, which is what has a safe zone.
            "guides": deck.area.safe is not None and _trace_guides(deck.area),
            "bleed": 0 if deck.area.safe is None else deck.bleed,
            "safe": deck.area.safe or 0,
            "pieces": [describe_piece(deck, shown) for shown in deck.pieces],
        }
        for deck in decks
    ]


def describe_lists(game: Game, entries: EntryIndex, decks: Sequence[ShownDeck]) -> list[Json]:
    """Describe each deck that has a file, with the entries that no piece shows, as with a count of 0."""
    shown = {each.entry for deck in decks for each in deck.pieces}
    lists = []
    for name, records in game.content.entries.items():
        own = [(record, entry) for record in records if (entry := entries.find_at(record.at, name))]
        unseen = [
            {
                "entry": entry.key,
                "id": entry.name or f"line {entry.at.line}",
                "left_out": row.get("count") == 0,
            }
            for row, entry in own
            if entry.key not in shown
        ]
        if own:
            lists.append({"name": name, "unseen": unseen, "locked": bool(own[0][1].file.file.obstacle)})
    return lists


def _find_form(deck: ShownDeck) -> str:
    """Return the key of the form for a declared deck that has no entries, such as a rulebook or a box."""
    source, origin = deck.drawn.source, deck.drawn.origin
    if source.typed is None or KINDS[source.kind].has_entries:
        return ""
    return f"{PROSE}/{origin}" if source.prose else f"{SETTINGS}/decks/{origin}"


def _trace_guides(area: Area) -> dict[str, str]:
    safe = min(area.safe or 0, area.width / 2, area.height / 2)
    cut, inner = make_outline(area), make_outline(area, grown=-safe)
    return {"cut": format_svg_path(cut), "safe": format_svg_path(inner)}


def _has_a_caption(deck: ShownDeck, shown: ShownPiece) -> bool:
    """Whether the page has a caption under this piece, and so shows its findings there."""
    form = deck.drawn.form
    return form.dealt or (shown.piece.typed is not None and not form.small and not deck.area.net)
