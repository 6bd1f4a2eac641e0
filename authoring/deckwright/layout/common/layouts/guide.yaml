# The first page of print-and-play.pdf, for someone who has nothing else.
# Fields:
#   paper; backs (long-edge, short-edge or none); two_sided (whether any part is); rules_page.
#   parts, each with name, title, icon, pieces, how, stock, sheets, two_sided, paper (if it has its own), way (if it is
#     one), pages (its first to its last), and to_print: texts for a print dialog, each as pages and odd (only those).
#   stocks, each with stock and sheets.
#   choices, one for each kind that can be made in several ways, with kind, names, titles (of those in the file) and
#     ways. A way has a part's fields (its pages are blank if it was left out), and needs, things, sorts (count and
#     faces, unless all are cubes), minutes, flag and fields (of its piece).
#   quick, the least to print: jobs (stock, paper, sheets, two_sided, to_print) and ways (one of each choice).
drawn_for: 190x260mm
let:
  lines: "{{ parts | length + 2 * quick.jobs | length }}"
  air: "{{ 3.6 if lines < 7 else 2.8 if lines < 9 else 1.9 if lines < 13 else 1.1 }}"
  body: "{{ 13 if lines < 9 else 12 if lines < 13 else 11 }}"
  top: "{{ 26 if lines < 9 else 20 if lines < 13 else 17 }}"
  edge: "{{ labels.short_edge if backs == 'short-edge' else labels.long_edge }}"
