"""A designer's own JSON Schema for a card or a deck."""
