"""Change a game's files in place, and copy or convert them.

An edit replaces only the ranges of text that differ, so all the rest stays as it was typed. The result is
read back, and must hold just what was asked, or the edit is refused. It goes through these modules:

1. entries.py turns a change to a deck's entry into a change to a document or a table.
2. documents.py (YAML and JSON) or tables.py (CSV and TSV) makes the new text.
3. files.py encodes that text as a `Draft`, which can be saved, and saved in reverse to undo it.

merging.py combines an edit with what another program has saved, and matching.py tells which entry is which.
"""
