"""Intervals, tests and data splits."""
