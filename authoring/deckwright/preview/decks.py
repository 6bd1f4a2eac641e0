"""Adding a deck to the game, and removing one with all that is only there for it."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.pieces import MARKDOWN, Kind
from deckwright.core.shipped import load_shipped_schema
from deckwright.core.wording import capitalise, is_device_name, normalise_field, quoted
from deckwright.editing.files import Draft, EditableFile, plan_new_file, plan_setting_aside
from deckwright.editing.values import format_inline, put_at, to_edit_value
from deckwright.formats.folder import DECK_SUFFIXES, MARKDOWN_SUFFIXES, YAML_SUFFIXES, Folder
from deckwright.layout.library import walk_shapes
from deckwright.pieces.kinds import KINDS
from deckwright.preview.renaming import find_pictures_of, plan_mending
from deckwright.preview.requests import Request, Step
from deckwright.preview.session import Session
from deckwright.preview.settings import SETTINGS, GameSettings
from deckwright.rules.schemas import ANY_DECKS, read_common_key, takes_declared_decks


def plan_new_deck(session: Session, request: Request) -> Step:
    """Declare a deck, and start its file with one piece. A file of that name is used as it is."""
    settings, name = GameSettings(session.open_folder()), " ".join(request.get_text("name").split())
    if not (kind := KINDS.get(request.get_text("kind"))) or not takes_declared_decks(settings.rules):
        raise UsageError("This game can't have such a deck.")
    if not re.match(read_common_key(ANY_DECKS)["propertyNames"]["pattern"], name):
        raise UsageError("A deck's name has up to 60 letters, digits, spaces, _ and -.")
    if is_device_name(name) or normalise_field(name) in map(normalise_field, ["game", *settings.decks]):
        raise UsageError(f"The name {quoted(name)} is taken. Choose another.")
    # A deck that went without saying must now be said, in the list of decks and in each check.
    decks = {each: None for each, own in settings.decks.items() if own} | settings.data.section("decks")
    data = {**settings.data, "decks": decks | {name: {"kind": kind.name}}}
    others = [each for each, own in settings.decks.items() if not own or own.has_entries]
    if kind.has_entries and len(others) == 1 and settings.checks:
        data["checks"] = [{**check, "deck": check.get("deck") or others[0]} for check in settings.checks]
    drafts = [*_plan_first_piece(settings.folder, name, kind), settings.file.with_data(data)]
    return Step(f"the new deck {quoted(name)}", drafts, find_key=lambda: f"{SETTINGS}/decks/{name}")


def _plan_first_piece(folder: Folder, name: str, kind: Kind) -> list[Draft]:
    if not kind.file or folder.find(name, _list_endings(kind)):
        return []
    if kind.file == MARKDOWN:
        return [
            plan_new_file(folder, f"{name}.md", f"# {capitalise(name)}\n\nWrite the rules here.\n".encode())
        ]
    entry = to_edit_value(load_shipped_schema(kind.file)["items"].get("examples", [{"name": "New"}])[0])
    lines = (f"{key}: {format_inline(value, False, False)}\n" for key, value in entry.items())
    return [plan_new_file(folder, f"{name}.yaml", ("- " + "  ".join(lines)).encode())]


def _list_endings(kind: Kind | None) -> tuple[str, ...]:
    return DECK_SUFFIXES if not kind or kind.has_entries else MARKDOWN_SUFFIXES if kind.file else ()


def plan_removing_deck(session: Session, name: str) -> tuple[Step, list[str]]:
    """Remove a deck, its checks and its pictures in rulebooks, and set its files aside. Say what goes."""
    settings = GameSettings(folder := session.open_folder())
    if not settings.decks.get(name):
        raise UsageError(f"{quoted(name)} can't be removed. Only a deck under `decks` in game.yaml can be.")
    if len(settings.decks) == 1:
        raise UsageError("A game needs a deck. Add another before you remove this one.")
    gone = [
        each for each in settings.checks if _names(each.get("deck"), name) or _names(each.get("to"), name)
    ]
    said = [f"The check {quoted(check.get('name'))} is removed." for check in gone]
    drafts = [settings.file.with_data(_drop_deck(settings, name, gone))]

    in_use = {
        folder.locate(file) for each in settings.decks if each != name for file in _list_files(settings, each)
    }
    for file in _list_files(settings, name, its_own=True):
        if folder.locate(file) not in in_use and (moves := plan_setting_aside(folder, file)):
            drafts += moves
            said.append(f"{file} is kept as {moves[0].name}.")

    pictures = list(find_pictures_of(name, _list_names_only_in(session, name), settings))
    set_aside = {draft.path for draft in drafts}
    drafts += [each for each in plan_mending(pictures) if each.path not in set_aside]
    said += [f"A picture of one of its pieces is removed from {each.label}." for each in pictures]
    return Step(f"removing {quoted(name)}", drafts), said


def _names(value: Any, name: str) -> bool:
    return name in (value if isinstance(value, list) else [value])


def _drop_deck(settings: GameSettings, name: str, checks: list[Any]) -> Any:
    """Return game.yaml's data without a deck and these checks. No box holds it any more."""
    decks = settings.data.section("decks")
    data = put_at(settings.data, ("decks",), {each: decks[each] for each in decks if each != name} or None)
    if checks:
        data = put_at(data, ("checks",), [each for each in settings.checks if each not in checks] or None)
    for box in decks.keys() - {name}:
        if _names(holds := decks.section(box).get("holds"), name):
            rest = [each for each in holds if each != name] if isinstance(holds, list) else None
            data = put_at(data, ("decks", box, "holds"), rest or None)
    return data


def _list_files(settings: GameSettings, deck: str, its_own: bool = False) -> list[str]:
    """Return the files that a deck is made from.

    `its_own` leaves out the layouts that it neither names nor has by its name, which may be there for others.
    """
    folder, kind, keys = settings.folder, settings.decks[deck], settings.data.section("decks").section(deck)
    files = [keys.get("file") or folder.find(deck, _list_endings(kind)), keys.get("schema")]
    layouts = [keys.get("front"), keys.get("back"), deck, f"{deck}-back"]
    if kind and not its_own:
        layouts += [kind.front, kind.back]
    for layout in layouts:  # which grows
        file = layout and folder.find(f"layouts/{layout}", YAML_SUFFIXES)
        if file and file not in files:
            files.append(file)
            with suppress(ContentError):
                shapes = () if its_own else walk_shapes(EditableFile(folder, file).document.data)
                layouts += [each.get("name") for _, each in shapes if each.get("type") == "layout"]
    return [file for file in files if file and isinstance(file, str) and folder.has_file(file)]


def _list_names_only_in(session: Session, deck: str) -> set[str]:
    """Return the ids and names of a deck's pieces that no other deck has."""
    owners = defaultdict[str, set[str]](set)
    for each in session.view["decks"]:
        for piece in each["pieces"]:
            entry = session.entries.by_key.get(piece["entry"])
            for name in (piece["id"], *(entry.names if entry else ())):
                owners[normalise_field(name)].add(each["origin"])
    return {name for name, decks in owners.items() if decks == {deck}}
