shapes:
  - {type: image, x: 4, y: 4, w: 24, h: 24, file: corner.svg}
  - {type: image, x: 32, y: 4, w: 24, h: 24, file: corner.svg, fit: cover, radius: 5}
  - {type: image, x: 4, y: 32, w: 24, h: 24, file: corner.png}
  - {type: image, x: 32, y: 32, w: 24, h: 24, file: corner.png, fit: cover}
