"""Fitting the model, so that queries rank their relevant documents first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize

from lexloom.search.index import Index, Numbers, incidence, rows
from lexloom.search.rules import WEAK, firing
from lexloom.search.weighing import model
from lexloom.search.weighing.model import Array, Coefficients

Judged = Sequence[tuple[str, Mapping[int, float]]]  # each query, with its documents' grades


class Weighing(NamedTuple):
    """The candidates that some query sets off."""

    features: Array  # candidates × features
    is_weak: NDArray[np.bool_]
    weak_rows: Numbers
    ceilings: Array

    def weights(self, coefficients: Array) -> tuple[Array, Array]:
        """Each one's weight, and the slope of the logarithm of its strength."""
        strengths = model.squashed(self.features @ coefficients, self.is_weak)
        weights = strengths * np.append(strengths, 1)[self.weak_rows] * self.ceilings
        return weights, np.where(self.is_weak, 1, 1 - strengths)


class Lists(NamedTuple):
    """Each query's first documents, end to end."""

    weighing: Weighing
    matches: sparse.csr_array  # documents × candidates: what each adds at a weight of 1
    rest: Array  # what the words without a weight add
    gains: Array  # they add up to 1 for each query
    sizes: Numbers


def make_lists(index: Index, candidates: pa.Table, judged: Judged, start: Coefficients) -> Lists:
    """A query that ranks no relevant document at the start teaches nothing, and is left out."""
    queries, forms = [query for query, _ in judged], candidates["forms"]
    of_form = incidence([[x] for x in pc.list_parent_indices(forms).to_pylist()], len(candidates))
    fired = firing(queries, pc.list_flatten(forms).to_pylist(), index.analyser) @ of_form
    candidates = candidates.take(used := np.unique(fired.indices))
    fired, terms = fired[:, used], index.bags(candidates["expansion"].to_pylist())
    found, is_weak = model.features(candidates), candidates["kind"].to_numpy() == WEAK
    features = np.stack([found[name] for name in start], 1)
    weighing = Weighing(features, is_weak, model.weak_rows(candidates), model.ceilings(candidates))
    typed = index.bags(queries)
    unweighted = typed - fired @ sparse.diags_array(1.0 * is_weak) @ terms
    weights = sparse.diags_array(weighing.weights(np.array([*start.values()]))[0])
    rankings = index.search((unweighted + fired @ weights @ terms).tocsr())
    scores, scales = index.bm25(index.counts), typed.sum(1).clip(1) ** -0.5
    matches, rest, gains, sizes = [sparse.csr_array((0, len(used)))], [], [], []
    for n, ((ranked, _), (its, times)) in enumerate(zip(rankings, rows(fired), strict=True)):
        if total := sum(grades := [judged[n][1].get(x, 0) for x in ranked.tolist()]):
            documents = scores[ranked] * scales[n]
            added = (documents @ terms[its].T).tocsr()
            cells = added.data * times[added.indices], its[added.indices], added.indptr
            matches.append(sparse.csr_array(cells, shape=(len(ranked), len(used))))
            rest += (documents @ unweighted[[n]].T).toarray()[:, 0].tolist()
            gains += [grade / total for grade in grades]
            sizes.append(len(ranked))
    joined = sparse.vstack(matches, "csr")
    return Lists(weighing, joined, np.array(rest), np.array(gains), np.array(sizes, int))


def loss(lists: Lists, coefficients: Array, sharpness: float) -> tuple[float, Array, float]:
    """The cross-entropy of a softmax over each list, and its slopes."""
    weights, steepness = lists.weighing.weights(coefficients)
    scores = np.exp(sharpness) * (lists.rest + lists.matches @ weights)
    totals = np.logaddexp.reduceat(scores, np.cumsum(lists.sizes) - lists.sizes)
    logs = scores - np.repeat(totals, lists.sizes)
    errors = np.exp(logs) - lists.gains
    slopes = np.exp(sharpness) * weights * (errors @ lists.matches)
    # A typed word's strength is a factor of its expansions' weights too.
    slopes += np.bincount(lists.weighing.weak_rows + 1, slopes, len(slopes) + 1)[1:]
    return -lists.gains @ logs, (slopes * steepness) @ lists.weighing.features, errors @ scores


def fit(sets: Sequence[Lists], start: Coefficients, trust: float) -> dict[str, float]:
    """`trust` holds the coefficients near `start`. Each set has a sharpness of its own."""
    prior = np.array([*start.values()])

    def objective(point: Array) -> tuple[float, Array]:
        coefficients, sharpnesses = np.split(point, [len(prior)])
        found = (loss(x, coefficients, y) for x, y in zip(sets, sharpnesses, strict=True))
        losses, slopes, by_sharpness = zip(*found, strict=True)
        away = coefficients - prior
        return sum(losses) + trust * away @ away, np.append(
            sum(slopes) + 2 * trust * away, by_sharpness
        )

    first = np.append(prior, np.zeros(len(sets)))
    best = minimize(objective, first, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return dict(zip(start, best.round(2).tolist(), strict=False))
