# The first page of print-and-play.pdf.
# Fields: parts, each with name, title, pages, pieces, how and icon.
drawn_for: 190x260mm
let:
  air: "{{ 6 if parts | length < 5 else 4 if parts | length == 5 else 2.5 }}"
shapes:
  - {type: box, h: 44, radius: 5, fill: main}
  - {type: text, x: 9, y: 6, w: 100% - 18, h: 20, text: "{{ game.title }}", font: display, size: 40, min_size: 8, leading: 1.05, valign: middle, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 9, y: 28, w: 100% - 18, h: 9, text: "{{ labels.guide }}", font: display, size: 16, valign: middle, colour: accent}
  - type: stack
    y: 51
    gap: "{{ 1.5 * air + 1 }}"
    shapes:
      - {type: text, x: 2, w: 100% - 4, text: "{{ labels.guide_intro }}", markup: true, size: 13.5, min_size: 7}
      - type: stack
        gap: 3
        shapes:
          - type: group
            repeat: "{{ parts }}"
            as: part
            shapes:
              - {type: box, radius: 3, fill: wash, if: "{{ not game.low_ink }}"}
              - {type: box, radius: 3, stroke: muted, if: "{{ game.low_ink }}"}
              - {type: icon, x: 5, y: 50% - 5.5, w: 11, h: 11, name: "{{ part.icon }}", colour: main}
              - type: stack
                x: "{{ 21 - air }}"
                w: "100% - {{ 54 - 2 * air }}"
                padding: "{{ air }}"
                gap: 2
                shapes:
                  - {type: text, h: 6, text: "{{ part.title }}{% if part.pieces > 1 %} ({{ part.pieces }}){% endif %}", font: display, size: 15, min_size: 8, valign: middle}
                  - {type: text, text: "{{ part.how }}", markup: true, balance: true, size: 12, min_size: 6}
              - {type: text, x: 100% - 30, y: 50% - 5.5, w: 27, h: 4, text: "{{ labels.guide_pages }}", size: 9, min_size: 5, align: centre, colour: muted}
              - {type: text, x: 100% - 30, y: 50% - 1.2, w: 27, h: 7, text: "{{ part.pages }}", font: display, size: 17, min_size: 6, align: centre, wrap: false}
      - type: group
        shapes:
          - {type: box, x: 0.15, w: 100% - 0.3, radius: 3, stroke: main}
          - type: stack
            padding: 5
            gap: 4
            shapes:
              - {type: text, text: "{{ labels.guide_ruler }}", font: display, size: 15, min_size: 8, colour: main}
              # Lengths with a unit never scale, so the ruler is true on any paper.
              - type: group
                h: 11
                shapes:
                  - {type: line, x: 1, y: 6, w: 50mm, h: 0, line_width: 0.3mm}
                  - {type: line, repeat: 51, x: "1 + {{ index }}mm", y: 6, w: 0, h: "{{ -6 if index % 10 == 0 else -4 if index % 5 == 0 else -2.2 }}", line_width: 0.15mm}
                  - {type: text, repeat: 6, x: "1 - 4 + {{ index * 10 }}mm", y: 7.5, w: 8, h: 3.5, text: "{{ index * 10 }}", size: 8, align: centre}
              - {type: text, text: "{{ labels.guide_ruler_how }}", markup: true, size: 12, min_size: 6}
      - {type: text, x: 2, w: 100% - 4, text: "{{ labels.guide_tips }}", markup: true, size: 12, min_size: 6, colour: muted}
