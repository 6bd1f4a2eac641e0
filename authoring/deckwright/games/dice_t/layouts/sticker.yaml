# One face of a die. Fields: letter (or a group, or a star), underline (it could be misread when turned), player, die.
# The symbol tells whose it is without colour, and the number which die it goes on.
drawn_for: 12.5x12.5mm
let:
  own: "{{ colours['player_' ~ player] }}"
  ink: "{{ own if game.low_ink else own | contrast(colours.ink) }}"
  round: "{{ game.round_stickers }}"
background: "{{ own }}"
shapes:
  - {type: box, if: "{{ game.low_ink and not round }}", x: 0.1, y: 0.1, w: 100% - 0.2, h: 100% - 0.2, stroke: "{{ own | tint(-0.2) }}"}
  - {type: text, x: 1.4, y: "{{ 1.4 if round else 1 }}", w: 100% - 2.8, h: 100% - 2.8, text: "{{ letter }}", underline: "{{ underline }}", font: display, size: "{{ 19 if round else 22 }}", min_size: 3, wrap: false, align: centre, valign: middle, colour: "{{ ink }}"}
  - {type: icon, x: "{{ 3.9 if round else 0.9 }}", y: "{{ 10.1 if round else 0.9 }}", w: "{{ 1.6 if round else 2 }}", h: "{{ 1.6 if round else 2 }}", name: "{{ labels.player_symbols.split()[player - 1] }}", colour: "{{ ink }}"}
  - {type: text, x: "{{ 5.6 if round else 8.5 }}", y: "{{ 10.2 if round else 10 }}", w: 3, h: 1.6, text: "{{ die }}", bold: true, size: 4.3, align: "{{ 'centre' if round else 'right' }}", colour: "{{ ink }}"}
