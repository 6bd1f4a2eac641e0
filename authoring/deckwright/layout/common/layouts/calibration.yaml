# Both sides of the calibration sheet. Fields: side (front or back), backs.
# The back's scales are centred where the front's lines would show through a perfect printer.
shapes:
  - {type: text, h: 10, text: "{{ labels.calibration }}", font: display, size: 18, align: centre}
  - type: group
    if: "{{ side == 'front' }}"
    shapes:
      - {type: text, y: 13, h: 22, size: 11, align: centre, markup: true, text: "{{ labels.calibration_front | fill(edge=labels[backs | replace('-', '_')]) }}"}
      - {type: line, x: 50%, y: 50% - 52, w: 0, h: 104, stroke: black, line_width: 0.3}
      - {type: line, x: 50% - 52, y: 50%, w: 104, h: 0, stroke: black, line_width: 0.3}
  - type: group
    if: "{{ side == 'back' }}"
    shapes:
      - {type: text, y: 13, h: 24, size: 11, align: centre, markup: true, text: "{{ labels.calibration_back }}"}
      # A tick each half millimetre. Whole ones are numbered in a staircase, since side by side they wouldn't fit.
      - type: group
        repeat: 21
        let: {mm: "{{ (index - 10) / 2 }}", reach: "{{ 5 + index * 1.6 if index is even else 3 }}"}
        shapes:
          - {type: line, x: "50% + {{ mm }}", y: 50% - 10, w: 0, h: "{{ -reach }}", line_width: 0.1}
          - {type: line, y: "50% + {{ mm }}", x: 50% + 10, h: 0, w: "{{ reach }}", line_width: 0.1}
          - {type: text, if: "{{ index is even }}", x: "50% + {{ mm }} - 9.6", y: "50% - {{ reach + 12.8 }}", w: 10, h: 2.6, size: 7, align: right, text: "{{ mm | int }}"}
          - {type: text, if: "{{ index is even }}", y: "50% + {{ mm }} - 2.2", x: "50% + {{ reach + 10.3 }}", w: 10, h: 2.6, size: 7, text: "{{ mm | int }}"}
      - {type: text, x: 50% - 28, y: 50% - 36, w: 14, h: 8, text: X, font: display, size: 18, align: right}
      - {type: text, x: 50% + 28, y: 50% + 9, w: 14, h: 8, text: "Y", font: display, size: 18}
      - {type: text, y: 100% - 34, h: 10, size: 11, align: centre, text: "{{ labels.calibration_use }}"}
      - {type: text, y: 100% - 25, h: 8, size: 12, align: centre, bold: true, text: "deckwright pdf --back-offset 1mm,-0.5mm"}
