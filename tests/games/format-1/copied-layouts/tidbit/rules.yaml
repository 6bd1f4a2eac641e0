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
  - type: group
    x: 50% + 7
    shapes:
      - {type: text, y: 42, h: 7, text: "{{ labels.heading_tiles }}", font: display, size: 15, colour: main}
      - {type: text, y: 50, h: 39, markup: true, size: 11.5, min_size: 7, text: "{{ labels['match_' ~ match | replace('-', '_')] }} {{ labels.tile_rules }}"}
      - type: group
        if: "{{ example }}"
        y: 90
        h: 100% - 104
        shapes:
          - {type: box, radius: 4, fill: wash}
          - {type: text, x: 5, y: 5, w: 100% - 10, h: 7, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
          - type: text
            x: 5
            y: 13
            w: 100% - 10
            h: 11
            markup: true
            size: 10.5
            min_size: 5
            text: "{{ (labels.example_cards if example.claims | length > 1 else labels.example_theme) | fill(theme=example.theme | literal, tiebreaker=example.tiebreaker | literal) }}"
          - type: group
            x: 50% - 31
            y: 26
            shapes:
              - type: layout
                repeat: "{{ example.tableau }}"
                name: tile
                drawn_at: "{{ game.card }}"
                with: {text: "{{ item }}", choices: "{{ item.split('/') }}"}
                x: "{{ index % 3 * 21 }}"
                y: "{{ index // 3 * 29 }}"
                w: 20
                h: 28
              - type: group
                repeat: "{{ example.claims }}"
                as: claim
                let: {seat: "{{ index }}"}
                shapes:
                  - {type: layout, name: token, repeat: "{{ claim.cells }}", with: {player: "{{ seat + 1 }}"}, x: "{{ item % 3 * 21 + (11.5 if seat else 0.5) }}", y: "{{ item // 3 * 29 + (0.3 if seat else 19.7) }}", w: 8, h: 8}
          - type: group
            repeat: "{{ example.claims }}"
            as: claim
            let: {side: "{{ [7, 66 / claim.letters | length] | min }}"}
            x: 5
            y: "{{ 117 + index * 10 }}"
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
            x: 5
            y: "{{ 119 + example.claims | length * 10 }}"
            w: 100% - 10
            h: 16
            markup: true
            size: 10.5
            min_size: 5
            text: "{{ (labels.example_result if example.claims | length > 1 else labels.example_alone) | fill(winner=example.claims[0].word, loser=example.claims[-1].word) }}"
