"""The decks that game.yaml declares, beside those of its rules: any kind of piece, with any fields."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake, collecting
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.lengths import CARDS, PAGES, Size, length_between, size
from deckwright.core.located import Map, Seq
from deckwright.core.pieces import HEXAGON, RECTANGLE, Deck, Piece, size_across
from deckwright.core.prose import Block
from deckwright.core.wording import column_line, field_name, listed, means_copies, quoted
from deckwright.formats.documents import empty_file
from deckwright.formats.folder import Folder
from deckwright.layout.library import Library
from deckwright.layout.templates.origins import typed_at
from deckwright.pieces.declaring import MARKDOWN, Kind
from deckwright.project.sources import declared_kinds
from deckwright.rules.interface import Content, Printed, Rules
from deckwright.rules.options import read_setup, report_repeats

# --- What a declared deck's `columns` and `where` mean for its fields, and columns that seem to need them.

OURS = ("id", "count", "accept", "name", "text", "image", "back")


@dataclass(frozen=True)
class Columns:
    firsts: dict[str, Map]  # each field, with the first card that has it
    displaced: dict[str, str]  # a field of ours, and the column that has its name but doesn't play it
    freed: frozenset[str]  # the fields of ours that no column plays
    used: frozenset[str]  # the fields that the deck's settings account for, printed or not

    def without_used(self, card: Map) -> Map:
        if not self.used:
            return card
        rest = Map(card.at)
        rest.places, rest.key_places = card.places, card.key_places
        rest.update((key, value) for key, value in card.items() if key not in self.used)
        return rest


def read_columns(cards: Seq, settings: Map) -> Columns:
    firsts = {key: card for card in reversed(cards) for key in card}
    mapped = {field_name(field): str(column) for field, column in settings.section("columns").items()}
    # A column that plays a field of ours is there twice, at one place.
    plays = {
        key: {field for field in OURS if card.places.get(field) == card.where(key)}
        for key, card in firsts.items()
        if key not in OURS
    }
    displaced = {name: key for key in plays if (name := field_name(key)) in mapped.keys() - plays[key]}
    filtered = set(map(field_name, settings.section("where"))) - set(OURS)
    used = {key for key in plays if plays[key] or field_name(key) in filtered} | set(displaced.values())
    freed = {field for field, column in mapped.items() if column.lower() == "none"}
    return Columns(firsts, displaced, frozenset(freed), frozenset(used))


def unread_counts(deck: str, cards: Seq, columns: Columns, printed: Container[str]) -> Iterator[Finding]:
    """Fields that seem meant as the number of copies."""
    counted = "count" in columns.firsts or "count" in columns.freed
    for key, card in columns.firsts.items():
        if key == "count" or key in columns.used:
            continue
        message, line = f"{quoted(key)} doesn't set the number of copies", column_line(deck, "count", key)
        if sorted(key.lower()) == sorted("count"):
            remedy = f'Did you mean "count"? Rename it, or write {line}.'
        elif means_copies(key) and not counted and field_name(key) not in printed and _are_counts(cards, key):
            message += ", so each card is printed once"
            remedy = f"If it should, write {line}. If it shouldn't, write `count: none` there."
        else:
            continue
        yield warning("unused-field", card.where_key(key), message, remedy, card.at)


def _are_counts(cards: Seq, key: str) -> bool:
    """Mostly whole numbers, and not all of them 1, which is what is printed anyway."""
    values = [text for card in cards if (text := str(card.get(key, "")).strip())]
    whole = [number for text in values if (number := text.removesuffix(".0").removesuffix(",0")).isdecimal()]
    return 2 * len(whole) >= len(values) and any(number != "1" for number in whole)


# --- A declared deck's entries, which may have any fields, to its pieces.

_ALWAYS = {"name": "", "text": "", "image": "", "back": ""}  # the built-in layouts' fields


def free_deck(
    name: str,
    cards: Seq,
    settings: Map,
    front: str,
    back: str | None,
    layouts: Printed,
    findings: list[Finding],
) -> Deck:
    """Of no kind yet."""
    ids = [
        (str(card["id"]), str(card["id"]), card.where("id"), card.at)
        for card in cards
        if card.get("id", "") != ""
    ]
    way_out = f"If cards may share it, write {column_line(name, 'id', 'none')}."
    report_repeats("duplicate-id", "id", ids, findings, way_out)
    # A layout named with "|" is the first of the names that exists.
    own_front, own_back = (
        next((layouts[n] for n in side.split("|") if n in layouts), None) for side in (front, back or "")
    )
    columns = read_columns(cards, settings)
    findings += unread_counts(name, cards, columns, {*(own_front or ()), *(own_back or ())})
    # A column that is freed from its role may be printed by that name, but never by a built-in layout.
    built_in = {field for field in _ALWAYS if (own_back if field == "back" else own_front) is None}
    lent = {field: key for field, key in columns.displaced.items() if field in columns.freed - built_in}
    # The others are told from our fields of the same names by their exact spelling.
    exact = {each for pair in columns.displaced.items() - lent.items() for each in pair}
    blanks = _ALWAYS | dict.fromkeys(columns.displaced.values(), "")
    taken, pieces = {name for name, *_ in ids}, []
    for number, card in enumerate(cards, 1):
        own = str(card.get("id", ""))
        if not own:
            own = " ".join(str(card.get("name", "")).split()) or f"card-{number}"
            while own in taken:
                own += f"-{number}"
            taken.add(own)
        fields: dict[str, Any] = {**blanks, "id": own, "count": 1, **card}
        if count := fields["count"]:
            fields.update((field, fields[key]) for field, key in lent.items())
            typed = columns.without_used(card)
            pieces.append(Piece(own, fields, card.at, front=front, back=back, count=count, typed=typed))
    return Deck(name, "", pieces, optional=frozenset(columns.firsts.keys() - exact))


# --- The decks that game.yaml declares, beside those of its rules: any kind of piece, with any fields.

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
    from deckwright.formats.markdown import read_markdown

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
