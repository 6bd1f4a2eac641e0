"""Whether cards and hands can be filled, and how often. docs/architecture.md has the method."""
