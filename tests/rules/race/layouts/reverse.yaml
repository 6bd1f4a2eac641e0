shapes:
  - {type: text, text: "Tired {{ text }}", size: 8, align: centre, valign: middle}
