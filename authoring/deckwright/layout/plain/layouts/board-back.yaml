# The back of a board or a mat: its field back (a text, or a picture's file). It has no ground, which would take much ink.
drawn_for: 190x190mm
shapes:
  - {type: image, if: "{{ back_is_picture }}", file: "{{ back }}", fit: auto, current_colour: "main"}
  - {type: box, if: "{{ piece_shape == 'rectangle' and not back_is_picture }}", x: 5, y: 5, w: 100% - 10, h: 100% - 10, radius: 4, stroke: main, line_width: 0.9}
  - {type: text, text: "{{ '' if back_is_picture else game.back_title | literal if back == '' else back | only_icons }}", markup: true, x: 20%, y: 20%, w: 60%, h: 60%, font: display, size: 30, min_size: 4, align: centre, valign: middle, colour: main}
