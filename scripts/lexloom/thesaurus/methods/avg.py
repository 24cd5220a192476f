"""The mean of a word's token vectors (Bommasani et al. 2020)."""

from lexloom.vectors.table import Matrix


def word_vector(tokens: Matrix) -> Matrix:
    mean: Matrix = tokens.mean(0)
    return mean
