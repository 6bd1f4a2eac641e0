format: 1
rules: none
title: Bounds
decks:
  cards:
    where: {cost: {min: 1}, tags: {has: [fire, ice], not: banned}}
  dice: {kind: dice}
checks:
  - {name: middling, deck: cards, where: {cost: {min: 2, max: 3}, tags: {has: fire}}, count: {min: 1, max: 4}}
  - {name: cheap, deck: cards, draw: 2, want: [{where: {cost: {max: 1}}, min: 1, max: 1}], odds: {min: 50%, max: 0.7}}
  - {name: dear, deck: cards, draw: 2, want: [{where: {cost: {min: 2}, tags: {not: ice}}, count: {min: 2, max: 2}}]}
  - {name: spent, deck: cards, draw: 2, want: [{sum: cost, total: {min: 3, max: 4}}]}
  - {name: none, deck: cards, where: {name: Sparks}, count: 0, accept: [unused-setting]}
  - {name: hit, deck: dice, roll: {d: 1}, want: [{where: {text: Hit}}], odds: 1/2}
