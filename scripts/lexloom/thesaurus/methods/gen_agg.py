"""Draws a word's vectors in its sentences together, and away from other words', then averages.

The vectors are moved by PARAGRAM (Ferret 2022).
"""

from typing import Any

from lexloom.thesaurus.vectors.tokens import Tokens
from lexloom.vectors.table import Matrix


def word_vectors(
    tokens: Tokens, *, aggregate_first: bool = False, is_star: bool = False, **settings: Any
) -> Matrix:
    from lexloom.thesaurus.vectors.paragram import all_pairs, generalise_words, star

    links = star if is_star else all_pairs
    return generalise_words(tokens, links, aggregate_first=aggregate_first, **settings)
