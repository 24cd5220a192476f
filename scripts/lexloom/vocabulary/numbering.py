"""Writing a shard as numbers. What earlier jobs have been through is only copied."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.files.parquet import read_range
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.numbered import READINGS, TEXT, NumberedText
from lexloom.vocabulary.scanning import scan

_LISTING = "listing.json"
_NUMBERS = pa.list_(pa.int32())
_SCHEMA = pa.schema({"id": pa.int64(), "readings": _NUMBERS, "starts": _NUMBERS})
_UNSEEN, _IN_DOUBT = -1, -2


class _Earlier:
    """A job whose finder differs from this one at most in its listed words."""

    def __init__(self, folder: Path, finder: WordFinder) -> None:
        self._file, self._text, self._finder = folder / TEXT, NumberedText(folder), finder
        self._listing = json.loads((folder / _LISTING).read_bytes())
        self.changes = len(self._listing.keys() ^ finder.listing.keys())

    def rows(self, ids: NDArray[np.int64]) -> pa.Table:
        """Those that it has of the ascending `ids`."""
        rows = read_range([self._file], "id", ids[0], ids[-1] + 1)
        return rows.filter(np.isin(rows["id"].to_numpy(), ids))

    @cached_property
    def _numbers(self) -> NDArray[np.int32]:
        may_differ = list(map(self._finder.may_differ(self._listing), self._text.readings))
        return np.where(may_differ, _IN_DOUBT, _UNSEEN).astype(np.int32)

    def renumbered(self, rows: pa.Table) -> pa.Table:
        """The rows that still hold, with the new finder's numbers.

        It learns only the readings of these rows, so removed text leaves no word behind.
        """
        old, numbers = rows["readings"].combine_chunks(), self._numbers
        in_doubt = old.value_parent_indices().to_numpy()[numbers[old.values] == _IN_DOUBT]
        rows = rows.filter(np.bincount(in_doubt, minlength=len(rows)) == 0)
        old = rows["readings"].combine_chunks()
        used = old.values.to_numpy()
        unseen = np.unique(used[numbers[used] == _UNSEEN])
        numbers[unseen] = [self._finder.number_of(self._text.readings[n]) for n in unseen.tolist()]
        return rows.set_column(1, "readings", pa.ListArray.from_arrays(old.offsets, numbers[used]))


def _copied(ids: NDArray[np.int64], earlier: Iterable[_Earlier]) -> pa.Table:
    parts = [_SCHEMA.empty_table()]
    for job in earlier:
        if len(ids) and len(rows := job.rows(ids)):
            parts.append(job.renumbered(rows))
            ids = ids[~np.isin(ids, rows["id"].to_numpy())]
    return pa.concat_tables(parts)


def _scanned(batch: pa.RecordBatch, finder: WordFinder) -> pa.Table:
    lengths, *numbers = scan(batch, finder)
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    lists = (pa.ListArray.from_arrays(offsets, x.astype(np.int32)) for x in numbers)
    return pa.table([batch["id"], *lists], schema=_SCHEMA)


def write_numbered(
    batches: Iterable[pa.RecordBatch], finder: WordFinder, folder: Path, alike: Sequence[Path] = ()
) -> int:
    """Returns how many sentences came from the folders that were made with a finder `alike`."""
    earlier, reused = sorted((_Earlier(x, finder) for x in alike), key=lambda job: job.changes), 0
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": ["id"]}
    with pq.ParquetWriter(folder / TEXT, _SCHEMA, **options) as writer:
        for batch in batches:
            copied = _copied(ids := batch["id"].to_numpy(), earlier)
            scanned = _scanned(batch.filter(~np.isin(ids, copied["id"].to_numpy())), finder)
            writer.write_table(pa.concat_tables([copied, scanned]).sort_by("id"))
            reused += len(copied)
    readings = {
        "lemma": pa.array([x.word.lemma for x in finder.readings], pa.string()),
        "pos": pa.array([x.word.pos for x in finder.readings], pa.string()),
        "form": pa.array([x.form for x in finder.readings], pa.string()),
        "doubtful": pa.array([x.doubtful for x in finder.readings], pa.bool_()),
    }
    pq.write_table(
        pa.table(readings), folder / READINGS, use_dictionary=["pos"], write_statistics=False
    )
    (folder / _LISTING).write_text(json.dumps(finder.listing))
    return reused
