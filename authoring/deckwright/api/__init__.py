"""A short function for each verb, for Python users and the front ends."""
