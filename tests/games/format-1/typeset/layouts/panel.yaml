background: linear-gradient(to right, white, black)
shapes:
  - {type: box, x: 0, y: 0, w: 60, h: 70, fill: white}
  - {type: box, x: 5, y: 5, w: 10, h: 10, fill: red, opacity: 0.5}
  - {type: circle, x: 20, y: 5, w: 10, h: 10, fill: "radial-gradient(blue, blue 50%, red)"}
  - {type: polygon, x: 35, y: 5, w: 10, h: 10, points: [[0, 0], [10, 0], [0, 10]], rotate: 180, fill: lime}
  - {type: image, file: "art.svg#right", x: 5, y: 20, w: 10, h: 10, current_colour: blue}
  - {type: image, file: "art.svg#right", x: 20, y: 20, w: 20, h: 10, in_place: true, current_colour: red}
  - {type: icon, name: spot, x: 45, y: 20, w: 10, h: 10, colour: lime}
  - {type: image, file: framed.png, x: 5, y: 35, w: 10, h: 10, bleed: 5}
  - {type: line, x: 20, y: 40, w: 30, h: 0, stroke: black, line_width: 2, dash: 5}
  - {type: text, repeat: [1, 2], as: n, let: {twice: "{{ n * 2 }}"}, text: "n{{ twice }}", x: "{{ 20 + 10 * index }}", y: 43, w: 10, h: 5}
  - {type: grid, rows: ["_?"], answer: [GO], cell: 8, wild: gold, x: 5, y: 50, w: 16, h: 8}
  - {type: table, rows: [[Hit, Miss]], columns: [1, 2], shaded: [0], x: 25, y: 50, w: 30, h: 8, size: 7}
  - {type: layout, name: badge, drawn_at: 20x20mm, x: 5, y: 59, w: 10, h: 10}
