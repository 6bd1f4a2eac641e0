# The front of a special card. Fields: id, kind (bonus, lose, swap, reroll or custom), points, set; and of a
# custom card, name, text and icon.
drawn_for: poker
let:
  own: "{{ colours[kind] }}"
  words: "{{ text if kind == 'custom' else labels[kind ~ '_text'] }}"
  lift: "{{ 12 if words | length > 120 and kind == 'custom' else 0 }}"  # a long text takes room from the emblem
  value: "{{ {'bonus': '+', 'lose': '−'}[kind] ~ points if kind in ['bonus', 'lose'] and points else '' }}"
shapes:
  - {type: layout, name: spine, with: {ground: "{{ own }}", value: "{{ value }}", note: "{{ set | default('') }}"}}
  - type: group
    x: 14
    w: 100% - 18.5
    shapes:
      - {type: layout, name: special-icon, x: "50% - {{ 17 - lift / 2 }}", y: 50% - 35, w: "{{ 34 - lift }}", h: "{{ 34 - lift }}"}
      # Balanced, the lines would part the name to keep a word with its points.
      - {type: text, y: "50% + {{ 2 - lift }}", h: 18, text: "{{ name if kind == 'custom' else labels[kind] }}{{ ' ' ~ value if value }}", font: display, size: "{{ 19 if value else 28 }}", min_size: 8, leading: 1.15, align: centre, balance: "{{ not value }}", valign: middle, colour: "{{ own }}"}
      - {type: text, x: 1, y: "50% + {{ 21.5 - lift }}", w: 100% - 2, h: "50% - {{ 26 - lift }}", text: "{{ words }}", size: 10, min_size: 6, leading: 1.2, align: centre}
