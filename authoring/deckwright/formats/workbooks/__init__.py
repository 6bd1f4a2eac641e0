"""Read .xlsx and .ods workbooks. Start at `workbook.py`, which chooses the reader and the sheet."""
