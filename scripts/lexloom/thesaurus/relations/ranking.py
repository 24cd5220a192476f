"""The scores that order each word's neighbours."""

import numpy as np
from scipy.special import expit, logit

from lexloom.vectors.table import Matrix

# What each adds to the log-odds of a synonym, as chosen on the benchmark's tuned nouns.
_CLOSENESS, _CLOSE, _FAR = 6, 0.6, 0.2
_ENTAILMENT = 0.12
_FREQUENCY = 0.15  # a common word has more senses to share


def ranking_scores(
    chances: Matrix, closeness: Matrix, entailment: Matrix, frequencies: Matrix
) -> Matrix:
    """From 0 to 1, for each pair. `frequencies` has a row for each of a pair's words."""
    logs = np.log1p(frequencies)
    odds = (
        logit(chances.clip(1e-9, 0.999))
        + _CLOSENESS * (closeness.clip(_FAR) - _CLOSE)
        + _ENTAILMENT * entailment
        + _FREQUENCY * (logs - np.median(logs)).sum(0)
    )
    scores: Matrix = expit(odds).astype(np.float32)
    return scores
