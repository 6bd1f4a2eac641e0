# Dice in rows, as large as the box allows. Fields: roll (letter, and perhaps used, which rings it), across.
let:
  down: "{{ (roll | length / across) | round(0, 'ceil') }}"
  side: "{{ [width / across, height / down] | min }}"
shapes:
  - type: group
    repeat: "{{ roll }}"
    x: "{{ (width - across * side) / 2 + index % across * side }}"
    y: "{{ (height - down * side) / 2 + index // across * side }}"
    w: "{{ side }}"
    h: "{{ side }}"
    shapes:
      - {type: box, if: "{{ item.used | default(false) }}", x: 3%, y: 3%, w: 94%, h: 94%, radius: "{{ side * 0.24 }}", stroke: ink, fill: accent, line_width: "{{ side * 0.035 }}"}
      - {type: box, x: 12%, y: 12%, w: 76%, h: 76%, radius: "{{ side * 0.14 }}", fill: white, stroke: muted, line_width: "{{ side * 0.022 }}"}
      - {type: text, text: "{{ item.letter }}", underline: "{{ game.low_ink and item.used | default(false) }}", font: letters, x: "{{ side * 0.15 if item.letter | length > 1 else 0 }}", w: "{{ side * 0.7 if item.letter | length > 1 else side }}", size: "{{ side * 1.4 }}", min_size: "{{ side * 0.3 }}", wrap: false, align: centre, valign: middle}
