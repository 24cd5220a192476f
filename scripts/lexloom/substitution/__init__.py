"""Lexical substitution: the words that fit in place of another, in its sentence."""
