"""Word lists, folding and look-up."""
