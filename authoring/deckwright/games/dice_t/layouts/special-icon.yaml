# A special card's emblem, on the card and in the rules. Fields: kind, and perhaps icon.
shapes:
  - {type: circle, if: "{{ not game.low_ink }}", fill: "{{ colours[kind] }}"}
  - type: icon
    name: "{{ icon | default('') or {'custom': 'sparkle', 'bonus': 'gift', 'lose': 'cloud-lightning', 'swap': 'arrows-left-right-line', 'reroll': 'arrows-clockwise-line'}[kind] }}"
    x: 19%
    y: 19%
    w: 62%
    h: 62%
    colour: "{{ colours[kind] | contrast }}"
