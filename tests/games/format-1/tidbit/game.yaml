format: 1
rules: tidbit
title: Frozen Tiles
players: {min: 2, max: 3}
rounds: 1
match: in-order
vowels: AEIOUY
words: {tier: family, ban: [gnat]}
thresholds: {playable: 0.2, ties: 1}
print: {backs: fold, card: 60x80mm}
labels: {theme: Category}
