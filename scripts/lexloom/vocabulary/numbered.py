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

from lexloom.files.parquet import read_range
from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary.finder import FoundInAll, Reading
from lexloom.vocabulary.table import Entry

_TEXT, _READINGS = "text.parquet", "readings.parquet"
_NUMBERS = pa.list_(pa.int32())
_SCHEMA = pa.schema({"id": pa.int64(), "readings": _NUMBERS, "starts": _NUMBERS})
_READINGS_SCHEMA = pa.schema(
    dict.fromkeys(["lemma", "pos", "form"], pa.string()) | {"doubtful": pa.bool_()}
)
_READ_AT_ONCE, _GROUP_ROWS = 65_536, 16_384


def write_numbered(
    batches: Iterator[tuple[pa.Array, FoundInAll]], readings: Sequence[Reading], folder: Path
) -> None:
    """`readings` grows while `batches` of sentence ids and words are drawn, and is stored last."""
    write_text(batches, folder)
    columns = {
        "lemma": [reading.word.lemma for reading in readings],
        "pos": [reading.word.pos for reading in readings],
        "form": [reading.form for reading in readings],
        "doubtful": [reading.doubtful for reading in readings],
    }
    write_readings(pa.table(columns, schema=_READINGS_SCHEMA), folder)


def write_text(batches: Iterator[tuple[pa.Array, FoundInAll]], folder: Path) -> None:
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": ["id"]}
    with pq.ParquetWriter(folder / _TEXT, _SCHEMA, **options) as writer:
        for ids, (lengths, *numbers) in batches:
            offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
            lists = (pa.ListArray.from_arrays(offsets, x.astype(np.int32)) for x in numbers)
            writer.write_table(pa.table([ids, *lists], schema=_SCHEMA), _GROUP_ROWS)


def write_readings(readings: pa.Table, folder: Path) -> None:
    pq.write_table(readings, folder / _READINGS, use_dictionary=["pos"], write_statistics=False)


class Part(NamedTuple):
    """Some sentences' ids and lengths and, for each of their tokens, three numbers."""

    ids: NDArray[np.int64]
    lengths: NDArray[np.int64]
    sentence: NDArray[np.int64]  # an index into `ids`
    readings: NDArray[np.int32]
    starts: NDArray[np.int32]


class NumberedText:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def table(self) -> pa.Table:
        return pq.ParquetFile(self._folder / _READINGS).read().combine_chunks()

    def between(self, first: int, last: int, columns: list[str] | None = None) -> pa.Table:
        """The sentences with these ids and those between."""
        return read_range([self._folder / _TEXT], "id", first, last + 1, columns)

    @cached_property
    def readings(self) -> list[Reading]:
        columns = (column.to_pylist() for column in self.table)
        return [
            Reading(Word(lemma, pos), form, doubtful)
            for lemma, pos, form, doubtful in zip(*columns, strict=True)
        ]

    def parts(self) -> Iterator[Part]:
        with pq.ParquetFile(self._folder / _TEXT, pre_buffer=False) as file:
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
        columns = (column.to_pylist() for column in self.table.take(rows))
        found = np.full(len(self.table), -1)
        found[rows] = [
            (opening if doubtful else sure).get(Word(lemma, pos), -1)
            for lemma, pos, _, doubtful in zip(*columns, strict=True)
        ]
        return found
