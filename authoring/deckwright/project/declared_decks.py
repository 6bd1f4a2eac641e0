"""Build the decks that game.yaml declares beside those of its rules: any kind of piece, with any fields.

A deck's `section` is its mapping under `decks` in game.yaml.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

from deckwright.core import limits
from deckwright.core.cells import read_cell
from deckwright.core.errors import Mistake, collect_errors
from deckwright.core.findings import Finding, doubt, error, has_errors, warning
from deckwright.core.lengths import CARD_SIZES, PAGE_SIZES, Size, parse_length_between, parse_size
from deckwright.core.located import Map, Seq, get_originals
from deckwright.core.pieces import (
    COMMON_KEYS,
    HEXAGON,
    MARKDOWN,
    RECTANGLE,
    Deck,
    Kind,
    Piece,
    size_from_width,
)
from deckwright.core.prose import Block
from deckwright.core.wording import describe_column_setting, is_count_heading, listed, normalise_field, quoted
from deckwright.formats.coercion import copy_without
from deckwright.formats.documents import empty_file_error
from deckwright.formats.folder import MARKDOWN_SUFFIXES, PROSE_SUFFIXES, Folder
from deckwright.layout.field_roles import is_answer, is_printed, look_up, name_by_heading
from deckwright.layout.library import Library
from deckwright.layout.templates.origins import mark_origin
from deckwright.pieces.kinds import DEFAULT_KIND, KINDS
from deckwright.project.editions import TITLED_BY_LABELS
from deckwright.project.sources import list_declared_kinds
from deckwright.rules.common import read_setup, report_repeats
from deckwright.rules.interface import Content, Rules

_RESERVED_FIELDS = ("id", "count", "accept", "name", "text", "image", "back")
_BUILT_IN_LAYOUT_FIELDS = {"name": "", "text": "", "image": "", "back": ""}
# Headings that are the number of copies in some decks, and a sum of money or a card's own number in others.
_AMOUNT = re.compile(r"amt|menge|stück|freq(uency)?|counts|(qty|quantity|copies|count)_\(.*")
_NUMBERS = ("number", "num", "no", "no.", "#", "nombre")
_SEEN_IN_PRINT = frozenset({"file", "text", "image", "icon", "back", "shape"})  # of a section's keys
_ANSWER_BACK = "answer-back"
_LIKE_A_VALUE = re.compile(r"[-+$]?[\d.,]+|(\S+ ){4,}.*|.* .* .*[.!]")  # a number or a sentence
_SMALLEST_SIDE = 5.0  # mm


def build_declared_decks(
    folder: Folder, content: Content, rules: Rules[Any], library: Library, findings: list[Finding]
) -> list[Deck]:
    """Return the decks that game.yaml declares, but for any that an error stops."""
    sections = content.settings.section("decks")
    decks = []
    for name, kind in list_declared_kinds(content.settings, rules).items():
        section = sections.section(name)
        if name in sections:
            section.at = sections.where_key(name)
        if name.lower() == "game":
            message = f"a deck can't be called {quoted(name)}"
            findings.append(error("bad-value", section.at, message, "Rename it."))
        _drop_unused_keys(kind, section, findings)
        with collect_errors(findings, section.at):
            deck = _build_deck(name, kind, section, content, library, findings, folder.editions.is_translated)
            if kind.file == MARKDOWN:
                deck = replace(deck, prose=_read_prose(name, section, folder, findings))
            decks.append(_add_player_fields(kind.finish(deck, findings), kind, content))
    _limit_dice_faces(decks, findings)
    is_empty = not rules.list_files(content.settings) and not any(deck.pieces for deck in decks)
    if is_empty and content.entries and not has_errors(findings):
        at = next(iter(content.entries.values())).at
        remedy = "Give some a count above 0."
        findings.append(error("deck-too-small", at, "there are no cards to print", remedy))
    return decks


def _drop_unused_keys(kind: Kind, section: Map, findings: list[Finding]) -> None:
    for key in [key for key in section if key not in kind.keys | COMMON_KEYS]:
        is_known = any(key in other.keys for other in KINDS.values())  # else the schema has said so
        if is_known and (key, section[key]) not in (("back", "none"), ("shape", RECTANGLE)):
            message = f"{quoted(key)} does nothing for the kind {kind.name}"
            takes = listed(sorted(kind.keys | COMMON_KEYS - {"kind", "card"}))
            remedy = f"Remove it. This kind takes {takes}."
            report = doubt if key in _SEEN_IN_PRINT else warning
            findings.append(report("unused-setting", section.where_key(key), message, remedy))
        del section[key]


def _limit_dice_faces(decks: list[Deck], findings: list[Finding]) -> None:
    """Report the die that passes the limit. Each face of each copy is a sticker to print."""
    faces = 0
    for die in (piece for deck in decks for piece in deck.pieces):
        faces += len(die.faces) * die.count
        if faces > limits.DICE_FACES:
            message = f"with this one the game's dice have over {limits.DICE_FACES:,} faces"
            findings.append(error("limit", die.at, message, "Lower the counts, or split the game."))
            return


def _build_deck(
    name: str,
    kind: Kind,
    section: Map,
    content: Content,
    library: Library,
    findings: list[Finding],
    is_translated: bool,
) -> Deck:
    shape, sides = _read_shape_and_size(kind, section, findings)
    entries = content.entries.get(name, Seq(section.at))
    front, back = _choose_layouts(name, kind, section, entries, library, shape)
    if name in content.entries:
        deck = _build_from_entries(name, section, front, back, content, findings)
    else:  # one piece, such as a box, whose fields are in its section
        keys = ("title", *sorted(kind.keys & {"text", "image", "icon"}))
        fields = {key: mark_origin(section.get(key, ""), section.where(key)) for key in keys}
        deck = Deck(name, "", [Piece(name, fields, section.at, front=front)])
    if name in content.entries and "schema" not in section and library.prints_usual_fields(front):
        findings += _check_headings(entries)
    # With no title, a deck such as cards takes the label of its name, which is in the edition's language.
    title = section.get("title", "" if is_translated and name in TITLED_BY_LABELS else name.capitalize())
    return replace(deck, kind=kind.name, size=sides, shape=shape, title=title, typed=section)


def _read_shape_and_size(kind: Kind, section: Map, findings: list[Finding]) -> tuple[str, Size | None]:
    key = "size" if "size" in section else "card"
    text = str(section.get(key, ""))
    is_one_length = re.fullmatch(r"\s*[-.0-9][^x×]*", text.lower())
    sides: Size | None = None
    with collect_errors(findings, section.where(key)):
        if "size" in section and "card" in section:
            raise Mistake("duplicate-key", '"size" and "card" both set the size', "Remove card.")
        if is_one_length:
            side = parse_length_between(text, _SMALLEST_SIDE, limits.PIECE_MM)
            sides = side, side
        elif key in section:
            sides = parse_size(text, CARD_SIZES | PAGE_SIZES, _SMALLEST_SIDE)
    shape = section.get("shape") or (kind.shape if is_one_length or not sides else RECTANGLE)
    if shape == RECTANGLE:
        return shape if "shape" in kind.keys else "", sides
    if sides and abs(sides[0] - sides[1]) > 0.01:
        remedy = f"Write its width, as in `{key}: {min(sides):g}mm`."
        findings.append(error("bad-length", section.where(key), f"a {shape} has one size", remedy))
    if shape == "flat-hexagon":
        width, height = size_from_width(HEXAGON, min(sides or kind.usual_size))
        return HEXAGON, (height, width)
    return shape, sides and size_from_width(shape, min(sides))


def _choose_layouts(
    name: str, kind: Kind, section: Map, entries: Seq, library: Library, shape: str
) -> tuple[str, str | None]:
    """Return the front and back that the deck names, or else the game's own of its name, or its kind's."""
    usual = kind.shaped_like if kind.shaped_like and shape != RECTANGLE else kind
    plain = "playing-card" if usual is DEFAULT_KIND and _are_playing_cards(entries, library) else usual.front
    front = section.get("front") or library.choose_for_deck(name) or library.get_plain_name(plain)
    if not kind.back or (section.get("back") == "none" and "none" not in library.own):
        return front, None
    wants_back = kind.always_has_back or any(entry.get("back") for entry in entries)
    built_in = library.get_plain_name(usual.back) if wants_back else None
    if built_in == library.get_plain_name(DEFAULT_KIND.back) and built_in not in library.own:
        has_answers = any(map(is_answer, {field for entry in entries for field in entry}))
        built_in = _ANSWER_BACK if has_answers and library.prints_usual_fields(front) else built_in
    return front, section.get("back") or library.choose_for_deck(f"{name}-back") or built_in


def _are_playing_cards(entries: Seq, library: Library) -> bool:
    """Say whether a deck is just ranks in the four usual suits, and has no look of the designer's own."""
    fields = {
        look_up("roles", field): field for field in sorted({field for entry in entries for field in entry})
    }
    if library.own.keys() & {"card", "playing-card"} or fields.keys() & {"name", "text", "image"}:
        return False
    suit = next((fields[role] for role in ("suit", "type") if role in fields), "")
    return "rank" in fields and 2 * sum(
        bool(look_up("suits", str(each.get(suit)))) for each in entries
    ) > len(entries)


