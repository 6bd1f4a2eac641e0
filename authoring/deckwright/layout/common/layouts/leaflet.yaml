# What the rules leaflets share: the heading, the steps down the left, and the credit.
# Fields: fewest, most, rounds, emblem (an icon), setup, steps and ending (text with markup).
drawn_for: 190x260mm
let:
  step_height: "{{ (height - 142) / steps | length }}"
shapes:
  - {type: box, h: 36, radius: 5, fill: main}
  - {type: icon, x: 8, y: 8, w: 20, h: 20, name: "{{ emblem }}", colour: accent}
  - {type: text, x: 33, y: 5, w: 100% - 82, h: 17, text: "{{ game.title }}", font: display, size: 38, min_size: 6, leading: 1.05, valign: middle, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 33.5, y: 23, w: 100% - 82, h: 9, text: "{{ labels.tagline }}", size: 12, colour: "{{ colours.main | contrast }}"}
  - type: text
    x: 100% - 46
    y: 4
    w: 39
    h: 28
    text: "{{ labels[ 'players' if fewest < most else 'players_exactly' ] | fill(fewest=fewest, most=most) }}\n{{ labels.rounds | fill(rounds=rounds) }}\n{{ labels.audience }}"
    bold: true
    size: 11
    leading: 1.6
    align: right
    valign: middle
    colour: "{{ colours.main | contrast }}"
  - type: group
    w: 50%
    shapes:
      - {type: text, y: 42, h: 7, text: "{{ labels.heading_setup }}", font: display, size: 15, colour: main}
      - {type: text, y: 50, h: 27, text: "{{ setup }}", markup: true, size: 11.5, min_size: 7}
      - {type: text, y: 79, h: 7, text: "{{ labels.heading_round }}", font: display, size: 15, colour: main}
      - type: group
        repeat: "{{ steps }}"
        y: "{{ 88 + index * step_height }}"
        h: "{{ step_height - 1.5 }}"
        shapes:
          - {type: circle, y: -1, w: 7, h: 7, fill: accent}
          - {type: text, y: -1, w: 7, h: 7, text: "{{ index + 1 }}", font: display, size: 11, align: centre, valign: middle, colour: "{{ colours.accent | contrast(colours.ink) }}"}
          - {type: text, x: 10, y: 0.5, text: "{{ item }}", markup: true, size: 11.5, min_size: 7}
      - {type: text, y: 100% - 52, h: 7, text: "{{ labels.heading_ending }}", font: display, size: 15, colour: main}
      - {type: text, y: 100% - 44, h: 31, text: "{{ ending }}", markup: true, size: 11.5, min_size: 7}
  - {type: line, y: 100% - 11, h: 0, stroke: muted, line_width: 0.2}
  - {type: text, y: 100% - 9, h: 9, text: "{{ labels.credit }}", size: 8, colour: muted}
