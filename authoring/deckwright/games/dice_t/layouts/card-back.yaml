# The back of every card.
shapes:
  - {type: layout, name: patterned-back, with: {ground: "{{ colours.main }}", motif: dice-five, emblem: dice-three, caption: ""}}
