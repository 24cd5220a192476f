"""Searching with and without the rules, and comparing."""
