# The back of every card.
shapes:
  - {type: layout, name: patterned-back, with: {ground: "{{ colours.main }}", motif: shapes, emblem: eye, caption: ""}}
