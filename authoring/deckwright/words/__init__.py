"""Words for word games: languages, the built-in lists, a designer's own lists, and how words compare."""