def _check_headings(entries: Seq) -> Iterator[Finding]:
    """Report a table whose first row may be a card. The built-in cards would take any words for headings."""
    # An entry lacks the cells that are blank, so no one of them need have all the headings.
    headings = list(dict.fromkeys(chain(*entries))) if entries and entries.at.cell else ["name"]
    if any(look_up("roles", heading) or not is_printed(heading) for heading in headings):
        return
    message = f"{listed(map(quoted, headings), most=4)} may be a card, but this row is taken for the headings"
    remedy = "Put headings such as Name and Text above it, or give the deck `headings` in game.yaml."
    if any(_LIKE_A_VALUE.fullmatch(heading) for heading in headings):
        yield doubt("skipped-row", entries.at, message, remedy)
    elif all(read_cell(value).number is None for value in entries[0].values()):  # or they differ plainly
        yield warning(
            "left-out-field",
            entries.at,
            message,
            f"If they are headings, call one Name or Text. If not: {remedy}",
        )


def _read_prose(name: str, section: Map, folder: Folder, findings: list[Finding]) -> tuple[Block, ...]:
    """Read the Markdown file of a piece such as a rulebook."""
    from deckwright.formats.markdown import read_markdown

    file = folder.choose(section["file"]) if "file" in section else folder.find(name, MARKDOWN_SUFFIXES)
    if not file:
        other = next((each for each in folder.list_names() if each.lower().endswith(MARKDOWN_SUFFIXES)), None)
        remedy = "Add it, and write the rules there."
        if other:
            remedy = f"Add it, or name another: `file: {other}`."
        raise Mistake("missing-file", f"this game has no {name}.md", remedy)
    if not file.lower().endswith(PROSE_SUFFIXES):
        raise Mistake("bad-value", f"{quoted(file)} is not Markdown", f"Save it as {name}.md.")
    text = folder.read_text(file, limits.PROSE_BYTES, section.where("file"))
    if folder.editions.is_translated and not folder.is_editions_own(name, file):
        message = "this rulebook will print in the first edition's language"
        remedy = f"Translate it as {quoted(folder.name_own_file(file))}."
        findings.append(warning("untranslated-text", folder.locate_top(file), message, remedy))
    if not (blocks := read_markdown(text, folder.display_name(file), findings)):
        raise empty_file_error(folder, file, {})
    return blocks


