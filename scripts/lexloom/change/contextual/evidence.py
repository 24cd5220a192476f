"""How far a word's uses in two periods lie apart in the sense space."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import jensenshannon
from scipy.special import entr

from lexloom.sense_space.clustering import Labels
from lexloom.vectors.table import Matrix, unit

Mask = NDArray[np.bool_]
COMMON = 0.15  # the share of a period from which a sense is plainly there
_SHUFFLES, _HALF_TRUSTED = 10, 3  # the latter in uses
_REACH = 0.1  # the cosine distance over which a use's neighbours fade
_OWN, _OTHER, _GROUP = 3, 2, 4  # a use's nearest in each period; the uses of a rare sense
# The log of the median word's score, how far a run may move that, and the words that it counts for.
_USUAL, _LEEWAY, _USUAL_WORDS = -1.6, 0.5, 10


class Evidence(NamedTuple):
    score: float  # of the whole change, by which words are ranked
    unexplained: float  # the same, but for the senses that both periods plainly have
    isolation: float  # of the few uses that are least like any in the other period, less chance's
    uses: float  # in the period that has fewer


def gather(vectors: Matrix, later: Mask, listed: Matrix | None, senses: Labels) -> Evidence:
    """`listed` has each use's chance of each of the dictionary's senses."""
    deals = np.random.default_rng(0).permuted(np.tile(later, (_SHUFFLES, 1)), axis=1)
    found, *by_chance = (_most_isolated(vectors, x) for x in (later, *deals))
    return Evidence(
        score=_score(vectors, later, listed),
        unexplained=_score(_superimposed(vectors, later, senses), later, listed),
        isolation=found - float(np.mean(by_chance)),
        uses=int(min(later.sum(), (~later).sum())),
    )


def _score(vectors: Matrix, later: Mask, listed: Matrix | None) -> float:
    shift = divergence(vectors, later)
    if listed is not None and listed.shape[1] > 1:
        by_dictionary = jensenshannon(listed[later].mean(0), listed[~later].mean(0), 2)
        shift = (shift + float(np.nan_to_num(by_dictionary))) / 2
    return float((mean_distance(vectors, later) * shift) ** 0.5)


def _superimposed(vectors: Matrix, later: Mask, senses: Labels) -> Matrix:
    """With the senses that are common in both periods on one spot, as their shares may move."""
    moved = vectors.copy()
    members = (senses == sense for sense in np.unique(senses))
    shared = [x for x in members if min(x[later].mean(), x[~later].mean()) >= COMMON]
    for rows in shared[1:]:
        moved[rows] += vectors[shared[0]].mean(0) - vectors[rows].mean(0)
    return unit(moved)


def _most_isolated(vectors: Matrix, later: Mask) -> float:
    apart = isolation(vectors, later)
    return max(float(np.sort(apart[side])[-_GROUP:].mean()) for side in (later, ~later))


def as_weighed(words: Sequence[Evidence]) -> dict[str, NDArray[np.float64]]:
    """A word's score counts beyond the drift that the run's other words show too."""
    _, scores, isolations, uses = np.array(words, float).reshape(-1, len(Evidence._fields)).T
    logs = np.log(scores.clip(1e-3))
    seen = np.median(logs) - _USUAL if len(logs) else 0
    drift = np.clip(seen * len(logs) / (len(logs) + _USUAL_WORDS), -_LEEWAY, _LEEWAY)
    trust = uses / (uses + _HALF_TRUSTED)
    return {"score": trust * (logs - _USUAL - drift), "isolation": trust * isolations}


def mean_distance(vectors: Matrix, later: Mask) -> float:
    return float(np.clip(1 - vectors[later].mean(0) @ vectors[~later].mean(0), 1e-6, 1))


def divergence(vectors: Matrix, later: Mask) -> float:
    """The Jensen-Shannon distance, without clusters: how one-sided each use's neighbourhood is."""
    nearness = np.exp((vectors @ vectors.T - 1) / _REACH)
    np.fill_diagonal(nearness, 0)
    before, after = (nearness @ x / np.maximum(x.sum() - x, 1) for x in (~later, later))
    share = ((after + 1e-12) / (before + after + 2e-12)).clip(0.02, 0.98)
    certainty = 1 - (entr(share) + entr(1 - share)) / np.log(2)
    return float(np.sqrt(max(certainty[later].mean() + certainty[~later].mean(), 0) / 2))


def isolation(vectors: Matrix, later: Mask) -> Matrix:
    """For each use, how much nearer its own period's nearest uses are than the other's."""
    cosines, found = vectors @ vectors.T, np.zeros(len(vectors), np.float32)
    for side in (x for x in (later, ~later) if x.sum() > 1):
        own, other = (np.sort(cosines[side][:, x], 1) for x in (side, ~side))
        found[side] = own[:, -1 - _OWN : -1].mean(1) - other[:, -_OTHER:].mean(1)
    return found
