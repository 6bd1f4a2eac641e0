"""Edits to a game: each becomes a draft of one file, which is saved whole or not at all."""
