# Laid over everything that `pdf --draft` prints.
drawn_for: poker
shapes:
  - {type: box, x: 50% - 16, y: 100% - 13, w: 32, h: 9, radius: 2, fill: white, stroke: "#c62828", line_width: 0.5}
  - {type: text, x: 50% - 15, y: 100% - 13, w: 30, h: 9, text: "{{ labels.draft }}", font: display, size: 16, min_size: 4, align: centre, valign: middle, colour: "#c62828"}
