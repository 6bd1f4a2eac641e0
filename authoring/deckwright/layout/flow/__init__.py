"""Flow prose onto pages. Each block becomes strips that can't be split, and the strips fill the pages."""
