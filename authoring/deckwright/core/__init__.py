"""What every stage shares: findings, locations, lengths, limits and plain data."""
