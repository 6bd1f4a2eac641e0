shapes:
  - {type: text, x: 4, y: 4, w: 52, h: 8, text: Left, font: display, size: 18}
  - {type: text, x: 4, y: 4, w: 52, h: 8, text: Żółć, align: right, valign: bottom, underline: true, colour: crimson}
  - {type: text, x: 4, y: 14, w: 52, h: 14, markup: true, align: centre, text: "Some **bold**, some *italic* and a :heart: wrap onto two lines."}
  - {type: text, x: 4, y: 30, w: 52, h: 6, text: SPACED, spacing: 0.4, bold: true}
  - {type: text, x: 4, y: 38, w: 30, h: 16, size: 30, min_size: 6, leading: 1.6, text: This shrinks until it fits its box}
  - {type: text, x: 38, y: 43, w: 18, h: 6, rotate: -30, text: Turned}
