"""From strengths to the rules that are worth their time in an engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from lexloom.search.index import Index, incidence
from lexloom.search.rules import LOOSE, WEAK, WEIGHTS, Rule, protection
from lexloom.search.weighing import model
from lexloom.search.weighing.model import Array

_STEPS = np.array([0, *sorted(WEIGHTS), 1])
_BETWEEN = np.sqrt(_STEPS[1:] * _STEPS[:-1])
_MATCHES_AT_ONCE = 10_000_000


def unprotected(candidates: pa.Table, protected: Sequence[str], index: Index) -> pa.Table:
    is_protected = protection(protected, index.analyser)
    words = zip(*(candidates[x].to_pylist() for x in ("query", "headword")), strict=True)
    return candidates.filter(pa.array([not any(map(is_protected, x)) for x in words], pa.bool_()))


class Limits(NamedTuple):
    """On the rules for narrower and related words."""

    least: float  # strength
    most: int  # for one word
    rare: int  # documents; a word that fewer have fills no list of results, and keeps all its rules


def select(candidates: pa.Table, strengths: Array, index: Index, limits: Limits) -> Iterator[Rule]:
    kinds = candidates["kind"].to_numpy()
    is_weak, is_loose = kinds == WEAK, np.isin(kinds, LOOSE)
    queries, word = np.unique(candidates["query"].to_numpy(), return_inverse=True)
    typed = np.ones(len(queries))
    typed[word[is_weak]] = _nearest(strengths[is_weak])
    order = np.lexsort([-strengths, ~is_loose, word])
    place = np.argsort(order) - np.searchsorted(word[order], word)
    is_rare = candidates["documents"].to_numpy() < limits.rare
    is_needed = ~is_loose | is_rare | (strengths >= limits.least) & (place < limits.most)
    is_kept = ~is_weak & is_needed & (strengths > 0)
    ceilings = typed[word] * model.ceilings(candidates)
    weights = (
        np.minimum(_nearest(strengths * ceilings), _below(ceilings.clip(0, WEIGHTS[0]))) * is_kept
    )
    of_word = incidence(word[:, None].tolist(), len(queries)).T.tocsr()
    added = index.bags(candidates["expansion"].to_pylist())
    together = of_word @ sparse.diags_array(weights).tocsr() @ added
    room = _room(index.bags(queries.tolist()), typed, together, index)
    weights = np.where(is_weak, typed[word] * (typed[word] < 1), _below(weights * room[word]))
    kept = np.flatnonzero(weights)
    rows = candidates.take(kept).select(["forms", "expansion", "kind", "headword"]).to_pylist()
    figures = zip(weights[kept].tolist(), strengths[kept].round(2).tolist(), strict=True)
    for row, (weight, strength) in zip(rows, figures, strict=True):
        for form in row["forms"]:
            expansion = form if row["kind"] == WEAK else row["expansion"]
            yield Rule(form, expansion, weight, row["kind"], row["headword"], strength)


def _nearest(weights: Array) -> Array:
    return np.asarray(_STEPS[np.searchsorted(_BETWEEN, weights)])


def _below(weights: Array) -> Array:
    return np.asarray(_STEPS[np.searchsorted(_STEPS, weights + 1e-9) - 1])


def _room(terms: sparse.csr_array, typed: Array, added: sparse.csr_array, index: Index) -> Array:
    """The factor for each word's rules, so that no document gets more by them than by the word."""
    has, idf = index.postings.sign(), index.idf[:-1]
    most, scores = np.zeros(len(typed)), added @ sparse.diags_array(idf).tocsr()
    work = np.cumsum((added.sign() + terms) @ index.frequency[:-1]) // _MATCHES_AT_ONCE
    for words in np.split(np.arange(len(typed)), np.flatnonzero(np.diff(work)) + 1):
        by_rules = scores[words] @ has
        lacking = by_rules - by_rules * (terms[words] @ has).sign()
        most[words] = lacking.max(1).toarray() if len(words) else []
    by_word = typed * (terms @ idf)
    return np.where(by_word > 0, by_word / np.maximum(most / 0.95, by_word + 1e-9), 1)
