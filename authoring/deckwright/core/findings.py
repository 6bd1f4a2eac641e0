"""Findings: the errors and warnings about a game. Each says what is wrong, where, and what to do."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from deckwright.core import limits
from deckwright.core.located import Location


class Change(NamedTuple):
    """One value to write into a game's file."""

    at: Location  # where the entry, or other mapping, begins
    path: tuple[str | int, ...]  # the path from there: ("faces", 2) is a die's third face
    value: Any


class Edit(NamedTuple):
    """A fix as the values that it would write, so that the preview can apply it."""

    description: str
    changes: tuple[Change, ...]  # all in one file


@dataclass(frozen=True)
class Finding:
    """One problem in a game's files. Codes are stable; messages may be reworded."""

    severity: Literal["error", "warning"]
    code: str  # one of those in codes.yaml
    at: Location
    message: str  # what is wrong
    remedy: str  # what to do about it
    subject: Location | None = None  # where the card, tile or theme that it is about begins
    fixes: tuple[dict[str, Any], ...] = field(default=(), hash=False)  # verified edits, as in the JSON
    source: str = ""  # the line as typed
    edits: tuple[Edit, ...] = field(default=(), compare=False, repr=False)  # the same, for the preview
    others: tuple[Location, ...] = field(default=(), compare=False, repr=False)  # cards with the same cause
    is_doubt: bool = field(default=False, compare=False, repr=False)  # see `doubt`

    @property
    def file(self) -> str:
        """The file that has the problem."""
        return self.at.file

    @property
    def line(self) -> int:
        """The line, counted from 1."""
        return self.at.line

    @property
    def column(self) -> int:
        """The column, counted from 1."""
        return self.at.column

    def to_json(self) -> dict[str, Any]:
        """Return the finding as `--format json` prints it."""
        keys = ("severity", "code", "message", "file", "line", "column", "remedy", "source")
        data = {key: getattr(self, key) for key in keys}
        return data | ({"fixes": list(self.fixes)} if self.fixes else {})


def error(code: str, at: Location, message: str, remedy: str, subject: Location | None = None) -> Finding:
    """Return an error: a finding that makes the game fail."""
    return Finding("error", code, at, _with_cell(message, at), remedy, subject)


def warning(code: str, at: Location, message: str, remedy: str, subject: Location | None = None) -> Finding:
    """Return a warning: a finding that lets the game pass."""
    return Finding("warning", code, at, _with_cell(message, at), remedy, subject)


def doubt(code: str, at: Location, message: str, remedy: str, subject: Location | None = None) -> Finding:
    """Return a finding for what would probably print wrongly, though the designer may mean it.

    It counts as a warning while the game is read and drawn. Unless it is accepted, it is shown as an error.
    """
    return replace(warning(code, at, message, remedy, subject), is_doubt=True)


def too_many_findings(at: Location) -> Finding:
    """Return the error that ends a file's findings once they reach the limit."""
    message = f"stopped after {limits.FINDINGS_PER_FILE} problems in this file"
    return error("limit", at, message, "Mend those above, then run again.")


def _with_cell(message: str, at: Location) -> str:
    return f"{message} ({at.cell})" if at.cell else message


def has_errors(findings: Iterable[Finding]) -> bool:
    """Say whether any of the findings is an error."""
    return any(finding.severity == "error" for finding in findings)


def has_hit_limit(findings: Iterable[Finding]) -> bool:
    """Say whether any finding is of a limit, after which reading stops."""
    return any(finding.code == "limit" for finding in findings)
