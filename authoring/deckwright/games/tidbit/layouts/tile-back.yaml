# The back of a tile.
shapes:
  - {type: layout, name: patterned-back, with: {ground: "{{ colours.tile }}", motif: squares-four, emblem: squares-four, caption: "{{ labels.tile }}"}}
