"""Find what refers to a piece by its name, and mend that when the piece is renamed or its deck removed."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckwright.core.wording import normalise_field, quoted
from deckwright.editing.entries import EntryFile
from deckwright.editing.files import Draft, EditableFile
from deckwright.editing.merging import FileMerger, Merge
from deckwright.editing.values import Route, replace_at
from deckwright.layout.picture_shapes import names_picture
from deckwright.pieces.rulebook import ANY_DECK_WORDS
from deckwright.preview.entries import EntryIndex, TrackedEntry
from deckwright.preview.settings import GameSettings, ProseRecord

# A picture in a rulebook whose address may be a piece's, such as ![Its back](back:tiles:pond "40%").
_PICTURE = re.compile(r"!\[[^]\n]*\]\( *(?P<address><[^>\n:]+:[^>\n]+>|[^():\n]+:[^)\"\n]*[^\s)\"])[^)\n]*\)")
_SHORTEST_WORD = 3  # letters; a shorter name in a text is more likely to be something else


@dataclass(frozen=True)
class Mention:
    """One value that has a piece's old name, with what it would become."""

    file: EditableFile | EntryFile | ProseRecord
    route: Route  # in game.yaml; or an entry's number and heading; or a line's number
    label: str
    before: Any
    after: Any
    is_sure: bool = True  # or else it is only a word in a text, such as a plural


class Rename:
    """A piece's old and new names."""

    def __init__(self, entry: TrackedEntry, old: str, new: str, entries: EntryIndex) -> None:
        self.entry, self.old, self.new = entry, old, new
        self._entries = entries
        self._decks = {deck for deck in entries.sources if entries.shares_a_list(entry, deck)}
        # Within these it is no mention: a picture's address, the new name, and another's such as Big Fox.
        longer = {
            name for each in entries.by_key.values() for name in each.names if old in name and old != name
        }
        kept = "|".join(
            [r"\]\([^)\n]*\)", *(rf"{re.escape(name)}\b" for name in sorted(longer, key=len)[::-1])]
        )
        self._word = re.compile(
            rf"{kept}|(?<![\w:/.-])(?P<name>{re.escape(old)})(?=(?P<ending>e?s)?(?![\w/-]|\.\w))"
        )
        self._is_a_word = sum(map(str.isalpha, old)) >= _SHORTEST_WORD

    def find_mentions(self, settings: GameSettings | None) -> Iterator[Mention]:
        """Yield what refers to the old name in game.yaml, in the rulebooks and in other entries."""
        checks = [
            each
            for each in (settings.data.get("checks") if settings else None) or ()
            if isinstance(each, dict)
        ]
        references = {
            normalise_field(str(check["refers"]))
            for check in checks
            if "refers" in check
            and self._decks & {*_as_list(check.get("to") or check.get("deck") or [*self._decks])}
        }
        if settings:
            yield from self._search_settings(settings)
            for prose in settings.list_prose():
                for number, line in enumerate(prose.get()):
                    shown = _PICTURE.sub(self._readdress, line)
                    yield from self._mention_word(
                        prose, (number,), f"{prose.name}, line {number + 1}", line, shown
                    )
        for entry in self._entries.by_key.values():
            if entry.key == self.entry.key or self.old.casefold() not in str(entry.typed).casefold():
                continue
            for heading, value in entry.file.get_values(entry.number).items():
                place = entry.file, (entry.number, heading), f"{heading} of {entry.label}"
                if normalise_field(heading) in references:
                    if (after := self._rename_items(value)) != value:
                        yield Mention(*place, value, after)
                elif (
                    isinstance(value, str)
                    and heading not in entry.file.naming_headings
                    and not names_picture(value)
                ):
                    yield from self._mention_word(*place, value, value)

    def _search_settings(self, settings: GameSettings) -> Iterator[Mention]:
        file, data = settings.file, settings.data
        for number, check in enumerate(data["checks"] if isinstance(data.get("checks"), list) else ()):
            is_about_it = (
                isinstance(check, dict) and str(check.get("deck") or min(self._decks)) in self._decks
            )
            if is_about_it and (after := self._rename_in_filters(check)) != check:
                yield Mention(
                    file, ("checks", number), f"the check {quoted(check.get('name'))}", check, after
                )
        for name in (decks := data.section("decks")):
            if name in self._decks and (after := self._rename_in_filters(decks[name])) != decks[name]:
                yield Mention(file, ("decks", name), f"the deck {quoted(name)}", decks[name], after)
            elif isinstance(text := decks.section(name).get("text"), str):
                yield from self._mention_word(
                    file, ("decks", name, "text"), f"text of {quoted(name)}", text, text
                )

    def _rename_in_filters(self, value: Any, key: str = "") -> Any:
        """Rename the die in a `roll`, and the piece wherever a `where` asks for it by name."""
        if isinstance(value, list):
            return [self._rename_in_filters(item, key) for item in value]
        if not isinstance(value, dict):
            return value
        if key == "roll":
            return {self._rename_items(die): number for die, number in value.items()}
        if key == "where":
            naming = {"id", "name", *map(normalise_field, self.entry.file.naming_headings)}
            return {k: self._rename_items(v) if normalise_field(k) in naming else v for k, v in value.items()}
        return {each: self._rename_in_filters(item, each) for each, item in value.items()}

    def _rename_items(self, value: Any) -> Any:
        """Rename it where it is a whole value, or a whole item of a list or of a cell."""
        if isinstance(value, dict):
            return {key: self._rename_items(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._rename_items, value))
        item = rf"(?i)(^|[,;|\n] *){re.escape(self.old)}(?= *($|[,;|\n]))"
        return value and re.sub(item, lambda found: found[1] + self.new, value)

    def _readdress(self, picture: re.Match[str]) -> str:
        *leads, name = picture["address"].strip("<>").split(":")
        if normalise_field(name) != normalise_field(self.old) or not _may_be_in(leads, self._decks):
            return picture[0]
        address = ":".join([*leads, self.new])
        return picture[0].replace(
            picture["address"], f"<{address}>" if re.search(r"[\s()]", address) else address
        )

    def _mention_word(self, file: Any, route: Route, label: str, before: str, text: str) -> Iterator[Mention]:
        """Yield a text that has the old name as a word. `text` is that text, with any addresses mended."""
        words = [found for found in self._word.finditer(text) if found["name"] and self._is_a_word]
        after = self._word.sub(lambda found: self.new if found["name"] else found[0], text) if words else text
        is_plural = any(found["ending"] for found in words)
        if after != before:
            yield Mention(file, route, label, before, after, is_sure=text != before or not is_plural)


