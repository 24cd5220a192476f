"""Merges other methods' lists of neighbours by adding their scores (Fox and Shaw 1994)."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.step import Needs, Step
from lexloom.thesaurus.steps import Built, ThesaurusSteps
from lexloom.vectors.lists import NONE, NeighbourLists, from_cells

Scores = np.ma.MaskedArray  # a list a row, best first; the ends of short lists are masked
_TINY = 1e-9


class Fusion(Section):
    of: Annotated[list[str], Field(min_length=2)] = ["agg-gen-agg", "iso"]
    normalisation: Literal["min-max", "max", "sum", "z-score", "rank", "none"] = "min-max"


def plan(steps: ThesaurusSteps, recipe: Recipe) -> Built:
    fused, top = steps.variants.expand(recipe.fusion.of), recipe.neighbours.top
    step = Step(
        "thesaurus/fuse",
        "combsum",
        {"normalisation": recipe.fusion.normalisation, "top": top},
        {
            "vocabulary": steps.shared.vocabulary,
            "thesauri": [steps.build(x).neighbours for x in fused],
        },
        needs=Needs(1000 + steps.words * top * len(fused) / 10_000),
    )
    return Built(recipe, step, None, fused)


def combsum(thesauri: Sequence[NeighbourLists], normalisation: str, top: int) -> NeighbourLists:
    """Add each neighbour's normalised scores; a list that lacks it adds nothing."""
    words = thesauri[0].words
    cells, scores = [], []
    for lists in thesauri:
        filled = lists.neighbours != NONE
        masked = np.ma.array(lists.scores, np.float64, mask=~filled)
        cells.append(np.nonzero(filled)[0] * len(words) + lists.neighbours[filled])
        scores.append(_normalise(masked, normalisation).data[filled])
    pairs, pair_of = np.unique(np.concatenate(cells), return_inverse=True)
    sums = np.bincount(pair_of, np.concatenate(scores)).astype(np.float32)
    rows, neighbours = np.divmod(pairs, len(words))
    order = np.lexsort((neighbours, -sums, rows))
    return from_cells(words, rows[order], neighbours[order], sums[order], top)


def _normalise(scores: Scores, kind: str) -> Scores:
    """Put each list's scores on a common scale, as ranx defines them."""
    if kind == "rank":
        lengths = np.maximum(scores.count(1, keepdims=True), 1)
        return np.ma.array(1 - np.arange(scores.shape[1]) / lengths, mask=scores.mask)
    low, high = scores.min(1, keepdims=True), scores.max(1, keepdims=True)
    shift, scale = {
        "min-max": (low, high - low),
        "max": (0, high),
        "sum": (low, (scores - low).sum(1, keepdims=True)),
        "z-score": (scores.mean(1, keepdims=True), scores.std(1, keepdims=True)),
    }.get(kind, (0, 1))
    return np.ma.array((scores - shift) / np.ma.maximum(scale, _TINY))
