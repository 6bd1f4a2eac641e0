# The rules leaflet. Fields: fewest, most, rounds, side (of the tableau), match, plurals, only_listed, vowels (blank if
# they are the usual ones), spelt (such as "Ö = OE"), own_letters, groups, choices and wilds (whether any tile is one),
# and example, which the solver found: theme, tiebreaker, tableau and claims, the better word first. A claim has
# cells, word, letters, and tiles (text, start, length).
drawn_for: 190x260mm
shapes:
  - type: layout
    name: leaflet
    with:
      emblem: squares-four
      setup: "{{ labels.setup_tableau | fill(tiles=side * side, side=side) if side > 3 and labels.setup_tableau else labels.setup }}"
      steps: ["{{ labels.step_1 }}", "{{ labels.step_2 }}", "{{ labels.step_3 }}", "{{ labels.step_4 }}", "{{ labels.step_5 }}"]
      ending: "{{ labels.ending | fill(rounds=rounds) }} {{ labels.final_listed if only_listed else labels.final_any }}"
  - type: stack
    let:
      body: "{{ 13 if height > 300 else 12 }}"
      # From one tile of the example to the next.
      down: "{{ [height / 11.4, 30] | min * 3 / side }}"
      across: "{{ down * 21 / 29 }}"
      token: "{{ 18 / side }}"
    x: 50% + 7
    y: 42
    h: 100% - 57
    gap: 1.5
    shapes:
      - {type: text, h: 7, text: "{{ labels.heading_tiles }}", font: display, size: 15, colour: main}
      - {type: text, markup: true, size: "{{ body }}", min_size: 6, text: "{{ labels['match_' ~ match | replace('-', '_')] }}{{ ' ' ~ labels.rule_lines if side > 3 }}{{ ' ' ~ labels.rule_groups if groups }}{{ ' ' ~ labels.rule_choices if choices }}{{ ' ' ~ labels.rule_wild_tile if wilds }} {{ labels.tile_rules }}{{ ' ' ~ labels.rule_spelt | fill(letters=spelt | join(', ')) if spelt }}{{ ' ' ~ labels.rule_own_letters | fill(letters=own_letters | join(', ')) if own_letters }}{{ ' ' ~ labels.rule_vowels | fill(vowels=vowels | join(', ')) if vowels }}\n\n{{ labels.rule_plurals if plurals else labels.rule_no_plurals }} {{ labels.rule_names }}"}
      - type: group
        if: "{{ example }}"
        y: 2
        grow: true
        shapes:
          - {type: box, radius: 4, fill: wash, if: "{{ not game.low_ink }}"}
          - {type: box, w: 100% - 0.3, radius: 4, stroke: main, if: "{{ game.low_ink }}"}
          - type: stack
            padding: 4
            gap: 1.5
            shapes:
              - {type: text, h: 6, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
              - type: text
                markup: true
                size: "{{ body - 1 }}"
                min_size: 4.5
                text: "{{ (labels.example_cards if example.claims | length > 1 else labels.example_theme) | fill(theme=example.theme | literal, tiebreaker=example.tiebreaker | literal) }}"
              - type: group
                h: "{{ side * down + 1 }}"
                grow: true
                shapes:
                  - type: group
                    x: "50% - {{ side / 2 * across - 0.5 }}"
                    y: "50% - {{ side / 2 * down - 0.5 }}"
                    shapes:
                      - type: layout
                        repeat: "{{ example.tableau }}"
                        name: tile
                        drawn_at: "{{ game.card }}"
                        with: {text: "{{ item }}", choices: "{{ item.split('/') }}"}
                        x: "{{ index % side * across }}"
                        y: "{{ index // side * down }}"
                        w: "{{ across - 1 }}"
                        h: "{{ down - 1 }}"
                      - type: group
                        repeat: "{{ example.claims }}"
                        as: claim
                        let: {seat: "{{ index }}"}
                        shapes:
                          - {type: layout, name: token, repeat: "{{ claim.cells }}", with: {player: "{{ seat + 1 }}"}, x: "{{ item % side * across + (across - token - 1.3 if seat else 0.3) }}", y: "{{ item // side * down + (0.3 if seat else down - token - 1.3) }}", w: "{{ token }}", h: "{{ token }}"}
              - type: group
                repeat: "{{ example.claims }}"
                as: claim
                let: {box: "{{ [8.5, 66 / claim.letters | length] | min }}"}
                h: 14.5
                shapes:
                  - {type: layout, name: token, with: {player: "{{ index + 1 }}"}, w: 8, h: 8}
                  - {type: box, repeat: "{{ claim.tiles }}", x: "{{ 11.3 + item.start * box }}", w: "{{ item.length * box - 0.6 }}", h: 7.6, radius: 1, fill: white, stroke: ink, line_width: 0.3}
                  - {type: text, repeat: "{{ claim.letters }}", x: "{{ 11 + index * box }}", w: "{{ box }}", h: 7.6, text: "{{ item.letter }}", font: display, size: "{{ box * 1.8 }}", align: centre, valign: middle}
                  - type: group
                    repeat: "{{ claim.tiles }}"
                    x: "{{ 11.3 + item.start * box }}"
                    y: 7.6
                    w: "{{ item.length * box - 0.6 }}"
                    h: 6.7
                    shapes:
                      - {type: line, x: 50%, w: 0, h: 1.5, line_width: 0.3}
                      - {type: box, y: 1.5, radius: 1, fill: tile, stroke: "{{ colours.tile | tint(-0.35) }}", line_width: 0.2}
                      - {type: text, x: 0.3, y: 1.5, w: 100% - 0.6, text: "{{ item.text }}", font: display, size: 9, min_size: 0.5, wrap: false, align: centre, valign: middle, colour: "{{ colours.tile | contrast(colours.ink) }}"}
              - type: text
                markup: true
                size: "{{ body - 1 }}"
                min_size: 4.5
                text: "{{ labels.example_tiles }} {{ (labels.example_result if example.claims | length > 1 else labels.example_alone) | fill(winner=example.claims[0].word, loser=example.claims[-1].word) }}"
