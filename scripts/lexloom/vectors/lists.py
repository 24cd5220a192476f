"""Neighbour lists, and their table: `word, rank, neighbour, score`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

FILE = "neighbours.parquet"
NONE = -1
_SCHEMA = pa.schema(
    {"word": pa.string(), "rank": pa.int32(), "neighbour": pa.string(), "score": pa.float32()}
)
GROUP_WORDS = 512  # a look-up reads one row group
Cells = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int32]]


class NeighbourLists(NamedTuple):
    """Row n is the list of `words[n]`, best first. Short lists end in `NONE`."""

    words: Sequence[str]
    neighbours: NDArray[np.int32]  # indexes into `words`
    scores: NDArray[np.float32]

    def cells(self, first: int = 0, count: int | None = None) -> Cells:
        """The row, rank and neighbour of each filled place in these rows."""
        rows, ranks = np.nonzero(self.neighbours[first:][:count] != NONE)
        return rows + first, ranks, self.neighbours[rows + first, ranks]

    def groups(self) -> Iterator[Cells]:
        return (self.cells(first, GROUP_WORDS) for first in range(0, len(self.words), GROUP_WORDS))


def write_lists(lists: NeighbourLists, folder: Path) -> None:
    words = pa.array(lists.words, pa.string())
    with pq.ParquetWriter(folder / FILE, _SCHEMA, compression="zstd") as writer:
        for rows, ranks, others in lists.groups():
            columns = [words.take(rows), ranks + 1, words.take(others), lists.scores[rows, ranks]]
            writer.write_table(pa.table(columns, schema=_SCHEMA))


def read_lists(folder: Path, words: Sequence[str]) -> NeighbourLists:
    return from_table(pq.read_table(folder / FILE), words)


def from_table(table: pa.Table, words: Sequence[str]) -> NeighbourLists:
    """The lists among `words`. Other words are dropped, and those below them move up."""
    known = pa.array(words, pa.string())
    row, column = (
        pc.index_in(table[name], known).fill_null(NONE).to_numpy() for name in ("word", "neighbour")
    )
    kept = np.flatnonzero((row != NONE) & (column != NONE) & (row != column))
    kept = kept[np.lexsort((table["rank"].to_numpy()[kept], row[kept]))]
    return from_cells(words, row[kept], column[kept], table["score"].to_numpy()[kept])


def from_cells(
    words: Sequence[str],
    rows: NDArray[np.integer],
    neighbours: NDArray[np.integer],
    scores: NDArray[np.floating],
    top: int | None = None,
) -> NeighbourLists:
    """Lists from entries that are sorted by row, and best first within a row."""
    ranks = np.arange(len(rows)) - np.searchsorted(rows, rows)
    shape = len(words), ranks.max(initial=0) + 1
    lists = np.full(shape, NONE, np.int32), np.zeros(shape, np.float32)
    lists[0][rows, ranks], lists[1][rows, ranks] = neighbours, scores
    return NeighbourLists(words, lists[0][:, :top], lists[1][:, :top])


def among(lists: NeighbourLists, words: Sequence[str]) -> NeighbourLists:
    """The same lists within a larger vocabulary, whose other words get empty ones."""
    place = {word: number for number, word in enumerate(words)}
    moved = np.array([place[word] for word in lists.words])
    rows, ranks, others = lists.cells()
    return from_cells(words, moved[rows], moved[others], lists.scores[rows, ranks])
