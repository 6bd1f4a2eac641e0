"""One folder for each set of rules. `registry` finds them by their `plugin` module."""
