"""Where the schemas and starter games are: inside an installed wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent.parent

SCHEMAS = _ROOT / "schemas"
CONTENT = _ROOT / "content"
