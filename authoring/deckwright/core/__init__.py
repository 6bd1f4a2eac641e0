"""The vocabulary that every other package shares: findings, locations, lengths, limits and plain data."""