def _add_player_fields(deck: Deck, kind: Kind, content: Content) -> Deck:
    """Give pieces such as score pads the `fewest` and `most` players. `players` says if anyone set them."""
    if "players" not in kind.keys:
        return deck
    setup = read_setup(content, [])
    own = deck.typed.get("players") if deck.typed else None
    fields = {
        "fewest": own or min(setup.fewest, setup.most),
        "most": own or setup.most,
        "players": bool(own or "players" in content.settings),
    }
    return replace(deck, pieces=[replace(piece, fields={**piece.fields, **fields}) for piece in deck.pieces])


class _FieldUse:
    """What a deck's `columns` and `where` mean for the fields of its cards."""

    def __init__(self, cards: Seq, section: Map) -> None:
        self.first_cards: dict[str, Map] = {key: card for card in reversed(cards) for key in card}  # by field
        mapped = {normalise_field(field): str(column) for field, column in section.section("columns").items()}
        filtered = set(map(normalise_field, section.section("where"))) - set(_RESERVED_FIELDS)
        # The reserved fields that no column supplies.
        self.freed = {field for field, column in mapped.items() if column.lower() == "none"}
        self.displaced: dict[str, str] = {}  # a reserved field, and the column of its name that isn't it
        self.used: set[str] = set()  # the fields that the settings account for, printed or not
        self.printable: list[str] = []  # those of them that a built-in card prints all the same
        for key, card in self.first_cards.items():
            if key not in _RESERVED_FIELDS:
                # A column that supplies a reserved field is there twice, at one place.
                supplied = {field for field in _RESERVED_FIELDS if card.places.get(field) == card.where(key)}
                if normalise_field(key) in mapped.keys() - supplied:
                    self.displaced[normalise_field(key)] = key
                if supplied or normalise_field(key) in filtered:
                    self.used.add(key)
                if normalise_field(key) in self.freed - {"id", "count"}:
                    self.used.add(key)
                elif not supplied and (key in self.used or key in self.displaced.values()):
                    self.printable.append(key)
        self.used.update(self.displaced.values())


