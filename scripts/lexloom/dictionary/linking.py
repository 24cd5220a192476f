"""Word sense disambiguation: a use goes to the dictionary's sense whose vector is nearest.

WordNet's commoner senses have vectors that ship with the English sense space. Any other sense
gets its vector from its definition and examples. `resources/senses/` has the card.
"""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy.special import expit, softmax

from lexloom.contexts.marking import Marked
from lexloom.dictionary.opening import COEFFICIENTS, READ, SHIPPED, VECTORS
from lexloom.dictionary.reading import spans_of
from lexloom.dictionary.senses import Sense
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.vectors.table import Matrix, unit

Embed = Callable[[Sequence[Marked]], Matrix]
_DEFINITION_WEIGHT = 0.3  # beside the word in the same sentence


class Listed(NamedTuple):
    """A word's senses in one part of speech."""

    senses: Sequence[Sense]
    vectors: Matrix
    kind: str  # of the vectors
    evidence: Matrix  # the log of each sense's tagged uses, and its want of examples
    views: Matrix  # senses × views × width: `vectors`, and if read, the word's and the definition's


class Linker:
    def __init__(self, language: str, kind: str) -> None:
        """`SHIPPED` vectors, and what is fitted to them, hold only in the English space."""
        self._language, self.is_fitted = language, kind == SHIPPED and language == "en"

    @cached_property
    def coefficients(self) -> dict[str, NDArray[np.float64]]:
        return {name: np.array(x) for name, x in json.loads(COEFFICIENTS.read_bytes()).items()}

    @cached_property
    def _shipped(self) -> tuple[dict[str, int], Matrix]:
        table = pq.read_table(VECTORS)
        steps = table["vector"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
        rows = {name: row for row, name in enumerate(table["synset"].to_pylist())}
        return rows, unit(steps.astype(np.float32))

    def _is_shipped(self, senses: Sequence[Sense]) -> bool:
        return self.is_fitted and all(x.synset and x.synset in self._shipped[0] for x in senses)

    def to_read(self, senses: Sequence[Sense]) -> list[Marked]:
        """What `listed` will embed."""
        return (
            []
            if self._is_shipped(senses)
            else [y for x in senses for y in spans_of(x, self._language)]
        )

    def listed(self, senses: Sequence[Sense], embed: Embed) -> Listed:
        tagged = np.log1p([sense.uses for sense in senses], dtype=np.float32)
        if self._is_shipped(senses):
            rows, vectors = self._shipped
            chosen = vectors[[rows[sense.synset] for sense in senses]]
            return Listed(senses, chosen, SHIPPED, tagged[:, None], chosen[:, None])
        sizes = np.array([len(spans_of(sense, self._language)) for sense in senses])
        read, firsts = embed(self.to_read(senses)), np.cumsum(sizes) - sizes
        words, definitions = read[firsts], read[firsts + 1]
        vectors = unit(np.add.reduceat(read, firsts) - (1 - _DEFINITION_WEIGHT) * definitions)
        evidence = np.column_stack([tagged, 1 / (sizes - 1)])
        return Listed(senses, vectors, READ, evidence, np.stack([vectors, words, definitions], 1))

    def chances(self, listed: Listed, uses: Matrix) -> Matrix:
        """Uses × senses."""
        sharpness, *weights = self.coefficients[listed.kind]
        return np.asarray(
            softmax(sharpness * uses @ listed.vectors.T + listed.evidence @ weights, 1)
        )

    def fit(self, listed: Listed, uses: Matrix) -> Matrix:
        """For each use, the log-odds that the nearest sense adds to its part of speech."""
        return np.asarray(self.coefficients[READ][0] * (uses @ listed.vectors.T).max(1))

    def parts_of_speech(self, uses: Matrix) -> Matrix:
        """Uses × `CONTENT`, as log-odds."""
        if not self.is_fitted:
            return np.zeros((len(uses), len(CONTENT)), np.float32)
        return np.asarray(uses @ self.coefficients["pos"].T)

    def signs_of_a_gap(self, listed: Listed, uses: Matrix) -> list[float]:
        """How near the uses are to the word's senses, and how many other senses are nearer."""
        (rows, vectors), centre = self._shipped, unit(uses.mean(0))
        nearest = (listed.views @ centre).max(0)
        is_nearer = vectors @ centre > nearest[0]
        is_nearer[[rows[x.synset] for x in listed.senses if x.synset in rows]] = False
        return [*nearest, np.log1p(is_nearer.sum()), np.log(len(listed.views)), 1]

    def missing(self, listed: Listed, uses: Matrix) -> float | None:
        """The chance that the dictionary lacks the sense which these uses share."""
        if not self.is_fitted:
            return None
        return float(
            expit(self.coefficients[f"{listed.kind} gap"] @ self.signs_of_a_gap(listed, uses))
        )
