"""`new`: a working game for a designer to start from."""

import json
import re
from pathlib import Path

from deckwright.core.advice import yaml_text
from deckwright.core.errors import UsageError
from deckwright.core.outputs import require_empty, write_new_folder
from deckwright.core.wording import capital, choose_from, printable, quoted
from deckwright.loading.copying import copy_of
from deckwright.loading.games import valid_game
from deckwright.rules.registry import installed, starters


def new_game(folder: Path, starter: str) -> list[str]:
    """A copy of a starter game, titled after its folder. Returns the names of the files to edit.

    A starter that is the rules' own game keeps its backs, since the copy may be an expansion for it.
    """
    known = starters(installed())
    if starter not in known:
        cause = "no rules with that game are installed"
        raise UsageError(f"--from can't be {quoted(starter)}: {cause}. {choose_from(starter, known)}")
    require_empty(folder)
    game = valid_game(known[starter])
    copy = copy_of(game)
    title = " ".join(capital(word) for word in re.split(r"[\s_-]+", folder.resolve().name) if word)
    # A folder's name needn't be printable or short, and a new game must pass its checks.
    if (
        0 < len(title) <= 24
        and game.look.family("display")[0].first.file.characters.issuperset(title)
        and title == printable(title)
    ):
        lines = f"title: {json.dumps(title, ensure_ascii=False)}"
        if game.title == game.plugin.title != title and "back_title" not in game.content.settings:
            lines += (
                "\n# On the backs, so that new cards mix with the old. Delete it to print your title there."
            )
            lines += f"\nback_title: {yaml_text(game.title)}"
        copy.files["game.yaml"] = re.sub(rb"(?m)^title: .*", lambda _: lines.encode(), copy.read("game.yaml"))
    write_new_folder(folder, {".gitignore": b"/output/\n", **copy.files})
    prose = [Path(deck.prose[0].at.file).name for deck in game.declared if deck.prose]
    return ["game.yaml", *dict.fromkeys(game.files.values()), *prose]
