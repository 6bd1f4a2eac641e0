shapes:
  - type: stack
    padding: 3
    gap: 1.5
    shapes:
      - type: group
        shapes:
          - {type: box, radius: 2, fill: "linear-gradient(to right, gold, teal)"}
          - type: stack
            padding: 1.5
            shapes:
              - {type: text, markup: true, text: "Outlined :star:", font: display, size: 16, align: centre, colour: white, outline: black}
      - type: text
        markup: true
        align: justify
        size: 12
        min_size: 5
        text: |
          These parts shrink together until all of them fit, [large]{size=140% colour=crimson} words too.

          - A list hangs its lines from the bullet, as this one does
          - Signs: ♠ ♥ → ★ ✓ ⚄
          ---
          1. One
      - {type: line, hold: bottom, stroke: muted}
      - {type: text, text: Held to the bottom, italic: true, size: 9, align: end}
