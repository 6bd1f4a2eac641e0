"""Tidbit: find a word on a theme in a line of three letter tiles."""
