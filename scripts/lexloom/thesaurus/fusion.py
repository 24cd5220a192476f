"""CombSum (Fox and Shaw 1994)."""

from collections.abc import Sequence

import numpy as np

from lexloom.thesaurus.normalisation import NORMALISATIONS
from lexloom.vectors.lists import NONE, NeighbourLists, from_cells


def combsum(thesauri: Sequence[NeighbourLists], normalisation: str, top: int) -> NeighbourLists:
    """Add each neighbour's normalised scores; a list that lacks it adds nothing."""
    words = thesauri[0].words
    cells, scores = [], []
    for lists in thesauri:
        filled = lists.neighbours != NONE
        own = np.ma.array(lists.scores, np.float64, mask=~filled)
        cells.append(np.nonzero(filled)[0] * len(words) + lists.neighbours[filled])
        scores.append(NORMALISATIONS[normalisation](own).data[filled])
    pairs, pair_of = np.unique(np.concatenate(cells), return_inverse=True)
    sums = np.bincount(pair_of, np.concatenate(scores)).astype(np.float32)
    rows, neighbours = np.divmod(pairs, len(words))
    order = np.lexsort((neighbours, -sums, rows))
    return from_cells(words, rows[order], neighbours[order], sums[order], top)
