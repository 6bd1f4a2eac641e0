colours:
  main: "#24386f"
  wash: "#e8eefa"
  wild: "#ffd766"
  bonus: "#00795c"
  lose: "#a8261c"
  swap: "#6b3fa0"
  reroll: "#0b6fa8"
  custom: "#9a4a00"
labels:
  points: PTS
  bonus: Bonus Points
  lose: Lose Points
  swap: Swap
  reroll: Reroll
  bonus_text: Add these points to your score for the round.
  lose_text: Take these points off your score for the round.
  swap_text: Before the roll, you must trade one of your other cards for an opponent’s. You choose both. Swap cards stay put.
  reroll_text: Once this round, throw any of your dice again, all together.
  score_name: Name
  score_subtotal: Subtotal
  score_total: Total
  tagline: Roll your letters. Race to fill your crosswords.
  audience: Ages 8 and up
  heading_setup: Set up
  heading_round: Play a round
  heading_ending: Win
  heading_example: For example
  heading_specials: Special cards
  setup: >-
    Everyone takes the dice of one colour ({dice} each). Shuffle the cards, and write your names on a score sheet.
    The youngest player deals first; after each round the deal passes clockwise.
  setup_rolls: "**No dice?** Each round, take a roll slip face down. Turn it over when everyone would roll."
  step_1: "**Deal** three cards to each player, and turn them all up together."
  step_1_hand: "**Deal** {cards} cards to each player, and turn them all up together."
  step_1_one: "**Deal** one card to each player, and turn them all up together."
  step_1_swap: Anyone with a Swap card **must** now trade, clockwise from the dealer.
  step_2: "**Roll** your dice, everyone at once, and race to fill your crosswords with the letters that show. **One roll serves all three cards, and each die is used only once.** Words read across and down."
  step_2_hand: "**Roll** your dice, everyone at once, and race to fill your crosswords with the letters that show. **One roll serves your whole hand, and each die is used only once.** Words read across and down."
  rule_face_groups: "Letters that share a face ({groups}) fill **one space**, and are read whole, across and down."
  rule_wild_face: "A die that shows a **star** is any one letter."
  rule_wild_groups: "A star may also be {groups}."
  words_any: Any dictionary word counts.
  words_listed: Only words on the **word list** count.
  words_elsewhere: It is printed with the answers.
  step_3: "**Call “Dice-T!”** when all your crosswords are full, and everyone stops. If nobody can finish, agree to stop."
  step_3_empty: If you hold no crossword, call at once.
  step_4: "**Score** each crossword that you completed: its points are in the lower left corner. Unfinished or wrong ones score nothing."
  step_4_bonus: Add Bonus Points.
  step_4_lose: Take off Lose Points, even below zero.
  step_5: "**Put the cards aside.** When too few are left for a deal, shuffle them all into a new deck."
  ending: After round {rounds}, the highest total wins. Level players share the win.
  short_game: For a short game, play five rounds.
  variant: "**Variant:** take out the Reroll cards, and give everyone one reroll each round."
  variant_in_use: "**Everyone rerolls:** once each round, you may throw any of your dice again, all together."
  variant_cards: Leave out the Reroll cards.
  key_die: takes one die
  key_printed: is printed, and takes no die
  key_wild: "is Wild: any one letter, the same both ways, with no die"
  example_roll: "You roll:"
  example_result: "The ringed dice make **{words}**. The card scores **{points}**."
  example_hand: "The ringed dice fill all three cards, each die once. You call “Dice-T!” and score **{points}**."
  example_any_hand: "The ringed dice fill the whole hand, each die once. You call “Dice-T!” and score **{points}**."
  custom: Other cards
  custom_text: Do what the card says.
  guide_needs: "You need **scissors** to cut out the pieces, and a **pencil** each."
  guide_quick: "**Roll slips** take the place of dice: each player uses one a round."
  guide_slips: "These {slips} last {rounds} rounds with {players} players, and a game has {game}. For more, print them again."
  slip_how: Cross off each letter as you use it. Write your words on the lines above.
  slip_reroll: "**If you have a reroll,** ring the letters to change. Then turn up a new slip, copy its letters with the same numbers, and put that slip under the pile."
  answers_intro: Ways to fill each crossword, with the words across before those down. Up to six are shown.
  answers_none: No answer was found.
  worksheet_how: >-
    Fill the white spaces with letters from the roll, and cross each one off: it can be used only once in its
    puzzle. A star is any letter that you like, and needs none from the roll. Words read across and down.
  worksheet_listed: Use only words from the **word list**.
  worksheet_key_how: One way to solve each puzzle, with the letters that it takes ringed. Other answers may be right too.
  credit: >-
    An unofficial edition of Dice-T, with its own cards, dice and wording. The original, Dicecapades! Dice-T, is
    published by the Haywire Group, which has no part in this edition.
adds_to:
  setup_rolls: setup
  step_1_swap: step_1
  step_1_hand: step_1
  step_1_one: step_1
  step_2_hand: step_2
  rule_spelt: step_2
  rule_own_letters: step_2
  words_any: step_2
  words_listed: step_2
  words_elsewhere: step_2
  step_3_empty: step_3
  step_4_bonus: step_4
  step_4_lose: step_4
  variant_cards: variant_in_use
  example_hand: example_result
  example_any_hand: example_result
  guide_slips: guide_quick
