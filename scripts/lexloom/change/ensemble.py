"""Several methods' rankings as one."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.stats import rankdata

from lexloom.change.measures import Measure


def combine(members: Sequence[Mapping[str, Measure]]) -> dict[str, Measure]:
    """The mean percentile, over the words that all have measured. Half must vote for a change."""
    words = sorted(set.intersection(*map(set, members)))
    ranks = [rankdata([member[word].score for word in words]) for member in members]
    combined = {}
    for word, rank in zip(words, np.mean(ranks, axis=0).tolist(), strict=True):
        votes = [vote for member in members if (vote := member[word].changed) is not None]
        changed = 2 * sum(votes) >= len(votes) if votes else None
        combined[word] = Measure(rank / len(words), None, changed)
    return combined
