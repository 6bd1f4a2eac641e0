"""The exceptions for problems that a user can fix. Any other exception is a bug of ours."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from deckwright.core.findings import Finding, doubt, error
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
    """The game is valid, but its engine can't yet play it."""


class OutputError(DeckwrightError):
    """Output couldn't be written. What was there before is untouched."""


class IllegalMove(DeckwrightError):
    """The rules don't allow this move now."""


class Mistake(Exception):
    """An error in a game's files, raised by code that doesn't know where the value was typed.

    `parse_length("3 miles")` raises one, and a caller that knows the place turns it into a finding.
    `about` is the text at fault, which may help that caller to find the line.
    """

    def __init__(self, code: str, message: str, remedy: str, about: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.remedy, self.about = code, message, remedy, about

    def to_finding(self, place: Location) -> Finding:
        """Return this mistake as an error finding at `place`."""
        return error(self.code, place, self.message, self.remedy)


class Doubt(Mistake):
    """A mistake that the designer may accept. It is collected and not raised, since drawing goes on."""

    def to_finding(self, place: Location) -> Finding:
        """Return it as a `findings.doubt` at `place`."""
        return doubt(self.code, place, self.message, self.remedy)


def content_error(code: str, at: Location, message: str, remedy: str) -> ContentError:
    """Return an exception that holds one error finding, to raise where reading can't go on."""
    return ContentError([error(code, at, message, remedy)])


@contextmanager
def collect_errors(findings: list[Finding], at: Location) -> Iterator[None]:
    """Catch a ContentError or a Mistake in the block, and add it to `findings`. A Mistake is placed `at`."""
    try:
        yield
    except ContentError as failure:
        findings += failure.findings
    except Mistake as mistake:
        findings.append(mistake.to_finding(at))
