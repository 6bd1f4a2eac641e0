colours:
  main: "#0b6e78"
  wash: "#e9f5f5"
  # Light, middling and dark, so that the three decks differ in grey too.
  tile: "#ffc53d"
  theme: "#12858f"
  tiebreaker: "#46215f"
labels:
  tiles: Tiles
  themes: Themes
  tiebreakers: Tiebreakers
  tile: Tile
  theme: Theme
  tiebreaker: Tiebreaker
  tile_choice: any one
  tile_group: together
  tile_wild: any one letter
  judged: The table decides
  letter_values: Add up the letters. Any other is 0.
  tagline: Three tiles in a line. One word on the theme.
  audience: 15–30 minutes
  heading_setup: Set up
  heading_round: Play a round
  heading_ending: Win
  heading_example: For example
  heading_tiles: Building a word
  setup: >-
    Everyone takes the three tokens of one colour; teams can share. Shuffle the Tiles, Themes and Tiebreakers
    into three face-down piles. Deal nine tiles face up in a square, three by three: the **tableau**.
  setup_tableau: >-
    Everyone takes the three tokens of one colour; teams can share. Shuffle the Tiles, Themes and Tiebreakers
    into three face-down piles. Deal {tiles} tiles face up in a square, {side} by {side}: the **tableau**.
  rule_lines: "Any **three neighbouring tiles** in a straight line will do."
  step_1: "**Turn up** a theme and a tiebreaker. The theme says what kind of word you need; the tiebreaker says which of two words is better."
  step_2: "**Find a line** of three tiles (a row, a column or a diagonal) that builds a word on the theme, and put your tokens on it. All look at once. Lines may cross, or be the same. No word? Pass."
  step_3: "**Say your words** once all tokens are down. Whoever placed last speaks first. **Explain** how your word fits the theme and the tiles. A word that doesn’t fit claims nothing. In a dispute, **look the word up**; if that doesn’t settle it, those not involved vote. With no voters or a level vote, toss a coin."
  step_4: "**Settle each tile.** If one player claims it, it is theirs. If several do, the best word under the tiebreaker takes it. If the best words are level, it stays."
  step_5: "**Tidy up.** Keep the tiles that you won and take back your tokens. Fill the gaps with new tiles. Put the theme and the tiebreaker under their decks."
  ending: >-
    After round {rounds}, the player with the most tiles wins. Level players share the win.


    **One more, for glory:** who can use the most of their own tiles, in any order, in one word?
  final_any: Any dictionary word counts.
  final_listed: Only words on the word list count.
  match_anywhere: Your word must hold all three tiles, **in any order**, and may have any other letters too.
  match_in_order: Your word must hold all three tiles **in the order of the line**, read from either end, and may have other letters too.
  match_exact: Your word must be made of the three tiles, in any order, **and no other letters**.
  tile_rules: No letter of your word can serve two tiles. Spaces and hyphens don’t count.
  rule_groups: Letters side by side on a tile stay **together**.
  rule_choices: On a tile with a slash, use **any one** of its choices.
  rule_wild_tile: A tile with **?** is any one letter.
  rule_vowels: The vowels are **{vowels}**.
  rule_names: "**Names** count too, and a fixed name such as POLAR BEAR is one word; BIG BEAR is not."
  rule_plurals: "**Plurals** count too: CAT or CATS."
  rule_no_plurals: "**Plurals** made by adding S don’t count: say CAT, not CATS."
  example_cards: "The theme is **{theme}**, and the tiebreaker is **{tiebreaker}**."
  example_theme: "The theme is **{theme}**."
  example_result: "The lines cross, and **{winner}** beats **{loser}** under the tiebreaker, so it takes the shared tile. Each takes the rest of their own line."
  example_alone: "Nobody else claims these tiles, so **{winner}** takes all three."
  example_tiles: Under each word are the tiles that give its letters.
  guide_needs: You need **scissors** to cut out the pieces, and a **coin** to settle disputes.
  worksheet_how: >-
    In each puzzle, find a line of three tiles (a row, a column or a diagonal) that builds a word on the theme.
    Ring the line, and write your word. Can you find three?
  worksheet_key_how: Some answers, each after its line. Any other word on the theme counts too.
  credit: >-
    An unofficial edition of Tidbit, with its own cards and wording. Tidbit was created by Peter Williamson,
    Claire Natola and Nehal Gandhi, with art by Rossnelly Salazar, and is published by Game Genius.
adds_to:
  final_any: ending
  final_listed: ending
  rule_groups: tile_rules
  rule_choices: tile_rules
  rule_vowels: tile_rules
  rule_spelt: tile_rules
  rule_own_letters: tile_rules
  setup_tableau: setup
  rule_names: tile_rules
  rule_plurals: tile_rules
  rule_no_plurals: tile_rules
  example_tiles: example_cards
