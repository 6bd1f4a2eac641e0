"""Tell which item of a list is which after the list has changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from deckwright.editing.values import find_differences, freeze
from deckwright.formats.listing import KEY_FIELD
from deckwright.layout.field_roles import find_name_fields

Matches = list[int | None]  # for each new item, the index of the old one that it is
Namer = Callable[[Any], str]
_Stretch = tuple[list[int], list[int]]  # old items, and the new ones that stand in their place

_MOST_PAIRS = 10_000  # of changed items, that are compared word by word


class Revised(dict[str, Any]):
    """A mapping that knows which one it was made from, however little of that is left."""

    def __init__(self, values: dict[str, Any], original: dict[str, Any]) -> None:
        super().__init__(values)
        self.original = original


def name_item(item: Any) -> str:
    """Return a mapping's id or name, or nothing."""
    if not isinstance(item, dict):
        return ""
    keys = [*(key for key in item if key.lower() in ("id", KEY_FIELD)), *find_name_fields(tuple(item))]
    return next((item[key] for key in keys if item[key] and isinstance(item[key], str)), "")


def recognise_items(old: Sequence[Any], new: Sequence[Any], name_of: Namer = name_item) -> Matches:
    """Match the items of a list that anything may have changed. Where they stand counts for nothing.

    An item is known by all that it holds, or else by its name. One with a new name is known if the rest of it
    is the same and is like no other's. One with no name of its own is known by most of its words.
    """
    pairs = _Pairs(old, new)
    pairs.join_by_content(name_of)
    return pairs.matches


def follow_items(old: Sequence[Any], new: Sequence[Any], loosely: bool = False) -> Matches:
    """Match the items of a list that we changed ourselves, so that where they stand does count.

    What `recognise_items` would leave is paired by its place, if the two have anything in
    common; or `loosely`, in any case.
    """
    pairs = _Pairs(old, new)
    stretches = pairs.align((list(pairs.old_left), list(pairs.new_left)), freeze)
    pairs.join_by_content(name_item)
    for stretch in stretches:
        for gone, come in pairs.align(stretch, lambda item: name_item(item) or object()):
            for one, other in zip(gone, come, strict=False):
                if loosely or _have_in_common(old[one], new[other]):
                    pairs.add(one, other)
    return pairs.matches


def follow_in_order(old: Sequence[Any], new: Sequence[Any]) -> Matches:
    """Do as `follow_items`, but count an item that has moved as new, since a text is edited in place."""
    matches = follow_items(old, [item.original if isinstance(item, Revised) else item for item in new])
    order = [index for index in matches if index is not None]
    moved = {order[place] for _, places in find_differences(sorted(order), order) for place in places}
    return [None if index in moved else index for index in matches]


def _have_in_common(one: Any, other: Any) -> bool:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return True
    is_only_renamed = len(one) == 1 and one.keys() == other.keys()
    return is_only_renamed or any(value and value == other.get(key) for key, value in one.items())


class _Pairs:
    """The items of two lists, as they are paired off."""

    def __init__(self, old: Sequence[Any], new: Sequence[Any]) -> None:
        self.old_left, self.new_left = dict(enumerate(old)), dict(enumerate(new))
        self._old = old
        self.matches: Matches = [None] * len(new)

    def add(self, old: int, new: int) -> None:
        self.matches[new] = old
        del self.old_left[old], self.new_left[new]

    def align(self, stretch: _Stretch, identify: Callable[[Any], Hashable]) -> list[_Stretch]:
        """Pair in order the runs of a stretch that `identify` finds equal. Return what lies between."""
        old = [index for index in stretch[0] if index in self.old_left]
        new = [index for index in stretch[1] if index in self.new_left]
        identities = [identify(self.old_left[n]) for n in old], [identify(self.new_left[n]) for n in new]
        between = [
            (old[gone.start : gone.stop], new[come.start : come.stop])
            for gone, come in find_differences(*identities)
        ]
        unpaired = [{index for each in between for index in each[side]} for side in (0, 1)]
        for pair in zip(
            (n for n in old if n not in unpaired[0]), (n for n in new if n not in unpaired[1]), strict=True
        ):
            self.add(*pair)
        return between

    def join_by_content(self, name_of: Namer) -> None:
        """Pair the items as `recognise_items` says."""

        def drop_name(item: Any) -> Hashable:
            name = name_of(item)
            return name and frozenset(list_parts({k: v for k, v in item.items() if v and v != name}))

        self.join(freeze, repeats=True)
        self.join(name_of)
        if self.old_left and self.new_left:
            uses = Counter(map(drop_name, self._old))
            self.join(lambda item: rest if uses[rest := drop_name(item)] == 1 else None)
            self.join_most_alike(name_of)

    def join(self, identify: Callable[[Any], Hashable], repeats: bool = False) -> None:
        """Pair the items that `identify` gives the same for. Unless it takes `repeats`, two must be alone."""
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, left in enumerate((self.old_left, self.new_left)):
            for index, item in left.items():
                groups[identify(item)][side].append(index)
        for identity, (old, new) in groups.items():
            if repeats or (identity and len(old) == len(new) == 1):
                for pair in zip(old, new, strict=False):
                    self.add(*pair)

    def join_most_alike(self, name_of: Namer) -> None:
        """Pair the items that share most of their words and have no different names, unless others tie."""
        if len(self.old_left) * len(self.new_left) > _MOST_PAIRS:
            return
        old, new = (
            [(index, name_of(item), set(list_parts(item))) for index, item in left.items()]
            for left in (self.old_left, self.new_left)
        )
        shares = {
            (one, other): share
            for one, name, words in old
            for other, other_name, others in new
            if name == other_name or not (name and other_name)
            if (share := 2 * len(words & others) / (len(words) + len(others) or 1)) > 0.5
        }
        best = defaultdict[Hashable, list[float]](list)
        for (one, other), share in shares.items():
            best["old", one].append(share)
            best["new", other].append(share)
        for (one, other), share in shares.items():
            if sum(rival >= share for rival in best["old", one] + best["new", other]) == 2:
                self.add(one, other)


def list_parts(value: Any, where: tuple[str, ...] = ()) -> Iterator[Hashable]:
    """Yield each word of a value, and each whole item of its lists, with the keys and names above it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from list_parts(item, (*where, key))
    elif isinstance(value, list):
        for item in value:
            yield where, freeze(item)
            yield from list_parts(item, (*where, name_item(item)))
    else:
        yield from ((where, word) for word in (value or "").split() or [""])
