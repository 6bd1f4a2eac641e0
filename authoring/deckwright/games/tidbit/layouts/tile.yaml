# The front of a tile. Fields: text (B/G), choices ([B, G]), underline (it could be misread when turned), set.
drawn_for: poker
shapes:
  - {type: box, x: 3, y: 3, w: 100% - 6, h: 100% - 6, radius: 4, fill: tile}
  - {type: box, if: "{{ not game.low_ink }}", x: 5.5, y: 15.5, w: 100% - 11, h: 100% - 31, radius: 3, fill: white}
  - {type: text, x: 7.5, y: 16, w: 100% - 15, h: 100% - 32, text: "{{ text }}", underline: "{{ underline | default(false) }}", font: display, size: 132, min_size: 6, wrap: false, align: centre, valign: middle}
  - type: text
    x: 8
    y: 100% - 23
    w: 100% - 16
    h: 5
    text: "{{ labels.tile_choice if choices | length > 1 else labels.tile_group if text | length > 1 else labels.tile_wild if text == '?' else '' }}"
    bold: true
    size: 10
    align: centre
    colour: muted
  # In two corners, so that it reads from both sides of the table.
  - type: group
    repeat: [0, 180]
    rotate: "{{ item }}"
    shapes:
      - {type: text, x: 7, y: 5, w: 100% - 14, h: 8.5, text: "{{ text }}", underline: "{{ underline | default(false) }}", font: display, size: 19, min_size: 6, wrap: false, valign: middle, colour: "{{ colours.tile | contrast(colours.ink) }}"}
  - {type: text, if: "{{ set | default('') }}", x: 7, y: 100% - 7, w: 40%, h: 2.8, text: "{{ set }}", size: 6.5, min_size: 1, bold: true, wrap: false, align: left, valign: middle, colour: "{{ colours.tile | contrast(colours.ink) }}"}
