"""The lines of text on a card, read back from its PDF. Lengths are millimetres from the card's top left."""

import json
from itertools import groupby
from typing import NamedTuple

from support import MM, page_objects


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    chars: list


def lines(pdf, page=0):
    def baseline(char):
        return round(90 - char["matrix"][5] / MM, 2)

    found = []
    for y, row in groupby(sorted(page_objects(pdf)[page]["chars"], key=baseline), baseline):
        chars = sorted(row, key=lambda char: char["x0"])
        text = "".join(char["text"] for char in chars)
        found.append(Line(text, left(chars[0]), chars[-1]["x1"] / MM - 10, y, chars[-1]["size"], chars))
    return found


def left(char):
    return char["x0"] / MM - 10


def worded(pdf, page=0):
    return [line.text for line in lines(pdf, page)]


def text(words, keys=""):
    return f"type: text, text: {json.dumps(words, ensure_ascii=False)}, {keys}"
