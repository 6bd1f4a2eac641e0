colours:
  main: "#7a2a6e"
  symbol_1: "#d1342b"
  symbol_2: "#e07b00"
  symbol_3: "#23863c"
  symbol_4: "#0a86a8"
  symbol_5: "#2a46b0"
  symbol_6: "#a232a0"
  symbol_7: "#30303a"
labels:
  tagline: Any two cards share one symbol. Spot it first.
  how_to_play: |-
    **Set up.** Shuffle, and give everyone one card, face down. Put the rest in the middle, face up.

    **Play.** Turn your cards over together. Look for the symbol that your card shares with the top of the pile: its size and angle may differ. The first to name it takes that card, which becomes their new one.

    **Win.** When the pile is gone, the player with the most cards wins.
  example: Try these two. Which symbol do they share?
