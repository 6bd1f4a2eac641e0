"""The part of an SVG that is drawn, and how much that is once every reference in it is followed."""

from collections.abc import Container, Iterable
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from lxml import etree

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.tree import find_references, get_tag, index_by_id, make_limit_mistake, qualify

# These are drawn only where something refers to them.
_DEFINITIONS = {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "style", "view", "font"}
_DEFINITIONS |= {"linearGradient", "radialGradient", "color-profile", "cursor", "metadata"}
_DRAWN_USES = (  # as XPath
    "descendant-or-self::*[local-name() = 'use']"
    "[not(ancestor::*[local-name() = 'defs' or local-name() = 'symbol' or local-name() = 'clipPath'])]"
)
_LEVEL_COST = 1.06  # svglib's extra cost for each further level: it looks for styles in every ancestor


def copy_excerpt(root: Any, ids: dict[str, Any], start: Any) -> Any:
    """Return a new tree that draws only `start`, where it stands, whether or not it was hidden.

    Other hidden layers and unused definitions are left out. `ids` is the index of `root`.
    """
    lineage = {start, *start.iterancestors()}
    needed = _collect_drawn([start])
    stack = list(needed)
    while stack:
        found = _collect_drawn(find_references(stack.pop(), ids), needed)
        needed |= found
        stack += found
    for node in list(needed):
        while (node := node.getparent()) is not None and node not in needed:
            needed.add(node)

    def copy(node: Any, made: Any) -> None:
        made.attrib.update(node.attrib)
        made.text = node.text
        if node in lineage and start is not root:
            _reveal(made, is_start=node is start)
        for child in node:
            if child not in needed:
                tree.append_text(made, child.tail)
                continue
            # What is only referred to must not show in its own place.
            only_referred_to = node in lineage and node is not start and child not in lineage
            parent = etree.SubElement(made, qualify("defs")) if only_referred_to else made
            copy(child, inner := etree.SubElement(parent, child.tag))
            inner.tail = child.tail

    copy(root, excerpt := tree.make_root())
    return excerpt


def _collect_drawn(starts: Iterable[Any], known: Container[Any] = ()) -> set[Any]:
    """Return the elements and their descendants that are drawn with them, less those already `known`."""
    found, stack = set(), list(starts)
    while stack:
        if (node := stack.pop()) not in known and node not in found:
            found.add(node)
            stack += filter(_is_drawn, node)
    return found


def _is_drawn(node: Any) -> bool:
    return get_tag(node) not in _DEFINITIONS and node.get("display", "").strip() != "none"


def _reveal(node: Any, is_start: bool) -> None:
    """Make an element show: a sheet of icons hides them, and a drawing may keep one on a hidden layer."""
    for key in ("display", "visibility"):
        node.attrib.pop(key, None)
    if get_tag(node) in _DEFINITIONS or (is_start and get_tag(node) == "svg"):
        if is_start and (view := tree.read_view_box(node)):  # so that percentages within keep their meaning
            node.tag = qualify("svg")
            tree.set_viewport(node, view, view)
        else:
            node.tag = qualify("g")


def expand_uses(root: Any, condition: str, name: str) -> None:
    """Replace every `use` with a copy, if any of them shows an element that meets the XPath condition."""
    ids, meeting = index_by_id(root), root.xpath(f"//*[{condition}]")
    holders = {each.get("id") for node in meeting for each in (node, *node.iterancestors())}
    if not any(use.get("href", "#")[1:] in holders for use in root.iter(qualify("use"))):
        return
    cause = f"is over {limits.SVG_EXPANDED_BYTES // 2**20} MB with `use` expanded"
    budget = Budget(limits.SVG_EXPANDED_BYTES, refusal=partial(make_limit_mistake, name, cause))
    stack = root.xpath(_DRAWN_USES)
    while stack:
        use = stack.pop()
        if (target := ids.get(use.get("href", "")[1:])) is None or not use.get("href").startswith("#"):
            continue
        budget.spend(limits.CHARACTERS_AN_ELEMENT * len(list(target.iter())) + len(etree.tostring(target)))
        if len(list(use.iterancestors())) > limits.SVG_NESTING:
            raise budget.refusal()
        inner = deepcopy(target)
        x, y = (tree.parse_length(use.attrib.pop(key, "")) or 0 for key in "xy")
        use.tag = qualify("g")
        use.set("transform", f"{use.get('transform', '')} translate({x} {y})")
        del use.attrib["href"], inner.attrib["id"]
        use.append(inner)
        if get_tag(inner) in ("symbol", "svg"):
            inner.tag = qualify("svg")
            inner.attrib.update({key: use.get(key, inner.get(key, "100%")) for key in ("width", "height")})
        stack += inner.xpath(_DRAWN_USES)


class DrawingCost(NamedTuple):
    """The work of drawing an SVG, counted in plain elements."""

    as_pixels: float
    as_vectors: float


def estimate_cost(root: Any, name: str) -> DrawingCost:
    """Return the work of drawing a tree. Raises Mistake if that is too much, or endless."""
    ids = index_by_id(root)
    costs: dict[Any, DrawingCost] = {}
    visiting: set[Any] = set()

    def visit(node: Any, depth: int) -> DrawingCost:
        if node in costs:
            return costs[node]
        if depth > limits.SVG_NESTING:
            cause = f"nests its elements over {limits.SVG_NESTING} deep, with `use` expanded"
            raise make_limit_mistake(name, cause)
        visiting.add(node)
        tag = get_tag(node)
        letters = len("".join(node.itertext()).strip()) if tag == "text" else 0  # each may be placed alone
        characters = sum(len(value) for key, value in node.items() if key not in ("href", tree.LINE))
        as_pixels = 1.0 + letters
        as_vectors = as_pixels + characters / limits.CHARACTERS_AN_ELEMENT
        for child in node:
            if get_tag(child) != "defs":
                inner = visit(child, depth + 1)
                as_pixels += inner.as_pixels
                as_vectors += inner.as_vectors * (_LEVEL_COST if depth > 5 else 1)
        for target in find_references(node, ids):
            if target in visiting and tag == "use":
                raise make_limit_mistake(name, "has an element that uses itself, and so would never end")
            inner = DrawingCost(0, limits.SVG_ELEMENTS) if target in visiting else visit(target, depth + 1)
            # A gradient or a clip path is copied for each use, which is cheaper than drawing it.
            share = 1 if tag == "use" else 0.1
            as_pixels += share * inner.as_pixels
            as_vectors += share * inner.as_vectors
        visiting.remove(node)
        costs[node] = DrawingCost(as_pixels, as_vectors)
        return costs[node]

    as_pixels, as_vectors = visit(root, 0)
    if as_pixels > limits.SVG_DRAWN:
        cause = f"draws over {limits.SVG_DRAWN:,} elements and letters, with `use` expanded"
        raise make_limit_mistake(name, cause)
    # svglib goes through definitions once for each `svg` element around them.
    passes = sum(1 for node in root.iter("{*}defs") for _ in node.iterancestors("{*}svg"))
    return DrawingCost(as_pixels, as_vectors + (limits.SVG_ELEMENTS if passes > 50 else 0))
