# The front of a special card. Fields: id, kind (bonus, lose, swap or reroll), points, set.
drawn_for: poker
let:
  own: "{{ colours[kind] }}"
  value: "{{ {'bonus': '+', 'lose': '−'}[kind] ~ points if points else '' }}"
shapes:
  - {type: layout, name: spine, with: {ground: "{{ own }}", value: "{{ value }}", note: "{{ set | default('') }}"}}
  - type: group
    x: 14
    w: 100% - 18.5
    shapes:
      - {type: layout, name: special-icon, x: 50% - 17, y: 50% - 35, w: 34, h: 34}
      # Balanced, the lines would part the name to keep a word with its points.
      - {type: text, y: 50% + 2, h: 18, text: "{{ labels[kind] }}{{ ' ' ~ value if value }}", font: display, size: "{{ 19 if value else 28 }}", min_size: 8, leading: 1.15, align: centre, balance: "{{ not value }}", valign: middle, colour: "{{ own }}"}
      - {type: text, x: 1, y: 50% + 21.5, w: 100% - 2, h: 50% - 26, text: "{{ labels[kind ~ '_text'] }}", size: 10, min_size: 6, leading: 1.2, align: centre}
