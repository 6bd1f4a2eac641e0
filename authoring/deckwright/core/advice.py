"""Lines of game.yaml for a remedy to give, ready to be pasted."""

import json
import re

from deckwright.core.wording import field_name, printable

_COPIES = re.compile(
    r"((card|deck|print)_?)?((#|no\.?|num|number)_?(of_?)?)?(qty|qnty|quantity|copies|amount|count)\.?(_in_deck)?"
    r"|(#|no\.?|num|number)_?(of_?cards|cards|in_?deck)|duplicat(es|ion)|how_many"
    r"|anzahl|aantal|antal|cantidad|copias|quantité|qté|quantità|quantidade"
)


def means_copies(heading: str) -> bool:
    """Whether designers, or other tools, give this name to the number of copies."""
    return bool(_COPIES.fullmatch(field_name(heading)))


def yaml_text(text: str) -> str:
    """In quotes where YAML needs them."""
    return printable(text if re.fullmatch(r"[\w.][\w ./-]*", text) else json.dumps(text, ensure_ascii=False))


def deck_line(deck: str, key: str, value: str) -> str:
    return f"`{key}: {value}` under decks.{deck} in game.yaml"


def column_line(deck: str, field: str, column: str) -> str:
    return deck_line(deck, "columns", f"{{{yaml_text(field)}: {yaml_text(column)}}}")
