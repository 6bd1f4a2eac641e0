# The first page of print-and-play.pdf.
# Fields: parts, each with name, title, pages, pieces and how.
drawn_for: 190x260mm
let:
  icons: {rules: book-open-text, cards: cards, tokens: poker-chip, stickers: dice-five, paper-dice: cube, score-pad: pencil-simple-line}
shapes:
  - {type: box, h: 44, radius: 5, fill: main}
  - {type: text, x: 9, y: 6, w: 100% - 18, h: 20, text: "{{ game.title }}", font: display, size: 40, min_size: 8, leading: 1.05, valign: middle, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 9, y: 28, w: 100% - 18, h: 9, text: "{{ labels.guide }}", font: display, size: 16, valign: middle, colour: accent}
  - {type: text, x: 2, y: 51, w: 100% - 4, h: 14, text: "{{ labels.guide_intro }}", markup: true, size: 12}
  - type: group
    repeat: "{{ parts }}"
    as: part
    y: "{{ 68 + index * 21 }}"
    h: 19
    shapes:
      - {type: box, radius: 3, fill: wash, if: "{{ not game.low_ink }}"}
      - {type: icon, x: 4, y: 4, w: 11, h: 11, name: "{{ icons[part.name] }}", colour: main}
      - {type: text, x: 19, y: 2.2, w: 100% - 52, h: 6, text: "{{ part.title }}{% if part.pieces > 1 %} ({{ part.pieces }}){% endif %}", font: display, size: 13, valign: middle}
      - {type: text, x: 19, y: 9, w: 100% - 52, h: 9, text: "{{ part.how }}", markup: true, size: 10}
      - {type: text, x: 100% - 30, y: 3, w: 27, h: 4, text: "{{ labels.guide_pages }}", size: 8, align: centre, colour: muted}
      - {type: text, x: 100% - 30, y: 8, w: 27, h: 7, text: "{{ part.pages }}", font: display, size: 16, min_size: 6, align: centre, wrap: false}
  - type: group
    let: {top: "{{ 73 + parts | length * 21 }}"}
    y: "{{ top }}"
    h: 60
    shapes:
      - {type: text, x: 2, h: 7, text: "{{ labels.guide_ruler }}", font: display, size: 13}
      # Lengths with a unit never scale, so the ruler is true on any paper.
      - {type: line, x: 3, y: 18, w: 50mm, h: 0, line_width: 0.3mm}
      - {type: line, repeat: 51, x: "3 + {{ index }}mm", y: 18, w: 0, h: "{{ -6 if index % 10 == 0 else -4 if index % 5 == 0 else -2.2 }}", line_width: 0.15mm}
      - {type: text, repeat: 6, x: "3 - 4 + {{ index * 10 }}mm", y: 19.5, w: 8, h: 4, text: "{{ index * 10 }}", size: 8, align: centre}
      - {type: text, x: 3, y: 27, w: 100% - 5, h: 11, text: "{{ labels.guide_ruler_how }}", markup: true, size: 11}
      - {type: text, x: 3, y: 42, w: 100% - 5, h: 16, text: "{{ labels.guide_tips }}", markup: true, size: 11, colour: muted}
