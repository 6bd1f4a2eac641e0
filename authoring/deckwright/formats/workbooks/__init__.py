"""The parts of `workbook.py`: a reader for each kind of workbook, and what they share."""