def _build_from_entries(
    name: str, section: Map, front: str, back: str | None, content: Content, findings: list[Finding]
) -> Deck:
    """Return a deck, as yet of no kind, with a piece for each entry."""
    cards, own = content.entries[name], content.printed
    with_ids = [(str(card["id"]), card) for card in cards if card.get("id", "") != ""]
    remedy = f"If cards may share it, write {describe_column_setting(name, 'id', 'none')}."
    ids = [(text, text, card.where("id"), card.at) for text, card in with_ids]
    report_repeats("duplicate-id", "id", ids, findings, remedy)
    # A layout named with "|" is the first of the names that exists.
    on_front, on_back = (
        next((own[n] for n in side.split("|") if n in own), None) for side in (front, back or "")
    )
    use = _FieldUse(cards, section)
    checked = set(re.findall(r"\w+", str(content.settings.get("checks", "")).casefold()))
    findings += _check_doubtful_counts(name, cards, use, {*(on_front or ()), *(on_back or ())}, checked)
    # A column that is freed from its role may be printed by that name, but never by a built-in layout.
    built_in = {key for key in _BUILT_IN_LAYOUT_FIELDS if (on_back if key == "back" else on_front) is None}
    aliases = {field: key for field, key in use.displaced.items() if field in use.freed - built_in}
    # The others are told from the reserved fields of the same names by their exact spelling.
    exact = {each for pair in use.displaced.items() - aliases.items() for each in pair}
    blanks = _BUILT_IN_LAYOUT_FIELDS | dict.fromkeys(use.displaced.values(), "")
    taken = {text for text, _ in with_ids}
    pieces = []
    for number, card in enumerate(cards, 1):
        piece_id, originals = str(card.get("id", "")), get_originals(card)
        if not piece_id:
            first = card | originals  # so that it is the same in every edition
            piece_id = (
                " ".join(str(first.get("name", "" if on_front else name_by_heading(first))).split())
                or f"card-{number}"
            )
            while piece_id in taken:
                piece_id += f"-{number}"
            taken.add(piece_id)
        fields: dict[str, Any] = {**blanks, "id": piece_id, "count": 1, **card}
        if count := fields["count"]:
            fields.update((field, fields[key]) for field, key in aliases.items())
            typed = copy_without(card, use.used) if use.used else card  # what a layout is expected to print
            pieces.append(
                Piece(
                    piece_id,
                    fields,
                    card.at,
                    front=front,
                    back=back,
                    count=count,
                    typed=typed,
                    originals=originals,
                )
            )
    return Deck(name, "", pieces, optional=frozenset(use.first_cards.keys() - exact), printable=use.printable)


def _check_doubtful_counts(
    deck: str, cards: Seq, use: _FieldUse, printed: set[str], checked: set[str]
) -> Iterator[Finding]:
    """Report a field such as Amount that may be the number of copies. `checked` are the checks' words."""
    if "count" in use.first_cards or "count" in use.freed:
        return
    for key, card in use.first_cards.items():
        name = normalise_field(key)
        is_likely = name == "amount" or is_count_heading(key)
        if not (is_likely or _AMOUNT.fullmatch(name) or name in _NUMBERS) or key in use.used:
            continue
        values = [text for each in cards if (text := str(each.get(key, "")).strip())]
        numbers = [int(found[1]) for text in values if (found := re.fullmatch(r"(\d{1,2})([.,]0)?", text))]
        if len(numbers) < len(values) or set(numbers) <= {1} or (name in _NUMBERS and _is_serial(numbers)):
            continue
        # A printed Qty may well mean something else, but would make every check's figure wrong if it doesn't.
        if name not in printed | checked or (checked and is_count_heading(key)):
            message = f"{quoted(key)} may be the number of copies, but each card is printed once"
            line = describe_column_setting(deck, "count", key)
            remedy = (
                f"If it is, call it count, or write {line}. If not, write `columns: {{count: none}}` there."
            )
            report = doubt if is_likely and name not in printed else warning
            yield report("unused-field", card.where_key(key), message, remedy, card.at)


def _is_serial(numbers: list[int]) -> bool:
    """Tell whether these look like the cards' own numbers: all different, in order, or mostly in runs."""
    in_runs = 2 * sum(after == before + 1 for before, after in pairwise(numbers)) >= len(numbers)
    return in_runs or len(set(numbers)) == len(numbers) or numbers == sorted(numbers)
