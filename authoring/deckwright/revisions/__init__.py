"""A game at a git revision, and what changed since."""
