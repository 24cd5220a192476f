"""Average, then draw the mean and each token vector together (Ferret 2022)."""

from typing import Any

from lexloom.thesaurus import paragram
from lexloom.thesaurus.tokens import Tokens
from lexloom.vectors.table import Matrix


def build(tokens: Tokens, **settings: Any) -> Matrix:
    return paragram.generalise_words(tokens, paragram.star, aggregate_first=True, **settings)
