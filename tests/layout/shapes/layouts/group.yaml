shapes:
  - type: group
    repeat: 3
    x: "{{ 5 + index * 14 }}"
    y: "{{ 6 + index * 15 }}"
    w: 22
    h: 12
    rotate: "{{ index * 15 }}"
    shapes:
      - {type: box, fill: gold}
      - {type: circle, x: 60%, w: 40%, h: 50%, fill: teal, if: "{{ index != 1 }}"}
      - {type: text, x: 2, y: 5, text: "No. {{ index }}"}
