"""Give some decks of a game's copy new entries, as `generate` and `tune` do.

A deck's file is edited in place if it can be, so that all else in it stays as it was typed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.fields import name_entry
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq, to_plain
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.editing.copying import GameCopy, format_schema_line
from deckwright.editing.documents import open_yaml
from deckwright.editing.entries import open_entries
from deckwright.editing.fields import EntrySchema
from deckwright.editing.values import UnsafeEdit, freeze, to_edit_value
from deckwright.formats.folder import PREFERRED_SUFFIXES, Folder, choose_backup_name, has_stem, is_table
from deckwright.formats.json_reader import read_json
from deckwright.formats.writing import serialize_deck
from deckwright.formats.yaml_reader import read_yaml
from deckwright.project.entries import read_entries
from deckwright.project.game import Game
from deckwright.project.sources import DeckFiles, DeckSource
from deckwright.rules.interface import Record

_DEFAULTS = {"count": 1}


@dataclass(frozen=True)
class _EditPlan:
    """The edits that turn a deck's old entries, known by their indexes in the deck, into the new."""

    records: list[Record]  # as the deck is to be
    changed: dict[int, Record]  # None removes a field
    added: dict[int, list[Record]]  # after each of these
    deleted: list[int]


def put_entries(
    game: Game, copy: GameCopy, entries: Mapping[str, Sequence[Record]], replacing: bool
) -> list[str]:
    """Give these decks these entries in the copy, and return notes for the designer.

    When `replacing`, a new entry that only has an old one's name is not that entry.
    """
    folder = game.folder
    notes = []
    for deck, records in entries.items():
        source, old = game.sources[deck], game.content.entries[deck]
        name = copy.find_name(source.file)
        plan = _plan_edits(old, records, replacing)
        if not (plan.changed or plan.added or plan.deleted):
            continue
        if not (folder.editions.is_first or folder.is_editions_own(source.deck, source.file)):
            own = folder.name_own_file(source.file)
            raise UsageError(
                f"The edition shares {source.file} with the first. Copy it as {own}, and run again."
            )
        try:
            # From the copy's bytes, whose schema line is its own.
            folder = folder.with_draft(source.file, copy.read(name))
            copy.files[name] = _edit_in_place(folder, source, game.sources, plan)
        except (UnsafeEdit, ContentError) as failure:
            why = failure.findings[0].message if isinstance(failure, ContentError) else failure
            instead = _write_new_file(game, source, copy, plan.records)
            notes.append(f"{source.file} can't be edited in place: {why}. {instead}")
            continue
        if gone := [name_entry(old[index], index + 1) for index in plan.deleted]:
            notes.append(
                f"The new {name} leaves out {counted(len(gone), 'old entry', 'old entries')}, "
                f"and the notes on their own lines: {listed(gone, most=8)}."
            )
    return list(map(printable, notes))


def _plan_edits(old: Seq, new: Sequence[Record], replacing: bool) -> _EditPlan:
    matches = _match_entries(old, new, replacing)
    records = dict(enumerate(map(to_plain, old)))
    # Rules may never see an entry that is set aside.
    deleted = [n for n in records if n not in matches and records[n].get("count") != 0]
    plan = _EditPlan([], {}, {}, deleted)
    after = -1
    for index, record in zip(matches, map(to_plain, new), strict=True):
        if index is None:
            # A new entry stands where old ones go. If none comes before it, at the first such place, or last.
            while after + 1 in deleted:
                after += 1
            if after < 0:
                after = deleted[0] if deleted else len(old) - 1
            stated = {key: value for key, value in record.items() if (key, value) not in _DEFAULTS.items()}
            plan.added.setdefault(after, []).append(stated)
            continue
        after = index
        if changes := _find_changes(_DEFAULTS | records[index], _DEFAULTS | record):
            plan.changed[index] = changes
            records[index] = record
    for index, record in records.items():
        if index not in deleted:
            plan.records.append(record)
        plan.records.extend(plan.added.get(index, ()))
    return plan


def _match_entries(old: Seq, new: Sequence[Record], replacing: bool) -> list[int | None]:
    """Return each new record's old index: by the place that it remembers, or else its fields or its name."""
    by_mark: dict[Any, list[int]] = {}
    for index, record in enumerate(old):
        for mark in (record.at, _freeze_record(record), name_entry(record, index)):
            by_mark.setdefault(mark, []).append(index)
    matches: list[int | None] = []
    taken = set[int]()
    last = -1
    for index, record in enumerate(new):
        if isinstance(record, Map):
            marks: list[Any] = [record.at]
        else:
            marks = [_freeze_record(record), None if replacing else name_entry(record, index)]
        # Those that come in a new order are written anew, in that order.
        free = (n for mark in marks for n in by_mark.get(mark, ()) if n > last or isinstance(mark, Location))
        matches.append(match := next((n for n in free if n not in taken), None))
        if match is not None:
            taken.add(match)
            last = match
    return matches


