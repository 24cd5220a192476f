"""Build word vectors that are whitened by within-word variance, and mixed with the word alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexloom.thesaurus.reranking import write_uses
from lexloom.thesaurus.tokens import open_tokens
from lexloom.thesaurus.whitening import (
    centred_direction,
    drop_components,
    means_and_transform,
    transformed_words,
)
from lexloom.vectors.table import WordVectors, read_vectors, unit, write_vectors
from lexloom.workflow import stage


def main(
    out: Path,
    contexts: Path,
    tokens: list[Path],
    alone: Path,
    selection: Path | None = None,
    *,
    layers: Sequence[int],
    power: float = 0.7,
    iso_weight: float = 0.3,
    drop: int = 2,
) -> None:
    words, isolated = read_vectors(alone)
    with open_tokens(tokens, layers, contexts, selection) as selected:
        means, transform = means_and_transform(selected.blocks(), power)
        known = np.isin(words, selected.words)  # the others are listed words without contexts
        vectors = centred_direction(isolated, transform)
        vectors[known] = centred_direction(means, transform) + iso_weight * vectors[known]
        in_context = transformed_words(selected.blocks(), means.mean(0), transform)
        uses = (
            next(in_context) if has else own[None] for has, own in zip(known, vectors, strict=True)
        )
        write_uses(uses, len(words), len(transform), out)
    write_vectors(WordVectors(words, unit(drop_components(vectors, drop))), out)


if __name__ == "__main__":
    stage.run(main)
