# A worksheet, or its key. Fields: number, key, the leaflet's side, match, plurals, spelt, groups, choices and wilds,
# and puzzles, each with theme, hint, tableau and lines (cells, tiles, words), the easiest first.
drawn_for: 190x260mm
let:
  wide: "{{ (width + 3) / 2 }}"
  tall: "{{ (height - 38) / 3 }}"
shapes:
  - {type: layout, name: handout-heading, h: 16, with: {title: "{{ labels['worksheet_key' if key else 'worksheet'] | fill(number=number) }}", named: "{{ not key }}"}}
  - type: text
    y: 17.5
    h: 20
    text: "{% if key %}{{ labels.worksheet_key_how }}{% else %}{{ labels.worksheet_how }} {{ labels['match_' ~ match | replace('-', '_')] }}{{ ' ' ~ labels.rule_lines if side > 3 }}{{ ' ' ~ labels.rule_groups if groups }}{{ ' ' ~ labels.rule_choices if choices }}{{ ' ' ~ labels.rule_wild_tile if wilds }}{{ ' ' ~ labels.rule_spelt | fill(letters=spelt | join(', ')) if spelt }} {{ labels.rule_plurals if plurals else labels.rule_no_plurals }}{% endif %}"
    markup: true
    size: 11.5
    min_size: 4
    valign: middle
  - type: group
    repeat: "{{ puzzles }}"
    as: puzzle
    x: "{{ index % 2 * wide + 0.2 }}"
    y: "{{ 39 + index // 2 * tall }}"
    w: "{{ wide - 3.4 }}"
    h: "{{ tall - 3 }}"
    let: {third: "{{ [(tall - 22) / 3, 17] | min }}", pitch: "{{ third * 3 / side }}"}
    shapes:
      - {type: box, radius: 3, stroke: muted, line_width: 0.25}
      - {type: text, x: 3, y: 2, w: 100% - 6, h: 7, text: "{{ index + 1 }}. {{ puzzle.theme }}", font: display, size: 15, min_size: 3, leading: 1, valign: middle, colour: main}
      - {type: text, x: 3, y: 9, w: 100% - 6, h: 6, text: "{{ puzzle.hint }}", size: 10, min_size: 2, leading: 1}
      - type: group
        repeat: "{{ puzzle.tableau }}"
        x: "{{ 3 + index % side * pitch }}"
        y: "{{ 16.5 + index // side * pitch }}"
        w: "{{ pitch - 1 }}"
        h: "{{ pitch - 1 }}"
        let: {marked: "{{ key and index in puzzle.lines[0].cells }}"}
        shapes:
          - {type: box, radius: 2, fill: "{{ 'tile' if marked else 'none' }}", stroke: ink, line_width: "{{ 0.7 if marked else 0.3 }}"}
          - {type: text, x: 0.8, w: 100% - 1.6, text: "{{ item if item | length < 6 else item | replace('/', '/\u200b') }}", font: display, size: "{{ (24 if item | length < 6 else 13) * 3 / side }}", min_size: 1, leading: 1.05, wrap: "{{ item | length > 5 and '/' in item }}", align: centre, valign: middle}
      - {type: line, repeat: "{{ 0 if key else 3 }}", x: "{{ 5 + 3 * third }}", y: "{{ 14.5 + (index + 1) * third }}", w: "100% - {{ 8 + 3 * third }}", h: 0, stroke: muted, line_width: 0.2}
      - type: stack
        if: "{{ key }}"
        x: "{{ 4.5 + 3 * third }}"
        y: 16.5
        w: "100% - {{ 6.5 + 3 * third }}"
        h: 100% - 18.5
        gap: 2
        shapes:
          - {type: text, repeat: "{{ puzzle.lines }}", text: "**{{ item.tiles | join(' + ') }}**\n{{ item.words | join(', ') | literal }}", markup: true, size: 10, min_size: 1, leading: 1.15}
