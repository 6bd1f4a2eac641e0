shapes:
  - {type: table, x: 4, y: 6, w: 52, h: 36, rows: [[Name, Score], [Fox, 12], [Owl]], columns: [2, 1], shaded: [0], fill: gold}
