format: 1
rules: none
title: Checks
decks: {cards: {}, dice: {kind: dice}}
checks:
  - {name: suits, deck: cards, each: suit, count: 3}
  - {name: gold, deck: cards, where: {suit: {not: blue}}, sum: gold, total: {min: 4, max: 5}}
  - {name: needs, deck: cards, refers: needs, to: cards}
  - {name: start, deck: cards, draw: 2, want: [{where: {tags: {has: fire}}}, {sum: gold, min: 1}], odds: 40%}
  - {name: hit, deck: dice, roll: {red: 2}, want: [{sum: value, min: 4}], odds: 1/3}
