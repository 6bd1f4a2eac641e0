"""`schema`: the JSON Schemas, written out for editors."""

import json
from pathlib import Path

from deckwright.core.errors import OutputError
from deckwright.core.outputs import write_files
from deckwright.loading.copying import SCHEMA_FOLDER
from deckwright.rules.registry import installed
from deckwright.rules.schemas import published


def write_schemas(out: Path | None, force: bool) -> list[Path]:
    """Earlier copies of ours are replaced; a designer's own file of the same name is not."""
    folder = out or Path(SCHEMA_FOLDER)
    files = {f"{name}.schema.json": data for name, data in published(installed()).items()}
    for name, data in files.items():
        path = folder / name
        title = json.dumps(json.loads(data).get("title"), ensure_ascii=False)
        if (
            not force
            and path.is_file()
            and (old := path.read_bytes()) != data
            and f'"title": {title}'.encode() not in old
        ):
            raise OutputError(
                f"{path} is in the way, and Deckwright didn't write it. Move it, or add --force."
            )
    return write_files(folder, files.items(), force=True)
