"""How much an SVG draws, once each reference in it is followed."""

from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.layout.art.svg.tree import by_id, fault, references, tag_of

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
