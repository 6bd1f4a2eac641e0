"""What is done with a loaded game: laying it out, analysing it, and summing up what was found."""
