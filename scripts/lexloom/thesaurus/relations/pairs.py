"""Pairs of words, each once, and evidence about them."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lexloom.vectors.lists import NONE

# A value for each pair; or two rows of them, where it differs as seen from each of the two words.
Evidence = dict[str, NDArray[np.floating]]
# A name starts so if its evidence needs English text, or the second encoder.
ENGLISH, SECOND = "English: ", "second encoder: "
# So much of the English evidence can be had in any language whose conjunctions are known.
CARRIED_OVER = {
    ENGLISH + name
    for name in (
        "pattern and",
        "pattern or",
        "same words before",
        "same words after",
        "conjoined",
        "negated",
    )
}
Numbers = NDArray[np.integer]


class Pairs:
    """`ends` has two rows of word numbers: the lower of each pair, in order, and the higher."""

    def __init__(self, one: Numbers, other: Numbers, words: int) -> None:
        self.words = words
        self._codes = np.unique(self._code(one, other))
        self.ends = np.stack(np.divmod(self._codes, words))

    def __len__(self) -> int:
        return len(self._codes)

    def _code(self, one: Numbers, other: Numbers) -> NDArray[np.int64]:
        return np.minimum(one, other).astype(np.int64) * self.words + np.maximum(one, other)

    def find(self, one: Numbers, other: Numbers) -> NDArray[np.int64]:
        """Each pair's number, in either order, or `NONE`."""
        codes = self._code(one, other)
        places = np.searchsorted(self._codes, codes).clip(max=len(self) - 1)
        return np.where(self._codes[places] == codes, places, NONE)

    def by_word(self) -> Iterator[tuple[int, slice]]:
        """Each word, and the pairs that it is the lower of."""
        bounds = np.searchsorted(self.ends[0], np.arange(self.words + 1)).tolist()
        return ((word, slice(a, b)) for word, (a, b) in enumerate(pairwise(bounds)) if a < b)

    def dot(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        products = np.empty(len(self), np.float32)
        for word, rows in self.by_word():
            products[rows] = vectors[self.ends[1, rows]] @ vectors[word]
        return products
