shapes:
  - {type: polygon, x: 4, y: 4, w: 30, h: 26, points: [[0, 0], [100%, 20%], [30%, 100%]], fill: teal}
  - {type: polygon, x: 22, y: 30, w: 34, h: 24, points: [[0, 8], [60%, 8], [60%, 0], [100%, 50%], [60%, 100%], [0, 70%]], fill: gold, stroke: black, line_width: 0.8}
