"""The benchmark's cards by Typst, through its Python package. It shapes the text, and checks nothing."""

import sys
from pathlib import Path

import typst

_DOCUMENT = b"""
#set page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm))
#let card(each) = box(width: 63.5mm, height: 88.9mm, {
  place(dx: 3mm, dy: 3mm, rect(width: 57.5mm, height: 82.9mm, radius: 3mm, stroke: 0.5mm))
  let name = text(font: "Lexend", weight: "bold", size: 14pt, each.name)
  place(dx: 5mm, dy: 7mm, box(width: 53.5mm, align(center, name)))
  let words = text(font: "Nunito", weight: "medium", size: 10pt, each.text)
  place(dx: 6mm, dy: 22mm, box(width: 51.5mm, words))
})
#grid(columns: 3, ..json("cards.json").map(card))
"""

folder, fonts, out = sys.argv[1:]
pdf = typst.compile(_DOCUMENT, root=folder, font_paths=[fonts], ignore_system_fonts=True)
Path(out).write_bytes(pdf)
