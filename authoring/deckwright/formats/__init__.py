"""Read files into data that knows where it was typed, check it against schemas, and write it back."""
