"""A file for each language: its letters, its plurals, and the printed labels."""
