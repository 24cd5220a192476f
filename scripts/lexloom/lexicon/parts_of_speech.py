"""The classes that a token can fall into."""

from typing import NamedTuple

CONTENT = ("noun", "verb", "adjective", "adverb")
UNKNOWN = "unknown"  # a content word whose part of speech nobody has told us
TERM = "term"  # a listed or discovered multi-word term
FUNCTION = "function"
NAME = "name"
MINOR = "minor"  # a form of a lemma's rarer part of speech: "formed", where "form" is a noun
SYMBOL = "symbol"  # numbers and punctuation

BY_LETTER = dict(zip("nvar", CONTENT, strict=True))  # WordNet's
LETTERS = {pos: letter for letter, pos in BY_LETTER.items()}
FROM_UNIVERSAL = {
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": NAME,
    "PUNCT": SYMBOL,
    "SYM": SYMBOL,
    "NUM": SYMBOL,
    "SPACE": SYMBOL,
    "X": UNKNOWN,
    "_": UNKNOWN,
    "": UNKNOWN,
}


class Word(NamedTuple):
    lemma: str
    pos: str
