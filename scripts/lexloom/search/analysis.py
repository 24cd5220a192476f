"""Lucene's `english` analyser, so that rules are made for the terms that an engine has.

A *word* is a token in lower case, as a rule spells it. A *term* is its stem, as an index holds it.
"""

from functools import cache
from typing import Any

import regex

STOP_WORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it",
    "no", "not", "of", "on", "or", "such", "that", "the", "their", "then", "there", "these", "they",
    "this", "to", "was", "will", "with",
})  # fmt: skip
# Unicode's word boundaries: "u.s", "o'clock" and "1,000.5" are one token, and "cast-iron" two.
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}]|(?<!_)_*+(?=[\p{L}\d])"
    r"(?:[[\p{L}\p{M}\d_]--[\p{Han}\p{Hiragana}]]++|(?<=\p{L})[.:'’](?=\p{L})|(?<=\d)[.,;'’](?=\d))++",
    regex.VERSION1,
)


def words_of(text: str) -> list[str]:
    found = _TOKEN.findall(text.lower())
    return [word[:-2] if word.endswith(("'s", "’s")) else word for word in found]


def as_typed(text: str) -> str:
    """As a rule spells it: "Cast-Iron" is "cast iron"."""
    return " ".join(words_of(text))


def terms_of(text: str) -> list[str]:
    return [stem(word) for word in words_of(text) if word not in STOP_WORDS]


@cache
def stem(word: str) -> str:
    return str(_stemmer().stem(word))


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer  # slow to import

    return PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)  # the version that Lucene has
