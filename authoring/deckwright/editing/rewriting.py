"""A copy of a game, with new entries for some of its decks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.fields import entry_name
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq, plain
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.editing.copying import Copy, schema_heading
from deckwright.editing.documents import yaml_document
from deckwright.editing.entries import open_entries
from deckwright.editing.fields import Fields
from deckwright.editing.values import Unsafe, as_typed, content
from deckwright.formats.decoding import decode
from deckwright.formats.folder import JSON, TABLES, YAML, Folder, is_called, is_table, kept_aside
from deckwright.formats.json_reader import read_json
from deckwright.formats.writing import deck_bytes
from deckwright.formats.yaml_reader import read_yaml
from deckwright.project.entries import read_entries
from deckwright.project.game import Game
from deckwright.project.sources import DeckFiles, Source
from deckwright.rules.interface import Record

# --- A deck's file, edited until it holds some given entries. All else in it stays as it was typed.

_UNSAID = {"count": 1}


@dataclass(frozen=True)
class Plan:
    """Entries are known by their numbers in the deck."""

    records: list[Record]  # as the deck is to be
    changed: dict[int, Record]  # None takes a field away
    added: dict[int, list[Record]]  # after each of these
    gone: list[int]


def plan(old: Seq, new: Sequence[Record], replacing: bool) -> Plan:
    """When `replacing`, a new entry that only has an old one's name is not that entry."""
    partners, records = _partners(old, new, replacing), dict(enumerate(map(plain, old)))
    # Rules may never see an entry that is set aside.
    gone = [n for n in records if n not in partners and records[n].get("count") != 0]
    changed, added, after = dict[int, Record](), dict[int, list[Record]](), -1
    for number, record in zip(partners, map(plain, new), strict=True):
        if number is None:
            after = _room_after(after, gone, len(old))
            said = {key: value for key, value in record.items() if (key, value) not in _UNSAID.items()}
            added.setdefault(after, []).append(said)
            continue
        after = number
        if changes := _changes(records[number], record):
            changed[number], records[number] = changes, record
    whole = list[Record]()
    for number, kept in records.items():
        if number not in gone:
            whole.append(kept)
        whole += added.get(number, ())
    return Plan(whole, changed, added, gone)


def _room_after(number: int, gone: list[int], total: int) -> int:
    """A new entry stands where old ones go. If none comes before it, at the first such place, or last."""
    while number + 1 in gone:
        number += 1
    if number >= 0:
        return number
    return gone[0] if gone else total - 1


def _changes(old: Record, new: Record) -> Record:
    old, new = _UNSAID | old, _UNSAID | new
    return {key: new.get(key) for key in old | new if _read_as(old.get(key)) != _read_as(new.get(key))}


def _partners(old: Seq, new: Sequence[Record], replacing: bool) -> list[int | None]:
    """For each new record, the old entry that it is: by the place that it remembers, or else by its looks."""
    waiting: dict[Any, list[int]] = {}
    for number, record in enumerate(old):
        for mark in (record.at, _meaning(record), entry_name(record, number)):
            waiting.setdefault(mark, []).append(number)
    found: list[int | None] = []
    taken, last = set[int | None](), -1
    for place, record in enumerate(new):
        if isinstance(record, Map):
            marks: list[Any] = [record.at]
        else:
            marks = [_meaning(record), None if replacing else entry_name(record, place)]
        # Those that come in a new order are written anew, in that order.
        free = (n for mark in marks for n in waiting.get(mark, ()) if n > last or isinstance(mark, Location))
        found.append(partner := next((n for n in free if n not in taken), None))
        taken.add(partner)
        last = last if partner is None else partner
    return found


def _read_as(value: Any) -> Any:
    return content(as_typed(value))


def _meaning(record: Record) -> Any:
    return _read_as({key: value for key, value in (_UNSAID | record).items() if _read_as(value)})


def revised(folder: Folder, source: Source, sources: Mapping[str, Source], plan: Plan) -> bytes:
    """The file's new bytes. Raises Unsafe or ContentError if it can't be edited so."""
    file, before = open_entries(folder, source, sources.values()), _entries(folder, source, sources)
    in_file = {at: number for number, at in enumerate(file.entries.places)}
    numbers, fields = [in_file[at] for at in before.places], Fields(file)

    def typed(record: Record) -> dict[str, Any]:
        return {(heading := file.heading_of(key)): fields.typed(heading, record[key]) for key in record}

    data = file.revised(
        {numbers[n]: typed(values) for n, values in plan.changed.items()},
        {
            numbers[n]: [fields.filtered(numbers[n]) | typed(record) for record in records]
            for n, records in plan.added.items()
        },
        [numbers[n] for n in plan.gone],
    )
    after = _entries(folder.with_draft(source.file, data), source, sources)
    if len(after) != len(plan.records) or any(
        not _meaning(wanted) <= _meaning(read) for wanted, read in zip(plan.records, after, strict=True)
    ):
        raise Unsafe("the new entries wouldn't read back the same from it")
    return data


