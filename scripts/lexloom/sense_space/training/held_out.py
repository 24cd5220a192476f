"""Words whose uses the training never sees, to score it on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

from lexloom.files.hashes import text_id

_ONE_WORD_IN = 10
_MOST_USES = 10


def is_held_out(lemma: str) -> bool:
    return text_id(f"held out {lemma}") % _ONE_WORD_IN == 0


def some_uses(words: Sequence[tuple[int, ...]], numbers: Sequence[int]) -> list[list[int]]:
    """A few uses of each word that has several senses. A word is known by its senses."""
    by_word = defaultdict(list)
    for number in sorted(numbers, key=lambda number: text_id(str(number))):
        by_word[words[number]].append(number)
    full = (uses for word, uses in by_word.items() if len(word) > 1 and len(uses) >= _MOST_USES)
    return [uses[:_MOST_USES] for uses in full]


def pair_auc(words: Sequence[tuple[NDArray[np.float32], list[int]]]) -> float | None:
    """The chance that two uses of one sense are nearer than two of different senses of a word."""
    cosines: tuple[list[float], list[float]] = [], []
    for vectors, synsets in words:
        for a, b in zip(*np.triu_indices(len(synsets), 1), strict=True):
            cosines[synsets[a] != synsets[b]].append(vectors[a] @ vectors[b])
    same, different = cosines
    if not (same and different):
        return None
    return float(mannwhitneyu(same, different).statistic / len(same) / len(different))
