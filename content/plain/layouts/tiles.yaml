# yaml-language-server: $schema=../../../schemas/layouts.schema.json
# The front of each tile. What lies outside the hexagon is cut away.
let:
  place: "{{ place | default('meadow', true) }}"
  emblems: {meadow: flower-tulip, woods: tree-evergreen, pond: waves, night: moon-stars}
shapes:
  - {type: image, file: "art/{{ place }}.svg", fit: cover}
  - {type: row, x: 50% - 9, y: 50% - 12, w: 18, h: 18, padding: 3.5, radius: 50%, fill: "{{ place }}", stroke: white, line_width: 0.7, shapes: [{type: icon, name: "{{ emblems[place] }}", colour: white}]}
  - {type: row, x: 50% - 11, y: 50% + 7.5, w: 22, h: 5.6, radius: 50%, fill: white, align: centre, shapes: [{type: text, text: "{{ place | upper }}", style: label, size: 8, spacing: 0.06, colour: "{{ place }}"}]}
