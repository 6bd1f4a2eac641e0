# Every finding code that isn't one game's own. `deckwright explain` and docs/findings.md are made from these.
bad-colour: {severity: error, meaning: A colour can't be read., remedy: 'Write "#rrggbb" or "#rrggbbaa" in quotes, a CSS colour, or a name from the game''s colours.'}
bad-encoding: {severity: error, meaning: "A file isn't text, mixes encodings, or is in an old one that can't be told for sure.", remedy: Save it as UTF-8.}
bad-font: {severity: error, meaning: "A font file is damaged, or lacks a weight, axis or feature that is asked of it; or a layout names a font that the game lacks.", remedy: "Use a .ttf, .otf, .ttc, .woff or .woff2 file, named under fonts in game.yaml."}
bad-image: {severity: error, meaning: "A picture is damaged, isn't a PNG, JPEG, WebP or SVG, or lacks the element that is asked for.", remedy: Export it again; as a PNG if in doubt.}
bad-length: {severity: error, meaning: "A length or a size can't be read, or is out of range.", remedy: "Write a number with mm, cm, in or pt, such as 3mm; or a size such as 70x120mm."}
bad-schema: {severity: error, meaning: "A deck's own JSON Schema isn't valid, or refers to another file.", remedy: "Follow the dialect that it names, and keep it in one file."}
bad-table: {severity: error, meaning: "A spreadsheet is ambiguous or damaged: a stray cell, an open quote, several sheets, a date, or a formula with no saved value. Or a row of a rulebook's table has too many cells.", remedy: Mend the cell that the message names. Formatting columns as Text stops a spreadsheet from changing what you type.}
bad-value: {severity: error, meaning: "A value isn't one of those allowed there, or a game's rules aren't installed.", remedy: Use one that the message lists.}
blank-glyph: {severity: warning, meaning: "A font lists a character, but has nothing to draw for it, so it prints blank.", remedy: "Use a font that draws it, or remove it."}
broken-rules: {severity: error, meaning: "A game's rules are installed, but their package fails to load, or two packages give them.", remedy: "Upgrade or reinstall the package that the message names, or remove one of the two."}
cell-format: {severity: warning, meaning: "A workbook's cell won't print as the spreadsheet shows it: its number format isn't understood, or part of its text is styled.", remedy: "Format the cell as Text, and type what should print."}
curly-quotes: {severity: warning, meaning: "A value is in curly quotes, which YAML takes as part of the text.", remedy: "Use straight quotes. To print the curly ones, put straight ones around them."}
decimal-comma: {severity: warning, meaning: "A back offset such as 1,5mm is read as two lengths, across and down.", remedy: "Write decimals with a point, or give each length its unit."}
deck-too-small: {severity: error, meaning: A deck could run out with the game's most players and rounds., remedy: "Add cards, or lower players.max or rounds."}
does-not-fit: {severity: error, meaning: A piece is too large for the paper or for its box. Nothing is ever scaled to fit., remedy: "Use larger paper, or a smaller size, bleed or margin; a deck of the kind board is tiled over several pages."}
duplicate-id: {severity: error, meaning: "Two cards of a deck have the same id or name, or two checks do.", remedy: "Rename one, or use count for copies."}
duplicate-key: {severity: error, meaning: "A key, or a column's heading, is given twice, so one value would be lost.", remedy: 'Remove one. If a new card starts there, put "- " before it.'}
empty-file: {severity: error, meaning: A file has nothing in it but blanks and comments., remedy: Fill it in.}
failed-check: {severity: error, meaning: "One of the game's own checks doesn't hold: a count, a total, a reference, or the odds of a draw or a roll.", remedy: "Make the change that the finding gives, or change the check under checks in game.yaml."}
faint-text: {severity: warning, meaning: "A text is too near the colour behind it to be read.", remedy: "Change either colour, or give the text an outline."}
format-too-new: {severity: error, meaning: The game was saved for a newer Deckwright., remedy: Upgrade Deckwright.}
guessed-encoding: {severity: warning, meaning: "A file isn't Unicode, and the game names no language to tell its encoding by. The finding shows a word as it was read.", remedy: "If that word is wrong, save the file as UTF-8, or set language in game.yaml."}
hidden-row: {severity: warning, meaning: "A row is hidden or struck out in the workbook, and is printed all the same.", remedy: "Give it a count of 0, or delete it."}
hidden-text: {severity: warning, meaning: "A later shape covers some of a text.", remedy: "Shorten the text, narrow its box, or list it after that shape."}
json-syntax: {severity: error, meaning: A file isn't valid JSON., remedy: "Use double quotes, no comments, and no comma after the last item."}
left-out-piece: {severity: warning, meaning: "A piece can't be made in a form or an export that was asked for, such as a die of eight faces as a paper cube, or tokens for a card shop. The rest are.", remedy: "Use another form, such as stickers; or pick the decks with --decks."}
left-out-words: {severity: warning, meaning: "Lines of a word file are left out as acronyms, names, abbreviations or the like; or most of the familiar words aren't among those accepted.", remedy: "Nothing, if that is right: accept the warning. words.keep keeps a kind, and words.allow a word."}
limit: {severity: error, meaning: "Something is far larger than any real game needs, and is refused before it costs time or memory.", remedy: Make it smaller. The manual's page on limits lists them.}
low-resolution: {severity: warning, meaning: "A picture prints at under 200 dots an inch, and will look soft.", remedy: "Use a larger picture or an SVG, or print it smaller."}
missing-affixes: {severity: warning, meaning: "A large hunspell dictionary has no .aff file beside it, so only its stems are read.", remedy: Copy the .aff file of the same name too.}
missing-file: {severity: error, meaning: A file or layout that the game needs isn't there., remedy: "Add it, or correct its name. Paths start from the game's folder."}
missing-font: {severity: warning, meaning: "Text in an SVG asks for a font that the game lacks, and is set in Noto Sans.", remedy: "Add the font under fonts in game.yaml, or turn the text into outlines."}
missing-glyph: {severity: error, meaning: No font has a character that is to be printed., remedy: "Add the font that the remedy names under fallback_fonts in game.yaml, use an icon, or remove it."}
missing-key: {severity: error, meaning: A key that is needed is missing or blank., remedy: Add it.}
no-familiar-words: {severity: warning, meaning: "A large word list has no familiar file, so the odds take players to know every word of it.", remedy: "Name a list of everyday words, or a frequency list, as words.familiar."}
no-offensive-list: {severity: warning, meaning: "There is no list of offensive words for the game's language, so one may be printed as an answer.", remedy: "List them in a file, and name it as words.ban_file."}
not-a-word: {severity: error or warning, meaning: "An entry of a theme (an error) or a line of a word file (a warning; it is left out) isn't one word or phrase.", remedy: Give one word for each entry or line.}
null-text: {severity: warning, meaning: 'A card''s text is an unquoted null or ~, which YAML tools write for a blank. It prints as typed.', remedy: "Leave the value out, or put it in quotes if it should print."}
out-of-range: {severity: error, meaning: "A number, a list or a text is too small or too large.", remedy: Stay within the range that the message gives.}
outside-folder: {severity: error, meaning: "A path, a link or an SVG leads outside the game's folder. Content may come from a stranger, so it reads nothing else.", remedy: "Copy the file into the game, or name its folder with --allow."}
outside-safe-zone: {severity: warning, meaning: Text is so near a card's edge that a slightly stray cut would clip it., remedy: "Move it inward, or change print.safe."}
picture-has-bleed: {severity: warning, meaning: "A picture is the size of the card with a bleed, but is shrunk to the card as if it had none.", remedy: "Add the bleed line that the finding gives."}
restricted-font: {severity: warning, meaning: "A font is marked as not to be embedded in documents, or not in part. It is embedded all the same.", remedy: "Check that its licence allows that, or use another font."}
sideways-picture: {severity: warning, meaning: "A picture has the shape of its box turned on its side, so it is much shrunk or cropped.", remedy: "Turn it as the finding says."}
skipped-row: {severity: warning, meaning: "Rows of a table aren't read: they are above its header, inside one cell's quotes, or a total.", remedy: "Move the header to the top, close the quote, or delete the total."}
split-emoji: {severity: warning, meaning: "The fonts have no one glyph for a flag, a skin tone or a joined emoji, so its parts print side by side.", remedy: Add a newer emoji font under fallback_fonts in game.yaml.}
template-error: {severity: error, meaning: "An expression in a layout can't be read, fails for some card, or uses what isn't allowed.", remedy: Mend it at the line given. The manual's page on layouts lists what templates can use.}
text-overflow: {severity: error, meaning: "Text doesn't fit its box even at the smallest size allowed, or runs off the card.", remedy: "Shorten it, or enlarge the box or lower min_size in the layout."}
text-overlap: {severity: warning, meaning: "The letters or icons of two texts print over each other.", remedy: "Shorten one, or move or narrow its box."}
two-formats: {severity: error, meaning: "A deck or a layout exists under two endings, such as cards.yaml and cards.csv.", remedy: "Keep one, and move the other out of the folder."}
undecided-check: {severity: warning, meaning: "A check is too large for exact odds, and its sampled odds are too near its bounds to tell whether it holds.", remedy: "Use fewer wants or sums, or a smaller draw or roll; or loosen its bounds."}
undefined-name: {severity: error, meaning: A layout prints a field that a card lacks., remedy: 'Correct the name, give the card that field, or write {{ name | default("") }}.'}
undrawn-art: {severity: warning, meaning: "An SVG prints without a part that only some programs show: Inkscape's flowed text, HTML, or a newer CSS effect. Or it is a sheet of symbols, and none is named.", remedy: "Turn it into ordinary text or shapes, or export the picture as a PNG."}
unknown-icon: {severity: error, meaning: No icon has that name., remedy: "`deckwright icons` lists the built-in ones; your own go under icons in game.yaml."}
unknown-key: {severity: error, meaning: A key means nothing where it stands. It is usually mistyped., remedy: Correct or remove it.}
unknown-piece: {severity: error, meaning: "A rulebook shows a piece that the game doesn't print, one whose id several decks have, or the back of one that has none.", remedy: "Use its id or name, as in card:fox, or card:DECK:fox."}
unprintable-piece: {severity: error, meaning: "A game's rules ask for a piece that can't be printed whole: one of an unknown kind, or with a back, a shape or faces that its kind lacks.", remedy: "Upgrade Deckwright, or tell whoever made the rules' package."}
unquoted-hash: {severity: error or warning, meaning: 'An unquoted "#" starts a comment, so a value is cut short (a warning) or lost altogether (an error).', remedy: 'Put the value in straight quotes. If a comment is meant, put a space after the "#".'}
unreadable-file: {severity: error, meaning: "The system refuses to read a file, or Git LFS hasn't fetched it.", remedy: "Close it in other programs, and check its permissions; or run git lfs pull."}
untranslated-label: {severity: warning, meaning: "The game's language isn't English, and some printed labels are.", remedy: "`deckwright labels GAME --untranslated` lists them. Translate them under labels in game.yaml."}
unused-field: {severity: warning, meaning: "No layout prints a field that looks like a slip for one that is printed, or a card would print blank.", remedy: "Correct the field's name, or print it in a layout."}
unused-file: {severity: warning, meaning: "A file in the game's folder looks like a deck or a word list, and nothing reads it.", remedy: "Name it under decks or words in game.yaml, or move it out of the folder."}
unused-layout: {severity: warning, meaning: "A file in layouts/ replaces no built-in layout, and no deck uses it; or a slip in its name keeps it from being read.", remedy: "Correct its name, or name it as a deck's front or back."}
unused-setting: {severity: warning, meaning: "A setting, option, colour or label does nothing in this game.", remedy: Correct or remove it.}
wrong-language: {severity: warning, meaning: "The game's language isn't English, but it names no word file, so the built-in English words are used.", remedy: "Name a list as words.file; or accept this, if English is meant."}
wrong-type: {severity: error, meaning: "A value is of the wrong kind, such as a word where a number is needed.", remedy: Write what the message asks for. Put text with a colon or brackets in straight quotes.}
yaml-syntax: {severity: error, meaning: A file isn't valid YAML., remedy: 'Indent with spaces, and put text that holds : # or brackets in straight quotes.'}
