shapes:
  - {type: line, x: 4, y: 4, w: 40, h: 14, line_width: 1}
  - {type: line, x: 54, y: 30, w: -20, h: -8, stroke: crimson, dash: 2, line_width: 0.7}
  - {type: line, x: 4, y: 36, w: 50, h: 18, points: [[0, 100%], [20%, 0], [50%, 60%], [100%, 30%]], stroke: teal, line_width: 1.5}
