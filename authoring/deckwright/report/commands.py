"""Commands that a reader can paste, and remedies with their code set apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckwright.core.wording import shell_word
from deckwright.loading.discovery import folder_name

# A designer's own text is in double quotes, and its backticks are only signs.
_CODE = re.compile(r'"[^"\n]*"|`([^`\n]+)`')
_ON_A_GAME = re.compile(r"deckwright (tune|generate|labels|layout|check)\b(?: GAME)?(.*)")
_MAKE_A_COPY = ("tune", "generate")


@dataclass(frozen=True)
class Commands:
    path: Path  # of the game, as it was typed
    allow: Sequence[Path]

    def line(self, verb: str, *flags: object) -> str:
        allowed = (f"--allow {shell_word(each.as_posix())}" for each in self.allow)
        return " ".join(["deckwright", verb, shell_word(self.path.as_posix()), *map(str, flags), *allowed])

    def parts(self, remedy: str) -> Iterator[tuple[str, bool]]:
        """Each with whether it is code. A command gets the game's folder, and what else it needs to run."""
        start = 0
        for match in (match for match in _CODE.finditer(remedy) if match[1]):
            yield remedy[start : match.start()], False
            yield self._whole(match[1]), True
            start = match.end()
        yield remedy[start:], False

    def _whole(self, code: str) -> str:
        if not (command := _ON_A_GAME.fullmatch(code)):
            return code
        verb, flags = command[1], command[2].split()
        if verb in _MAKE_A_COPY and "--out" not in flags:
            beside = self.path.parent if self.path.name not in ("", "..") else self.path / ".."
            flags += ["--out", shell_word((beside / f"{folder_name(self.path)}-new").as_posix())]
        return self.line(verb, *flags)
