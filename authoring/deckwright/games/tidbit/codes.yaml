bad-tile: {severity: error, meaning: A tile has something other than letters and slashes or a lone question mark., remedy: "Write a letter (A), a group (CH), a choice of those (B/G), or ? for any letter."}
duplicate-theme: {severity: error, meaning: Two themes have the same name., remedy: "Merge their words, or use count for copies."}
listed-plural: {severity: warning, meaning: "A theme lists plurals in a game that bans them, so their singulars are counted.", remedy: "Write the singulars, or remove `plurals: false`."}
thin-theme: {severity: warning, meaning: "A theme lists too few words to tell whether it can be played.", remedy: "Add words, such as those that the finding offers. If there are no more, accept it."}
tiebreaker-ties: {severity: warning, meaning: Two words on a theme are level under a tiebreaker more often than thresholds.ties., remedy: Measure something in which more words differ.}
unplayable-theme: {severity: error, meaning: It is proved that no three tiles of the deck build any word of a theme., remedy: "Add words that the tiles can build, or change the tiles."}
unproved-theme: {severity: warning, meaning: "A theme has no words yet. It prints, but nothing shows that it can be played.", remedy: "List some under words, or accept the warning."}
unusable-tile: {severity: warning, meaning: No line that holds a tile builds a word on any theme., remedy: "Change the tile, or add words that use it."}
weak-theme: {severity: warning, meaning: "A theme is hard: its list is long enough to tell, and fewer tableaux than thresholds.playable have a word on it.", remedy: "Add words that use the tiles that the finding names, or run `deckwright tune`."}
