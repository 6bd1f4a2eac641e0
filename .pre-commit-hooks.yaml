- id: deckwright-check
  name: deckwright check
  description: Check that the game in this repository, or each under content/, is valid, solvable and printable.
  entry: deckwright check
  language: python
  pass_filenames: false
  always_run: true # pre-commit matches no file that is deleted, and a game may use files of any name
