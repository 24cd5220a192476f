"""Averages a word's vectors in its sentences, and plays down what varies between them.

Directions in which one word's vectors vary carry position, syntax and topic. Shrinking them
(within-class covariance normalisation) leaves what tells words apart.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.step import Needs, Step
from lexloom.thesaurus.settings import USES
from lexloom.thesaurus.steps import Built, ThesaurusSteps, threads_for
from lexloom.thesaurus.vectors.tokens import Block, Tokens
from lexloom.vectors.components import remove_components
from lexloom.vectors.table import Matrix, WordVectors, unit

_COMPARED = 10  # uses of a word, with its neighbours'; the relations learn from so many
_LEAST_FLOOR = 1e-3
_WORDS_A_DROPPED_COMPONENT = 100


class Whitening(Section):
    power: Annotated[float, Field(ge=0, le=1)] = 0.7
    iso_weight: NonNegativeFloat = 0.3
    drop: NonNegativeInt = 2
    rerank: Annotated[float, Field(ge=0, le=1)] = 0.4


def plan(steps: ThesaurusSteps, recipe: Recipe) -> Built:
    layers, whitening, words = recipe.encoder.layers, recipe.whitening, steps.words
    minutes = words * recipe.contexts.uses / 1e5
    vectors = Step(
        "thesaurus/whiten",
        "whitened",
        {"layers": layers, "uses": USES if recipe.space.weights else _COMPARED}
        | whitening.model_dump(exclude={"rerank"}),
        steps.token_vectors(recipe) | {"alone": steps.alone(recipe, layers)},
        needs=Needs(1500 + words / 25, minutes, threads_for(minutes)),
    )
    return steps.searched(recipe, vectors, rerank=whitening.rerank)


def whiten(
    tokens: Tokens, alone: WordVectors, power: float, iso_weight: float, drop: int
) -> tuple[Matrix, Iterator[Matrix]]:
    """A vector for each word of `alone`, and its uses in the whitened space."""
    means, transform = means_and_transform(tokens.blocks(), power)
    vectors, in_context = (unit((x - x.mean(0)) @ transform) for x in (alone.matrix, means))
    known = np.isin(alone.words, tokens.words)  # the others are listed words without contexts
    vectors[known] = in_context + iso_weight * vectors[known]
    moved = (Block((x - means.mean(0)) @ transform, bounds) for x, bounds in tokens.blocks())
    by_word = (word for block in moved for word in block.by_word())
    uses = (
        next(by_word) if has else vector[None] for has, vector in zip(known, vectors, strict=True)
    )
    drop = min(drop, len(vectors) // _WORDS_A_DROPPED_COMPONENT, vectors.shape[1] - 1)
    return unit(remove_components(vectors, drop)), uses


def means_and_transform(blocks: Iterable[Block], power: float) -> tuple[Matrix, Matrix]:
    """Each word's mean, and the within-word covariance raised to `-power / 2`."""
    means, scatter, freedom = [], np.zeros(()), 0
    for block in blocks:
        means.append(block.means())
        deviations = block.vectors - np.repeat(means[-1], np.diff(block.bounds), axis=0)
        scatter = scatter + (deviations.T @ deviations).astype(np.float64)
        freedom += len(deviations) - len(means[-1])
    variances, axes = np.linalg.eigh(scatter / max(np.trace(scatter) / len(scatter), 1e-30))
    # With few tokens, small variances are underestimated; with none, nothing is known.
    floor = max(_LEAST_FLOOR, len(variances) / max(freedom, 1))
    transform = axes * (variances.clip(0) + floor) ** (-power / 2)
    return np.concatenate(means), transform.astype(np.float32)
