# A plain deck: any cards you like, with no rules for Deckwright to check.
# In this one, each walker takes five cards on a walk and scores those that they spot first.
format: 1
rules: none
title: Wild Walk

# Each deck is a file of that name. It is drawn by layouts/<name>.yaml and layouts/<name>-back.yaml; without
# those, a built-in layout prints its name, image and text.
decks:
  cards:
    schema: card.schema.json  # optional: your own rules for a card's fields
  badges:
    card: mini

# Layouts use these by name.
colours:
  main: "#1f4a3d"
  meadow: "#a85a00"
  woods: "#2f6b3a"
  pond: "#14688c"
  night: "#3b3170"

# Flags such as --paper override these.
print:
  paper: a4         # or letter, legal, a3
  card: poker       # or bridge, mini, square, tarot, 70x120mm
  backs: long-edge  # or short-edge, fold, none
