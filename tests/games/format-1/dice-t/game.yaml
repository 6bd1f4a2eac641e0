format: 1
rules: dice-t
title: Frozen Dice
players: {min: 2, max: 2}
rounds: 6
variant: everyone-rerolls
words: {file: words.txt, allow: [tot], ban: [ant]}
thresholds: {card_odds: 0.01, familiar: 0.4, hands_possible: 0.2, hands_empty: 0.2, points_order: 0.5}
accept: [duplicate-card]
print:
  paper: letter
  card: bridge
  backs: short-edge
  back_offset: 1mm,-0.5mm
  bleed: 1mm
  gap: 1mm
  margin: 7mm
  marks: lines
  low_ink: false
  sticker_size: 14mm
  sticker_sheet: {paper: a4, size: 14mm, round: true, columns: 12, rows: 15, left: 10mm, top: 20mm, pitch: 16mm}
  paper_dice: true
  die_size: 19mm
  score_pads: 2
colours: {main: "#402060", player_1: teal}
labels: {swap: Trade}