def _entries(folder: Folder, source: Source, sources: Mapping[str, Source]) -> Seq:
    entries = read_entries(DeckFiles(folder, sources.values()), source, findings := list[Finding]())
    if entries is None or has_errors(findings):
        raise Unsafe(findings[0].message)
    return entries


# --- A copy of a game, with new entries for some of its decks.


def put_entries(
    game: Game, copy: Copy, entries: Mapping[str, Sequence[Record]], replacing: bool
) -> list[str]:
    """Each deck is edited where it stands, if it can be. Returns notes for the designer."""
    folder, notes = game.folder, []
    for deck, records in entries.items():
        source, old = game.sources[deck], game.content.entries[deck]
        name, changes = copy.name_of(source.file), plan(old, records, replacing)
        if not (changes.changed or changes.added or changes.gone):
            continue
        try:
            # From the copy's bytes, whose schema line is its own.
            folder = folder.with_draft(source.file, copy.read(name))
            copy.files[name] = revised(folder, source, game.sources, changes)
        except (Unsafe, ContentError) as failure:
            why = failure.findings[0].message if isinstance(failure, ContentError) else failure
            instead = _written_anew(game, source, copy, changes.records)
            notes.append(f"{source.file} can't be edited in place: {why}. {instead}")
            continue
        if gone := [entry_name(old[number], number + 1) for number in changes.gone]:
            notes.append(
                f"{name} no longer has {counted(len(gone), 'entry', 'entries')}, nor the notes on their own "
                f"lines: {listed(gone, most=8)}."
            )
    return list(map(printable, notes))


def _written_anew(game: Game, source: Source, copy: Copy, records: Sequence[Record]) -> str:
    """The old file stays in the copy, for all else that it holds. Returns what to tell the designer."""
    old = name = copy.name_of(source.file)
    if _is_only_the_deck(game.folder, source, game.sources):
        copy.files[kept := kept_aside(old, copy.files.__contains__)] = copy.files[old]
        copy.originals[kept] = source.path
        said = f"It is written anew, with only the entries; the old one is kept as {kept}."
    else:
        name = _moved_out(game, source, copy)
        said = f"The {source.deck} are now read from {name}; {old} is kept as it was."
    heading = schema_heading(source.schema_name, name.count("/"))
    copy.files[name] = deck_bytes(records, name, source.schema, heading)
    copy.originals[name] = source.path
    return said


def _is_only_the_deck(folder: Folder, source: Source, sources: Mapping[str, Source]) -> bool:
    name = source.file.lower()
    if source.keys.keys() - {"file"} or sum(other.path == source.path for other in sources.values()) > 1:
        return False
    if is_table(name):
        return name.endswith(TABLES)
    read = read_json if name.endswith(JSON) else read_yaml
    return isinstance(read(folder.text(source.file), name, []), Seq)


def _moved_out(game: Game, source: Source, copy: Copy) -> str:
    """The name of the deck's new file. The copy's game.yaml is made to agree."""
    rivals = [name for name in copy.files if "/" not in name and name.lower().endswith(YAML + TABLES)]
    stems = (source.deck + (f"-{number}" if number > 1 else "") for number in count(1))
    stem = next(stem for stem in stems if not any(is_called(name, stem) for name in rivals))
    if not source.keys and stem == source.deck:  # it goes before a JSON or .ods file of that name
        return f"{stem}.yaml"
    settings = Path(game.content.settings.at.file).name
    document = yaml_document(decode(copy.read(settings), settings), settings)
    decks = document.data.section("decks")
    keys = {key: value for key, value in decks.section(source.deck).items() if key not in source.keys}
    try:
        edited = document.with_values(
            {(): {**document.data, "decks": {**decks, source.deck: keys | {"file": f"{stem}.yaml"}}}}
        )
    except Unsafe:
        raise UsageError(
            f"{quoted(source.file)} can't be edited in place, and may hold more than the {source.deck}; and "
            f"{settings} can't be made to name a new file. Under decks, give {source.deck} its own `file`, "
            "with no anchors."
        ) from None
    kept = printable(f"# Before {stem}.yaml, the {source.deck} were read from {source.file}")
    copy.files[settings] = f"{edited.rstrip()}\n{kept}\n".encode()
    return f"{stem}.yaml"
