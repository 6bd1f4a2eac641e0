"""A live view of a game in a browser."""
