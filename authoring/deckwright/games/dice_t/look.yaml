colours:
  main: "#24386f"
  wash: "#e8eefa"
  wild: "#ffd766"
  bonus: "#00795c"
  lose: "#a8261c"
  swap: "#6b3fa0"
  reroll: "#0b6fa8"
labels:
  points: PTS
  bonus: Bonus Points
  lose: Lose Points
  swap: Swap
  reroll: Reroll
  bonus_text: Add these points to your score for the round.
  lose_text: Take these points off your score for the round.
  swap_text: Before the roll, trade one of your other cards for an opponent’s. Swap cards stay put.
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
  step_1: "**Deal** three cards to each player, and turn them all up together. Holders of Swap cards now trade, clockwise from the dealer."
  step_2: "**Roll** your dice, everyone at once, and race to fill your crosswords with the letters that show. Words read across and down, and any dictionary word counts."
  step_3: "**Call “Dice-T!”** when all your crosswords are full, and everyone stops. With no crossword, call at once. If nobody can finish, agree to stop."
  step_4: "**Score** each crossword that you completed: its points are in the lower left corner. Add Bonus Points and take off Lose Points, even below zero. Unfinished cards score nothing."
  step_5: "**Put the cards aside.** When too few are left for a deal, shuffle them all into a new deck."
  ending: After round {rounds}, the highest total wins. Level players share the win.
  short_game: For a short game, stop at the subtotal.
  variant: "**Variant:** take out the Reroll cards, and give everyone one reroll each round."
  variant_in_use: "**Everyone rerolls:** leave out the Reroll cards. Once each round, you may throw any of your dice again, all together."
  key_die: takes one die
  key_printed: is printed, and takes no die
  key_wild: "is Wild: any one letter, the same both ways, with no die"
  example_roll: "You roll:"
  example_result: "The ringed dice make **{words}**. The card scores **{points}**."
  credit: >-
    An unofficial edition of Dice-T, with its own cards, dice and wording. The original, Dicecapades! Dice-T, is
    published by the Haywire Group, which has no part in this edition.
