"""Skip-gram with negative sampling, by gensim, from nothing or from an earlier model."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.change.methods.wi import MARKS
from lexloom.change.ranking.candidates import bare
from lexloom.files.errors import LexloomError
from lexloom.vectors.training import Model, word2vec


def train(
    text: Path,
    counts: Counter[str],
    keep: Collection[str],
    start: Model | None,
    *,
    negatives: int,
    min_count: int,
    subsample: float,
    **options: Any,
) -> Model:
    """Words rarer than `min_count` are removed unless in `keep`."""
    kept = {word: n for word, n in sorted(counts.items()) if n >= min_count or word in keep}
    if len(kept) < 2:
        raise LexloomError(
            f"Fewer than two words occur {min_count} times in a text of {counts.total():,}. "
            "Give more text, or lower change.sgns.min_count."
        )
    options |= {"sg": 1, "negative": negatives, "sample": subsample}
    if not start:
        return word2vec(text, counts.total(), kept, {}, **options)
    row_of, known = {word: row for row, word in enumerate(start.words)}, {}
    for word in kept:
        # A modern corpus knows neither the benchmarks' marks nor those of word injection.
        unmarked = word.rstrip("".join(MARKS))
        if (row := row_of.get(word, row_of.get(unmarked, row_of.get(bare(unmarked))))) is not None:
            known[word] = start.vectors[row], start.contexts[row]
    model = word2vec(text, counts.total(), kept, known, **options)
    carried = [row for word, row in row_of.items() if word not in kept]
    return Model(
        [*model.words, *(start.words[row] for row in carried)],
        np.pad(model.counts, (0, len(carried))),
        np.concatenate([model.vectors, start.vectors[carried]]),
        np.concatenate([model.contexts, start.contexts[carried]]),
    )
