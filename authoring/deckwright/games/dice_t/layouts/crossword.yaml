# The front of a crossword. Fields: id, points, grid, set, and answer (a fill, in the leaflet's example only).
# Where a space has several letters, each row is a list.
# Three spaces across and five down fit real 16 mm dice; a larger grid gets smaller spaces.
drawn_for: poker
shapes:
  - {type: layout, name: spine, with: {ground: "{{ colours.main }}", value: "{{ points }}", note: "{{ id }}{{ ' · ' ~ set if set | default('') }}"}}
  - type: grid
    rows: "{{ grid }}"
    answer: "{{ answer }}"
    x: 12.6
    y: 4.4
    w: 100% - 15.5
    h: 100% - 8.8
    cell: "{{ game.die_size }}"
    fill: main
    stroke: main
    wild: wild
    line_width: 0.55
    radius: 2.2
