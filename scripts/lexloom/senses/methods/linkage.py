"""Joins a word's most alike uses into groups, until no two groups mean the same.

That is average linkage, on the vectors of a model that was trained to tell senses apart. Where a
dictionary has the word, its senses then join near groups, and part mixed ones.
"""

from typing import Annotated, Any

import numpy as np
from pydantic import Field, PositiveInt

from lexloom.sense_space.clustering import Labels, centres, cluster, joined, two_means
from lexloom.senses.sampling.counted_text import Mask
from lexloom.settings.section import Section
from lexloom.vectors.table import Matrix

# Cosines of two groups' centres: from which one sense of the dictionary joins them, if the smaller
# has enough uses and if not, and below which two senses part them.
_JOINED, _JOINED_IF_FEW, _PARTED = 0.8, 0.7, 0.86
_ENOUGH, _LIKENESS = 6, 0.72


class Linkage(Section):
    likeness: Annotated[float, Field(ge=-1, le=1)] = _LIKENESS
    fewest: PositiveInt | None = None  # by the language
    smallest: Annotated[float, Field(ge=0, le=0.5)] = 0.02


def senses(vectors: Matrix, options: dict[str, Any], chances: Matrix | None) -> Labels:
    labels = cluster(vectors, **options)
    if chances is None:
        return labels
    finer = options["likeness"] - _LIKENESS  # the cosines below move with it

    def needed(labels: Labels) -> Matrix:
        linked = centres(chances, labels).argmax(1)
        least = np.where(np.bincount(labels) < _ENOUGH, _JOINED_IF_FEW, _JOINED) + finer
        return np.where(linked[:, None] == linked, least, np.inf)

    labels = joined(labels, vectors, needed)
    fewest = max(_ENOUGH, options["fewest"], 4 * options["smallest"] * len(vectors))
    waiting = list(range(labels.max() + 1))
    while waiting:
        rows = np.flatnonzero(labels == (label := waiting.pop()))
        if (
            half := _other_sense(vectors[rows], chances[rows], fewest, _PARTED + finer)
        ) is not None:
            labels[rows[half]] = labels.max() + 1
            waiting += [label, labels.max()]
    return labels


def _other_sense(vectors: Matrix, chances: Matrix, fewest: float, least: float) -> Mask | None:
    """The half that is furthest from the rest, of those that are linked to another sense."""
    from scipy.cluster import hierarchy  # slow to import, and settings import this module

    if len(vectors) < 2 * fewest:
        return None
    seeds = [chances.argmax(1) == sense for sense in np.unique(chances.argmax(1))]
    seeds.append(hierarchy.fcluster(hierarchy.ward(vectors), 2, "maxclust") == 1)
    best = None
    for seed in (x for x in seeds if x.any() and not x.all()):
        half = two_means(vectors, centres(vectors, seed.astype(np.int64)))
        if fewest <= half.sum() <= len(half) - fewest:
            rest, own = centres(vectors, half.astype(np.int64))
            is_other = chances[half].sum(0).argmax() != chances[~half].sum(0).argmax()
            if is_other and rest @ own < least:
                best, least = half, rest @ own
    return best
