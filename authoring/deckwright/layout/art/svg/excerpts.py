"""The part of an SVG that is drawn: all of it, or one element. Hidden layers and unused definitions go."""

from collections.abc import Iterable
from typing import Any

from lxml import etree

from deckwright.layout.art.svg.parsing import add_text
from deckwright.layout.art.svg.tree import SVG, by_id, named, place, references, tag_of, view_box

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
