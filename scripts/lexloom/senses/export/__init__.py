"""Entries and uses in the formats of other tools."""
