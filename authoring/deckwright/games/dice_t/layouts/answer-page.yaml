# A page of the answer key. Fields: cards, each a crossword's fields with fills, which are lists of words.
drawn_for: 190x260mm
let:
  wide: "{{ (width + 2) / 3 }}"
  tall: "{{ (height - 26) / 5 }}"
shapes:
  - {type: layout, name: handout-heading, h: 16, with: {title: "{{ labels.answers }}", named: false}}
  - {type: text, y: 18, h: 8, text: "{{ labels.answers_intro }}", size: 10, min_size: 4, valign: middle}
  - type: group
    repeat: "{{ cards }}"
    x: "{{ index % 3 * wide + 0.2 }}"
    y: "{{ 27 + index // 3 * tall }}"
    w: "{{ wide - 2.4 }}"
    h: "{{ tall - 2 }}"
    shapes:
      - {type: box, radius: 2.5, stroke: muted, line_width: 0.2}
      - {type: text, x: 2.5, y: 1.5, w: 100% - 19, h: 6, text: "{{ item.id | truncate(40) }}", font: display, size: 12, min_size: 2, leading: 1, valign: middle, colour: main}
      - {type: text, x: 100% - 16.5, y: 1.5, w: 14, h: 6, text: "{{ item.points }} {{ labels.points }}", bold: true, size: 8, min_size: 2, align: right, valign: middle, colour: muted}
      - {type: grid, x: 2, y: 8, w: 21, h: 100% - 10, rows: "{{ item.grid }}", answer: "{{ item.answer }}", cell: 7, fill: main, stroke: main, wild: wild, line_width: 0.2, radius: 0.8}
      - type: text
        x: 25
        y: 8
        w: 100% - 26.5
        h: 100% - 10
        text: "{% for words in item.fills %}{{ words | join(', ') }}\n{% endfor %}{{ labels.answers_none if not item.fills }}"
        size: 10
        min_size: 1
        leading: 1.5
        wrap: "{{ not item.fills or item.fills[0] | length > 4 }}"
        valign: middle
