"""Write a game in YAML, prove that it can be played, print it."""
