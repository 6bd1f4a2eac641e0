"""What is wrong, where, and what to do about it."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from deckwright.core import limits
from deckwright.core.located import Location

# --- A fix as the values that it would write, so that the preview can apply it.


class Change(NamedTuple):
    at: Location  # where an entry begins, or another mapping
    route: tuple[str | int, ...]  # a field of it, and then a place within that
    value: Any


class Edit(NamedTuple):
    words: str
    changes: tuple[Change, ...]  # all in one file


# --- What is wrong, where, and what to do about it.


@dataclass(frozen=True)
class Finding:
    """One problem in a game's files. Codes are stable; messages may be reworded."""

    severity: Literal["error", "warning"]
    code: str
    at: Location
    message: str
    remedy: str
    subject: Location | None = None  # where the card, tile or theme that it is about begins
    fixes: tuple[dict[str, Any], ...] = field(default=(), hash=False)  # verified edits
    source: str = ""  # the line as typed
    edits: tuple[Edit, ...] = field(default=(), compare=False, repr=False)  # fixes, to apply

    @property
    def file(self) -> str:
        return self.at.file

    @property
    def line(self) -> int:
        return self.at.line

    @property
    def column(self) -> int:
        return self.at.column

    def to_json(self) -> dict[str, Any]:
        keys = ("severity", "code", "message", "file", "line", "column", "remedy", "source")
        data = {key: getattr(self, key) for key in keys}
        return data | ({"fixes": list(self.fixes)} if self.fixes else {})


def error(code: str, at: Location, message: str, remedy: str, subject: Location | None = None) -> Finding:
    return Finding("error", code, at, _with_cell(message, at), remedy, subject)


def warning(code: str, at: Location, message: str, remedy: str, subject: Location | None = None) -> Finding:
    return Finding("warning", code, at, _with_cell(message, at), remedy, subject)


def too_many(at: Location) -> Finding:
    message = f"stopped after {limits.FINDINGS_PER_FILE} problems in this file"
    return error("limit", at, message, "Mend those above, then run again.")


def _with_cell(message: str, at: Location) -> str:
    return f"{message} ({at.cell})" if at.cell else message


def has_errors(findings: list[Finding] | tuple[Finding, ...]) -> bool:
    return any(finding.severity == "error" for finding in findings)
