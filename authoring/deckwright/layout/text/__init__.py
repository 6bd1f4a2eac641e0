"""Fonts, markup, and text set into a box."""
