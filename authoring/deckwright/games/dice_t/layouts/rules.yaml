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
      ending: "{{ labels.ending | fill(rounds=rounds) }} {{ labels.short_game if rounds > 5 }}\n\n{{ labels.variant_in_use if everyone_rerolls else labels.variant }}"
  - type: stack
    let:
      body: "{{ 13 if height > 300 else 11.5 }}"
      spaces: [[_, key_die], ["{{ example.printed if example else 'A' }}", key_printed], ["?", key_wild]]
      # How tall the example's card can be with its key underneath. If that is too little, the key goes beside it.
      room: "{{ height - 165 - (15 + 17 * kinds | length if kinds else 0) }}"
      beside: "{{ example and room < 60 }}"
    x: 50% + 7
    y: 42
    h: 100% - 57
    gap: 1.5
    shapes:
      - type: group
        shapes:
          - {type: box, w: 100% - 0.3, radius: 4, stroke: main}
          - type: stack
            padding: 5
            gap: "{{ height / 70 }}"
            shapes:
              - {type: text, h: 6, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
              - type: group
                if: "{{ example }}"
                h: "{{ 63 if beside else [room, 108] | min }}"
                shapes:
                  - {type: layout, name: crossword, drawn_at: "{{ game.card }}", with: "{{ example.card }}", x: "{{ -1 if beside else 0 }}", w: "{{ 45 if beside else '100%' }}"}
                  - type: stack
                    if: "{{ beside }}"
                    x: 46
                    w: 100% - 44
                    h: 100%
                    gap: 3.5
                    valign: middle
                    shapes:
                      - type: group
                        repeat: "{{ spaces }}"
                        shapes:
                          - {type: grid, rows: ["{{ item[0] }}"], w: 8, h: 8, fill: main, stroke: main, wild: wild, line_width: 0.35, radius: 1.2}
                          - {type: text, y: 9, text: "{{ labels[item[1]] }}", size: 9.5, min_size: 5, leading: 1.15, balance: true}
              - type: group
                repeat: "{{ [] if beside else spaces }}"
                shapes:
                  - {type: grid, rows: ["{{ item[0] }}"], w: 8, h: 8, fill: main, stroke: main, wild: wild, line_width: 0.35, radius: 1.2}
                  - {type: text, x: 11, text: "{{ labels[item[1]] }}", size: "{{ body }}", min_size: 5, leading: 1.2, valign: middle}
              - type: stack
                if: "{{ example }}"
                let:
                  across: "{{ 6 if dice <= 12 else 8 }}"
                  side: "{{ 78.6 / across - 0.6 }}"
                gap: 2.5
                shapes:
                  - {type: text, text: "{{ labels.example_roll }}", size: "{{ body }}", min_size: 5}
                  - type: group
                    shapes:
                      - type: group
                        repeat: "{{ example.roll }}"
                        x: "{{ index % across * (side + 0.6) }}"
                        y: "{{ index // across * (side + 0.6) }}"
                        w: "{{ side }}"
                        h: "{{ side }}"
                        shapes:
                          - {type: box, if: "{{ item.used }}", radius: 3, stroke: ink, fill: accent, line_width: 0.4}
                          - {type: box, x: 11%, y: 11%, w: 78%, h: 78%, radius: 1.8, fill: white, stroke: muted, line_width: 0.25}
                          - {type: text, text: "{{ item.letter }}", underline: "{{ item.underline }}", font: display, size: "{{ side * 1.35 }}", align: centre, valign: middle, colour: "{{ 'ink' if item.used else 'muted' }}"}
                  - {type: text, y: 0.5, markup: true, size: "{{ body }}", min_size: 4, text: "{{ labels.example_result | fill(words=example.words | join(', '), points=example.card.points) }}"}
      - {type: text, if: "{{ kinds }}", y: 5, h: 7, text: "{{ labels.heading_specials }}", font: display, size: 15, colour: main}
      - type: stack
        y: 1
        gap: "{{ height / 40 }}"
        shapes:
          - type: group
            repeat: "{{ kinds }}"
            as: kind
            shapes:
              - {type: layout, name: special-icon, with: {kind: "{{ kind }}"}, w: 10, h: 10}
              - {type: text, x: 13, markup: true, size: "{{ body }}", min_size: 5, leading: 1.2, valign: middle, text: "**{{ labels[kind] }}.** {{ labels[kind ~ '_text'] }}"}
