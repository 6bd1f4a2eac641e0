"""Pairs: any two cards share exactly one symbol."""
