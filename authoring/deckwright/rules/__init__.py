"""What a set of rules declares, how it is found, and what all sets of rules share."""
