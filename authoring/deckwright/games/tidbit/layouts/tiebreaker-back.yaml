# The back of a tiebreaker.
shapes:
  - {type: layout, name: patterned-back, with: {ground: "{{ colours.tiebreaker }}", motif: lightning, emblem: scales, caption: "{{ labels.tiebreaker }}"}}
