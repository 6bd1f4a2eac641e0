"""Turn a game's folder into a typed `Game`. Start at `read_game` in loading.py."""
