format: 1
rules: none
title: Sources
decks:
  items:
    file: data/all.csv
    where: {type: [item, potion], cost: {max: 2}}
    columns: {name: Title, text: Effect, count: Qty, id: none}
  beasts:
    file: data/all.csv
    where: {type: beast}
    columns: {name: Title, text: Effect, count: Qty}
  events: {file: data/packs.json, list: packs.*.cards}
  coins: {file: data/book.xlsx, sheet: Coins}
  clues: {headings: [name, text]}
