"""A vector for each sense of each word: the mean of its uses. Other branches read this too."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.vectors.table import Matrix

FILE = "vectors.parquet"
_SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "sense": pa.int32(),
        "uses": pa.int32(),
        "described": pa.bool_(),
        "vector": pa.list_(pa.float16()),
    }
)
# A pair holds for each sense that is about as near to the other word as the nearest is.
_AS_NEAR = 0.1


class Sense(NamedTuple):
    word: str
    pos: str
    sense: int
    uses: int
    described: bool  # the others were met in passing, and have no entry


class Inventory:
    def __init__(self, senses: list[Sense], vectors: Matrix) -> None:
        self.senses, self.vectors = senses, vectors

    @classmethod
    def from_table(cls, table: pa.Table) -> "Inventory":
        senses = list(map(Sense, *(table[name].to_pylist() for name in Sense._fields)))
        values = table["vector"].combine_chunks().flatten().to_numpy()
        return cls(senses, values.reshape(len(senses), -1).astype(np.float32))

    def write(self, folder: Path) -> None:
        columns = [*zip(*self.senses, strict=True), list(self.vectors.astype(np.float16))]
        pq.write_table(pa.table(columns, schema=_SCHEMA), folder / FILE)

    @cached_property
    def rows(self) -> dict[str, list[int]]:
        """Each word's, the commonest sense first."""
        rows: dict[str, list[int]] = {}
        for row, sense in enumerate(self.senses):
            rows.setdefault(sense.word, []).append(row)
        return rows

    @cached_property
    def other_than(self) -> dict[str, NDArray[np.bool_]]:
        """For each part of speech, which senses are known to be of another."""
        kinds = np.array([sense.pos for sense in self.senses])
        return {pos: np.isin(kinds, CONTENT) & (kinds != pos) for pos in CONTENT}

    def minor_share(self, word: str, other: str) -> float | None:
        """The share of `word`'s uses, in its main part of speech, that mean `other`, if few do."""
        rows, others = self.rows.get(word, []), self.rows.get(other, [])
        rows = [row for row in rows if self.senses[row].pos == self.senses[rows[0]].pos]
        if len(rows) < 2 or not others:
            return None
        nearness = (self.vectors[rows] @ self.vectors[others].T).max(1)
        holds = nearness >= nearness.max() - _AS_NEAR
        uses = np.array([self.senses[row].uses for row in rows])
        share = float(uses[holds].sum() / uses.sum())
        return None if holds[0] or share >= 0.5 else share
