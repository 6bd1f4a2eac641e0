"""The most that a Dice-T game may ask for; docs/limits.md lists them."""

GRID_SIDE = 15
GRID_SPACES = 100
DICE = 24
LETTERS = 200  # different letters in one game's dice, cards and words
CROSSWORDS = 2_000
