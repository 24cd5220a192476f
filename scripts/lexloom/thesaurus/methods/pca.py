"""The first principal direction of a word's uncentred token vectors (Ethayarajh 2019)."""

import numpy as np

from lexloom.thesaurus.tokens import Tokens
from lexloom.vectors.table import Matrix, unit


def build(tokens: Tokens) -> Matrix:
    return np.stack([direction(word) for block in tokens.blocks() for word in block.by_word()])


def direction(vectors: Matrix) -> Matrix:
    """Signed to agree with the mean. With few tokens, the Gram matrix is the small one."""
    found = unit(np.linalg.eigh(vectors @ vectors.T).eigenvectors[:, -1] @ vectors)
    return found if found @ vectors.mean(0) >= 0 else -found
