"""Dictionaries with definitions, and linking uses of words to their senses."""
