"""The text of a GitHub workflow."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.wording import printable, quoted

FOLDER = ".github/workflows"
NAME = "deckwright.yml"


def workflow_text(packages: Sequence[str], games: Sequence[str]) -> str:
    """`packages` are for pip, and `games` are paths from the top of the repository."""
    for word in (*packages, *games):
        if "${{" in word or word != printable(word):  # GitHub would run it, whatever quotes it had
            raise UsageError(f"{quoted(word)} can't stand in a workflow. Rename it.")
    named = "".join(f" {shlex.quote('./' * game.startswith('-') + game)}" for game in games)
    lines = {
        "INSTALL": f"pip install {shlex.join(packages)}",
        "CHECK": f"deckwright check --strict --format github{named}",
        "LIST": f"deckwright check --strict{named}",
        "DIFF": f'deckwright diff "$BASE"{named}',
        "PDF": f"deckwright pdf{named}",
    }
    return re.sub(
        "@([A-Z]+)@", lambda key: lines[key[1]], Path(__file__).with_suffix(".yml").read_text("utf-8")
    )
