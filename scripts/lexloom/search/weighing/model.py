"""From a candidate's evidence to its strength: a weighted sum of features, squashed."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import expit

from lexloom.search.rules import MARGIN, WEAK

Array = NDArray[np.float64]
Coefficients = Mapping[str, float]


def evidence(candidates: pa.Table) -> dict[str, Array]:
    """The measures, with 0 where one does not apply."""
    measured = (x.name for x in candidates.schema if pa.types.is_floating(x.type))
    return {name: candidates[name].fill_null(0).to_numpy().astype(float) for name in measured}


def features(candidates: pa.Table) -> dict[str, Array]:
    found, kind = evidence(candidates), candidates["kind"].to_numpy()
    is_weak, is_equal = kind == WEAK, found["chance"] > 0
    is_absent, is_related = found["documents"] == 0, ~is_weak & ~is_equal
    of_words = {x: found[x] for x in ("burstiness", "function_word", "verb", "adverb", "number")}
    of_equals = {
        "equal": 1,
        "equal, in no document": is_absent,
        "chance": np.log(found["chance"] + 1e-3),
    }
    of_related = {
        "related": 1,
        "related, in no document": is_absent,
        "encoder": np.log(found["encoder"].clip(0.1)),
        "topic": np.log(found["topic"].clip(0) + 0.2) * ~is_absent,
        "together": np.log(found["together"].clip(0, 1) + 0.03) * ~is_absent,
        "place": np.log1p(found["place"]),
        "documents": np.log1p(found["documents"]),
        "rarer": np.log(found["rarity"].clip(1)),
        "commoner": np.log(found["rarity"].clip(0.05, 1)),
        **{x: np.sqrt(found[x]) for x in ("synonym", "narrower", "broader", "sibling")},
        **{f"kind: {x}": kind == x for x in ("form", "synonym")},
    }
    groups = (of_words, is_weak), (of_equals, is_equal), (of_related, is_related)
    return {name: rows * 1.0 * x for group, rows in groups for name, x in group.items()}


def strengths(candidates: pa.Table, coefficients: Coefficients) -> Array:
    sums = sum(coefficients[name] * x for name, x in features(candidates).items())
    return squashed(np.asarray(sums), candidates["kind"].to_numpy() == WEAK).clip(0, 1)


def squashed(sums: Array, is_weak: NDArray[np.bool_]) -> Array:
    """A typed word starts from its full weight, which each feature cuts by a factor."""
    return np.where(is_weak, np.exp(sums), expit(sums))


def ceilings(candidates: pa.Table) -> Array:
    """An engine scores a rarer term higher, so a rule for one must weigh that much less."""
    is_weak, found = candidates["kind"].to_numpy() == WEAK, evidence(candidates)
    return np.where(is_weak | (found["documents"] == 0), 1, MARGIN / found["rarity"].clip(MARGIN))


def weak_rows(candidates: pa.Table) -> NDArray[np.int64]:
    """For each candidate, the row that weighs its typed word, or -1. That row itself gets -1."""
    pairs = list(zip(*(candidates[x].to_pylist() for x in ("query", "kind")), strict=True))
    rows = {query: row for row, (query, kind) in enumerate(pairs) if kind == WEAK}
    return np.array([-1 if kind == WEAK else rows.get(query, -1) for query, kind in pairs], int)
