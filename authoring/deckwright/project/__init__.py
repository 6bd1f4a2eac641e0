"""A folder to a typed game, and a game back to files."""
