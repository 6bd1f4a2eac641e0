shapes:
  - {type: text, text: "a**a***a****a***", markup: true, font: still, x: 5, y: 3, w: 50, h: 10, size: 20, colour: black}
  - {type: text, text: "a**a**", markup: true, font: varied, x: 5, y: 13, w: 22, h: 10, size: 20, colour: black}
  - {type: text, text: "一二", font: still, x: 30, y: 13, w: 22, h: 10, size: 20, colour: black}
  - type: stack
    x: 3
    y: 24
    w: 54
    h: 53
    padding: 2
    gap: 3
    shapes:
      - {type: text, text: "{{ name }} {{ cost }}", bold: true, underline: true, wrap: false, spacing: 0.1, outline: gold, outline_width: 0.3}
      - {type: text, text: "Up\n\nDown", paragraph_gap: 0.5}
      - {type: text, text: Donaudampfer, language: de, hyphenate: true, w: 18, min_size: 10}
      - {type: box, fill: lime, h: 1, grow: true}
      - {type: text, text: Right, direction: rtl, balance: false, hold: bottom}
