"""Deciding the doubtful pairs, in a terminal."""
