"""A shard of the corpus as numbers, so that words are looked for once and the rest is arrays."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary.finder import Reading
from lexloom.vocabulary.table import Entry

TEXT = "text.parquet"  # each sentence's id, and its tokens' readings and starts
READINGS = "readings.parquet"  # the fields of each `Reading`
_READ_AT_ONCE = 65_536


def _as_readings(table: pa.Table) -> list[Reading]:
    rows = zip(*(column.to_pylist() for column in table), strict=True)
    return [Reading(Word(lemma, pos), form, doubtful) for lemma, pos, form, doubtful in rows]


class Part(NamedTuple):
    """Some sentences' ids and lengths and, for each of their tokens, three numbers."""

    ids: NDArray[np.int64]
    lengths: NDArray[np.int64]
    sentence: NDArray[np.int64]  # an index into `ids`
    readings: NDArray[np.int32]
    starts: NDArray[np.int32]

    def only(self, sentences: NDArray[np.int64]) -> "Part":
        is_kept = np.bincount(sentences, minlength=len(self.ids)) > 0
        lengths, tokens = self.lengths[is_kept], is_kept[self.sentence]
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        return Part(
            self.ids[is_kept], lengths, sentence, self.readings[tokens], self.starts[tokens]
        )


class NumberedText:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def table(self) -> pa.Table:
        return pq.ParquetFile(self._folder / READINGS).read().combine_chunks()

    @cached_property
    def readings(self) -> list[Reading]:
        return _as_readings(self.table)

    def parts(self) -> Iterator[Part]:
        with pq.ParquetFile(self._folder / TEXT, pre_buffer=False) as file:
            for ids, readings, starts in file.iter_batches(_READ_AT_ONCE):
                lengths = readings.value_lengths().to_numpy().astype(np.int64)
                sentence = np.repeat(np.arange(len(ids)), lengths)
                tokens = (column.flatten().to_numpy() for column in (readings, starts))
                yield Part(ids.to_numpy(), lengths, sentence, *tokens)

    def entry_numbers(self, entries: Sequence[Entry]) -> NDArray[np.int64]:
        """For each reading, the index of the entry that it counts for, or -1."""
        lemmas = [entry.lemma or entry.word for entry in entries]
        sure = {Word(lemmas[n], pos): n for n, entry in enumerate(entries) for pos in entry.uses}
        opening = {word: n for word, n in sure.items() if entries[n].openers}
        listed = pa.array(lemmas, pa.string())
        rows = np.flatnonzero(pc.is_in(self.table["lemma"], listed))
        found = np.full(len(self.table), -1)
        found[rows] = [
            (opening if doubtful else sure).get(word, -1)
            for word, _, doubtful in _as_readings(self.table.take(rows))
        ]
        return found
