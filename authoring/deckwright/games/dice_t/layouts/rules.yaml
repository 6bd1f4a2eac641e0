# The rules leaflet. Fields: fewest, most, rounds, dice, hand_size, kinds (the special cards in play), empty_hands,
# groups (that dice show), wild_faces, spelt (such as "Ö = OE"), own_letters,
# everyone_rerolls, idle_rerolls (such cards are printed, and left out), only_listed, list_follows (on the next page),
# printed (a letter that some card shows), wilds; and two examples, of a whole hand and of one card. Each is blank
# if none was found, or has cards (with words and dice), roll (letter, underline, used) and points.
drawn_for: 190x260mm
shapes:
  - type: layout
    name: leaflet
    with:
      emblem: dice-three
      setup: "{{ labels.setup | fill(dice=dice) }}{{ ' ' ~ labels.setup_rolls if game.rolls }}"
      steps:
        - "{{ ('' if hand_size == 3 else labels.step_1_one if hand_size == 1 else labels.step_1_hand | fill(cards=hand_size)) or labels.step_1 }}{{ ' ' ~ labels.step_1_swap if 'swap' in kinds }}"
        - "{{ (labels.step_2_hand if hand_size != 3 else '') or labels.step_2 }} {{ labels.words_listed if only_listed else labels.words_any }}{{ ' ' ~ labels.words_elsewhere if only_listed and not list_follows }}{{ ' ' ~ labels.rule_spelt | fill(letters=spelt | join(', ')) if spelt }}{{ ' ' ~ labels.rule_own_letters | fill(letters=own_letters | join(', ')) if own_letters }}"
        - "{{ labels.step_3 }}{{ ' ' ~ labels.step_3_empty if empty_hands }}"
        - "{{ labels.step_4 }}{{ ' ' ~ labels.step_4_bonus if 'bonus' in kinds }}{{ ' ' ~ labels.step_4_lose if 'lose' in kinds }}"
        - "{{ labels.step_5 }}"
      ending: "{{ labels.ending | fill(rounds=rounds) }}{{ ' ' ~ labels.short_game if rounds > 5 }}\n\n{{ labels.variant_in_use if everyone_rerolls else labels.variant if 'reroll' in kinds }}{{ ' ' ~ labels.variant_cards if idle_rerolls }}"
  - type: stack
    let:
      body: "{{ 13 if height > 300 else 11.5 }}"
      spaces: "{{ [['_', 'key_die']] + ([[printed, 'key_printed']] if printed else []) + ([['?', 'key_wild']] if wilds else []) }}"
      result: "{{ labels.example_hand if hand_size == 3 else labels.example_any_hand }}"
      whole: "{{ hand and result != '' }}"
      shown: "{{ hand if whole else example }}"
      # From one card of the example to the next, and where the first stands.
      pitch: "{{ 84 / [hand_size if whole else 1, 3] | max }}"
      left: "{{ (84 - pitch * (hand_size if whole else 1)) / 2 }}"
    x: 50% + 5
    y: 42
    h: 100% - 57
    gap: 1.5
    shapes:
      - type: group
        shapes:
          - {type: box, w: 100% - 0.3, radius: 4, stroke: main}
          - type: stack
            padding: 3.5
            gap: "{{ height / 110 }}"
            shapes:
              - {type: text, h: 6, text: "{{ labels.heading_example }}", font: display, size: 15, colour: main}
              - type: stack
                if: "{{ shown }}"
                gap: "{{ height / 130 }}"
                shapes:
                  - {type: text, text: "{{ labels.example_roll }}", size: "{{ body }}", min_size: 5}
                  - {type: layout, name: roll-row, with: {roll: "{{ shown.roll }}", across: "{{ 6 if dice <= 12 else 8 if dice <= 16 else 12 }}"}, h: "{{ 22 if dice > 6 else 11 }}"}
                  - type: group
                    h: "{{ 38 * pitch / 28 }}"
                    shapes:
                      - {type: layout, name: crossword, repeat: "{{ shown.cards }}", drawn_at: "{{ game.card }}", with: "{{ item }}", x: "{{ left + index * pitch }}", w: "{{ pitch - 1 }}"}
                  - type: group
                    h: 6.5
                    shapes:
                      - {type: layout, name: roll-row, repeat: "{{ shown.cards }}", with: {roll: "{{ item.dice }}", across: "{{ item.dice | length }}"}, x: "{{ left + index * pitch }}", w: "{{ pitch - 1 }}"}
                  - type: group
                    if: "{{ whole }}"
                    shapes:
                      - {type: text, repeat: "{{ shown.cards }}", x: "{{ left + index * pitch }}", w: "{{ pitch - 1 }}", text: "{{ item.words | join(', ') }}", font: letters, size: 9.5, min_size: 2, align: centre}
                  - {type: text, markup: true, size: "{{ body }}", min_size: 4, text: "{{ result | fill(points=hand.points) if whole else labels.example_result | fill(words=example.words | join(', ') | literal, points=example.points) }}"}
              - type: group
                repeat: "{{ spaces }}"
                shapes:
                  - {type: grid, rows: ["{{ item[0] }}"], w: 7, h: 7, fill: main, stroke: main, wild: wild, line_width: 0.35, radius: 1.2}
                  - {type: text, x: 10, text: "{{ labels[item[1]] }}", size: "{{ body }}", min_size: 4.5, leading: 1.15, valign: middle}
              - {type: text, if: "{{ groups or wild_faces }}", markup: true, size: "{{ body }}", min_size: 4.5, leading: 1.15, text: "{{ labels.rule_face_groups | fill(groups=groups | join(', ')) if groups }}{{ (' ' if groups else '') ~ labels.rule_wild_face if wild_faces }}{{ ' ' ~ labels.rule_wild_groups | fill(groups=groups | join(', ')) if groups and (wilds or wild_faces) }}"}
      - {type: text, if: "{{ kinds }}", y: 2.5, h: 7, text: "{{ labels.heading_specials }}", font: display, size: 15, colour: main}
      - type: stack
        y: 1
        gap: "{{ height / 80 }}"
        shapes:
          - type: group
            repeat: "{{ kinds }}"
            as: kind
            shapes:
              - {type: layout, name: special-icon, with: {kind: "{{ kind }}"}, w: 10, h: 10}
              - {type: text, x: 13, markup: true, size: "{{ body }}", min_size: 4.5, leading: 1.2, valign: middle, text: "**{{ labels[kind] }}.** {{ labels[kind ~ '_text'] }}"}
