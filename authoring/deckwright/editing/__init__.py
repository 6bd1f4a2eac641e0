"""Edits that change only their own span of a file, so that all the rest stays as it was typed."""
