"""Our own sets of rules, one in each folder. Only their entry points lead here."""
