# yaml-language-server: $schema=../../../schemas/layouts.schema.json
# The board is laid out whole, at its true size. Deckwright cuts it into pages.
background: "#e3efd3"
let:
  hexagon: [[50%, 0], [100%, 25%], [100%, 75%], [50%, 100%], [0, 75%], [0, 25%]]
shapes:
  - {type: icon, repeat: 12, if: "{{ index < 3 or 8 < index < 11 }}", x: "{{ 14 + index * 29 }}", y: "{{ 66 + index % 2 * 4 }}", w: 15, h: 15, name: tree-evergreen, colour: "#b5d19b"}
  - {type: line, if: "{{ spaces }}", points: "{{ spaces }}", stroke: "#d9bf8c", line_width: 11}
  - {type: line, if: "{{ spaces }}", points: "{{ spaces }}", stroke: white, line_width: 0.9, dash: 2.5}
  - {type: text, x: 100, y: 65, w: 170, h: 20, text: "{{ game.title }}", style: label, size: 46, min_size: 12, leading: 1, colour: main}
  - type: group
    repeat: "{{ spaces }}"
    let: {end: "{{ 'Gate' if index == 0 else 'Camp' if index == spaces | length - 1 else '' }}"}
    x: "{{ item[0] - 20 }}"
    y: "{{ item[1] - 23.1 }}"
    w: 40
    h: 46.2
    shapes:
      - {type: polygon, points: "{{ hexagon }}", fill: "{{ 'main' if end else '#f7f3e3' }}", stroke: main, line_width: 0.5}
      - {type: text, if: "{{ not end }}", text: "{{ index }}", style: label, size: 24, colour: "#b9a878"}
      - {type: icon, if: "{{ end }}", y: 9, h: 17, name: "{{ 'tent' if index else 'signpost' }}", colour: accent}
      - {type: text, y: 27, h: 8, text: "{{ end }}", style: label, size: 16}
  # Places for the pile, and for the four cards in view.
  - type: group
    repeat: 5
    x: "{{ 9 + index * 74 }}"
    y: 149
    w: 66
    h: 92
    shapes:
      - {type: box, radius: 4, fill: "#f7f3e3", stroke: main, line_width: 0.5, dash: "{{ 2 if index else 0 }}"}
      - {type: icon, y: 28, h: 24, name: "{{ 'binoculars' if index else 'cards' }}", colour: "#b9a878"}
      - {type: text, y: 55, h: 8, text: "{{ 'In view' if index else 'Pile' }}", style: label, size: 15, colour: "#8a7a4c"}
