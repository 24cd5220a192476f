"""Retrofitting to a lexicon (Faruqui et al. 2015)."""

from collections.abc import Mapping, Sequence

from lexloom.vectors.table import WordVectors, unit


def retrofit(
    vectors: WordVectors, related: Mapping[str, Sequence[str]], iterations: int
) -> WordVectors:
    """Move each word, in turn, halfway from where it started to the mean of its related words."""
    start = unit(vectors.matrix)
    moved = start.copy()
    row = {word: number for number, word in enumerate(vectors.words)}
    links = [(row[word], [row[other] for other in others]) for word, others in related.items()]
    for _ in range(iterations):
        for own, others in links:
            moved[own] = (start[own] + moved[others].mean(0)) / 2
    return WordVectors(vectors.words, moved)
