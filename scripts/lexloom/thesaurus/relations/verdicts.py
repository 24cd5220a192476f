"""One relation for each pair, and each word's list in order of the classifier's scores."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.lexicon.variants import INFLECTION, SPELLING
from lexloom.pairs import relations as table
from lexloom.pairs.relations import CLASSES, DEFINITION, RELATIONS, Related, converse
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NeighbourLists, from_cells
from lexloom.vectors.table import Matrix

_SOURCES = ("model", "wordnet", INFLECTION, SPELLING, DEFINITION)
_CONVERSE = np.array([RELATIONS.index(converse(name)) for name in RELATIONS])


class Verdicts:
    """`scores` rank the pairs. `chances` also draw on the checks, and on what is `listed`."""

    def __init__(
        self, pairs: Pairs, scores: Matrix, chances: Matrix, listed: NDArray[np.int64]
    ) -> None:
        likeliest = chances.argmax(1)
        self._pairs, self._scores = pairs, scores.copy()
        self._relation = np.array([RELATIONS.index(name) for name in CLASSES])[likeliest]
        self._confidence, self._certainty = chances[:, 0].copy(), chances.max(1)
        self._source = np.zeros(len(pairs), np.int8)
        is_listed = (listed == likeliest) & (listed != CLASSES.index("related"))
        self._source[is_listed] = _SOURCES.index("wordnet")

    def settle(self, known: Sequence[Related], ends: NDArray[np.int64]) -> None:
        """`ends` numbers the words of `known`, whose relations are the same both ways."""
        for pair, row in zip(self._pairs.find(*ends), known, strict=True):
            self._relation[pair] = RELATIONS.index(row.relation)
            self._confidence[pair], self._certainty[pair] = row.confidence, row.relation_confidence
            self._source[pair] = _SOURCES.index(row.source)
            if row.source != INFLECTION:  # "arms" is an entry because it means more than "arm"
                self._scores[pair] = row.confidence

    def lists(self, words: Sequence[str], top: int) -> NeighbourLists:
        rows, others = self._pairs.ends.ravel(), self._pairs.ends[::-1].ravel()
        scores = np.tile(self._scores, 2)
        order = np.lexsort((others, -scores, rows))
        return from_cells(words, rows[order], others[order], scores[order], top)

    def write(self, lists: NeighbourLists, folder: Path) -> None:
        words, relations, sources = map(pa.array, (lists.words, RELATIONS, _SOURCES))
        with pq.ParquetWriter(folder / table.FILE, table.SCHEMA, compression="zstd") as writer:
            for rows, _, others in lists.groups():
                relation = self._relation[pair := self._pairs.find(rows, others)]
                columns = [
                    words.take(rows),
                    words.take(others),
                    relations.take(np.where(rows < others, relation, _CONVERSE[relation])),
                    self._confidence[pair],
                    self._certainty[pair],
                    sources.take(self._source[pair]),
                ]
                writer.write_table(pa.table(columns, schema=table.SCHEMA))
