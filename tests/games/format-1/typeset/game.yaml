format: 1
rules: none
title: Typeset
language: en
decks:
  cards: {kind: cards, title: Samples, shape: rectangle, file: book.ods, sheet: Cards, front: sample}
  panels: {title: Panels, front: panel}
fonts:
  still:
    regular: fonts/narrow.woff2
    bold: fonts/wide.otf
    italic: fonts/pair.ttc#2
    bold_italic: fonts/pair.ttc#One Regular
    fallback: [fonts/other.woff]
    features: [smcp]
  varied: {regular: fonts/variable.ttf, weight: 200, bold_weight: 800, axes: {wdth: 200}}
fallback_fonts: [fonts/last.ttf]
icons: {spot: art.svg#right}
print: {card: 60x80mm, paper: 80x100mm, backs: none, marks: none, safe: 2mm, picture_dpi: 100}
