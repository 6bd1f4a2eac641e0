# yaml-language-server: $schema=../../schemas/tiebreakers.schema.json
# A tiebreaker says which of two words takes a tile that both claim. measure is what is counted, and prefer
# says which end wins. With `measure: judged` the table decides. `deckwright icons` lists the icons.
- name: Longest Word
  hint: Count every letter.
  icon: ruler
  measure: length
  prefer: highest
- name: Shortest Word
  hint: Count every letter. Less is more!
  icon: scissors
  measure: length
  prefer: lowest
- name: Most Vowels
  hint: Count each A, E, I, O and U.
  icon: megaphone
  measure: vowels
  prefer: highest
- name: Fewest Vowels
  hint: Count each A, E, I, O and U.
  icon: speaker-simple-slash
  measure: vowels
  prefer: lowest
- name: Most Consonants
  hint: Count all but A, E, I, O and U. Y counts.
  icon: stack
  measure: consonants
  prefer: highest
- name: Fewest Consonants
  hint: Count all but A, E, I, O and U. Y counts.
  icon: feather
  measure: consonants
  prefer: lowest
- name: Most Different Letters
  hint: "Count each letter once: BANANA has three."
  icon: shapes
  measure: distinct-letters
  prefer: highest
- name: Fewest Different Letters
  hint: "Count each letter once: BANANA has three."
  icon: copy
  measure: distinct-letters
  prefer: lowest
- name: Most Double Letters
  hint: "Twins, side by side: BALLOON has two pairs."
  icon: cherries
  measure: double-letters
  prefer: highest
- name: First in the Dictionary
  hint: APPLE comes before APRON.
  icon: sort-ascending-line
  measure: alphabetical
  prefer: lowest
- name: Last in the Dictionary
  hint: ZOO comes after ZEBRA.
  icon: sort-descending-line
  measure: alphabetical
  prefer: highest
- name: Latest Last Letter
  hint: Whose word ends closest to Z?
  icon: flag-checkered
  measure: last-letter
  prefer: highest
- name: Longest Consonant Run
  hint: "In a row, with no vowel between: STRAW has three."
  icon: train
  measure: consonant-run
  prefer: highest
- name: Most of S, T, A and R
  hint: Count each one, every time that it appears.
  icon: star
  measure: letters
  letters: STAR
  prefer: highest
- name: Most of L, I, O and N
  hint: Count each one, every time that it appears.
  icon: paw-print
  measure: letters
  letters: LION
  prefer: highest
- name: Most of C, H, A, M and P
  hint: Count each one, every time that it appears.
  icon: trophy
  measure: letters
  letters: CHAMP
  prefer: highest
- name: Most Fun to Say
  hint: Say them out loud. The others vote, or toss a coin.
  icon: smiley
  measure: judged
- name: Most Surprising
  hint: Which did nobody expect? The others vote, or toss a coin.
  icon: confetti
  measure: judged
