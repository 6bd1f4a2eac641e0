"""The decks that game.yaml declares, beside those of its rules: any kind of piece, with any fields."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake, collecting
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.lengths import CARDS, PAGES, Size, length_between, size
from deckwright.core.located import Map, Seq
from deckwright.core.pieces import HEXAGON, RECTANGLE, Deck, Piece, size_across
from deckwright.core.prose import Block
from deckwright.core.wording import listed, quoted
from deckwright.layout.library import Library
from deckwright.layout.templates.origins import typed_at
from deckwright.loading.free_entries import free_deck
from deckwright.loading.sources import declared_kinds
from deckwright.pieces.declaring import MARKDOWN, Kind
from deckwright.reading.documents import empty_file
from deckwright.reading.folder import Folder
from deckwright.rules.interface import Content, Rules
from deckwright.rules.setup import read_setup

_OF_ANY_KIND = frozenset({"kind", "title", "size", "card", "front"})
_FLAT_HEXAGON = "flat-hexagon"
_MARKDOWN = (".md", ".markdown")
_LEAST = 5.0  # mm


def declared_decks(
    folder: Folder, content: Content, rules: Rules[Any], library: Library, findings: list[Finding]
) -> list[Deck]:
    decks = []
    for name, kind in declared_kinds(content.settings, rules).items():
        every = content.settings.section("decks")
        typed = every.section(name)
        typed.at = every.where_key(name) if name in every else typed.at
        _require_fitting(name, kind, typed, findings)
        with collecting(findings, typed.at):
            deck = _deck(name, kind, typed, folder, content, library, findings)
            decks.append(_with_players(kind.finish(deck, findings), kind, content, findings))
    findings += _too_many_faces(decks)
    if content.entries and not (rules.files_for(content.settings) or has_errors(findings)):
        findings += [] if any(deck.pieces for deck in decks) else [_nothing_to_print(content)]
    return decks


def _too_many_faces(decks: list[Deck]) -> list[Finding]:
    """Each face of each copy is a sticker."""
    room = limits.DICE_FACES
    for die in (piece for deck in decks for piece in deck.pieces):
        if (room := room - len(die.faces) * die.count) < 0:
            message = f"with this one the game's dice have over {limits.DICE_FACES:,} faces"
            return [error("limit", die.at, message, "Lower the counts, or split the game.")]
    return []


def _nothing_to_print(content: Content) -> Finding:
    at = next(iter(content.entries.values())).at
    return error("deck-too-small", at, "there are no cards to print", "Give some a count above 0.")


def _require_fitting(name: str, kind: Kind, typed: Map, findings: list[Finding]) -> None:
    if name.lower() == "game":
        findings.append(error("bad-value", typed.at, f"a deck can't be called {quoted(name)}", "Rename it."))
    for key in [key for key in typed if key not in kind.keys | _OF_ANY_KIND]:
        if (key, typed[key]) != ("back", "none"):
            message = f"{quoted(key)} does nothing for the kind {kind.name}"
            remedy = (
                f"Remove it. This kind takes {listed(sorted(kind.keys | _OF_ANY_KIND - {'kind', 'card'}))}."
            )
            findings.append(warning("unused-setting", typed.where_key(key), message, remedy))
        del typed[key]


def _deck(
    name: str,
    kind: Kind,
    typed: Map,
    folder: Folder,
    content: Content,
    library: Library,
    findings: list[Finding],
) -> Deck:
    shape, sides = _outline(kind, typed, findings)
    entries = content.entries.get(name, Seq(typed.at))
    front, back = _layouts(name, kind, typed, entries, library, shape)
    if name in content.entries:
        deck = free_deck(name, entries, typed, front, back, content.printed, findings)
    else:
        keys = ("title", *sorted(kind.keys & {"text", "image", "icon"}))
        fields = {key: typed_at(typed.get(key, ""), typed.where(key)) for key in keys}
        deck = Deck(name, "", [Piece(name, fields, typed.at, front=front)])
    prose = _prose(name, typed, folder, findings) if kind.file == MARKDOWN else ()
    title = typed.get("title", name.capitalize())
    return replace(deck, kind=kind.name, size=sides, shape=shape, title=title, prose=prose, typed=typed)


def _outline(kind: Kind, typed: Map, findings: list[Finding]) -> tuple[str, Size | None]:
    key = "size" if "size" in typed else "card"
    shape, sides = typed.get("shape", ""), None
    with collecting(findings, typed.where(key)):
        if "size" in typed and "card" in typed:
            raise Mistake("duplicate-key", '"size" and "card" both set the size', "Remove card.")
        sides = _size(str(typed[key])) if key in typed else None
    is_one_length = not sides or _is_one_length(str(typed[key]))
    shape = shape or (kind.shape if is_one_length else RECTANGLE)
    if shape == RECTANGLE:
        return shape if "shape" in kind.keys else "", sides
    if sides and abs(sides[0] - sides[1]) > 0.01:
        message, remedy = f"a {shape} has one size", f"Write its width, as in `{key}: {min(sides):g}mm`."
        findings.append(error("bad-length", typed.where(key), message, remedy))
    if shape == _FLAT_HEXAGON:
        width, height = size_across(HEXAGON, min(sides or kind.usual_size))
        return HEXAGON, (height, width)
    return shape, sides and size_across(shape, min(sides))


def _is_one_length(text: str) -> bool:
    return bool(re.fullmatch(r"\s*[-.0-9][^x×]*", text.lower()))


def _size(text: str) -> Size:
    if _is_one_length(text):
        return (side := length_between(text, _LEAST, 1500)), side
    return size(text, CARDS | PAGES, _LEAST)


def _layouts(
    name: str, kind: Kind, typed: Map, entries: Seq, library: Library, shape: str
) -> tuple[str, str | None]:
    """Those that the deck names; or else the game's own of its name; or else its kind's."""
    usual = kind.if_shaped if kind.if_shaped and shape != RECTANGLE else kind
    front = typed.get("front") or library.for_deck(name) or library.plain(usual.front)
    if not kind.back or (typed.get("back") == "none" and "none" not in library.own):
        return front, None
    wanted = kind.backed or any(each.get("back") for each in entries)
    built_in = library.plain(usual.back) if wanted else None
    return front, typed.get("back") or library.for_deck(f"{name}-back") or built_in


def _prose(name: str, typed: Map, folder: Folder, findings: list[Finding]) -> tuple[Block, ...]:
    from deckwright.reading.markdown import read_markdown

    file = typed.get("file") or folder.find(name, _MARKDOWN)
    if not file:
        others = [each for each in folder.names() if each.lower().endswith(_MARKDOWN)]
        remedy = (
            f"Add it, or name another: `file: {others[0]}`."
            if others
            else "Add it, and write the rules there."
        )
        raise Mistake("missing-file", f"this game has no {name}.md", remedy)
    if not file.lower().endswith((*_MARKDOWN, ".txt")):
        raise Mistake("bad-value", f"{quoted(file)} is not Markdown", f"Save it as {name}.md.")
    text = folder.text(file, limits.PROSE_BYTES, typed.where("file"))
    if not (blocks := read_markdown(text, folder.shown(file), findings)):
        raise empty_file(folder, file, {})
    return blocks


def _with_players(deck: Deck, kind: Kind, content: Content, findings: list[Finding]) -> Deck:
    """`most` is for a score pad; `players` says whether anyone has said so."""
    if "players" not in kind.keys:
        return deck
    setup, own = read_setup(content, []), deck.typed.get("players") if deck.typed else None
    fields: Mapping[str, Any] = {
        "fewest": own or min(setup.fewest, setup.most),
        "most": own or setup.most,
        "players": bool(own or "players" in content.settings),
    }
    return replace(deck, pieces=[replace(piece, fields={**piece.fields, **fields}) for piece in deck.pieces])
