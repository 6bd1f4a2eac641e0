"""The benchmark's cards by protograf, for a Python that has it. Deckwright doesn't depend on it."""

import html
import json
import sys
from pathlib import Path

import protograf as p

cards, out = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
sys.argv[1:] = ["--directory", str(out.parent)]  # protograf reads the command line itself
p.Create(filename=out.name, paper="A4", margin=0.7)
p.Data(data_list=[["name", "text"], *([card["name"], html.escape(card["text"])] for card in cards)])
p.Deck(width=6.35, height=8.89)
p.Card(
    "*",
    p.rectangle(x=0.3, y=0.3, width=5.75, height=8.29, rounding=0.3),
    p.text(text=p.T("{{ name }}"), x=3.175, y=1.2, font_size=14),
    p.text(text=p.T("{{ text }}"), x=0.6, y=2.2, width=5.15, height=6, font_size=10, wrap=True, align="left"),
)
p.Save()
