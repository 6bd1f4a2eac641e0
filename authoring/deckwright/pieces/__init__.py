"""A module for each kind of piece. `kinds.py` lists them, and `settings.py` gathers their print settings."""
