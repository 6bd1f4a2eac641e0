format: 1
rules: none
title: Patterns
decks: {cards: {where: {suit: {not: {has: old}}}}, dice: {kind: dice}}
checks:
  - {name: pair, deck: cards, draw: 2, want: [{same: rank, min: 2}]}
  - {name: suits, deck: cards, draw: 2, want: [{different: suit, min: 2}]}
  - {name: run, deck: cards, draw: 2, want: [{run: rank, min: 2, where: {suit: {not: {has: [blue]}}}}]}
  - {name: best, deck: dice, roll: {coin: 2}, rerolls: 1, want: [{sum: value, keep: 1, min: 2}]}
  - {name: red, deck: cards, where: {suit: {not: {has: blue}}}, draw: 1, want: [{sum: rank, min: 2}]}
