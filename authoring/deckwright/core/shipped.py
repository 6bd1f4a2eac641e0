"""Find the files that come with a package: schemas, and our starter games."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PACKAGE = Path(__file__).resolve().parent.parent
CORE = PACKAGE / "core"
# Inside an installed wheel, or at the top of a checkout.
CONTENT = (PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent.parent) / "content"

_ENDING = ".schema.json"


@cache
def find_schema_files(home: Path) -> dict[str, Path]:
    """Return the files in `home/schemas` by name: `game` for `game.schema.json`."""
    return {path.name.removesuffix(_ENDING): path for path in sorted(home.glob(f"schemas/*{_ENDING}"))}


@cache
def load_shipped_schema(name: str, home: Path = CORE) -> Schema:
    """Load a schema from `home`, the folder of a set of rules, or else from `core/schemas`."""
    schema: Schema = json.loads((find_schema_files(CORE) | find_schema_files(home))[name].read_bytes())
    return schema
