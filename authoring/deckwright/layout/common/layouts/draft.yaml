# Laid over what `pdf --draft` prints: low on each card, where it hides least, or at the foot of a page.
# Fields: lift, how far above the lower edge, in millimetres.
shapes:
  - type: group
    x: 50% - 9
    y: "100% - {{ lift + 4 }}"
    w: 18
    h: 4
    shapes:
      - {type: box, radius: 1, fill: white, stroke: "#c62828", line_width: 0.35}
      - {type: text, x: 0.5, w: 17, text: "{{ labels.draft }}", font: display, size: 9, min_size: 3, align: centre, valign: middle, colour: "#c62828"}
