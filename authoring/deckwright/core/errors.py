"""The failures that are a user's to mend. Any other exception is our fault."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from deckwright.core.findings import Finding, error
from deckwright.core.located import Location


class DeckwrightError(Exception):
    """The base of every error that Deckwright raises on purpose."""


class ContentError(DeckwrightError):
    """A game's files have errors; `findings` lists them."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(f"{f.at} {f.severity}[{f.code}] {f.message}" for f in self.findings)


class UsageError(DeckwrightError):
    """An argument or option is wrong."""


class NothingToPlay(UsageError):
    """A valid game that its engine can't yet play."""


class OutputError(DeckwrightError):
    """Output couldn't be written. What was there before is untouched."""


class IllegalMove(DeckwrightError):
    """The rules don't allow this move now."""


class Mistake(Exception):
    """A content error from code that doesn't know the place; the caller that does adds it.

    `about` is the text at fault, which may tell the caller whose line that is.
    """

    def __init__(self, code: str, message: str, remedy: str, about: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.remedy, self.about = code, message, remedy, about

    def at(self, place: Location) -> Finding:
        return error(self.code, place, self.message, self.remedy)


def refusal(code: str, at: Location, message: str, remedy: str) -> ContentError:
    """An error that ends the reading of a file."""
    return ContentError([error(code, at, message, remedy)])


@contextmanager
def collecting(findings: list[Finding], at: Location) -> Iterator[None]:
    """What stops the block becomes findings, and the run goes on."""
    try:
        yield
    except ContentError as failure:
        findings += failure.findings
    except Mistake as mistake:
        findings.append(mistake.at(at))
