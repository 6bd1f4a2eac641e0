shapes:
  - {type: box, stroke: black}
  - {type: text, text: "{{ text }}", size: 8, align: centre, valign: middle}