def _as_list(value: Any) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else [str(value)]


def _may_be_in(leads: Sequence[str], decks: Iterable[str]) -> bool:
    """Say whether an address with these words before its name can be that of a piece in one of the decks."""
    named = [normalise_field(lead) for lead in leads if normalise_field(lead) not in ANY_DECK_WORDS]
    return not named or named[-1] in map(normalise_field, decks)


def find_pictures_of(deck: str, names: Container[str], settings: GameSettings) -> Iterator[Mention]:
    """Yield the rulebooks' lines without their pictures of a deck. `names` are the pieces only it has."""

    def remove(picture: re.Match[str]) -> str:
        *leads, name = map(normalise_field, picture["address"].strip("<>").split(":"))
        is_its = normalise_field(deck) in (*leads, name) or (name in names and _may_be_in(leads, [deck]))
        return "" if is_its else picture[0]

    for prose in settings.list_prose():
        for number, line in enumerate(prose.get()):
            if (after := _PICTURE.sub(remove, line)) != line:
                tidied = (
                    re.sub(r"(?<=\S)  +", " ", after).rstrip() if line[0] == " " else " ".join(after.split())
                )
                yield Mention(prose, (number,), f"{prose.name}, line {number + 1}", line, tidied)


def plan_mending(mentions: Iterable[Mention]) -> list[Draft]:
    """Return a draft for each file, with these mentions mended."""
    by_file: dict[Any, dict[Route, Any]] = {}
    for mention in mentions:
        by_file.setdefault(mention.file, {})[mention.route] = mention.after
    drafts: dict[Path, Draft] = {}
    for file, changes in by_file.items():
        draft = _mend_file(file, changes)
        if isinstance(file, EntryFile) and (first := drafts.get(draft.path)):  # two decks' lists in one file
            merger = FileMerger(file.file.folder, draft.name, [file.source])
            draft = replace(draft, after=merger.write(Merge(), draft.before, draft.after, first.after))
        drafts[draft.path] = draft
    return list(drafts.values())


def _mend_file(file: EditableFile | EntryFile | ProseRecord, changes: dict[Any, Any]) -> Draft:
    if isinstance(file, EditableFile):
        return file.edit("line 1", lambda: file.document.with_values(changes))
    if isinstance(file, ProseRecord):
        lines = file.get()
        for route, line in changes.items():
            lines = replace_at(lines, route, line)
        return file.with_value("text", lines)
    by_entry: dict[int, dict[str, Any]] = {}
    for (number, heading), value in changes.items():
        by_entry.setdefault(number, {})[heading] = value
    return file.with_values(by_entry)
