"""Faults to findings, at the line that the designer should change: the card's, a label's or the layout's."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.pieces import Piece
from deckwright.core.wording import quoted
from deckwright.layout.faults import ContentMistake, Fault
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.templates.template import is_template, template

_NOT_THE_CARDS = {"game", "colours", "labels"}


class Blame:
    """A mistake in a layout is reported once, however many cards meet it."""

    def __init__(self, look: Look, library: Library) -> None:
        self.settings = look.settings
        self._own_files = {layout.data.at.file for layout in library.own.values() if layout}
        self._found: dict[Hashable, tuple[Finding, set[Location | None]]] = {}

    @property
    def findings(self) -> list[Finding]:
        return [
            replace(f, message=f"{f.message} (and {len(met) - 1:,} more)") if len(met) > 1 else f
            for f, met in self._found.values()
        ]

    def add(self, key: Hashable, finding: Finding, piece: Piece) -> None:
        # Left for later, one card's acceptance would drop the finding that stands for the other cards too.
        accepted = piece.typed.get("accept", ()) if piece.typed else ()
        if finding.severity == "error" or finding.code not in accepted:
            self._found.setdefault(key, (finding, set()))[1].add(finding.subject)

    def report(self, fault: Fault, layout: Layout, piece: Piece) -> None:
        mistake, at = fault.mistake, fault.at
        message, key = f"{quoted(piece.id)}: {mistake.message}", (mistake.code, at)
        origin = self._origin(mistake.about, fault, piece) if isinstance(mistake, ContentMistake) else None
        if origin is piece.at:
            message += f" (layout {quoted(layout.name)})" if mistake.code == "text-overflow" else ""
            at, key = origin, (mistake.message, origin)
        elif origin:
            at, key = origin, (mistake.code, origin)
        elif at.file not in self._own_files:  # a line of a built-in layout is no help to a designer
            at = self._label_named(fault) or piece.at
        else:
            message += f"; the card is at {piece.at}"
        report = error if fault.is_error else warning
        self.add(key, report(mistake.code, at, message, mistake.remedy, piece.at), piece)

    def _origin(self, text: str, fault: Fault, piece: Piece) -> Location | None:
        """Of the card, the labels and the title, the one that supplied most of the text."""
        sources = [source for source in _texts([fault.source]) if is_template(source)]
        names = set().union(*(template(source).names for source in sources))
        if not names:
            return None
        text, labels = text.casefold(), self.settings.section("labels")
        typed = (piece.typed or piece.fields).values() if names - _NOT_THE_CARDS else ()
        values = _texts([*typed, *(piece.fields.get(name) for name in names)])
        shares = [(max((_share(text, value) for value in values), default=0), piece.at)]
        shares += [(_label_share(text, label), labels.where(name)) for name, label in labels.items()]
        shares.append((_share(text, self.settings.get("title", "")), self.settings.where("title")))
        most, origin = max(shares, key=lambda share: share[0])
        return origin if most else None

    def _label_named(self, fault: Fault) -> Location | None:
        labels = self.settings.section("labels")
        named = re.findall(r"labels\.(\w+)", str(fault.source))
        return next((labels.where(name) for name in named if name in labels), None)


def _texts(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list | tuple | dict):
            yield from _texts(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str | int | float):
            yield str(value)


def _share(text: str, value: str) -> int:
    """How many characters they have in common, when one holds the other."""
    value = value.strip().casefold()
    return len(value) if value in text else len(text) if text in value else 0


def _label_share(text: str, label: str) -> int:
    parts = re.split(r"\{\w+\}", label.casefold())
    return max(_share(text, label), sum(map(len, parts)) if all(part in text for part in parts) else 0)
