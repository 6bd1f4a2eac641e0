# The back of a plain card: its field back (a text, or a picture's file), or else the game's title.
drawn_for: poker
background: main
shapes:
  - {type: image, if: "{{ back_is_picture }}", file: "{{ back }}", fit: auto, current_colour: "{{ colours.main | contrast }}"}
  - {type: box, if: "{{ not back_is_picture }}", x: 5, y: 5, w: 100% - 10, h: 100% - 10, radius: 3, stroke: accent, line_width: 0.6}
  - {type: box, if: "{{ not back_is_picture and not game.low_ink }}", x: 6.6, y: 6.6, w: 100% - 13.2, h: 100% - 13.2, radius: 1.8, stroke: accent, line_width: 0.2}
  - type: text
    if: "{{ not back_is_picture }}"
    text: "{{ game.back_title if back == '' else back }}"
    x: 9
    y: 9
    w: 100% - 18
    h: 100% - 18
    font: display
    size: 19
    min_size: 6
    leading: 1.15
    align: centre
    valign: middle
    colour: "{{ colours.main | contrast }}"
