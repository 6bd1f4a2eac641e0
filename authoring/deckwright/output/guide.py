"""print-and-play.pdf: every part, after a guide that says what to print them on and how to cut them.

A kind of piece, such as dice, is printed in one or more forms. Each form's PDF is a part, and its stock is
what it is printed on.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from deckwright.core.pieces import Deck
from deckwright.layout.templates.origins import PartName, join_traced
from deckwright.output.forms import DrawContext, Form, Part, measure_page
from deckwright.output.sheets import Sheet, add_blank_backs, place_alone

_GUIDE_STOCK = "paper"
Row = dict[str, Any]  # a part, as the guide's layout sees it


def build_print_and_play(
    name: str, parts: Sequence[Part], forms: Sequence[Form], context: DrawContext
) -> Part:
    """Join the parts into one, behind the guide. On a two-sided printer each keeps to sheets of its own.

    `forms` are all that there are, with the rulebook's first.
    """
    maker, settings = context.maker, context.settings
    title = maker.get_label("guide")
    pages = [Sheet(settings.paper, (), bookmarks=(title,))]
    rows = {form.name: _start_row(form, context) for form in forms}
    for part in parts:
        own = [
            replace(page, bookmarks=tuple(f"{part.title}: {mark}" for mark in page.bookmarks))
            for page in part.pages
        ]
        # A rulebook of one page, with no marks to trim it by, can go on the back of the guide.
        is_leaflet = part.name == forms[0].name and len(own) == 1 and not own[0].marks
        backs_the_guide = settings.two_sided and is_leaflet
        own[0] = replace(own[0], is_back=backs_the_guide, bookmarks=(part.title, *own[0].bookmarks))
        first = len(pages) + 1
        if settings.two_sided and len(pages) % 2 and not backs_the_guide:
            first += 1  # after a blank
        pages = add_blank_backs([*pages, *own]) if settings.two_sided else [*pages, *own]
        sentences = filter(None, map(maker.get_label, part.instructions))
        # As " ".join would, but each sentence keeps the line that it was typed at.
        how = join_traced([text for sentence in sentences for text in (" ", sentence)])[1:]
        rows[part.name] |= {
            "pieces": part.count,
            "how": how,
            "pages": f"{first}–{len(pages)}" if first < len(pages) else str(first),
            "sheets": sum(not page.is_back for page in own),
        }
    printed = [rows[part.name] for part in parts]
    choices = list(_list_choices(rows, context))
    backs = settings.backs if settings.two_sided else "none"
    fields = {"parts": printed, "choices": choices, "stocks": _count_stock(printed, choices), "backs": backs}
    guide = maker.draw_extra("guide", fields, measure_page(settings)[:2])
    pages[0] = replace(pages[0], faces=place_alone(guide, settings.paper).faces)
    return Part(name, title, pages, backs)


def _start_row(form: Form, context: DrawContext) -> Row:
    """Return a form's row with no pages yet. Those of the forms that are printed are filled in later."""
    row = {"name": PartName(form.name), "title": context.maker.get_label(form.name), "icon": form.icon}
    return row | {"stock": form.stock, "pieces": 0, "how": "", "pages": "", "sheets": 0}


def _count_stock(rows: Sequence[Row], choices: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Count the sheets of each stock, leaving out the parts of which one is to be chosen."""
    sheets = Counter({_GUIDE_STOCK: 1})
    for row in rows:
        if not any(row["name"] in choice["names"] for choice in choices):
            sheets[row["stock"]] += row["sheets"]
    return [{"stock": stock, "sheets": count} for stock, count in sorted(sheets.items())]


def _list_choices(rows: dict[str, Row], context: DrawContext) -> Iterator[dict[str, Any]]:
    """Yield each kind that can be made in several ways, with those ways."""
    kinds: dict[str, dict[Form, list[Deck]]] = {}
    for deck, form in context.decks:
        kinds.setdefault(deck.kind, {}).setdefault(form, []).append(deck)
    for kind, forms in kinds.items():
        ways = []
        for form, decks in forms.items():
            if offer := form.offer(decks, context.settings):
                label = f"needs_{form.name}".replace("-", "_")
                # The label that ends in _one, if there is one, words it for a single thing.
                singular = context.maker.assets.labels.get(f"{label}_one") if offer.things == 1 else ""
                needs = singular or context.maker.get_label(label)
                ways.append(rows[form.name] | {"needs": needs, **offer._asdict()})
        if len(ways) > 1:
            yield {"kind": kind, "names": [way["name"] for way in ways], "ways": ways}
