"""The order of the stages, for Python users and the front ends."""
