# The back of a theme.
shapes:
  - {type: layout, name: patterned-back, with: {ground: "{{ colours.theme }}", motif: lightbulb, emblem: lightbulb, caption: "{{ labels.theme }}"}}
