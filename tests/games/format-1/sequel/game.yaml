format: 1
rules: tidbit
title: Sequel
back_title: First Game
match: exact
rounds: 1
players: {max: 2}
print: {marks: registration}
thresholds: {playable: 0.5}
