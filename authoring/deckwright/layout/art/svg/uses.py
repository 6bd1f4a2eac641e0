"""`use` replaced by copies, where what it shows depends on more than the renderers pass down."""

import copy
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.layout.art.svg.tree import by_id, fault, named, pixels_in, tag_of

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
