"""A designer's own checks: counts, totals, references, and the odds of a draw or a roll."""
