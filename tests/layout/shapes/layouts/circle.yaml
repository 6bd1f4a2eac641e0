shapes:
  - {type: circle, x: 4, y: 4, w: 24, h: 24, fill: teal}
  - {type: circle, x: 18, y: 20, w: 38, h: 16, fill: gold, stroke: black, line_width: 1}
  - {type: circle, x: 8, y: 38, w: 12, h: 18, stroke: crimson, dash: 1.5, line_width: 0.7}
