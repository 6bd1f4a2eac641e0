"""The manual's examples, as games. A page is their only source, so its pictures can't differ from its lines.

An example is a picture, with the files that its section shows: a name such as `cards.yaml`: and then a block.
"""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deckwright.core.shipped import CONTENT

DOCS = Path(__file__).resolve().parent.parent / "docs"
_FILE = re.compile(r"^`([\w/.-]+)`:\n\n```\w+\n(.*?)^```", re.DOTALL | re.MULTILINE)
_PICTURE = re.compile(r"^!\[.*\]\((pictures/.*)\)", re.MULTILINE)
_HEADING = re.compile(r"^##+ ", re.MULTILINE)
_OPENING = "format: 1\nrules: none\ntitle: My Game\n"


class Example(NamedTuple):
    picture: str
    shown: dict[str, str]  # the files of its own section
    cards: dict[str, str]  # the page's first deck, which serves a section that declares none

    def write(self, folder: Path) -> Path:
        settings = self.shown.get("game.yaml", "")
        files = {} if "decks:" in settings else self.cards
        files = files | self.shown | {"game.yaml": _OPENING * ("format:" not in settings) + settings}
        shutil.copytree(CONTENT / "plain" / "art", folder / "art")
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        return folder


def examples() -> Iterator[Example]:
    for page in sorted(DOCS.glob("*.md")):
        text = page.read_text("utf-8")
        cards = dict([file for file in _FILE.findall(text) if file[0].startswith("cards.")][:1])
        for section in _HEADING.split(text):
            if (shown := dict(_FILE.findall(section))) and (picture := _PICTURE.search(section)):
                yield Example(picture[1], shown, cards)
