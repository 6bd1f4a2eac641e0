# The front of a card. Fields: id, and symbols, each with name, colour (1 to 7), turn, and x, y and side in
# hundredths of the circle's box.
drawn_for: square
let:
  across: "{{ ([width, height] | min) - 8 }}"
shapes:
  - {type: box, x: 2.5, y: 2.5, w: 100% - 5, h: 100% - 5, radius: 4, fill: "{{ colours.main | tint(0.88) }}"}
  - type: group
    x: "{{ (width - across) / 2 }}"
    y: "{{ (height - across) / 2 }}"
    w: "{{ across }}"
    h: "{{ across }}"
    shapes:
      - {type: circle, fill: white, stroke: main, line_width: 0.7}
      - type: icon
        repeat: "{{ symbols }}"
        name: "{{ item.name }}"
        x: "{{ item.x }}%"
        y: "{{ item.y }}%"
        w: "{{ item.side }}%"
        h: "{{ item.side }}%"
        rotate: "{{ item.turn }}"
        colour: "symbol_{{ item.colour }}"