shapes:
  - {type: box, h: "{{ top }}", radius: 5, fill: main}
  - {type: text, x: 7, y: 2, w: 58% - 7, h: "{{ top - 4 }}", text: "{{ game.title }}", font: display, size: "{{ top + 6 }}", min_size: 4, leading: 1.05, valign: middle, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 60%, y: 2, w: 40% - 7, h: "{{ top - 4 }}", text: "{{ labels.guide }}", font: display, size: 14, min_size: 5, align: right, valign: middle, colour: accent}
  - type: stack
    y: "{{ top + 2 * air }}"
    gap: "{{ 2 * air }}"
    shapes:
      - {type: text, x: 2, w: 100% - 4, text: "{{ labels.guide_intro }} {{ labels.guide_paper | fill(paper=paper) or '(' ~ paper ~ ')' }}", markup: true, size: "{{ body }}", min_size: 5}
      - type: group
        if: "{{ quick.jobs }}"
        shapes:
          - {type: box, x: 0.4, w: 100% - 0.8, radius: 4, stroke: main, line_width: 0.8}
          - type: stack
            padding: "{{ air + 2.5 }}"
            gap: "{{ air + 0.5 }}"
            shapes:
              - {type: text, text: "{{ labels.guide_heading }}", font: display, size: "{{ body * 1.5 }}", min_size: 8, colour: main}
              - type: stack
                repeat: "{{ quick.jobs }}"
                as: job
                let:
                  stock: "{{ labels['stock_' ~ job.stock] }}{{ ', ' ~ job.paper if job.paper }}"
                  how: "{{ labels.guide_print_both if job.two_sided else labels.guide_print }}"
                  # For a game that has rewritten the older labels, perhaps in its own language.
                  in_short: "{{ labels.how_cards_short_edge if job.two_sided and backs == 'short-edge' else labels.how_cards_long_edge if job.two_sided else labels.how_rules }} {{ labels.guide_pages }}:"
                gap: "{{ air }}"
                shapes:
                  - {type: text, text: "{{ how | fill(sheets=job.sheets, stock=stock, edge=edge) or in_short }}", markup: true, size: "{{ body }}", min_size: 5}
                  - type: group
                    repeat: "{{ job.to_print }}"
                    shapes:
                      - {type: box, radius: 2.5, fill: "{{ colours.accent | tint(0.7) }}", if: "{{ not game.low_ink }}"}
                      - type: stack
                        padding: "{{ air + 0.5 }}"
                        shapes:
                          - {type: text, text: "{{ item.pages }}{{ ' (' ~ labels.guide_odd ~ ')' if item.odd }}", font: display, size: "{{ body * 1.45 }}", min_size: 6, align: centre}
              - type: text
                text: >-
                  {{ labels.guide_needs }}
                  {% for way in quick.ways if way.needs and way.name != 'rolls' %}{{ way.title }}: {{ way.needs | fill(things=way.things) }} {% endfor %}{{ labels.guide_rules | fill(page=rules_page) if rules_page }}
                markup: true
                size: "{{ body }}"
                min_size: 5
              - type: text
                repeat: "{{ quick.ways }}"
                as: way
                if: "{{ way.name == 'rolls' and labels.guide_quick }}"
                text: "{{ labels.guide_quick }} {{ labels.guide_slips | fill(slips=way.things, rounds=way.things // way.fields.most, players=way.fields.most, game=way.fields.rounds) if labels.guide_slips and way.things >= way.fields.most }}"
                markup: true
                size: "{{ body }}"
                min_size: 5
      - type: stack
        x: 2
        w: 100% - 4
        gap: "{{ air / 2 }}"
        shapes:
          - {type: text, text: "{{ labels.guide_keep }}", font: display, size: "{{ body * 1.25 }}", min_size: 7, colour: main}
          - type: text
            text: >-
              {{ labels.guide_keep_how }}
              {% for choice in choices if choice.titles | length > 1 and labels['choose_' ~ choice.kind] %}{{ labels['choose_' ~ choice.kind] }}
              {{ choice.titles | join(', ') }}.{% endfor %}
            markup: true
            size: "{{ body - 1.5 }}"
            min_size: 5
      - type: stack
        gap: "{{ air * 0.6 }}"
        shapes:
          - type: group
            repeat: "{{ parts }}"
            as: part
            let:
              way: "{{ part.way }}"
              sorts: "{% if way %}{% for sort in way.sorts %}{{ labels.needs_dice_of | fill(count=sort.count, faces=sort.faces) }}{{ '' if loop.last else ', ' }}{% endfor %}{% endif %}"
              needs: "{{ way.needs | fill(things=way.things) if way }}{{ ' ' ~ labels.needs_sizes | fill(dice=sorts) if sorts }}"
              time: "{% if way %}{{ labels.guide_hours | fill(hours=(way.minutes / 60) | round) if way.minutes >= 90 else labels.guide_minutes | fill(minutes=(way.minutes / 5) | round(0, 'ceil') * 5) }}{% endif %}"
            shapes:
              - {type: box, radius: 2.5, fill: wash, if: "{{ not game.low_ink }}"}
              - {type: box, radius: 2.5, stroke: muted, if: "{{ game.low_ink }}"}
              - {type: icon, x: 3, y: 50% - 3.5, w: 7, h: 7, name: "{{ part.icon }}", colour: main}
              - type: stack
                x: "{{ 13 - air }}"
                w: "100% - {{ 54 - 2 * air }}"
                padding: "{{ air * 0.8 }}"
                gap: "{{ air / 4 }}"
                shapes:
                  - type: group
                    h: "{{ body * 0.37 }}"
                    shapes:
                      - {type: text, w: 58%, text: "{{ part.title }}{% if part.pieces > 1 %} ({{ part.pieces }}){% endif %}", font: display, size: "{{ body - 0.5 }}", min_size: 3, valign: middle}
                      - {type: text, if: "{{ part.sheets and labels.guide_sheets }}", x: 58%, text: "{{ part.sheets }} × {{ labels['stock_' ~ part.stock] }}{{ ', ' ~ part.paper if part.paper }}", size: "{{ body - 3 }}", min_size: 3, align: right, valign: middle, colour: muted}
                  - {type: text, text: "{{ part.how }} {{ needs }} {{ time }}", markup: true, size: "{{ body - 2.5 }}", min_size: 4}
              - type: text
                x: 100% - 40
                y: 0.5
                w: 37
                h: 100% - 1
                text: "{{ labels.guide_page if labels.guide_page and '–' not in part.pages else labels.guide_pages }} {% for each in part.to_print %}**{{ each.pages }}**{{ ' (' ~ labels.guide_odd ~ ')' if each.odd }} {% endfor %}"
                markup: true
                size: "{{ body - 1 }}"
                min_size: 4
                leading: 1.1
                align: right
                valign: middle
      - type: text
        x: 2
        w: 100% - 4
        text: >-
          {% if two_sided %}{{ labels.guide_two_sided | fill(edge=edge) }} {% endif %}
          {%- for choice in choices %}{{ labels['also_' ~ choice.kind] }}{% endfor %}
        markup: true
        size: "{{ body - 1.5 }}"
        min_size: 5
      - type: group
        shapes:
          # Lengths with a unit never scale, so the ruler is true on any paper.
          - type: group
            h: 11
            shapes:
              - {type: line, x: 3, y: 6, w: 50mm, h: 0, line_width: 0.3mm}
              - {type: line, repeat: 51, x: "3 + {{ index }}mm", y: 6, w: 0, h: "{{ -6 if index % 10 == 0 else -4 if index % 5 == 0 else -2.2 }}", line_width: 0.15mm}
              - {type: text, repeat: 6, x: "3 - 4 + {{ index * 10 }}mm", y: 7.5, w: 8, h: 3.5, text: "{{ index * 10 }}", size: 8, align: centre}
          - {type: text, x: 50mm + 10, w: 100% - 50mm - 12, text: "**{{ labels.guide_ruler }}.** {{ labels.guide_ruler_how }} {{ labels.guide_tips }}", markup: true, size: "{{ body - 2.5 }}", min_size: 6, colour: muted}
