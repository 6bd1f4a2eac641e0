- id: corner
  points: 3
  count: 2
  pin: true
  grid: |
    _A_
    _..
    ?..
- {id: short, points: 1, grid: _T, accept: [low-odds]}
- {id: tall, points: 1, grid: [_, T]}
- {id: spare, points: 9, grid: Z_/_., count: 0}
- {kind: bonus, points: 3}
- {kind: lose, points: 2, id: ouch}
- {kind: swap}
- {kind: reroll}
