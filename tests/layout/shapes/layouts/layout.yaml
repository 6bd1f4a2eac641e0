shapes:
  - {type: layout, name: box, drawn_at: 60x60mm, x: 2, y: 2, w: 30, h: 30}
  - {type: layout, name: card-back, drawn_at: poker, with: {back: Within}, x: 30, y: 22, w: 26, h: 34, radius: 4}
