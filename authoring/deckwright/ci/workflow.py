"""The text of a GitHub workflow."""

import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.wording import printable, quoted

FOLDER = ".github/workflows"
NAME = "deckwright.yml"
_CHECK = "deckwright check --strict --format github"
_CONTENT = Path("content")
_NEXT_LINE = "\n" + " " * 10


def workflow_text(packages: Sequence[str], games: Sequence[Path]) -> str:
    """`packages` are for pip, and `games` are paths from the top of the repository."""
    for word in (*packages, *map(str, games)):
        if "${{" in word or word != printable(word):  # GitHub would run it, whatever quotes it had
            raise UsageError(f"{quoted(word)} can't stand in a workflow. Rename it.")
    # By their folder, so that games which are added there later are checked too.
    folders = list(dict.fromkeys(_CONTENT if game.parent == _CONTENT else game for game in games))
    named = "" if folders in ([_CONTENT], [Path()]) else _words(folders)
    prints = [f"deckwright pdf{named}"]
    if len({game.name.casefold() for game in games}) < len(games):  # they can't share an --out
        prints = [f"deckwright pdf{_words([game])} --out{_words(['output' / game.parent])}" for game in games]
    lines = {
        "INSTALL": f"pip install {shlex.join(packages)}",
        "CHECK": _CHECK + named,
        "LIST": f"deckwright check --strict{named}",
        "DIFF": f'deckwright diff "$BASE"{named}',
        "PDF": _NEXT_LINE.join(prints),
    }
    return re.sub(
        "@([A-Z]+)@", lambda key: lines[key[1]], Path(__file__).with_suffix(".yml").read_text("utf-8")
    )


def named_in(workflow: str) -> list[str]:
    """The folders that it checks. With none named, the two where `check` looks."""
    with suppress(ValueError):
        if line := re.search(f"{_CHECK}(.*)", workflow):
            return [word for word in shlex.split(line[1]) if not word.startswith("-")] or [".", "content"]
    return []


def _words(paths: Iterable[Path]) -> str:
    names = (path.as_posix() for path in paths)
    return "".join(f" {shlex.quote('./' * name.startswith('-') + name)}" for name in names)
