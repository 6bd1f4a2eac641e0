# A die to cut out and fold. Fields: the die's own, faces (each one's fields), and face_layout, which draws them.
# A face is 10 across here, and a tab 2.
drawn_for: 44x38mm
let:
  places: [[0, 1], [1, 1], [2, 1], [3, 1], [1, 0], [1, 2]]
  # Round the outside, with the seven tabs.
  edge: "{{ [[1, 14], [3, 11.5], [8, 11.5], [11, 14], [11, 4], [13, 1.5], [19, 1.5], [21, 4], [21, 14], [24, 11.5], [29, 11.5], [31, 14], [41, 14], [43.5, 16], [43.5, 22], [41, 24], [39, 26.5], [33, 26.5], [31, 24], [29, 26.5], [24, 26.5], [21, 24], [21, 34], [11, 34], [11, 24], [8, 26.5], [3, 26.5], [1, 24]] }}"
shapes:
  - {type: layout, name: "{{ face_layout }}", repeat: "{{ faces }}", with: "{{ item }}", x: "{{ 1 + 10 * places[index][0] }}", y: "{{ 4 + 10 * places[index][1] }}", w: 10, h: 10}
  - {type: box, repeat: "{{ places }}", x: "{{ 1 + 10 * item[0] }}", y: "{{ 4 + 10 * item[1] }}", w: 10, h: 10, stroke: "#999", line_width: 0.15mm, dash: 1mm}
  - {type: polygon, points: "{{ edge }}", stroke: ink, line_width: 0.2mm}
