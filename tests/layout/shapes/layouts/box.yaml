shapes:
  - {type: box, x: 4, y: 4, w: 30, h: 14, fill: teal}
  - {type: box, x: 24, y: 12, w: 30, h: 20, radius: 5, fill: gold, stroke: black, line_width: 1}
  - {type: box, x: 6, y: 36, w: 20, h: 16, stroke: crimson, dash: 2, line_width: 0.7}
  - {type: box, x: 34, y: 42, w: 20, h: 6, rotate: 25, fill: navy}
