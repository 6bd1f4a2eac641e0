"""`make bench`. docs/benchmarks.md has the main rows, and the method."""
