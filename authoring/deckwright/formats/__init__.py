"""Files to located data, checked against schemas; and data back to files."""
