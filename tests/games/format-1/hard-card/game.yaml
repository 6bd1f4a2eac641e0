format: 1
rules: dice-t
title: Hard Card
players: {min: 2, max: 2}
hand: 1
words: {file: words.txt}
thresholds: {hand_odds: 0.8}
