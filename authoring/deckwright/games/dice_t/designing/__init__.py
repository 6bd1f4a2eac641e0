"""New crosswords, dice and prices: `generate` and `tune`."""