def _find_changes(old: Record, new: Record) -> Record:
    return {key: new.get(key) for key in old | new if _freeze(old.get(key)) != _freeze(new.get(key))}


def _freeze(value: Any) -> Any:
    return freeze(to_edit_value(value))


def _freeze_record(record: Record) -> Any:
    """Return a record's fields as a set, with its defaults and without its blanks."""
    return _freeze({key: value for key, value in (_DEFAULTS | record).items() if _freeze(value)})


def _edit_in_place(
    folder: Folder, source: DeckSource, sources: Mapping[str, DeckSource], plan: _EditPlan
) -> bytes:
    """Return the file's new bytes. Raises UnsafeEdit or ContentError if it can't be edited so."""
    file = open_entries(folder, source, sources.values())
    by_place = {at: index for index, at in enumerate(file.entries.places)}
    in_file = [by_place[at] for at in _read_deck(folder, source, sources).places]  # by index in the deck
    fields = EntrySchema(file)

    def to_values(record: Record) -> dict[str, Any]:
        values = {file.find_heading(key): value for key, value in record.items()}
        return {heading: fields.mark_types(heading, value) for heading, value in values.items()}

    changed = {in_file[n]: to_values(record) for n, record in plan.changed.items()}
    added = {
        in_file[n]: [fields.pick_filter_values(in_file[n]) | to_values(record) for record in records]
        for n, records in plan.added.items()
    }
    data = file.make_edited_copy(changed, added, [in_file[n] for n in plan.deleted])
    after = _read_deck(folder.with_draft(source.file, data), source, sources)
    if len(after) != len(plan.records) or not all(
        _freeze_record(want) <= _freeze_record(read) for want, read in zip(plan.records, after, strict=True)
    ):
        raise UnsafeEdit("the new entries wouldn't read back the same from it")
    return data


def _read_deck(folder: Folder, source: DeckSource, sources: Mapping[str, DeckSource]) -> Seq:
    entries = read_entries(DeckFiles(folder, sources.values()), source, findings := list[Finding]())
    if entries is None or has_errors(findings):
        raise UnsafeEdit(min(findings, key=lambda each: each.severity != "error").message)  # the first error
    return entries


def _write_new_file(game: Game, source: DeckSource, copy: GameCopy, records: Sequence[Record]) -> str:
    """Write the deck anew, keeping the old file for all else that it holds. Return a note that says so."""
    old = name = copy.find_name(source.file)
    if _holds_only_deck(game, source):
        copy.files[kept := choose_backup_name(old, copy.files.__contains__)] = copy.files[old]
        copy.originals[kept] = source.path
        note = f"It is written anew, with only the entries; the old one is kept as {kept}."
    else:
        name = _assign_new_file(game, source, copy)
        note = f"The {source.deck} are now read from {name}; {old} is kept as it was."
    schema_line = format_schema_line(source.schema_name, name.count("/"))
    copy.files[name] = serialize_deck(records, name, source.schema, schema_line)
    copy.originals[name] = source.path
    return note


def _holds_only_deck(game: Game, source: DeckSource) -> bool:
    name = source.file.lower()
    if source.keys.keys() - {"file"} or sum(other.path == source.path for other in game.sources.values()) > 1:
        return False
    if is_table(name):
        return name.endswith(PREFERRED_SUFFIXES)  # an .ods file can't be written
    read = read_json if source.is_json else read_yaml
    return isinstance(read(game.folder.read_text(source.file), name, []), Seq)


def _assign_new_file(game: Game, source: DeckSource, copy: GameCopy) -> str:
    """Return a free name for the deck's own YAML file, and make the copy's game.yaml read it from there."""
    rivals = [name for name in copy.files if "/" not in name and name.lower().endswith(PREFERRED_SUFFIXES)]
    stems = (source.deck + (f"-{number}" if number > 1 else "") for number in count(1))
    stem = next(stem for stem in stems if not any(has_stem(name, stem) for name in rivals))
    name = f"{stem}.yaml"
    if not source.keys and stem == source.deck:  # it goes before a JSON or .ods file of that name
        return name
    settings = Path(game.content.settings.at.file).name
    document = open_yaml(game.folder.decode(copy.read(settings), settings), settings)
    decks = document.data.section("decks")
    keys = {key: value for key, value in decks.section(source.deck).items() if key not in source.keys}
    new = {**document.data, "decks": {**decks, source.deck: keys | {"file": name}}}
    try:
        edited = document.with_values({(): new})
    except UnsafeEdit:
        raise UsageError(
            f"{quoted(source.file)} can't be edited in place, and may hold more than the {source.deck}; and "
            f"{settings} can't be made to name a new file. Under decks, give {source.deck} its own `file`, "
            "with no anchors."
        ) from None
    comment = printable(f"# Before {name}, the {source.deck} were read from {source.file}")
    copy.files[settings] = f"{edited.rstrip()}\n{comment}\n".encode()
    return name
