"""Pictures and icons."""
