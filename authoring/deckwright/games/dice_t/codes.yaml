bad-die: {severity: error, meaning: "A die doesn't have 4 to 20 faces that are each a letter, a group or ?.", remedy: "Write its letters, such as AAEIOU, or a list, such as [A, E, I, QU]."}
bad-grid: {severity: error, meaning: "A grid has a sign that means nothing, or is a single space.", remedy: "Use _ for a die, ? for a Wild, a letter to print it, and . for nothing."}
dieless-grid: {severity: error, meaning: A grid has no space for a die., remedy: Put a _ in it.}
disconnected-grid: {severity: error, meaning: A grid is in parts that don't touch., remedy: "Join them, or make two cards."}
duplicate-card: {severity: warning, meaning: "Two crosswords are the same puzzle, perhaps mirrored across the diagonal.", remedy: "Change one, or use count for copies."}
empty-hands: {severity: warning, meaning: "More hands than thresholds.hands_empty have no crossword, and so end the round at once.", remedy: "Take out special cards, or add crosswords."}
few-hands-possible: {severity: warning, meaning: Fewer hands than thresholds.hands_possible can be finished by any roll., remedy: Use fewer die spaces. The cards of a hand share one set of dice.}
low-hand-odds: {severity: warning, meaning: "Hands that hold a crossword are finished far less often than other hands. thresholds.hand_odds sets how far.", remedy: Take one of the fixes that the finding offers.}
low-odds: {severity: warning, meaning: Fewer rolls than thresholds.card_odds can fill a crossword., remedy: Take one of the fixes that the finding offers.}
obscure-words: {severity: warning, meaning: "Familiar words give less than thresholds.familiar of a crossword's odds, or no fill at all.", remedy: "Change a printed letter, or list words that your players know under words.allow."}
offensive-words: {severity: warning, meaning: "Only offensive words fill a crossword, so it has no example.", remedy: Change a printed letter.}
points-out-of-order: {severity: warning, meaning: "A crossword pays less than an easier one, or more than a harder one, by over thresholds.points_order of hand odds.", remedy: "Change its points, or run `deckwright tune --points`."}
ragged-grid: {severity: error, meaning: A grid's rows differ in length., remedy: Pad the shorter rows with dots.}
split-faces: {severity: error if not accepted, meaning: "Faces such as A E I O QU have six letters in all, so they could be five faces or six.", remedy: "To keep letters together, write a list: [A, E, I, O, QU]."}
undecided: {severity: error or warning, meaning: "A search spent its budget before it had a proof. It is a warning in check, and an error in solve.", remedy: "Print a letter or two in the grid, or take out a crossing."}
unsolvable-card: {severity: error, meaning: "It is proved that no listed words fill a crossword with letters that the dice can show together.", remedy: "The finding gives the reason, and fixes that have been solved and measured."}
