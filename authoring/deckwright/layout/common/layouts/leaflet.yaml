# What the rules leaflets share: the heading, the steps down the left, and the credit.
# Fields: fewest, most, rounds, emblem (an icon), setup, steps and ending (text with markup).
# The right half, from y: 42 down to 100% - 13, is left for the game's own layout.
drawn_for: 190x260mm
let:
  # Rather too large for a page of rules, so that they shrink until they just fill it.
  body: "{{ 14 if height > 300 else 12.6 }}"
  # Discs and gaps are smaller where the steps are many.
  disc: "{{ [7, (height - 142) / (steps | length or 1) * 0.6] | min }}"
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
  - type: stack
    y: 42
    w: 50%
    h: 100% - 57
    gap: 1.5
    shapes:
      - {type: text, h: 7, text: "{{ labels.heading_setup }}", font: display, size: 15, colour: main}
      - {type: text, text: "{{ setup }}", markup: true, size: "{{ body }}", min_size: 6}
      - {type: text, y: 6, h: 7, text: "{{ labels.heading_round }}", font: display, size: 15, colour: main}
      - type: stack
        gap: "{{ disc * 0.55 }}"
        shapes:
          - type: group
            repeat: "{{ steps }}"
            shapes:
              - {type: circle, w: "{{ disc }}", h: "{{ disc }}", fill: accent}
              - {type: text, w: "{{ disc }}", h: "{{ disc }}", text: "{{ index + 1 }}", font: display, size: "{{ disc * 11 / 7 }}", align: centre, valign: middle, colour: "{{ colours.accent | contrast(colours.ink) }}"}
              - {type: text, x: 10, y: "{{ disc * 0.2 }}", text: "{{ item }}", markup: true, size: "{{ body }}", min_size: 6}
      - {type: text, y: 6, h: 7, text: "{{ labels.heading_ending }}", font: display, size: 15, colour: main}
      - {type: text, text: "{{ ending }}", markup: true, size: "{{ body }}", min_size: 6}
  - {type: line, y: 100% - 11, h: 0, stroke: muted, line_width: 0.2}
  - {type: text, y: 100% - 9, h: 9, text: "{{ labels.credit }}", size: 8, colour: muted}
