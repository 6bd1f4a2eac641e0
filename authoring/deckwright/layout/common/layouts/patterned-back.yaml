# A card back, drawn by the backs of each deck. Fields: ground (a colour), motif and emblem (icons), caption.
drawn_for: poker
background: "{{ ground }}"
let:
  ink: "{{ ground | contrast(colours.ink) }}"
  across: "{{ (width / 24) | round(0, 'ceil') * 2 + 1 }}"
  down: "{{ (height / 24) | round(0, 'ceil') * 2 + 1 }}"
shapes:
  - type: icon
    repeat: "{{ 0 if game.low_ink or across * down > 500 else across * down }}"
    let: {side: "{{ 7.5 if index is even else 2.2 }}"}
    x: "{{ width / 2 + (index % across - across // 2) * 12.7 - side / 2 }}"
    y: "{{ height / 2 + (index // across - down // 2) * 12.7 - side / 2 }}"
    w: "{{ side }}"
    h: "{{ side }}"
    name: "{{ motif if index is even else 'circle' }}"
    rotate: "{{ 0 if index is odd else 12 if (index // across) is even else -12 }}"
    colour: "{{ ground | tint(0.13 if ink == '#fff' else 0.38) }}"
  - {type: box, x: 50% - 21, y: 50% - 21, w: 42, h: 42, radius: 6, fill: "{{ ground | tint(-0.3 if ink == '#fff' else 0.85) }}", stroke: "{{ ink }}", line_width: 0.7}
  - {type: icon, x: 50% - 6.5, y: 50% - 17, w: 13, h: 13, name: "{{ emblem }}", colour: "{{ colours.accent if ink == '#fff' else ink }}"}
  - {type: text, x: 50% - 18.5, y: 50% - 3, w: 37, h: "{{ 13 if caption else 19 }}", text: "{{ game.back_title }}", font: display, size: 28, min_size: 4, leading: 1.05, align: centre, valign: middle, colour: "{{ ink }}"}
  - {type: text, x: 50% - 18.5, y: 50% + 10.5, w: 37, h: 7, text: "{{ caption | upper }}", font: display, size: 10, min_size: 4, spacing: 0.12, align: centre, valign: middle, colour: "{{ ink }}"}
