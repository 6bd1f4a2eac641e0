"""The smallest changes that give a check its odds. Each is measured afresh before it is offered."""
