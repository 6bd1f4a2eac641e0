"""Faces onto sheets, sheets into PDF, and PDF into pixels."""
