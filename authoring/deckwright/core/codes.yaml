# Every finding code that isn't one game's own. `deckwright explain` and docs/findings.md are made from these.
bad-colour: {severity: error, meaning: A colour can't be read., remedy: 'Write "#rrggbb" or "#rrggbbaa" in quotes, a CSS colour, or a name from the game''s colours.'}
bad-encoding: {severity: error, meaning: "A file isn't text, or mixes encodings.", remedy: "Save it as UTF-8."}
bad-font: {severity: error, meaning: "A font file is damaged, or lacks a weight, axis or feature that is asked of it; or a layout names a font that the game lacks.", remedy: "Use a .ttf, .otf, .ttc, .woff or .woff2 file, named under fonts in game.yaml."}
bad-image: {severity: error, meaning: "A picture is damaged, isn't a PNG, JPEG, WebP or SVG, or lacks the element that is asked for.", remedy: Export it again; as a PNG if in doubt.}
bad-length: {severity: error, meaning: "A length or a size can't be read, or is out of range.", remedy: "Write a number with mm, cm, in or pt, such as 3mm; or a size such as 70x120mm."}
bad-schema: {severity: error, meaning: "A deck's own JSON Schema isn't valid, or refers to another file.", remedy: "Follow the dialect that it names, and keep it in one file."}
bad-table: {severity: error, meaning: "A spreadsheet is ambiguous or damaged: a stray cell, an open quote, several sheets, a date, or a formula with no saved value. Or a row of a rulebook's table has too many cells.", remedy: Mend the cell that the message names. Formatting columns as Text stops a spreadsheet from changing what you type.}
bad-value: {severity: error, meaning: "A value isn't one of those allowed there, or a game's rules aren't installed.", remedy: Use one that the message lists.}
blank-glyph: {severity: error if not accepted, meaning: "A font lists a character but draws nothing for it, and no other font has it.", remedy: "Use a font that draws it, or remove it."}
broken-rules: {severity: error, meaning: "A game's rules are installed, but their package fails to load, or two packages give them.", remedy: "Upgrade or reinstall the package that the message names, or remove one of the two."}
cell-format: {severity: error if not accepted, meaning: "A workbook's cell can't be printed as it is shown: it holds a picture, or its number format isn't understood.", remedy: "Save the picture as a file and type its name; or format the cell as Text."}
curly-quotes: {severity: error if not accepted, meaning: "A sentence is in curly quotes, which may stand for YAML's straight ones or be meant to print.", remedy: "Use straight quotes. To print the curly ones, put straight ones around them."}
cut-off: {severity: error if not accepted, meaning: "An icon or a counted shape runs off the card, or a text off the layout that it is drawn in.", remedy: "Move it inward, or accept this if it is decoration."}
decimal-comma: {severity: error, meaning: "A back offset such as 1,5mm could be one length or two.", remedy: "Write decimals with a point, or give each length its unit."}
deck-too-small: {severity: error, meaning: A deck could run out with the game's most players and rounds., remedy: "Add cards, or lower players.max or rounds."}
does-not-fit: {severity: error, meaning: "A piece is too large for the paper or its box, or a sticker for its die. Nothing is ever scaled to fit.", remedy: "Use larger paper, or a smaller size, bleed or margin; a deck of the kind board is tiled over several pages."}
duplicate-id: {severity: error, meaning: "Two cards of a deck have the same id or name, or two checks do.", remedy: "Rename one, or use count for copies."}
duplicate-key: {severity: error, meaning: "A key, or a column's heading, is given twice, so one value would be lost.", remedy: 'Remove one. If a new card starts there, put "- " before it.'}
empty-file: {severity: error, meaning: A file has nothing in it but blanks and comments., remedy: Fill it in.}
failed-check: {severity: error, meaning: "One of the game's own checks doesn't hold: a count, a total, a reference, or the odds of a draw or a roll.", remedy: "Make the change that the finding gives, or change the check under checks in game.yaml."}
faint-text: {severity: warning, meaning: "A text is too near the colour behind it to be read.", remedy: "Change either colour, or give the text an outline."}
format-too-new: {severity: error, meaning: The game was saved for a newer Deckwright., remedy: Upgrade Deckwright.}
guessed-encoding: {severity: warning, meaning: "A file isn't Unicode, and the game names no language or the letters look wrong. The finding shows some words as they were read.", remedy: "Save the file as UTF-8, or set language in game.yaml."}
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
out-of-range: {severity: error, meaning: "A number, a list or a text is too small or too large.", remedy: Stay within the range that the message gives.}
outside-folder: {severity: error, meaning: "A path, a link or an SVG leads outside the game's folder. Content may come from a stranger, so it reads nothing else.", remedy: "Copy the file into the game, or name its folder with --allow."}
outside-safe-zone: {severity: warning, meaning: Text is so near a card's edge that a slightly stray cut would clip it., remedy: "Move it inward, or change print.safe."}
picture-has-bleed: {severity: warning, meaning: "A picture is the size of the card with a bleed, but is shrunk to the card as if it had none.", remedy: "Add the bleed line that the finding gives."}
restricted-font: {severity: warning, meaning: "A font is marked as not to be embedded in documents, or not in part. It is embedded all the same.", remedy: "Check that its licence allows that, or use another font."}
sideways-picture: {severity: warning, meaning: "A picture has the shape of the card on its side, so it is shrunk or cropped.", remedy: "Write fit: auto on the image, which turns it."}
skipped-row: {severity: error if not accepted, meaning: "Rows of a table wouldn't be read: they are above its header, or inside one cell's quotes.", remedy: "Move the header to the top, or close the quote."}
split-emoji: {severity: error if not accepted, meaning: "The fonts have no one glyph for a flag, a skin tone or a joined emoji, so its parts would print side by side.", remedy: "Add a newer emoji font under fallback_fonts in game.yaml."}
template-error: {severity: error, meaning: "An expression in a layout can't be read, has single braces, or fails for some card.", remedy: "Mend it at the line given. The manual's page on templates lists what they can use."}
text-overflow: {severity: error, meaning: "Text doesn't fit its box even at the smallest size allowed, or text or a counted row of icons runs off the card.", remedy: "Shorten it, or enlarge the box or lower min_size in the layout."}
text-overlap: {severity: warning, meaning: "A text prints over another text, or over an icon.", remedy: "Shorten it, or move or narrow its box."}
two-formats: {severity: error, meaning: "A deck or a layout exists under two endings, such as cards.yaml and cards.csv.", remedy: "Keep one, and move the other out of the folder."}
undecided-check: {severity: warning, meaning: "A check is too large for exact odds, and its sampled odds are too near its bounds to tell whether it holds.", remedy: "Use fewer wants or sums, or a smaller draw or roll; or loosen its bounds."}
undefined-name: {severity: error, meaning: A layout prints a field that a card lacks., remedy: 'Correct the name, give the card that field, or write {{ name | default("") }}.'}
undrawn-art: {severity: error if not accepted, meaning: "An SVG has a part that can't be printed as a browser shows it: HTML, Inkscape's flowed text, or some CSS.", remedy: "Turn it into ordinary text or shapes, or export the picture as a PNG."}
unknown-icon: {severity: error, meaning: No icon has that name., remedy: "`deckwright icons` lists the built-in ones; your own go under icons in game.yaml."}
unknown-key: {severity: error, meaning: A key means nothing where it stands. It is usually mistyped., remedy: Correct or remove it.}
unknown-piece: {severity: error, meaning: "A rulebook shows a piece that the game doesn't print, one whose id several decks have, or the back of one that has none.", remedy: "Use its id or name, as in card:fox, or card:DECK:fox."}
unprintable-piece: {severity: error, meaning: "A game's rules ask for a piece that can't be printed whole: one of an unknown kind, or with a back, a shape or faces that its kind lacks.", remedy: "Upgrade Deckwright, or tell whoever made the rules' package."}
unquoted-hash: {severity: error if not accepted, meaning: 'An unquoted "#" starts a comment, so a value would be cut short or lost.', remedy: 'Put the value in straight quotes. For a comment, type two spaces, "#" and a space.'}
unreadable-file: {severity: error, meaning: "The system refuses to read a file, or Git LFS hasn't fetched it.", remedy: "Close it in other programs, and check its permissions; or run git lfs pull."}
untranslated-label: {severity: warning, meaning: "The game's language isn't English, and some printed labels are.", remedy: "`deckwright labels GAME --untranslated` lists them. Translate them under labels in game.yaml."}
unused-field: {severity: error or warning, meaning: "No layout prints a field that looks like a slip or like the number of copies, or a card would print blank. Where that is nearly sure, it is an error if not accepted.", remedy: "Correct the field's name, or print it in a layout."}
unused-file: {severity: warning, meaning: "A file in the game's folder looks like a deck or a word list, and nothing reads it.", remedy: "Name it under decks or words in game.yaml, or move it out of the folder."}
unused-layout: {severity: error or warning, meaning: "No deck uses a file in layouts/. If a slip in its name is the cause, it is an error if not accepted.", remedy: "Correct its name, or name it as a deck's front or back."}
unused-setting: {severity: error or warning, meaning: "A setting, option, font, colour or label does nothing. If it was plainly meant to change what prints, it is an error if not accepted.", remedy: "Correct or remove it."}
wrong-language: {severity: warning, meaning: "The game's language isn't English, but it names no word file, so the built-in English words are used.", remedy: "Name a list as words.file; or accept this, if English is meant."}
wrong-type: {severity: error, meaning: "A value is of the wrong kind, such as a word where a number is needed.", remedy: Write what the message asks for. Put text with a colon or brackets in straight quotes.}
yaml-syntax: {severity: error, meaning: A file isn't valid YAML., remedy: 'Indent with spaces, and put text that holds : # or brackets in straight quotes.'}
