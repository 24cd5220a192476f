"""Vectors for words in context, from contextual models."""
