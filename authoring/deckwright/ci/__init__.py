"""A CI workflow for a designer's own repository."""
