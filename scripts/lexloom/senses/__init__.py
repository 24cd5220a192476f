"""The senses of words, and draft dictionary entries."""
