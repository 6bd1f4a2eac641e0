"""The odds of a draw or a roll, and the counts that would give other odds. It knows only numbers."""
