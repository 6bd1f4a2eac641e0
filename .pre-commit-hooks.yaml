- id: deckwright-check
  name: deckwright check
  description: Check that the game in this repository, or each under content/, is valid, solvable and printable.
  entry: deckwright check
  language: python
  pass_filenames: false
  files: \.(ya?ml|csv|tsv|xlsx|txt|json|png|jpe?g|svg|ttf)$
