# The back of each card in cards.yaml. It draws a built-in layout, which `deckwright layout` can copy out.
shapes:
  - type: layout
    name: patterned-back
    with: {ground: "{{ colours.main }}", motif: leaf, emblem: binoculars, caption: "{{ back }}"}
