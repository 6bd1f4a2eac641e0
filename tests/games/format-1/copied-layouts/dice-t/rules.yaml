# The rules leaflet. Fields: fewest, most, rounds, dice, kinds (the special cards in play), everyone_rerolls,
# and example, which the solver found: card, roll (letter, underline, used) and words.
drawn_for: 190x260mm
shapes:
  - type: layout
    name: leaflet
    with:
      emblem: dice-three
      setup: "{{ labels.setup | fill(dice=dice) }}"
      steps: ["{{ labels.step_1 }}", "{{ labels.step_2 }}", "{{ labels.step_3 }}", "{{ labels.step_4 }}", "{{ labels.step_5 }}"]
      ending: "{{ labels.ending | fill(rounds=rounds) }} {{ labels.short_game if rounds > 5 }}\n{{ labels.variant_in_use if everyone_rerolls else labels.variant }}"
  - type: group
    x: 50% + 7
    shapes:
      - type: group
        y: 42
        h: 128
        shapes:
          - {type: box, w: 100% - 0.3, radius: 4, stroke: main}
          - {type: text, x: 5, y: 5, w: 100% - 10, h: 7, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
          - type: group
            repeat: [[_, key_die], ["{{ example.printed if example else 'A' }}", key_printed], ["?", key_wild]]
            x: 50% + 7
            y: "{{ 18 + index * 20 }}"
            w: 50% - 10
            h: 21
            shapes:
              - {type: grid, rows: ["{{ item[0] }}"], w: 8, h: 8, fill: main, stroke: main, wild: wild, line_width: 0.35, radius: 1.2}
              - {type: text, y: 9, text: "{{ labels[item[1]] }}", size: 9, leading: 1.15}
          - type: group
            if: "{{ example }}"
            let: {side: "{{ 12.5 if dice <= 12 else 8.2 }}", across: "{{ 6 if dice <= 12 else 8 }}"}
            x: 5
            w: 100% - 10
            shapes:
              - {type: layout, name: crossword, drawn_at: "{{ game.card }}", with: "{{ example.card }}", x: -1, y: 15, w: 45, h: 63}
              - {type: text, y: 82, h: 5, text: "{{ labels.example_roll }}", size: 10.5}
              - type: group
                repeat: "{{ example.roll }}"
                x: "{{ index % across * (side + 0.6) }}"
                y: "{{ 88 + index // across * (side + 0.6) }}"
                w: "{{ side }}"
                h: "{{ side }}"
                shapes:
                  - {type: box, if: "{{ item.used }}", radius: 3, stroke: ink, fill: accent, line_width: 0.4}
                  - {type: box, x: 11%, y: 11%, w: 78%, h: 78%, radius: 1.8, fill: white, stroke: muted, line_width: 0.25}
                  - {type: text, text: "{{ item.letter }}", underline: "{{ item.underline }}", font: display, size: "{{ side * 1.35 }}", align: centre, valign: middle, colour: "{{ 'ink' if item.used else 'muted' }}"}
              - {type: text, y: 117, h: 9, markup: true, size: 10.5, min_size: 4, text: "{{ labels.example_result | fill(words=example.words | join(', '), points=example.card.points) }}"}
      - {type: text, if: "{{ kinds }}", y: 176, h: 7, text: "{{ labels.heading_specials }}", font: display, size: 15, colour: main}
      - type: group
        repeat: "{{ kinds }}"
        as: kind
        y: "{{ 185 + index * (height - 198) / 4 }}"
        h: 14.5
        shapes:
          - {type: layout, name: special-icon, with: {kind: "{{ kind }}"}, y: 1, w: 11, h: 11}
          - {type: text, x: 14, h: 13, markup: true, size: 10, leading: 1.2, valign: middle, text: "**{{ labels[kind] }}.** {{ labels[kind ~ '_text'] }}"}
