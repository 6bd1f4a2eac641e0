"""A copy of a game, with new entries for some of its decks."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.located import Seq, plain
from deckwright.core.wording import printable, quoted
from deckwright.loading.copying import schema_heading
from deckwright.loading.game import Game
from deckwright.loading.sources import Source
from deckwright.reading.decoding import decode
from deckwright.reading.editing.documents import yaml_document
from deckwright.reading.editing.values import Unsafe
from deckwright.reading.folder import JSON, TABLES, YAML, is_called, is_table
from deckwright.reading.json_reader import read_json
from deckwright.reading.writing import deck_bytes
from deckwright.reading.yaml_reader import read_yaml
from deckwright.rules.interface import Record


def with_entries(
    game: Game, copied: Mapping[str, bytes], entries: Mapping[str, Sequence[Record]]
) -> tuple[dict[str, bytes], list[str]]:
    """The copy's files, and notes for the designer. A deck keeps its first comments, and what it set aside.

    A file that may hold more than the deck is left as it is, and the deck gets one of its own.
    """
    files, notes = dict(copied), []
    for deck, records in entries.items():
        source, heading = game.sources[deck], ""
        name = os.path.normpath(source.file.replace("\\", "/")).replace("\\", "/")
        if name in files and _is_only_the_deck(game, source):
            comments = re.findall(r"\A(?:#.*\n)*", game.folder.texts.get(game.folder.shown(source.file), ""))[
                0
            ]
            heading = "".join(line for line in comments.splitlines(keepends=True) if "$schema=" not in line)
        else:
            name = _moved_out(game, source, files)
            notes.append(printable(f"The {deck} are now read from {name}; {source.file} is kept as it was."))
        set_aside = [plain(record) for record in game.content.entries[deck] if record.get("count") == 0]
        kept = [*records, *(record for record in set_aside if record not in records)]
        heading = schema_heading(source.schema_name, name.count("/")) + heading
        files[name] = deck_bytes(kept, name, source.schema, heading)
    return files, notes


def _is_only_the_deck(game: Game, source: Source) -> bool:
    name = source.file.lower()
    if source.keys.keys() - {"file"} or sum(other.path == source.path for other in game.sources.values()) > 1:
        return False
    if is_table(name):
        return name.endswith(TABLES)
    read = read_json if name.endswith(JSON) else read_yaml
    return isinstance(read(game.folder.text(source.file), name, []), Seq)


def _moved_out(game: Game, source: Source, files: dict[str, bytes]) -> str:
    """The name of the deck's new file. The copy's game.yaml is made to agree."""
    rivals = [name for name in files if "/" not in name and name.lower().endswith(YAML + TABLES)]
    stems = (source.deck + (f"-{number}" if number > 1 else "") for number in count(1))
    stem = next(stem for stem in stems if not any(is_called(name, stem) for name in rivals))
    if not source.keys and stem == source.deck:  # it goes before a JSON or .ods file of that name
        return f"{stem}.yaml"
    settings = Path(game.content.settings.at.file).name
    text = decode(files[settings], settings)
    document = yaml_document(text, settings)
    keys = document.data.section("decks").section(source.deck)
    value = {key: value for key, value in keys.items() if key not in source.keys} | {"file": f"{stem}.yaml"}
    try:
        if source.deck not in document.data.section("decks"):
            raise Unsafe
        edited = document.with_values({("decks", source.deck): value})
    except Unsafe:
        raise UsageError(
            f"{quoted(source.file)} may hold more than the {source.deck}, so it isn't rewritten; and "
            f"{settings} can't be made to name a new file. Under decks, give {source.deck} its own `file`, "
            "with no anchors."
        ) from None
    kept = printable(f"# Before {stem}.yaml, the {source.deck} were read from {source.file}")
    files[settings] = f"{edited.rstrip()}\n{kept}\n".encode()
    return f"{stem}.yaml"
