"""Find a deck's entries wherever a YAML or JSON file keeps them.

They may be a list, or "keyed": a mapping of mappings or of texts. A "pack" is an entry that holds cards of
its own.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from deckwright.core import wording
from deckwright.core.errors import ContentError, Mistake, content_error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import listed, normalise_field, quoted

_WHOLE_FILE = "."  # a path that means the top of the file
_WILDCARD = "*"  # a step that means every pack of cards at that level
KEY_FIELD = "key"  # the field that holds an entry's key, where entries are kept in a mapping
_MAX_STEPS_IN_KEY = 4  # a key may have dots of its own
# A mapping of texts that has one of these keys may be a single entry, whose "- " was forgotten.
_USUAL_FIELDS = {"name", "text", "title", "id", "image", "count", "cost", "type", "kind", "faces", "grid"}
_USUAL_FIELDS |= {"front", "back", "question", "answer", "prompt", "description", "effect"}
_MAX_PATHS = 200  # to choose a suggestion from


@dataclass(frozen=True)
class Listing:
    """A deck's entries as their file has them. Decks share one, so it is never changed."""

    entries: Seq
    headings: tuple[str, ...]  # every key that some entry has
    plain_headings: frozenset[str] = frozenset()  # the headings of a table's plain cells
    is_table: bool = False
    has_added_key: bool = False  # whether KEY_FIELD was added to each entry
    total_row: Location | None = None  # a last row that adds up the others


class _MissingStep(Exception):
    """A step leads nowhere. It has no message yet, since many packs may lack one and wording is slow."""


def find_listing(data: Any, path: str) -> Listing:
    """Return the entries at a path such as "sets.*.cards". Raises Mistake if there are none."""
    try:
        node = data if path == _WHOLE_FILE else _gather(data, path.split("."))
    except _MissingStep as miss:
        raise _missing_step_error(*miss.args) from None
    if isinstance(node, Seq) and node:
        return _from_list(_wrap_texts(node) if all(isinstance(item, str) for item in node) else node)
    if _is_keyed(node) or _holds_texts(node, ("name", "text")):
        return _from_mapping(node)
    within = [f"{path}.{each}".lstrip(".") for each, _ in islice(_find_candidates(node), _MAX_PATHS)]
    remedy = f"Use {listed(map(quoted, within), 'or', 6)}." if within else "Name a list that has some."
    raise Mistake("bad-value", f"there is no list of entries at {quoted(path)}", remedy)


def guess_listing(data: Any, deck: str, is_json: bool) -> Listing | None:
    """Return the entries of a file for which no path is given. Refused if several things could be them.

    The result is None if nothing in the file is like entries, which the deck's schema will explain.
    """
    if isinstance(data, Seq):
        if is_json and data and all(isinstance(item, str) for item in data):
            setting = wording.describe_deck_setting(deck, "list", _WHOLE_FILE)
            remedy = f"To make each the text of an entry, write {setting}."
            message = "this list holds values, and not entries with fields"
            raise content_error("wrong-type", data.at, message, remedy)
        return _from_list(data)
    texts = data[deck] if isinstance(data, Map) and list(data) == [deck] else data
    # With numbers, as in `Gold: 9`, the keys would be the cards.
    if _holds_texts(texts, _USUAL_FIELDS) and len(texts) > 1 and all(map(_is_words, texts.values())):
        return _from_mapping(texts)
    if _is_surely_keyed(data):
        return _from_mapping(data)
    paths = dict(islice(_find_candidates(data), _MAX_PATHS))
    # With a text of its own, it may be one card that has a list in it.
    if len(paths) == 1 and "text" not in data and not _is_keyed(data, all):
        [node] = paths.values()
        if isinstance(node, Map):
            return _from_mapping(node)
        if isinstance(node[0], Map):
            return _from_list(node)
    if is_json or _holds_entries(data):
        raise _ambiguity_error(data, deck, [*paths, _WHOLE_FILE] if _is_keyed(data) else [*paths])
    return None


def find_pack_keys(entries: Seq) -> Iterator[str]:
    """Yield the keys under which the entries hold their cards, if they look like packs."""
    if entries and all(isinstance(entry, Map) and not entry.keys() & {"text", "image"} for entry in entries):
        for key in (key for key, value in entries[0].items() if isinstance(value, Seq)):
            inner = (item for entry in entries if isinstance(entry.get(key), Seq) for item in entry[key])
            if key == "cards" or any(isinstance(item, Map) and "text" in item for item in inner):
                yield key


def _ambiguity_error(data: Any, deck: str, paths: list[str]) -> ContentError:
    if not paths:
        remedy = 'Write them as [{"name": "Fox"}, {"name": "Owl"}].'
        raise Mistake("wrong-type", "this file holds no list of entries", remedy)
    ends = {path.rpartition(".")[2]: path for path in reversed(paths)}
    best = ends.get(wording.find_closest(deck, ends) or "", paths[0])
    remedy = f"Say where they are: {wording.describe_deck_setting(deck, 'list', wording.yaml_quote(best))}."
    if others := [quoted(path) for path in paths if path != best]:
        remedy += f" It may also be {listed(others, 'or', 6)}."
    if _WHOLE_FILE in paths:
        remedy += f' "{_WHOLE_FILE}" makes an entry of each key at the top.'
    message = f"the entries of {quoted(deck)} can't be told for sure"
    return content_error("wrong-type", data.at, message, remedy)


