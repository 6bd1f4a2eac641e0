# The top of a worksheet or an answer key, plain enough to photocopy. Fields: title, and named (add a line for a name).
drawn_for: 190x16mm
shapes:
  - {type: text, w: "{{ 105 if named else 190 }}", h: 5, text: "{{ game.title }}", font: display, size: 11, min_size: 2, leading: 1, colour: muted}
  - {type: text, y: 5, w: "{{ 105 if named else 190 }}", h: 9.5, text: "{{ title }}", font: display, size: 22, min_size: 4, leading: 1, valign: middle, colour: main}
  - {type: text, if: "{{ named }}", x: 106, y: 6, w: 18, h: 6, text: "{{ labels.worksheet_name }}", size: 12, min_size: 4, align: right, valign: bottom}
  - {type: line, if: "{{ named }}", x: 126, y: 11.5, w: 64, h: 0, stroke: muted, line_width: 0.25}
  - {type: line, y: 15.5, h: 0, stroke: main, line_width: 0.6}
