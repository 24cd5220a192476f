"""The mean of a word's token vectors (Bommasani et al. 2020)."""

import numpy as np

from lexloom.thesaurus.tokens import Tokens
from lexloom.vectors.table import Matrix


def build(tokens: Tokens) -> Matrix:
    return np.concatenate([block.means() for block in tokens.blocks()])
