# The front of a theme. Fields: name, hint, icon, set.
drawn_for: poker
shapes:
  - {type: box, x: 3, y: 3, w: 100% - 6, h: 100% - 6, radius: 4, fill: "{{ colours.theme | tint(0.9) }}", stroke: theme, line_width: 0.8}
  - {type: text, x: 7, y: 6.5, w: 100% - 14, h: 5, text: "{{ labels.theme | upper }}", font: display, size: 9, spacing: 0.18, align: centre, valign: middle, colour: "{{ colours.theme | tint(-0.2) }}"}
  - {type: circle, if: "{{ not game.low_ink }}", x: 50% - 16.5, y: 50% - 30.5, w: 33, h: 33, fill: theme}
  - {type: icon, x: 50% - 10.5, y: 50% - 24.5, w: 21, h: 21, name: "{{ icon or 'lightbulb' }}", colour: "{{ colours.theme | contrast }}"}
  - {type: text, x: 6.5, y: 50% + 5, w: 100% - 13, h: "{{ 19 if hint else 30 }}", text: "{{ name }}", font: display, size: 22, min_size: 8, leading: 1.1, align: centre, valign: middle}
  - {type: text, x: 7.5, y: 50% + 25, w: 100% - 15, h: 50% - 31, text: "{{ hint }}", size: 10, min_size: 6.5, leading: 1.2, align: centre}
  - {type: text, if: "{{ set | default('') }}", x: 8, y: 100% - 6.6, w: 100% - 16, h: 2.8, text: "{{ set }}", size: 6.5, min_size: 1, bold: true, wrap: false, align: centre, valign: middle, colour: muted}
