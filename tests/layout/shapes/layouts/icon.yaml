shapes:
  - {type: icon, x: 4, y: 4, w: 26, h: 26, name: thumbs-up, colour: teal}
  - {type: icon, x: 34, y: 4, w: 22, h: 26, name: flag-line}
  - {type: icon, x: 6, y: 34, w: 20, h: 20, name: arrow-bend-up-left, rotate: 45, colour: crimson}
  - {type: icon, x: 32, y: 34, w: 24, h: 20, name: own}
