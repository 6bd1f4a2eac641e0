# What all fronts share: a panel, and a strip down the left with the points in the lower corner.
# Fields: ground (a colour), value (may be blank), note.
drawn_for: poker
let:
  ink: "{{ ground | contrast }}"
shapes:
  - {type: box, if: "{{ not game.low_ink }}", x: 2, y: 2, w: 100% - 4, h: 100% - 4, radius: 3, fill: "{{ ground | tint(0.91) }}"}
  - {type: box, x: 2, y: 2, w: 9.8, h: 100% - 4, radius: 3, fill: "{{ ground }}"}
  - {type: text, x: -11.1, y: 20.5, w: 36, h: 6, rotate: -90, text: "{{ game.title }}", font: display, size: 12, min_size: 3, leading: 1, align: right, valign: middle, colour: "{{ ink }}"}
  - {type: text, x: -4.1, y: 100% - 36, w: 22, h: 5, rotate: -90, text: "{{ note | text | truncate(36) }}", size: 8, bold: true, min_size: 1.5, wrap: false, valign: middle, colour: "{{ ground | tint(0.8 if ink == '#fff' else -0.6) }}"}
  - type: group
    if: "{{ value != '' }}"
    x: 2
    y: 100% - 20
    w: 9.8
    h: 18
    shapes:
      - {type: box, radius: 3, fill: accent}
      - {type: text, x: 1.1, y: 1.5, w: 7.6, h: 10.5, text: "{{ value }}", font: display, size: 28, min_size: 6, wrap: false, align: centre, valign: middle, colour: "{{ colours.accent | contrast(colours.ink) }}"}
      - {type: text, x: 1.1, y: 12.2, w: 7.6, h: 3, text: "{{ labels.points }}", font: display, size: 6.5, min_size: 3, align: centre, valign: middle, colour: "{{ colours.accent | contrast(colours.ink) }}"}
