"""The most that a Dice-T game may ask for; docs/limits.md lists them."""

GRID_SIDE = 15
GRID_SPACES = 100
DICE = 24
FEWEST_FACES, FACES = 4, 20
GROUPS = 30  # different ones
GROUP_LETTERS = 4
SPELLINGS = 300_000  # of the words that take groups, in slots of all lengths together
LETTERS = 200  # different letters in one game's dice, cards and words
CROSSWORDS = 2_000
