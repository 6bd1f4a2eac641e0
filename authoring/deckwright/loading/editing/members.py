"""Entries that are the members of a list or a mapping, in YAML or JSON."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from deckwright.core.errors import ContentError
from deckwright.core.located import Location, Map
from deckwright.loading.editing.entries import EntryFile, Values
from deckwright.loading.editing.files import Refused
from deckwright.reading.editing.values import Route, Unsafe, updated
from deckwright.reading.listing import KEY


class Members(EntryFile):
    @cached_property
    def _routes(self) -> dict[int, Route]:
        return {}

    def _route(self, number: int) -> Route:
        if number not in self._routes:
            self._routes[number] = self._find(number)
        return self._routes[number]

    def _find(self, number: int) -> Route:
        entry, place = self.entries[number], self.entries.where(number)

        def is_it(value: Any, at: Location, key_at: Location) -> bool:
            # An entry that is only a text, or that has a key, was made when the file was read.
            is_keyed = key_at == place != at and isinstance(value, Map)
            return is_keyed or (at == place and entry in (value, {"text": value}))

        return self.file.document.route_to(is_it)

    def _obstacle(self, number: int, heading: str) -> str:
        try:
            document, route = self.file.document, self._route(number)
        except Unsafe as why:
            return str(why)
        except ContentError as failure:
            return f"line {failure.findings[0].line} must be mended first"
        if not isinstance(self.entries[number], Map):
            return "it is not a set of fields"
        if not isinstance(document.value(route), Map):
            return document.obstacle(route) if heading in ("", "text") else "each entry here is only a text"
        return document.obstacle((*route, heading))

    def _with_values(self, changes: Mapping[int, Values]) -> str:
        document, new = self.file.document, dict[Route, Any]()
        for number, values in changes.items():
            old = document.value(route := self._route(number))
            if KEY in values and self.has_key(number):
                taken = {"", *document.value(route[:-1])} - {route[-1]}
                if not isinstance(values[KEY], str) or values[KEY] in taken:
                    raise Refused("Each entry needs a key of its own. Type one that no other has.")
                renamed = self._holding(
                    document.with_key(route, str(values[KEY])), self._but({number: {KEY: values[KEY]}})
                )
                rest = {**changes, number: {key: value for key, value in values.items() if key != KEY}}
                return self._reopened(renamed)._with_values(rest)
            if isinstance(old, Map):
                new[route] = updated(old, values)
            else:
                new[route] = values["text"] or ""
        return self._holding(document.with_values(new), self._but(changes))

    def _keyed(self, after: int, values: Values, nth: int = 0) -> tuple[str, dict[str, Any]]:
        """The key that a new entry gets in a mapping, and its other values."""
        route, own = self._route(after), dict(values)
        return str(own.pop(KEY)) if self.has_key(after) else f"{route[-1]}-{nth + 2}", own

    def _with_copy(self, after: int, values: Values) -> str:
        document, route, (key, own) = self.file.document, self._route(after), self._keyed(after, values)
        text = document.with_members(route, [(key, document.value(route))], copy=True)
        entry = {**self.entries[after], **({KEY: key} if own != values else {})}
        more = self._reopened(self._holding(text, self._plus(after, [entry])))
        free = {key: value for key, value in own.items() if not more._obstacle(after + 1, key)}
        return more._with_values({after + 1: free}) if free else text

    def _with_new(self, after: int, entries: Sequence[Values]) -> str:
        document, route = self.file.document, self._route(after)
        keyed = (self._keyed(after, values, nth) for nth, values in enumerate(entries))
        members = [
            (key, own if isinstance(document.value(route), Map) else own["text"]) for key, own in keyed
        ]
        return self._holding(document.with_members(route, members), self._plus(after, entries))

    def _without(self, numbers: set[int]) -> str:
        """Under a path with `*` they may be in several lists, and the last list's go first."""
        within = self._route(max(numbers))[:-1]
        steps = {n: route[-1] for n in numbers if (route := self._route(n))[:-1] == within}
        text = self._holding(self.file.document.without(within, steps.values()), self._less({*steps}))
        return self._reopened(text)._without(rest) if (rest := numbers - steps.keys()) else text
