"""A loaded game, and the result of checking one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckwright.core.errors import UsageError
from deckwright.core.findings import Finding, has_errors
from deckwright.reading.folder import Folder
from deckwright.rules.interface import Content, Play, Rules

if TYPE_CHECKING:
    from deckwright.layout.library import Library
    from deckwright.layout.look import Look
    from deckwright.printing.settings import PrintSettings


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game's files, read and validated. `path`, `title` and `rules` are public; the rest may change."""

    path: Path
    title: str
    rules: str
    folder: Folder
    content: Content
    files: Mapping[str, str]  # each deck's file
    plugin: Rules[Any]
    model: Any
    look: "Look"
    library: "Library"
    printing: "PrintSettings"
    findings: tuple[Finding, ...]  # from reading

    def __repr__(self) -> str:
        return f"<Game {self.title!r} at {self.path}>"

    @property
    def name(self) -> str:
        """Its folder's name, which is also its output folder's."""
        return (
            self.path.absolute().name
            if self.path.name not in ("", "..")
            else self.path.resolve().name or "game"
        )

    @property
    def play(self) -> Play[Any]:
        if self.plugin.play is None:
            raise UsageError(
                f"{self.path} is a plain deck (rules: none), so there is nothing to play or tune."
            )
        return self.plugin.play


@dataclass(frozen=True)
class Result:
    """What `validate` or `check` found in one game."""

    path: Path
    findings: tuple[Finding, ...]
    analysis: dict[str, Any] | None = None  # as in the JSON output; None unless a valid game was checked
    summary: str = field(default="", compare=False)

    @property
    def ok(self) -> bool:
        """No errors; there may be warnings."""
        return not has_errors(self.findings)

    def to_json(self) -> dict[str, Any]:
        data = {"path": self.path.as_posix(), "findings": [finding.to_json() for finding in self.findings]}
        return data if self.analysis is None else data | {"analysis": self.analysis}
