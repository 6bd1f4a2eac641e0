# A card for each type of shape, drawn by the layout of its name. Nothing is symmetrical, so a flip shows.
format: 1
rules: none
title: Shapes
print: {card: 60x60mm}
icons: {own: corner.svg}
