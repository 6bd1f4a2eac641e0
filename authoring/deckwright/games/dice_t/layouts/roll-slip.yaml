# One roll, for playing with a pencil. Fields: roll (a letter for each die), rerolls (whether the game has any).
drawn_for: 95x65mm
let:
  dice: "{{ roll | length }}"
  down: "{{ 1 if dice <= 6 else 2 if dice <= 16 else 3 }}"
  across: "{{ [(dice / down) | round(0, 'ceil'), 6] | max }}"
  wide: "{{ (width - 8) / across }}"
  tall: "{{ [23 / down, 14] | min }}"
  foot: "{{ 11.5 if rerolls else 7 }}"
shapes:
  - type: group
    repeat: "{{ dice }}"
    x: "{{ 4.3 + index % across * wide }}"
    y: "{{ 4 + index // across * tall }}"
    w: "{{ wide - 0.6 }}"
    h: "{{ tall - 0.6 }}"
    shapes:
      - {type: box, radius: 1.8, stroke: main, line_width: 0.3}
      - {type: text, if: "{{ rerolls }}", x: 0.8, y: 0.5, w: 4, h: 2.6, text: "{{ index + 1 }}", size: 6, bold: true, colour: muted}
  # One table, since a text for each letter takes several times as long to lay out.
  - type: table
    let:
      cells: "{% for face in roll %}{{ face.letter }}{{ '' if loop.last else '|' if loop.index % across == 0 else '\\n' }}{% endfor %}"
    rows: "{{ cells.split('|') }}"
    columns: "{{ [1] * across }}"
    x: 4
    y: 3.7
    w: 100% - 8
    h: "{{ (dice / across) | round(0, 'ceil') * tall }}"
    stroke: none
    font: letters
    size: "{{ [tall * 1.75, wide * 1.5] | min }}"
    min_size: 2
    align: centre
    direction: ltr
  - type: line
    repeat: 9
    let: {pitch: "{{ (height - foot - 4.5 - down * tall) / 3 }}"}
    x: "{{ 4.3 + index % 3 * (width - 4.6) / 3 }}"
    y: "{{ 3.5 + down * tall + (index // 3 + 1) * pitch }}"
    w: "{{ (width - 4.6) / 3 - 4 }}"
    h: 0
    stroke: muted
    line_width: 0.15
  - {type: text, x: 4.3, y: "100% - {{ foot }}", w: 100% - 8.6, h: "{{ foot - 2.3 }}", text: "{{ labels.slip_how }}\n{{ labels.slip_reroll if rerolls }}", markup: true, size: 7.2, min_size: 2, leading: 1.15}
