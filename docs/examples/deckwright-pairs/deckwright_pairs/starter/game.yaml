# yaml-language-server: $schema=schemas/game.schema.json
# Pairs: any two cards share exactly one symbol.
format: 1
rules: pairs
title: Pairs

# false prints every symbol upright and at full size, for young players.
jumble: true

# Flags such as --paper override these.
print:
  paper: a4         # or letter, legal, a3
  card: square      # or poker, mini, 70x70mm
  backs: long-edge  # or short-edge, fold, none