def _gather(node: Any, steps: list[str]) -> Any:
    """Return what is at the path. With a wildcard, that is the lists of all the packs, end to end."""
    if _WILDCARD not in steps:
        return _follow(node, steps)
    star = steps.index(_WILDCARD)
    packs = _follow(node, steps[:star])
    if not isinstance(packs, Map | Seq):
        return packs
    joined = Seq(packs.at)
    first_miss = None
    for pack in packs.values() if isinstance(packs, Map) else packs:
        try:
            found = _gather(pack, steps[star + 1 :])
        except _MissingStep as miss:
            first_miss = first_miss or miss
            continue
        if _is_keyed(found):
            found = _from_mapping(found).entries
        if isinstance(found, Seq):
            joined += found
            joined.places += found.places
        elif isinstance(found, Map):
            joined.put(found, found.at)
    if first_miss and not joined:
        raise first_miss
    return joined


def _follow(node: Any, steps: list[str]) -> Any:
    done = 0
    while done < len(steps):
        keys: dict[str, Any] = {}
        if isinstance(node, Map):
            keys = {normalise_field(key): key for key in node} | {key: key for key in node}
        elif isinstance(node, Seq):
            keys = {str(index): index for index in range(len(node))}
        ends = range(min(len(steps), done + _MAX_STEPS_IN_KEY), done, -1)  # the longest key first
        tries = ((".".join(steps[done:end]), end) for end in ends)
        matches = ((key, end) for step, end in tries for key in (step, normalise_field(step)) if key in keys)
        if not (found := next(matches, None)):
            raise _MissingStep(node, ".".join(steps[:done]), steps[done])
        node, done = node[keys[found[0]]], found[1]
    return node


def _missing_step_error(node: Any, within: str, step: str) -> Mistake:
    remedy = "Shorten the path."
    if isinstance(node, Map) and node:
        remedy = f"{wording.did_you_mean(step, node)}The keys there are {listed(map(quoted, node), most=10)}."
    elif isinstance(node, Seq) and node:
        last = len(node) - 1
        remedy = f"There is a list there: end the path, or go on with a number up to {last}, or {_WILDCARD}."
    where = f" in {quoted(within)}" if within else ""
    return Mistake("bad-value", f"there is no {quoted(step)}{where}", remedy)


def _find_candidates(node: Any) -> Iterator[tuple[str, Any]]:
    """Yield each list or mapping below a mapping that may be the entries, after its path."""
    for key, value in node.items() if isinstance(node, Map) else ():
        if (isinstance(value, Seq) and value) or _is_surely_keyed(value):
            yield key, value
        else:
            yield from ((f"{key}.{path}", below) for path, below in _find_candidates(value))
            if _is_keyed(value):
                yield key, value


def _list_values(node: Any) -> list[Any]:
    return list(node.values()) if isinstance(node, Map) else []


def _holds_entries(node: Any) -> bool:
    if isinstance(node, Seq):
        return any(isinstance(item, Map) for item in node)
    return _is_keyed(node) or any(map(_holds_entries, _list_values(node)))


def _is_keyed(node: Any, quantifier: Callable[[Iterator[bool]], bool] = any) -> bool:
    """Say whether this is a mapping of mappings, of which `any` (or `all`) have a field to print."""
    if not (entries := _list_values(node)) or not all(isinstance(entry, Map) for entry in entries):
        return False
    return quantifier(any(map(_is_printable, entry.values())) for entry in entries)


def _holds_texts(node: Any, fields: Container[str]) -> bool:
    """Say whether this is a mapping with texts for entries, rather than one entry with some of `fields`."""
    values = _list_values(node)
    if not any(isinstance(value, str) for value in values) or any(map(_holds_entries, values)):
        return False
    return not any(normalise_field(key) in fields or isinstance(node[key], Seq) for key in node)


def _is_words(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def _is_printable(value: Any) -> bool:
    return not isinstance(value, Map) and not (isinstance(value, Seq) and _holds_entries(value))


def _is_surely_keyed(node: Any) -> bool:
    """Say whether this is a mapping of entries that are alike, and that aren't packs."""
    if not _is_keyed(node, all) or all(any(map(_holds_entries, entry.values())) for entry in node.values()):
        return False
    [(_, most)] = Counter(key for entry in node.values() for key in entry).most_common(1)
    return bool(2 * most > len(node))


def _from_list(entries: Seq, keyed: bool = False) -> Listing:
    headings = dict.fromkeys(key for entry in entries if isinstance(entry, Map) for key in entry)
    return Listing(entries, tuple(headings), has_added_key=keyed)


def _wrap_texts(texts: Seq) -> Seq:
    entries = Seq(texts.at)
    for text, at in zip(texts, texts.places, strict=True):
        entries.put(entry := Map(at), at)
        entry.put("text", text, at)
    return entries


def _from_mapping(mapping: Map) -> Listing:
    entries = Seq(mapping.at)
    add_key = not any(isinstance(entry, Map) and KEY_FIELD in entry for entry in mapping.values())
    for key, fields in mapping.items():
        at = mapping.where_key(key)
        entries.put(entry := Map(at), at)
        if add_key:
            entry.put(KEY_FIELD, key, at)
        if isinstance(fields, Map):
            for name, value in fields.items():
                entry.put(name, value, fields.where(name), fields.where_key(name))
        else:
            entry.put("text", fields, mapping.where(key))
    return _from_list(entries, add_key)
