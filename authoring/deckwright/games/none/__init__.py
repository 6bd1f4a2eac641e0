"""Plain decks: cards with any fields, and no rules."""
