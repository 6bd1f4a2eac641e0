"""One value of a YAML file replaced, with the rest of its text as it was typed."""

from typing import Any

import yaml

from deckwright.core.located import Location
from deckwright.reading.writing import one_line
from deckwright.reading.yaml_reader import parsed


def with_value(text: str, key_at: Location, value: Any) -> str:
    """`key_at` is the place of the value's key. If no key is there, the text is unchanged."""
    lines, events = text.split("\n"), parsed(text)

    def offset(mark: Any) -> int:
        return sum(len(line) + 1 for line in lines[: mark.line]) + int(mark.column)

    def is_the_key(event: Any) -> bool:
        place = (event.start_mark.line + 1, event.start_mark.column + 1)
        return isinstance(event, yaml.ScalarEvent) and place == (key_at.line, key_at.column)

    key = next(filter(is_the_key, events), None)
    if key is None:
        return text
    flows, end = list[bool](), key.end_mark
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            flows.append(bool(event.flow_style))
        # An indented block ends only where the next thing starts, after any comments.
        elif not isinstance(event, yaml.CollectionEndEvent) or flows.pop():
            end = event.end_mark
        if not flows:
            break
    ends_line = "\n" if end.column == 0 else ""
    return f"{text[: offset(key.end_mark)]}: {one_line(value)}{ends_line}{text[offset(end) :]}"
