# yaml-language-server: $schema=../../schemas/game.schema.json
# Tidbit: find a word on the theme in a line of three tiles. An unofficial edition with its own cards.
format: 1
rules: tidbit
title: Tidbit
players: {min: 2, max: 4}
rounds: 4
# tableau: 4    # tiles on a side, from 3 to 5
# language: de  # translates what is printed, but for your themes and tiebreakers

# How three tiles build a word: anywhere, in-order or exact.
match: anywhere
# plurals: false    # a house rule: CAT counts, but not CATS
letter_case: upper  # or lower, for young readers

# `deckwright check` warns about a theme that fewer tableaux than this can serve.
thresholds:
  playable: 0.9

# More pieces, of any kind, go here. The box is as deep as all the cards.
decks:
  box: {kind: box, icon: squares-four}

# Flags such as --paper override these.
print:
  paper: a4         # or letter, legal, a3
  backs: long-edge  # or short-edge, fold, none
  answers: false    # true adds each theme's words
  worksheets: 0     # how many puzzle sheets to add, each with its key

# To change a colour or any printed text, copy its line from `deckwright labels .` to here:
# colours:
#   tile: "#ffc53d"
# labels:
#   theme: Category
