"""A deck's file, opened as the kind that it is."""

from collections.abc import Iterable

from deckwright.loading.editing.entries import EntryFile
from deckwright.loading.editing.files import OpenFile
from deckwright.loading.editing.members import Members
from deckwright.loading.editing.rows import Rows
from deckwright.loading.sources import Source
from deckwright.reading.folder import Folder
from deckwright.reading.formats import is_table


def open_entries(folder: Folder, source: Source, sources: Iterable[Source]) -> "EntryFile":
    """Raises ContentError if its file can't be read. `sources` are all the game's."""
    sharing = [each for each in sources if each.part == source.part]
    return (Rows if is_table(source.file) else Members)(OpenFile(folder, source.file), source, sharing)
