# One score sheet. Fields: most (players), rounds, subtotal_after.
drawn_for: 95x130mm
let:
  seats: "{{ [most, 4] | max }}"
  split: "{{ rounds > subtotal_after }}"
  # One row on each line.
  rows: "{{ labels.score_name }}\n{% for n in range(1, rounds + 1) %}{{ n }}\n{% if split and n == subtotal_after %}{{ labels.score_subtotal }}\n{% endif %}{% endfor %}{{ labels.score_total }}"
shapes:
  - {type: icon, x: 6, y: 5.5, w: 9, h: 9, name: dice-three, colour: main}
  - {type: text, x: 17, y: 5, w: 100% - 23, h: 10, text: "{{ game.title }}", font: display, size: 19, min_size: 4, leading: 1, valign: middle, colour: main}
  - type: table
    x: 6
    y: 17
    w: 100% - 12
    h: 100% - 23
    rows: "{{ rows }}"
    columns: "{{ [1.05] + [4 / seats] * seats }}"
    shaded: "{{ [0, subtotal_after + 1, rounds + 2] if split else [0, rounds + 1] }}"
    fill: wash
    stroke: main
    line_width: 0.25
    size: 10
    min_size: 4
    align: centre
