"""How much an SVG draws, once each reference in it is followed."""

import copy
from collections.abc import Iterable
from typing import Any, NamedTuple

from lxml import etree

from deckwright.core import limits
from deckwright.layout.art.svg.tree import (
    SVG,
    add_text,
    by_id,
    fault,
    named,
    pixels_in,
    place,
    references,
    tag_of,
    view_box,
)

# --- The part of an SVG that is drawn: all of it, or one element. Hidden layers and unused definitions go.

# These are drawn only where something refers to them.
_IN_RESERVE = {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "style", "view", "font"}
_IN_RESERVE |= {"linearGradient", "radialGradient", "color-profile", "cursor"}


class Document:
    """A styled tree, which its excerpts leave as it is."""

    def __init__(self, root: Any, faces: list[dict[str, str]]) -> None:
        self.root, self.faces, self.ids = root, faces, by_id(root)

    def excerpt(self, start: Any) -> Any:
        """A new tree that draws `start` where it stands, hidden or not, and nothing else."""
        way = {start, *start.iterancestors()}
        shown = self._within([start])
        needed, waiting = set(shown), list(shown)
        while waiting:
            targets = [self.ids[name] for name in references(waiting.pop()) if name in self.ids]
            found = self._within(targets, needed)
            needed |= found
            waiting += found
        for node in list(needed):
            while (node := node.getparent()) is not None and node not in needed:
                needed.add(node)

        def copy(node: Any, made: Any) -> None:
            made.attrib.update(node.attrib)
            made.text = node.text
            if node in way and start is not self.root:
                _reveal(made, node is start)
            for child in node:
                if child not in needed:
                    add_text(made, child.tail)
                    continue
                # What is only referred to must not show in its own place.
                aside = node in way and node is not start and child not in way
                parent = etree.SubElement(made, named("defs")) if aside else made
                copy(child, inner := etree.SubElement(parent, child.tag))
                inner.tail = child.tail

        copy(self.root, root := etree.Element(self.root.tag, nsmap={None: SVG}))
        return root

    def _within(self, starts: Iterable[Any], known: Any = ()) -> set[Any]:
        found, waiting = set(), list(starts)
        while waiting:
            if (node := waiting.pop()) not in known and node not in found:
                found.add(node)
                waiting += [child for child in node if _is_drawn(child)]
        return found


def _is_drawn(node: Any) -> bool:
    return tag_of(node) not in _IN_RESERVE and node.get("display", "").strip() != "none"


def _reveal(node: Any, picked: bool) -> None:
    """A sheet of icons hides them, and a drawing may keep the element on a hidden layer."""
    for key in ("display", "visibility"):
        node.attrib.pop(key, None)
    if tag_of(node) in _IN_RESERVE or (picked and tag_of(node) == "svg"):
        if picked and (view := view_box(node)):  # so that percentages within it keep their meaning
            node.tag = named("svg")
            place(node, view, view)
        else:
            node.tag = named("g")


# --- `use` replaced by copies, where what it shows depends on more than the renderers pass down.

_IN_PLACE = (
    "[not(ancestor::*[local-name() = 'defs' or local-name() = 'symbol' or local-name() = 'clipPath'])]"
)


def expand_uses(root: Any, condition: str, name: str) -> None:
    """All of them, if any shows an element that meets the XPath condition."""
    ids, meeting = by_id(root), root.xpath(f"//*[{condition}]")
    holders = {each.get("id") for node in meeting for each in (node, *node.iterancestors())}
    if not any(use.get("href", "#")[1:] in holders for use in root.iter(named("use"))):
        return
    waiting, copied = root.xpath(f"//*[local-name() = 'use']{_IN_PLACE}"), 0
    while waiting:
        use = waiting.pop()
        if (target := ids.get(use.get("href", "")[1:])) is None or not use.get("href").startswith("#"):
            continue
        copied += limits.CHARACTERS_AN_ELEMENT * len(list(target.iter())) + len(etree.tostring(target))
        if copied > limits.SVG_EXPANDED_BYTES or len(list(use.iterancestors())) > limits.SVG_NESTING:
            raise fault(name, f"is over {limits.SVG_EXPANDED_BYTES // 2**20} MB with `use` expanded", "limit")
        inner = copy.deepcopy(target)
        x, y = (pixels_in(use.attrib.pop(key, "")) or 0 for key in "xy")
        use.tag = named("g")
        use.set("transform", f"{use.get('transform', '')} translate({x} {y})")
        del use.attrib["href"], inner.attrib["id"]
        use.append(inner)
        if tag_of(inner) in ("symbol", "svg"):
            inner.tag = named("svg")
            inner.attrib.update({key: use.get(key, inner.get(key, "100%")) for key in ("width", "height")})
        waiting += inner.xpath(f"descendant-or-self::*[local-name() = 'use']{_IN_PLACE}")


# --- How much an SVG draws, once each reference in it is followed.

_DEEPER = (
    1.06  # the vector converter's extra cost for each further level: it looks for styles in every ancestor
)


class Cost(NamedTuple):
    elements: float
    as_vectors: float  # in plain elements


def cost_of(root: Any, name: str) -> Cost:
    ids, known, open_ = by_id(root), dict[Any, Cost](), set[Any]()

    def of(node: Any, depth: int) -> Cost:
        if node in known:
            return known[node]
        if depth > limits.SVG_NESTING:
            raise fault(
                name, f"nests its elements over {limits.SVG_NESTING} deep, with `use` expanded", "limit"
            )
        open_.add(node)
        letters = len("".join(node.itertext()).strip()) if tag_of(node) == "text" else 0  # each may be placed
        typed = sum(len(value) for key, value in node.items() if key != "href")
        elements, vectors = 1.0 + letters, 1.0 + letters + typed / limits.CHARACTERS_AN_ELEMENT
        for child in node:
            if tag_of(child) != "defs":
                inner = of(child, depth + 1)
                elements += inner.elements
                vectors += inner.as_vectors * (_DEEPER if depth > 5 else 1)
        for target in (ids[each] for each in references(node) if each in ids):
            if target in open_ and tag_of(node) == "use":
                raise fault(name, "has an element that uses itself, and so would never end", "limit")
            inner = Cost(0, limits.SVG_ELEMENTS) if target in open_ else of(target, depth + 1)
            # A gradient or a clip path is copied for each use, which is cheaper than drawing it.
            share = 1 if tag_of(node) == "use" else 0.1
            elements, vectors = elements + share * inner.elements, vectors + share * inner.as_vectors
        open_.remove(node)
        known[node] = Cost(elements, vectors)
        return known[node]

    cost = of(root, 0)
    if cost.elements > limits.SVG_DRAWN:
        raise fault(
            name, f"draws over {limits.SVG_DRAWN:,} elements and letters, with `use` expanded", "limit"
        )
    # The converter goes through definitions once for each `svg` element around them.
    nested = sum(1 for node in root.iter("{*}defs") for _ in node.iterancestors("{*}svg"))
    return Cost(cost.elements, cost.as_vectors + (limits.SVG_ELEMENTS if nested > 50 else 0))
