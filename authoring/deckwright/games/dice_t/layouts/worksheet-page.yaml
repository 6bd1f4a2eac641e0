# A worksheet, or its key. Fields: number, key, only_listed, the leaflet's groups, wild_faces and spelt,
# and puzzles, each with roll (letter, used), letters
# (the same, with none used) and cards (a crossword's fields, with words and a blank answer).
drawn_for: 190x260mm
let:
  more: "{{ ' ' ~ labels.rule_face_groups | fill(groups=groups | join(', ')) if groups }}{{ ' ' ~ labels.rule_wild_face if wild_faces }}{{ ' ' ~ labels.rule_wild_groups | fill(groups=groups | join(', ')) if groups }}{{ ' ' ~ labels.rule_spelt | fill(letters=spelt | join(', ')) if spelt }}"
  top: "{{ 39 if more | trim else 33 }}"
  tall: "{{ (height - top) / 3 }}"
shapes:
  - {type: layout, name: handout-heading, h: 16, with: {title: "{{ labels['worksheet_key' if key else 'worksheet'] | fill(number=number) }}", named: "{{ not key }}"}}
  - {type: text, y: 17.5, h: "{{ top - 18.5 }}", text: "{{ labels.worksheet_key_how if key else labels.worksheet_how }}{{ ' ' ~ labels.worksheet_listed if only_listed and not key }}{{ more if not key }}", markup: true, size: 12, min_size: 4, valign: middle}
  - type: group
    repeat: "{{ puzzles }}"
    as: puzzle
    x: 0.2
    y: "{{ top + index * tall }}"
    w: 100% - 0.4
    h: "{{ tall - 2 }}"
    let: {wide: "{{ (width - 8) / puzzle.cards | length }}"}
    shapes:
      - {type: box, radius: 3, stroke: muted, line_width: 0.25}
      - {type: circle, x: 3, y: 3.5, w: 8, h: 8, stroke: main, line_width: 0.4}
      - {type: text, x: 3, y: 3.5, w: 8, h: 8, text: "{{ index + 1 }}", font: display, size: 13, align: centre, valign: middle, colour: main}
      - {type: layout, name: roll-row, x: 13, y: 1.5, w: 100% - 26, h: 12, with: {roll: "{{ puzzle.roll if key else puzzle.letters }}", across: "{{ puzzle.roll | length }}"}}
      - type: group
        repeat: "{{ puzzle.cards }}"
        x: "{{ 4 + index * wide }}"
        y: 15
        w: "{{ wide }}"
        h: 100% - 17.5
        shapes:
          # A blank answer shrinks each star, which leaves room to write.
          - {type: grid, x: 3, w: 100% - 6, h: "100% - {{ 6 if key else 0 }}", rows: "{{ item.grid }}", answer: "{{ item.answer if key else item.blank }}", cell: 14, fill: "#dfe3ec", stroke: ink, wild: "{{ colours.wild | tint(0.6) }}", line_width: 0.35, radius: 1.5}
          - {type: text, if: "{{ key }}", y: 100% - 5, text: "{{ item.words | join(', ') }}", bold: true, size: 11, min_size: 1, align: centre, valign: middle}
