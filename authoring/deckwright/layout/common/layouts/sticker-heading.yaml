# Above each set of stickers on uncut label paper. Fields: player (blank for dice that all share), title.
shapes:
  - {type: icon, y: 2.5, w: 5, h: 5, name: "{{ labels.player_symbols.split()[player - 1] if player else 'dice-five' }}"}
  - {type: text, x: 7, text: "{{ labels.player | fill(number=player) if player else title }}", font: display, size: 12, min_size: 3, valign: middle}
