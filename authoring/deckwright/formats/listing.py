"""A deck's entries, found wherever a YAML or JSON file keeps them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import closest, deck_line, field_name, listed, quoted, suggestion, yaml_text

WHOLE_FILE = "."  # as a path
EVERY = "*"  # as a step of one
KEY = "key"  # the field that holds an entry's key, where entries are kept in a mapping
_DOTTED = 4  # the most steps that one key may span
_MOST_PATHS = 200  # to choose a suggestion from


@dataclass(frozen=True)
class Listing:
    """Entries as their file has them. Decks share one, so it is never changed."""

    entries: Seq
    headings: tuple[str, ...]  # every key that some entry has
    cells: frozenset[str] = frozenset()  # the headings of a table's plain cells
    table: bool = False
    keyed: bool = False  # whether KEY was added to them
    total: Location | None = None  # a last row that adds up the others


class _Miss(Exception):
    """A step that leads nowhere. Many packs may lack one, and wording that is slow."""


def listing_at(data: Any, path: str) -> Listing:
    """Raises Mistake if the path leads to no entries."""
    try:
        node = data if path == WHOLE_FILE else _gathered(data, path.split("."))
    except _Miss as miss:
        raise _no_such_step(*miss.args) from None
    if isinstance(node, Seq) and node:
        return _listing(_as_entries(node) if all(isinstance(item, str) for item in node) else node)
    if _is_keyed(node):
        return _keyed(node)
    within = [f"{path}.{each}".lstrip(".") for each, _ in islice(_paths(node), _MOST_PATHS)]
    remedy = f"Use {listed(map(quoted, within), 'or', 6)}." if within else "Name a list that has some."
    raise Mistake("bad-value", f"there is no list of entries at {quoted(path)}", remedy)


def listing_in(data: Any, deck: str, is_json: bool) -> Listing | None:
    """With no path, the entries are read only if nothing else in the file could be them.

    None for a file with nothing like entries in it, which the deck's schema will explain.
    """
    if isinstance(data, Seq):
        if is_json and data and all(isinstance(item, str) for item in data):
            remedy = f"To make each the text of an entry, write {deck_line(deck, 'list', WHOLE_FILE)}."
            raise refusal(
                "wrong-type", data.at, "this list holds values, and not entries with fields", remedy
            )
        return _listing(data)
    if _surely_keyed(data):
        return _keyed(data)
    paths = dict(islice(_paths(data), _MOST_PATHS))
    # With a text of its own, it may be one card that has a list in it.
    if len(paths) == 1 and "text" not in data and not _is_keyed(data, all):
        [node] = paths.values()
        if isinstance(node, Map):
            return _keyed(node)
        if isinstance(node[0], Map):
            return _listing(node)
    if is_json or _is_keyed(data) or any(_holds_entries(value) for value in _below(data)):
        raise _which_list(data, deck, [*paths, WHOLE_FILE] if _is_keyed(data) else [*paths])
    return None


def packed_in(entries: Seq) -> Iterator[str]:
    """If the entries look like packs, the keys under which they have their cards."""
    if entries and all(isinstance(entry, Map) and "text" not in entry for entry in entries):
        for key in (key for key, value in entries[0].items() if isinstance(value, Seq)):
            inner = (item for entry in entries if isinstance(entry.get(key), Seq) for item in entry[key])
            if key == "cards" or any(isinstance(item, Map) and "text" in item for item in inner):
                yield key


def _which_list(data: Any, deck: str, paths: list[str]) -> ContentError:
    if not paths:
        remedy = 'Write them as [{"name": "Fox"}, {"name": "Owl"}].'
        raise Mistake("wrong-type", "this file holds no list of entries", remedy)
    ends = {path.rpartition(".")[2]: path for path in reversed(paths)}
    best = ends.get(closest(deck, ends) or "", paths[0])
    remedy = f"Say where they are: {deck_line(deck, 'list', yaml_text(best))}."
    if others := [quoted(path) for path in paths if path != best]:
        remedy += f" It may also be {listed(others, 'or', 6)}."
    if WHOLE_FILE in paths:
        remedy += f' "{WHOLE_FILE}" makes an entry of each key at the top.'
    return refusal("wrong-type", data.at, f"the entries of {quoted(deck)} can't be told for sure", remedy)


def _gathered(node: Any, steps: list[str]) -> Any:
    """What is at the path. With EVERY in it, the lists of all the packs that have one, end to end."""
    if EVERY not in steps:
        return _followed(node, steps)
    star = steps.index(EVERY)
    packs, misses = _followed(node, steps[:star]), list[_Miss]()
    if not isinstance(packs, Map | Seq):
        return packs
    joined = Seq(packs.at)
    for pack in packs.values() if isinstance(packs, Map) else packs:
        try:
            found = _gathered(pack, steps[star + 1 :])
        except _Miss as miss:
            misses = misses or [miss]
            continue
        if _is_keyed(found):
            found = _keyed(found).entries
        if isinstance(found, Seq):
            joined += found
            joined.places += found.places
        elif isinstance(found, Map):
            joined.put(found, found.at)
    if misses and not joined:
        raise misses[0]
    return joined


def _followed(node: Any, steps: list[str]) -> Any:
    done = 0
    while done < len(steps):
        keys: dict[str, Any] = {}
        if isinstance(node, Map):
            keys = {field_name(key): key for key in node} | {key: key for key in node}
        elif isinstance(node, Seq):
            keys = {str(index): index for index in range(len(node))}
        # The longest first, since a key may have dots of its own.
        tries = ((".".join(steps[done:end]), end) for end in range(min(len(steps), done + _DOTTED), done, -1))
        found = next(((k, end) for step, end in tries for k in (step, field_name(step)) if k in keys), None)
        if found is None:
            raise _Miss(node, ".".join(steps[:done]), steps[done])
        node, done = node[keys[found[0]]], found[1]
    return node


def _no_such_step(node: Any, within: str, step: str) -> Mistake:
    remedy = "Shorten the path."
    if isinstance(node, Map) and node:
        remedy = f"{suggestion(step, node)}The keys there are {listed(map(quoted, node), most=10)}."
    elif isinstance(node, Seq) and node:
        remedy = (
            f"There is a list there: end the path, or go on with a number up to {len(node) - 1}, or {EVERY}."
        )
    return Mistake(
        "bad-value", f"there is no {quoted(step)}{f' in {quoted(within)}' if within else ''}", remedy
    )


def _paths(node: Any) -> Iterator[tuple[str, Any]]:
    """What may be entries, below a mapping, with the path to each."""
    for key, value in node.items() if isinstance(node, Map) else ():
        if (isinstance(value, Seq) and value) or _surely_keyed(value):
            yield key, value
        else:
            yield from ((f"{key}.{path}", below) for path, below in _paths(value))
            yield from [(key, value)] if _is_keyed(value) else ()


def _below(node: Any) -> Iterator[Any]:
    return iter(node.values() if isinstance(node, Map) else ())


def _holds_entries(node: Any) -> bool:
    if isinstance(node, Seq):
        return any(isinstance(item, Map) for item in node)
    return _is_keyed(node) or any(map(_holds_entries, _below(node)))


def _is_keyed(node: Any, those: Callable[[Iterator[bool]], bool] = any) -> bool:
    """Whether it is a mapping of mappings, and `those` have fields that could be printed."""
    entries = list(_below(node))
    return (
        bool(entries)
        and all(isinstance(entry, Map) for entry in entries)
        and those(any(map(_is_plain, entry.values())) for entry in entries)
    )


def _is_plain(value: Any) -> bool:
    return not isinstance(value, Map) and not (isinstance(value, Seq) and _holds_entries(value))


def _surely_keyed(node: Any) -> bool:
    """Its values are alike, and aren't packs that hold the entries."""
    if not _is_keyed(node, all) or all(any(map(_holds_entries, entry.values())) for entry in node.values()):
        return False
    [(_, most)] = Counter(key for entry in node.values() for key in entry).most_common(1)
    return bool(2 * most > len(node))


def _listing(entries: Seq, keyed: bool = False) -> Listing:
    headings = dict.fromkeys(key for entry in entries if isinstance(entry, Map) for key in entry)
    return Listing(entries, tuple(headings), keyed=keyed)


def _as_entries(texts: Seq) -> Seq:
    entries = Seq(texts.at)
    for text, at in zip(texts, texts.places, strict=True):
        entries.put(entry := Map(at), at)
        entry.put("text", text, at)
    return entries


def _keyed(mapping: Map) -> Listing:
    entries, free = Seq(mapping.at), not any(KEY in entry for entry in mapping.values())
    for key, fields in mapping.items():
        at = mapping.where_key(key)
        entries.put(entry := Map(at), at)
        if free:
            entry.put(KEY, key, at)
        for name, value in fields.items():
            entry.put(name, value, fields.where(name), fields.where_key(name))
    return _listing(entries, free)
