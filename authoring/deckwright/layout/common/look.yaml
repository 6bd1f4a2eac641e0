# What every game's layouts may use. A game's own look.yaml, and then its game.yaml, go over it.
colours:
  ink: "#1b2440"
  muted: "#5b6480"
  wash: "#eef2f9"
  main: "#24386f"
  accent: "#ffc53d"
  # The first four are far apart in lightness, so they differ in grey and to any eye.
  player_1: "#1f3d7a"
  player_2: "#d9531e"
  player_3: "#ffdf5e"
  player_4: "#6cb8e6"
  player_5: "#00795c"
  player_6: "#f0a6cf"
  player_7: "#222222"
  player_8: "#e6e6e6"
labels:
  player: Player {number}
  player_symbols: circle triangle square diamond star heart moon hexagon
  players: "{fewest}–{most} players"
  players_exactly: "Players: {most}"
  rounds: "Rounds: {rounds}"
  draft: DRAFT
  rules: Rules
  cards: Cards
  tokens: Tokens
  stickers: Dice stickers
  paper_dice: Paper dice
  score_pad: Score pad
  guide: What to print and cut
  guide_intro: >-
    Print at **actual size** (100%), never “fit to page”. Each part below is also a PDF of its own, in the
    same folder as this one.
  guide_pages: Pages
  guide_ruler: Check the size before you print the rest
  guide_ruler_how: >-
    This ruler must be exactly **50 mm** long. If it isn’t, turn off scaling in the print dialog and print this
    page again.
  guide_tips: >-
    **Good to have:** card stock of 200 g/m² or more, and a craft knife with a steel ruler, or scissors. On
    plain paper, put each card in a sleeve with an old playing card behind it.
  how_rules: One side, on plain paper.
  how_cards_long_edge: Two-sided, flipped on the **long edge**, on card stock. Cut from the front, between the marks.
  how_cards_short_edge: Two-sided, flipped on the **short edge**, on card stock. Cut from the front, between the marks.
  how_cards_fold: One side. Fold on the dashed line with the print outside, glue, then cut between the marks.
  how_cards_none: One side, on card stock. Cut between the marks.
  how_tokens: One side, on card stock. Cut out each circle.
  how_tokens_long_edge: Two-sided, flipped on the **long edge**, on card stock. Cut out each circle from the front.
  how_tokens_short_edge: Two-sided, flipped on the **short edge**, on card stock. Cut out each circle from the front.
  how_tokens_fold: One side. Fold on the dashed line with the print outside, glue, then cut out each circle.
  how_stickers: One side, on full-sheet label paper. Each strip of six goes on one blank die.
  how_labels: One side, on the die-cut label sheet. The six with the same symbol and number go on one blank die.
  how_paper_dice: One side, on card stock. Cut the solid lines, fold the dashed ones, and glue the tabs inside.
  how_score_pad: One side, on plain paper. One sheet lasts a game.
  calibration: Back offset calibration
  calibration_front: >-
    Print both pages on one sheet, at actual size, flipped on the **{edge}**. Then turn the sheet over and hold it
    up to a light.
  calibration_back: >-
    Hold this side towards you, against a light. The two long lines of the front show through. Read **X** where
    one crosses the scale that runs across, and **Y** where the other crosses the scale that runs down.
  calibration_use: "Give both numbers, X first. For X = 1 and Y = −0.5:"
  long_edge: long edge
  short_edge: short edge
