# The rules leaflet. Fields: fewest, most, rounds, match, and example, which the solver found: theme,
# tiebreaker, tableau and claims (cells, word, letters), the better word first.
drawn_for: 190x260mm
shapes:
  - type: layout
    name: leaflet
    with:
      emblem: squares-four
      setup: "{{ labels.setup }}"
      steps: ["{{ labels.step_1 }}", "{{ labels.step_2 }}", "{{ labels.step_3 }}", "{{ labels.step_4 }}", "{{ labels.step_5 }}"]
      ending: "{{ labels.ending | fill(rounds=rounds) }}"
  - type: stack
    let:
      body: "{{ 14 if height > 300 else 12.6 }}"
      # From one tile of the example to the next.
      down: "{{ [height / 8.9, 36] | min }}"
      across: "{{ down * 21 / 29 }}"
    x: 50% + 7
    y: 42
    h: 100% - 57
    gap: 1.5
    shapes:
      - {type: text, h: 7, text: "{{ labels.heading_tiles }}", font: display, size: 15, colour: main}
      - {type: text, markup: true, size: "{{ body }}", min_size: 6, text: "{{ labels['match_' ~ match | replace('-', '_')] }}\n\n{{ labels.tile_rules }}"}
      - type: group
        if: "{{ example }}"
        y: 5
        grow: true
        shapes:
          - {type: box, radius: 4, fill: wash, if: "{{ not game.low_ink }}"}
          - {type: box, w: 100% - 0.3, radius: 4, stroke: main, if: "{{ game.low_ink }}"}
          - type: stack
            padding: 5
            gap: 2
            shapes:
              - {type: text, h: 6, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
              - type: text
                markup: true
                size: "{{ body - 1 }}"
                min_size: 4.5
                text: "{{ (labels.example_cards if example.claims | length > 1 else labels.example_theme) | fill(theme=example.theme | literal, tiebreaker=example.tiebreaker | literal) }}"
              - type: group
                h: "{{ 3 * down + 1 }}"
                grow: true
                shapes:
                  - type: group
                    x: "50% - {{ 1.5 * across - 0.5 }}"
                    y: "50% - {{ 1.5 * down - 0.5 }}"
                    shapes:
                      - type: layout
                        repeat: "{{ example.tableau }}"
                        name: tile
                        drawn_at: "{{ game.card }}"
                        with: {text: "{{ item }}", choices: "{{ item.split('/') }}"}
                        x: "{{ index % 3 * across }}"
                        y: "{{ index // 3 * down }}"
                        w: "{{ across - 1 }}"
                        h: "{{ down - 1 }}"
                      - type: group
                        repeat: "{{ example.claims }}"
                        as: claim
                        let: {seat: "{{ index }}"}
                        shapes:
                          - {type: layout, name: token, repeat: "{{ claim.cells }}", with: {player: "{{ seat + 1 }}"}, x: "{{ item % 3 * across + (across - 9.5 if seat else 0.5) }}", y: "{{ item // 3 * down + (0.3 if seat else down - 9.3) }}", w: 8, h: 8}
              - type: group
                repeat: "{{ example.claims }}"
                as: claim
                let: {side: "{{ [7, 66 / claim.letters | length] | min }}"}
                h: 8
                shapes:
                  - {type: layout, name: token, with: {player: "{{ index + 1 }}"}, w: 8, h: 8}
                  - type: group
                    repeat: "{{ claim.letters }}"
                    x: "{{ 11 + index * side }}"
                    w: "{{ side * 0.92 }}"
                    shapes:
                      - {type: box, radius: 1, fill: "{{ 'tile' if item.on_tile else 'white' }}"}
                      - {type: text, text: "{{ item.letter }}", font: display, size: "{{ side * 2 }}", align: centre, valign: middle}
              - type: text
                y: 1.5
                markup: true
                size: "{{ body - 1 }}"
                min_size: 4.5
                text: "{{ (labels.example_result if example.claims | length > 1 else labels.example_alone) | fill(winner=example.claims[0].word, loser=example.claims[-1].word) }}"
