shapes:
  - {type: grid, x: 4, y: 4, w: 30, h: 30, rows: [_A_, "?..", _..], radius: 1.5}
  - {type: grid, x: 26, y: 30, w: 30, h: 26, cell: 9, rows: ["_?T", .._], answer: [CAT, ..O], fill: navy}
