"""A shard of the corpus as numbers, so that words are looked for once and the rest is arrays."""

from collections.abc import Iterable, Iterator, Sequence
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
from lexloom.vocabulary.finder import Reading, WordFinder
from lexloom.vocabulary.scanning import scan
from lexloom.vocabulary.table import Entry

TEXT = "text.parquet"  # each sentence's id, and its tokens' readings and starts
READINGS = "readings.parquet"  # the fields of each `Reading`
_READ_AT_ONCE = 65_536
_NUMBERS = pa.list_(pa.int32())
_SCHEMA = pa.schema({"id": pa.int64(), "readings": _NUMBERS, "starts": _NUMBERS})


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

    @cached_property
    def _new_numbers(self) -> NDArray[np.int32]:
        return np.full(len(self.table), -1, np.int32)

    def renumbered(self, ids: NDArray[np.int64], finder: WordFinder) -> pa.Table:
        """The rows that it has of the ascending `ids`, with the numbers of a later job's finder.

        That learns only the readings of these rows, so removed text leaves no word behind.
        """
        rows = read_range([self._folder / TEXT], "id", ids[0], ids[-1] + 1)
        if not len(rows := rows.filter(np.isin(rows["id"].to_numpy(), ids))):
            return _SCHEMA.empty_table()
        old, numbers = rows["readings"].combine_chunks(), self._new_numbers
        used = old.values.to_numpy()
        unseen = np.unique(used[numbers[used] < 0])
        numbers[unseen] = list(map(finder.number_of, _as_readings(self.table.take(unseen))))
        return rows.set_column(1, "readings", pa.ListArray.from_arrays(old.offsets, numbers[used]))


def _scanned(batch: pa.RecordBatch, finder: WordFinder) -> pa.Table:
    lengths, *numbers = scan(batch, finder)
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    lists = (pa.ListArray.from_arrays(offsets, x.astype(np.int32)) for x in numbers)
    return pa.table([batch["id"], *lists], schema=_SCHEMA)


def write_numbered(
    batches: Iterable[pa.RecordBatch], finder: WordFinder, folder: Path, alike: Sequence[Path] = ()
) -> int:
    """Returns how many sentences came from the folders that were made with a finder `alike`."""
    earlier, copied = list(map(NumberedText, alike)), 0
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": ["id"]}
    with pq.ParquetWriter(folder / TEXT, _SCHEMA, **options) as writer:
        for batch in batches:
            parts = []
            for text in earlier:
                if len(ids := batch["id"].to_numpy()):
                    parts.append(rows := text.renumbered(ids, finder))
                    batch = batch.filter(~np.isin(ids, rows["id"].to_numpy()))
                    copied += len(rows)
            writer.write_table(pa.concat_tables([*parts, _scanned(batch, finder)]).sort_by("id"))
    readings = {
        "lemma": pa.array([x.word.lemma for x in finder.readings], pa.string()),
        "pos": pa.array([x.word.pos for x in finder.readings], pa.string()),
        "form": pa.array([x.form for x in finder.readings], pa.string()),
        "doubtful": pa.array([x.doubtful for x in finder.readings], pa.bool_()),
    }
    pq.write_table(
        pa.table(readings), folder / READINGS, use_dictionary=["pos"], write_statistics=False
    )
    return copied
