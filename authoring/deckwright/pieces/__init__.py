"""A module for each kind of piece, and what is done with the pieces of any kind."""
