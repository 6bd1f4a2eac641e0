# The front of a tiebreaker. Fields: name, hint, icon, measure, prefer, letters, set; and with letter-values,
# worth: each value with its letters.
drawn_for: poker
let:
  scale: "{% for each in worth | default([]) %}{{ each.letters | join('\u202f') }}\xa0=\xa0**{{ each.value }}**{{ '' if loop.last else '\u2003' }}{% endfor %}"
  lift: "{{ 9 if scale else 0 }}"
  usual: "{{ 'gavel' if measure == 'judged' else 'arrow-fat-lines-up' if prefer == 'highest' else 'arrow-fat-lines-down' }}"
  on_band: "{{ colours.tiebreaker | contrast }}"
shapes:
  - {type: box, x: 3, y: 3, w: 100% - 6, h: 100% - 6, radius: 4, stroke: tiebreaker, line_width: 0.8}
  - {type: box, if: "{{ not game.low_ink }}", x: 3, y: 3, w: 100% - 6, h: 50% - 6, radius: 4, fill: tiebreaker}
  - {type: polygon, if: "{{ not game.low_ink }}", x: 3, y: 50% - 12, w: 100% - 6, h: 15, points: [[0, 0], [100%, 0], [100%, 9], [50%, 100%], [0, 9]], fill: tiebreaker}
  - {type: text, x: 7, y: 6.5, w: 100% - 14, h: 5, text: "{{ labels.tiebreaker | upper }}", font: display, size: 9, spacing: 0.18, align: centre, valign: middle, colour: "{{ on_band }}"}
  - {type: icon, x: 50% - 12, y: 50% - 28, w: 24, h: 24, name: "{{ icon or usual }}", colour: accent}
  - {type: text, x: 6.5, y: "50% + {{ 3.5 if scale else 5 }}", w: 100% - 13, h: "{{ 19 - lift }}", text: "{{ name }}", font: display, size: 22, min_size: 8, leading: 1.1, align: centre, valign: middle}
  - {type: text, if: "{{ scale }}", x: 6, y: 50% + 14, w: 100% - 12, h: 50% - 21, text: "{{ (hint | literal) or labels.letter_values }}\n{{ scale }}", markup: true, size: 10, min_size: 3, leading: 1.25, align: centre}
  - {type: text, if: "{{ not scale }}", x: 7.5, y: 50% + 25, w: 100% - 15, h: 50% - 31, text: "{{ hint or (labels.judged if measure == 'judged' else letters | join(' ')) }}", size: 10, min_size: 6.5, leading: 1.2, align: centre}
  - {type: text, if: "{{ set | default('') }}", x: 8, y: 100% - 6.6, w: 100% - 16, h: 2.8, text: "{{ set }}", size: 6.5, min_size: 1, bold: true, wrap: false, align: centre, valign: middle, colour: muted}
