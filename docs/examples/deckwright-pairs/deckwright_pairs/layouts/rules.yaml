# The page of rules. Fields: examples, the fields of two cards.
drawn_for: 190x260mm
shapes:
  - {type: box, h: 40, radius: 5, fill: main}
  - {type: text, x: 9, y: 5, w: 100% - 18, h: 20, text: "{{ game.title }}", font: display, size: 40, min_size: 6, valign: middle, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 9, y: 27, w: 100% - 18, h: 8, text: "{{ labels.tagline }}", size: 14, colour: "{{ colours.main | contrast }}"}
  - {type: text, x: 4, y: 52, w: 100% - 8, h: 75, text: "{{ labels.how_to_play }}", markup: true, size: 15}
  - {type: text, x: 4, y: 132, w: 100% - 8, h: 9, text: "{{ labels.example }}", font: display, size: 16, colour: main}
  - {type: layout, name: card, repeat: "{{ examples }}", with: "{{ item }}", drawn_at: square, x: "{{ 2 + index * 95 }}", y: 145, w: 91, h: 91}
