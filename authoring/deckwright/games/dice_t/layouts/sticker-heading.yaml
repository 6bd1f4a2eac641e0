# Above each player's stickers on uncut label paper. Fields: player.
shapes:
  - {type: icon, y: 2.5, w: 5, h: 5, name: "{{ labels.player_symbols.split()[player - 1] }}"}
  - {type: text, x: 7, text: "{{ labels.player | fill(number=player) }}", font: display, size: 12, min_size: 3, valign: middle}
