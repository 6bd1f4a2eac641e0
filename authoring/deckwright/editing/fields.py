"""What the schemas expect under each of a file's headings, and what a new entry starts with."""

import re
from collections import Counter
from collections.abc import Container
from typing import Any

from deckwright.core.located import Bare, Map
from deckwright.core.wording import field_name
from deckwright.editing.entries import EntryFile
from deckwright.editing.values import Unquoted, as_typed
from deckwright.formats.coercion import Expectation
from deckwright.formats.decoding import unescaped
from deckwright.formats.folder import JSON
from deckwright.formats.listing import KEY
from deckwright.formats.own_schemas.conforming import card_expectation

_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})", re.DOTALL)
_NEW = "New"


class Fields:
    def __init__(self, file: EntryFile) -> None:
        self.file, source = file, file.source
        ours = Expectation([source.schema], source.schema).item()
        # The designer's own says more of a field than ours can.
        self._records = [card_expectation(source.own[0]), ours] if source.own else [ours]
        self.open = not any(record.closed for record in self._records)

    @property
    def unused(self) -> list[str]:
        """The schemas' fields that no heading plays, though one could."""
        mapped = self.file.source.keys.section("columns")
        taken = set(map(field_name, [*self.file.roles.names, *self.file.listing.headings, *mapped]))
        known = dict.fromkeys(key for record in self._records for key in record.keys)
        return [key for key in known if field_name(key) not in taken]

    def expected(self, heading: str) -> Expectation:
        names = self.file.roles.fields.get(heading, (heading,))[::-1]
        found = [record.field(name) for record in self._records for name in names if name in record.keys]
        usual = found[0] if found else self._records[0].field(heading)
        return next((each for each in found if each.types), None) or self._as_in_json(heading, usual)

    def _as_in_json(self, heading: str, otherwise: Expectation) -> Expectation:
        """JSON says what type each value has, so where no schema does, most of the entries decide."""
        if otherwise.types or otherwise.choices or not self.file.source.file.lower().endswith(JSON):
            return otherwise
        values = (entry.get(heading) for entry in self.file.entries if isinstance(entry, Map))
        types = Counter(_json_type(value) for value in values if value)
        most = max(types, key=types.__getitem__, default="")
        schema = {"type": [most, "string"] if most == "number" else most}  # a cost may be X
        return Expectation([*otherwise.schemas, schema], otherwise.root) if most else otherwise

    def is_required(self, heading: str) -> bool:
        names = self.file.roles.fields.get(heading, (heading,))
        schemas = (schema for record in self._records for schema in record.schemas)
        return any(name in schema.get("required", ()) for schema in schemas for name in names)

    def typed(self, heading: str, value: Any) -> Any:
        """A form's texts, to be written with quotes only where a schema wants text."""
        return None if value is None else _typed(as_typed(value), self.expected(heading))

    def for_a_copy(self, number: int) -> dict[str, Any]:
        """What must differ from the original."""
        return self._own_names(self.file.values(number))

    def for_a_new_entry(self, like: int) -> dict[str, Any]:
        """The schema's example; or else that entry without its sentences. Either is in the same deck."""
        old, heading_of = self.file.values(like), self.file.heading_of
        if example := self._example():
            new = {heading_of(key): self.typed(heading_of(key), value) for key, value in example.items()}
        else:
            title = next((key for key in map(heading_of, ("name", "text")) if key in old), "")
            new = {key: "" if self._is_prose(key, value) else value for key, value in old.items()}
            new = {
                key: value for key, value in new.items() if key not in map(heading_of, ("count", "accept"))
            }
            new |= {title: _NEW} if title and not self.expected(title).choices else {}
        new |= {KEY: _NEW.lower()} if KEY in old and old[KEY] and self.file.has_key(like) else {}
        return new | self._own_names(new) | self.filtered(like)

    def filtered(self, number: int) -> dict[str, Any]:
        """The values by which `where` takes that entry into the deck."""
        asked, fields = set(map(field_name, self.file.source.keys.section("where"))), self.file.roles.fields
        values = self.file.values(number)
        return {key: value for key, value in values.items() if asked & set(map(field_name, fields[key]))}

    def _example(self) -> dict[str, Any]:
        lists = (schema.get("examples") for record in self._records for schema in record.schemas)
        examples = (each for given in lists if isinstance(given, list) for each in given)
        return next((each for each in examples if isinstance(each, dict)), {})

    def _is_prose(self, heading: str, value: Any) -> bool:
        is_sentence = isinstance(value, str) and len(value.split()) > 2
        return is_sentence and not self.is_required(heading) and not self.expected(heading).choices

    def _own_names(self, values: dict[str, Any]) -> dict[str, Any]:
        """An id, a name and a key that no other entry has."""
        names = {}
        keyed = self.file.has_key(0)
        for heading, gap in (
            (self.file.heading_of("id"), "-"),
            (self.file.heading_of("name"), " "),
            (KEY * keyed, "-"),
        ):
            if isinstance(value := values.get(heading), str) and value and not self.expected(heading).choices:
                entries = (entry for entry in self.file.entries if isinstance(entry, Map))
                taken = {str(entry.get(heading)).casefold() for entry in entries}
                names[heading] = type(value)(_free(value.strip(), gap, taken))
        return names


def _free(name: str, gap: str, taken: Container[str]) -> str:
    """c07 becomes c08, or the next that is free, and Fox becomes Fox 2."""
    numbered = _NUMBERED.fullmatch(name)
    stem, digits = numbered.groups() if numbered else (name + gap, "1")
    number = int(digits)
    while name.casefold() in taken:
        number += 1
        name = f"{stem}{number:0{len(digits)}}"
    return name


def _typed(value: Any, expected: Expectation) -> Any:
    if isinstance(value, dict):
        return {unescaped(key): _typed(item, expected.field(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item, expected.item(number)) for number, item in enumerate(value)]
    text = re.sub("\r\n?", "\n", unescaped(value or "")).replace("\ufeff", "")
    types = expected.types - {"null", "array"}
    return text if types == {"string"} else Unquoted(text) if types else Bare(text)


def _json_type(value: Any) -> str:
    if isinstance(value, Bare):
        return "boolean" if value in ("true", "false") else "number"
    return "string" if isinstance(value, str) else ""
