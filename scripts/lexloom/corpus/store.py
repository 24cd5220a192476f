"""Sentences on disk.

A sentence's id is the hash of its text, and files hold runs sorted by id. So any range of ids can
be read without the rest, and all copies of a sentence meet in one range: duplicates are found in
bounded memory, and the order of the result does not depend on how the work was cut up.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.corpus import near_repeats
from lexloom.corpus.passages import Tag
from lexloom.files.hashes import ID_LIMIT, id_range, text_id
from lexloom.files.parquet import read_range

Analysis = tuple[list[Tag] | None, list[int] | None]  # tags and heads
FILE = "sentences.parquet"
_TAG = pa.struct({"start": pa.int32(), "end": pa.int32(), "lemma": pa.string(), "pos": pa.string()})
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "text": pa.large_string(),
        "document": pa.large_string(),
        "position": pa.int64(),
        "tokenised": pa.bool_(),
        "tags": pa.list_(_TAG),
        "heads": pa.list_(pa.int32()),  # for each tag, the index of its head; -1 for the root
    }
)
READ_SCHEMA = pa.schema([*SCHEMA, ("file", pa.int32()), *near_repeats.FIELDS])  # until gathered
_RUN_BYTES = 24_000_000
_TAG_BYTES = 200
_GROUP_ROWS = 2048
_PACKING = {"compression": "zstd", "use_dictionary": ["document"]}


def write_runs(sentences: Iterable[tuple[Any, ...]], path: Path) -> None:
    """Store one file's sentences as the reader yields them."""
    write_read(sorted_runs((*sentence, 0) for sentence in sentences), path)


def write_read(tables: Iterable[pa.Table], path: Path) -> None:
    """Each table is sorted by id."""
    with pq.ParquetWriter(path, READ_SCHEMA, write_statistics=["id"], **_PACKING) as writer:
        for table in tables:
            writer.write_table(table, _GROUP_ROWS)


def sorted_runs(sentences: Iterable[tuple[Any, ...]]) -> Iterator[pa.Table]:
    """From sentences as the reader yields them, each followed by its file's number."""
    run, size = [], 0
    for sentence in sentences:
        run.append(sentence)
        size += 100 + len(sentence[0]) + _TAG_BYTES * len(sentence[4] or ())
        if size > _RUN_BYTES:
            yield as_read(run).sort_by("id")
            run, size = [], 0
    if run:
        yield as_read(run).sort_by("id")


def as_read(sentences: Sequence[tuple[Any, ...]]) -> pa.Table:
    texts, *others = zip(*sentences, strict=True)
    ids, column = list(map(text_id, texts)), pa.array(texts, pa.large_string())
    templates = near_repeats.templates(column, pa.array(others[2]))
    return pa.table([ids, column, *others, *templates], schema=READ_SCHEMA)


def gather(
    runs: Sequence[Path], path: Path, shard: int, shards: int, *, keep_duplicates: bool
) -> tuple[int, int]:
    """Write one range of ids in order. Returns the sentences kept and the duplicates dropped."""
    rows = sum(pq.read_metadata(file).num_rows for file in runs)
    parts = 1 + rows // shards // 300_000
    kept = dropped = 0
    surplus = () if keep_duplicates else _near_repeats(runs)
    with pq.ParquetWriter(path, SCHEMA, write_statistics=["id"], **_PACKING) as writer:
        for part in range(shard * parts, (shard + 1) * parts):
            table = read_range(runs, "id", *id_range(part, shards * parts))
            unique = _settle_copies(table.select(SCHEMA.names), keep_duplicates, surplus)
            writer.write_table(unique, 8 * _GROUP_ROWS)
            kept, dropped = kept + len(unique), dropped + len(table) - len(unique)
    return kept, dropped


def _near_repeats(runs: Sequence[Path]) -> pa.Array:
    """They lie in all ranges of ids, so each shard looks at every sentence that has a number."""
    tables = (pq.ParquetFile(file).read(near_repeats.COLUMNS).drop_null() for file in runs)
    return near_repeats.surplus(pa.concat_tables(tables))


def _settle_copies(table: pa.Table, keep_duplicates: bool, surplus: Any) -> pa.Table:
    """Drop later copies of a sentence, or give those that stay the ids that follow the first's."""
    table = table.sort_by([(column, "ascending") for column in ("id", "document", "position")])
    ids = table["id"].to_numpy()
    copy = np.arange(len(ids)) - np.searchsorted(ids, ids)
    keep = (copy == 0) & ~np.isin(ids, surplus) | keep_duplicates | table["tokenised"].to_numpy()
    return table.set_column(0, "id", pa.array(np.minimum(ids + copy, ID_LIMIT - 1))).filter(keep)


def as_tags(column: pa.Array) -> list[list[Tag] | None]:
    if column.null_count == len(column):
        return [None] * len(column)
    return [tags and [tuple(tag.values()) for tag in tags] for tags in column.to_pylist()]


def as_analyses(sentences: pa.Table | pa.RecordBatch) -> list[Analysis]:
    return list(zip(as_tags(sentences["tags"]), sentences["heads"].to_pylist(), strict=True))


def with_tags(batch: pa.RecordBatch, analyses: Sequence[Analysis]) -> pa.RecordBatch:
    """The sentences, each with new tags and heads."""
    kept = [batch[name] for name in SCHEMA.names[:-2]]
    return pa.record_batch([*kept, *([x[n] for x in analyses] for n in (0, 1))], schema=SCHEMA)


def batches(
    folders: Sequence[Path], columns: list[str] | None = None, rows: int = _GROUP_ROWS
) -> Iterator[pa.RecordBatch]:
    for folder in folders:
        with pq.ParquetFile(folder / FILE, pre_buffer=False) as file:
            yield from file.iter_batches(rows, columns=columns)


def values(folders: Sequence[Path], column: str) -> Iterator[Any]:
    return (value for (batch,) in batches(folders, [column]) for value in batch.to_pylist())


def sample(path: Path, size: int) -> list[tuple[str, str]]:
    """About so many texts, with their documents. Ids are hashes, so the lowest are a fair draw."""
    rows = pq.read_metadata(path).num_rows
    found = read_range([path], "id", *id_range(0, 1 + rows // size), ["id", "text", "document"])
    return [(row["text"], row["document"]) for row in found.to_pylist()]


def ids(folder: Path) -> NDArray[np.int64]:
    return np.asarray(pq.ParquetFile(folder / FILE).read(["id"])["id"])


def analysed_share(folder: Path, column: str = "tags") -> float:
    """Of the sentences, those that have tags, or `heads`."""
    having = sum(len(x) - x[column].null_count for x in batches([folder], [column], 65_536))
    return int(having) / max(count_sentences([folder]), 1)


def count_sentences(folders: Sequence[Path]) -> int:
    return sum(pq.read_metadata(folder / FILE).num_rows for folder in folders)
