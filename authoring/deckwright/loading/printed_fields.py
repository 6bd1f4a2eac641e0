"""Which fields a game's own layouts may print."""

import re

from deckwright.core.wording import field_name
from deckwright.layout.compiling import Layout
from deckwright.layout.library import Library
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.rules.interface import Printed


def printed_fields(library: Library) -> Printed:
    return {name: _fields(layout, library) if layout else frozenset() for name, layout in library.own.items()}


def _fields(layout: Layout, library: Library) -> frozenset[str]:
    within = library.passed_on(layout) if WHOLE_CARD in layout.names else ()
    if within is None:  # as card.qty or card["Qty"], so any word or quoted text may be one
        patterns = (r"\w+", r"""\[ *\\?["']([^"'\\\n]{1,200})""")
        within = frozenset(
            word for text in library.texts for each in patterns for word in re.findall(each, text)
        )
    return frozenset(map(field_name, {*layout.names, *within}))
